//! The top of a proof, for showing it to a person. The checker uses none of this.
//!
//! A certificate is first verified, and then read again. Every move removes a link, so the lemmas
//! with the most links are the top of the proof, and those are kept.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::io::{self, Read, Seek};

use dotbox_core::Bounds;
use flate2::CrcReader;

use crate::check::check;
use crate::family::{self, FamilyStatement, Induction, Start};
use crate::format::{BOTH, CITE, CITE_RENUMBERED, EVERY_MOVE, NOTHING, ONE_GRAPH, ONE_MOVE};
use crate::limits::Budget;
use crate::read::Reader;
pub use crate::rules::{GROUND, Link, RING};
use crate::rules::{Offer, Position};
use crate::{Limits, Statement, VerifyError};

/// About the most bytes that the lemmas of an [`Outline`] take.
pub const ROOM: usize = 32 << 20;

/// The top of a verified proof.
#[derive(Debug)]
pub struct Outline {
    /// The loose coins of the graph, and what they leave.
    pub start: ProvedOffer,
    /// The moves of the lemmas that are kept, by the lemma's number. A lower bound has one move,
    /// and an upper bound has all.
    pub lemmas: HashMap<usize, Vec<(Link, ProvedOffer)>>,
}

/// Coins that a player may take, and what is proved about the rest.
#[derive(Debug)]
pub struct ProvedOffer {
    /// How many there are.
    pub coins: i32,
    /// How many of them it costs to decline, if that can be done.
    pub fee: Option<i32>,
    /// The margin of the rest, for the player who moves in it.
    pub rest: Bounds,
    /// The lemma behind the lower bound, unless that follows from the number of coins.
    pub lower: Option<Citation>,
    /// The same for the upper bound.
    pub upper: Option<Citation>,
}

/// A lemma, as it applies to a position.
#[derive(Debug)]
pub struct Citation {
    /// The lemma's number.
    pub lemma: usize,
    /// The lemma's number for each joint of the position. Empty if they are the same.
    pub names: Vec<u16>,
}

/// What a certificate proves, and how.
#[derive(Debug)]
pub enum Outlined {
    /// The statement about a graph, and the top of its proof.
    Graph(Statement, Box<Outline>),
    /// The statement about each family, its proof, and how each of its members starts.
    Families(Vec<(FamilyStatement, Induction, Vec<Start>)>),
}

/// Verifies a certificate, and gives its proof too. That of a graph is read a second time, which
/// takes less time than the first, and [`ROOM`] besides 8 bytes for each lemma. A timeout that is
/// set is for both.
///
/// # Errors
/// As [`verify`](crate::verify), and if the file changes between the readings.
pub fn outline(
    mut certificate: impl Read + Seek,
    limits: &Limits,
) -> Result<Outlined, VerifyError> {
    let (mut budget, mut families) = (Budget::new(limits), Vec::new());
    let mut first = CrcReader::new(&mut certificate);
    let statement = match Reader::open(&mut first)? {
        (input, ONE_GRAPH) => check(input, budget.clone())?,
        (mut input, _) => {
            family::check(&mut input, budget, |a, b, c| families.push((a, b, c)))?;
            return Ok(Outlined::Families(families));
        }
    };
    let checksum = first.crc().sum();
    certificate.rewind().map_err(VerifyError::Read)?;

    // The first reading has met the limit that goes by the size of the file.
    budget.has_read(u64::MAX);
    let mut second = CrcReader::new(certificate);
    let outline = read(Reader::open(&mut second)?.0, statement.lemmas(), budget)?;
    let is_same = second.crc().sum() == checksum;
    is_same.then_some(Outlined::Graph(statement, outline.into())).ok_or_else(changed)
}

fn changed() -> VerifyError {
    VerifyError::Read(io::Error::other("it changed while it was being read"))
}

fn read(mut input: Reader<'_>, lemmas: usize, budget: Budget) -> Result<Outline, VerifyError> {
    let (_, graph, _, _) = (input.name()?, input.graph()?, input.margin()?, input.margin()?);
    let (loose, rest) = Position::start(&graph);
    let mut walk = Walk { input, budget, proved: Vec::with_capacity(lemmas), top: Top::default() };
    let start = walk.offer(loose, &rest)?;
    walk.input.close()?;
    Ok(Outline { start, lemmas: walk.top.lemmas })
}

/// The lemmas with the most links, as many as there is room for.
#[derive(Default)]
struct Top {
    lemmas: HashMap<usize, Vec<(Link, ProvedOffer)>>,
    /// The links, the number and the bytes of each, with the fewest links on top.
    smallest: BinaryHeap<Reverse<(usize, usize, usize)>>,
    /// These count the lemmas that are still being read, too.
    bytes: usize,
}

impl Top {
    /// Makes room for part of a lemma with so many links, if lemmas with fewer can give it up.
    fn reserve(&mut self, links: usize, bytes: usize) -> bool {
        while self.bytes + bytes > ROOM {
            let Some(&Reverse((_, lemma, freed))) =
                self.smallest.peek().filter(|Reverse((fewest, ..))| *fewest < links)
            else {
                return false;
            };
            self.smallest.pop();
            self.lemmas.remove(&lemma);
            self.bytes -= freed;
        }
        self.bytes += bytes;
        true
    }
}

struct Walk<'a> {
    input: Reader<'a>,
    budget: Budget,
    /// The bounds of every lemma so far.
    proved: Vec<Bounds>,
    top: Top,
}

impl Walk<'_> {
    /// Reads the evidence for the rest that an offer leaves.
    fn offer(&mut self, offer: Offer, rest: &Position) -> Result<ProvedOffer, VerifyError> {
        self.budget.spend_time(rest.links.len())?;
        let Offer { coins, fee } = offer;
        let mut offer =
            ProvedOffer { coins, fee, rest: rest.any_margin(), lower: None, upper: None };
        let first = self.input.number()?;
        let facts = match first {
            NOTHING => 0,
            BOTH => 2,
            _ => 1,
        };
        for _ in 0..facts {
            let kind = if first == BOTH { self.input.number()? } else { first };
            let citation = self.fact(kind, rest)?;
            let Bounds { lower, upper } = self.proved[citation.lemma];
            if lower > offer.rest.lower {
                (offer.rest.lower, offer.lower) = (lower, Some(citation));
            } else if upper < offer.rest.upper {
                (offer.rest.upper, offer.upper) = (upper, Some(citation));
            }
        }
        Ok(offer)
    }

    fn fact(&mut self, kind: u32, position: &Position) -> Result<Citation, VerifyError> {
        let mut names = Vec::new();
        let back = match kind {
            ONE_MOVE | EVERY_MOVE => {
                stacker::maybe_grow(128 << 10, 4 << 20, || self.lemma(kind, position))?;
                1
            }
            CITE => self.input.count()?,
            CITE_RENUMBERED => {
                let mut next = 0;
                for _ in 0..position.joints {
                    let name = (next + self.input.count()?) % position.joints;
                    names.push(name as u16);
                    next = name + 1;
                }
                self.input.count()?
            }
            _ => return Err(changed()),
        };
        let lemma = self.proved.len().checked_sub(back).filter(|_| back > 0).ok_or_else(changed)?;
        Ok(Citation { lemma, names })
    }

    fn lemma(&mut self, kind: u32, position: &Position) -> Result<(), VerifyError> {
        let (all, number) = (position.moves(), self.input.count()?);
        let moves = if kind == ONE_MOVE { all.get(number..=number) } else { Some(&all[..]) };
        let (links, mut kept, mut bytes) = (position.links.len(), Some(Vec::new()), 0);
        for &link in moves.ok_or_else(changed)? {
            let (offer, rest) = position.open(link);
            let offer = self.offer(offer, &rest)?;
            let Some(steps) = &mut kept else { continue };
            // Lists grow by doubling.
            let more = 2 * (size_of::<(Link, ProvedOffer)>() + rest.joints * size_of::<[u16; 2]>());
            if self.top.reserve(links, more) {
                steps.push((link, offer));
                bytes += more;
            } else {
                self.top.bytes -= bytes;
                kept = None;
            }
        }
        if let Some(mut steps) = kept.filter(|steps| !steps.is_empty()) {
            steps.shrink_to_fit();
            self.top.lemmas.insert(self.proved.len(), steps);
            self.top.smallest.push(Reverse((links, self.proved.len(), bytes)));
        }
        let (any, bound) = (position.any_margin(), self.input.margin()?);
        self.proved.push(match kind {
            ONE_MOVE => Bounds { lower: bound, ..any },
            _ => Bounds { upper: bound, ..any },
        });
        Ok(())
    }
}
