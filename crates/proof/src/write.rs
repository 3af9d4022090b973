//! Writing certificates, for the prover and for tests. The checker uses none of it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::thread::{self, JoinHandle};

use dotbox_core::{Bounds, Graph, Margin};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::family::{Class, Family, Part, Tally};
use crate::format::{self, FAMILIES, MAGIC, MAX_NAME, ONE_GRAPH};
use crate::read::Reader;

/// How much is gathered before it is compressed, as one member of the gzip file.
const BATCH: usize = 1 << 20;

/// The most that a batch takes, with its compressed form and the compressor. A [`Writer`] has one,
/// and one for each helper.
pub const BUFFER_BYTES: u64 = 3 * BATCH as u64;

fn compressed(batch: &[u8], level: Compression) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(batch)?;
    encoder.finish()
}

/// Writes the parts of a certificate in the order of the format, whether they are true or not.
#[derive(Debug)]
pub struct Writer<W: Write> {
    out: W,
    batch: Vec<u8>,
    /// The batches that other threads are compressing, oldest first, and the most there may be.
    pending: VecDeque<JoinHandle<io::Result<Vec<u8>>>>,
    helpers: usize,
}

impl<W: Write> Writer<W> {
    fn blank(out: W, version: u32) -> Self {
        let mut writer = Self { out, batch: MAGIC.to_vec(), pending: VecDeque::new(), helpers: 0 };
        writer.number(version as usize);
        writer
    }

    /// Writes all that comes before the evidence. A name that the format cannot hold is left out.
    pub fn new(out: W, name: &str, graph: &Graph, claim: Bounds) -> Self {
        let mut writer = Self::blank(out, ONE_GRAPH);
        writer.name(name);
        writer.strings(graph.edges());
        writer.margin(claim.lower);
        writer.margin(claim.upper);
        writer
    }

    /// Lets so many other threads compress what is written.
    #[must_use]
    pub fn helpers(self, helpers: usize) -> Self {
        Self { helpers, ..self }
    }

    /// Writes the oldest batches, until only so many are pending.
    fn drain(&mut self, left: usize) -> io::Result<()> {
        while self.pending.len() > left
            && let Some(oldest) = self.pending.pop_front()
        {
            self.out.write_all(&oldest.join().expect("compressing does not panic")?)?;
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.batch.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.batch.push(number as u8);
    }

    fn margin(&mut self, Margin(margin): Margin) {
        self.number(2 * margin.unsigned_abs() as usize - usize::from(margin < 0));
    }

    fn name(&mut self, name: &str) {
        let name = if name.is_ascii() && name.len() <= MAX_NAME { name } else { "" };
        self.number(name.len());
        self.batch.extend(name.bytes());
    }

    fn strings(&mut self, strings: impl ExactSizeIterator<Item = (usize, usize)>) {
        self.number(strings.len());
        strings.flat_map(|(a, b)| [a, b]).for_each(|vertex| self.number(vertex));
    }

    /// The length of a list, and then each of its items.
    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    fn family(&mut self, draft: &Draft) {
        let Draft { name, family, cores, kinds, period, tallies, .. } = draft;
        let part = |out: &mut Self, part: &Part| out.strings(part.strings.iter().copied());
        let signed = |out: &mut Self, numbers: &[i64]| {
            numbers.iter().for_each(|&number| out.margin(Margin(number as i32)));
        };
        self.name(name);
        self.number(family.hubs);
        [&family.core, &family.piece].into_iter().for_each(|it| part(self, it));
        [cores, kinds].into_iter().for_each(|parts| self.list(parts, part));
        self.number(*period);
        self.number(tallies.len() - kinds.len());
        for (at, Tally { weights, threshold }) in tallies.iter().enumerate() {
            signed(self, if at < kinds.len() { &[] } else { weights });
            self.number(*threshold as usize);
        }
        self.list(&draft.symmetries, |out, hubs| hubs.iter().for_each(|&hub| out.number(hub)));
        self.list(&draft.claims, |out, (class, is_upper, bound)| {
            out.number(class.core);
            signed(out, &class.values);
            out.number((*is_upper).into());
            out.margin(*bound);
        });
        self.list(&draft.members, |out, &copies| out.number(copies));
    }

    /// Evidence that leaves a position to the bounds of its coins.
    pub fn nothing(&mut self) {
        self.number(format::NOTHING as usize);
    }

    /// Announces two facts about one position.
    pub fn both(&mut self) {
        self.number(format::BOTH as usize);
    }

    /// Begins a lemma that makes the move of this number.
    pub fn one_move(&mut self, chosen: usize) {
        self.number(format::ONE_MOVE as usize);
        self.number(chosen);
    }

    /// Begins a lemma that answers so many moves.
    pub fn every_move(&mut self, moves: usize) {
        self.number(format::EVERY_MOVE as usize);
        self.number(moves);
    }

    /// Ends a lemma with its bound.
    pub fn conclude(&mut self, bound: Margin) -> io::Result<()> {
        self.margin(bound);
        if self.batch.len() >= BATCH {
            // At any higher level, compressing would take much of the time of proving.
            let batch = std::mem::take(&mut self.batch);
            let compress = move || compressed(&batch, Compression::fast());
            self.pending.push_back(thread::Builder::new().spawn(compress)?);
            self.drain(self.helpers)?;
        }
        Ok(())
    }

    /// Cites the lemma that ended so many back, in which this position's joint `j` is `names[j]`.
    pub fn cite(&mut self, back: usize, names: &[u16]) {
        if names.iter().enumerate().all(|(joint, &name)| joint == usize::from(name)) {
            self.number(format::CITE as usize);
        } else {
            self.number(format::CITE_RENUMBERED as usize);
            let mut next = 0;
            for name in names.iter().copied().map(usize::from) {
                self.number(name + usize::from(name < next) * names.len() - next);
                next = name + 1;
            }
        }
        self.number(back);
    }

    /// Ends the file.
    pub fn finish(mut self) -> io::Result<W> {
        self.drain(0)?;
        self.out.write_all(&compressed(&self.batch, Compression::default())?)?;
        Ok(self.out)
    }
}

/// What a certificate says of one family, whether it is true or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// A GRAPH for the family.
    pub name: String,
    /// Its core and its piece.
    pub family: Family,
    /// The states of the core.
    pub cores: Vec<Part>,
    /// The kinds of piece.
    pub kinds: Vec<Part>,
    /// The period.
    pub period: usize,
    /// The count of each kind, and then any other tallies.
    pub tallies: Vec<Tally>,
    /// Each gives, for each hub, the one that takes its name.
    pub symmetries: Vec<Vec<usize>>,
    /// Each is a class, whether the bound on its margin is an upper one, and that bound.
    pub claims: Vec<(Class, bool, Margin)>,
    /// The numbers of copies that the statement is about.
    pub members: Vec<usize>,
}

/// The certificate of some families.
pub fn families(drafts: &[Draft]) -> Vec<u8> {
    let mut writer = Writer::blank(Vec::new(), FAMILIES);
    writer.list(drafts, Writer::family);
    writer.finish().expect("writing to memory cannot fail")
}

/// The numbers of a certificate, after its version and as far as they can be read.
pub fn unpack(mut certificate: &[u8]) -> Vec<u32> {
    let Ok((mut reader, _)) = Reader::open(&mut certificate) else { return Vec::new() };
    std::iter::from_fn(|| reader.number().ok()).collect()
}

/// The file of a version that [`unpack`] turns into these numbers.
pub fn pack(version: u32, numbers: &[u32]) -> Vec<u8> {
    let mut writer = Writer::blank(Vec::new(), version);
    numbers.iter().for_each(|&number| writer.number(number as usize));
    writer.finish().expect("writing to memory cannot fail")
}
