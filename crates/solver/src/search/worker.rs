//! One thread's share of an inquiry: its strands, its counts, and when it must stop.

use std::convert::Infallible;
use std::mem::take;

use super::experience::Experience;
use super::inquiry::Inquiry;
use super::strand::Strand;
use super::team::Occupancy;
use crate::Stop;
use crate::packing::Packer;
use crate::simd::Simd;
use crate::table::Table;
use crate::technique::{Technique, Techniques};

/// The positions between two looks at the clock and at the other strands.
const POLL_INTERVAL: u64 = 256;

/// The other threads start after so many positions.
const SOLO_POSITIONS: u64 = 1024;

/// A second strand starts after so many positions, when the table has outgrown the nearest caches.
const LONE_POSITIONS: u64 = 16 << 10;

/// A root of more links has long paths of large positions, and a thread keeps only one of those.
const STRANDED_LINKS: usize = 128;

/// What the large positions on all threads' paths may hold, besides the table's spare memory.
const PATH_BYTES: u64 = 32 << 20;

/// The inquiry is over, or this helper can do no more for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Halt;

/// What all the inquiries and threads of a solver have in common.
pub(super) struct Shared<T, S> {
    pub(super) table: T,
    pub(super) simd: S,
    pub(super) techniques: Techniques,
    pub(super) occupancy: Occupancy,
}

/// Working memory. It is used again from one inquiry to the next.
#[derive(Default)]
pub(super) struct Spare<K> {
    packer: Packer,
    strands: [Strand<K>; 2],
}

pub(super) struct Worker<'a, T: Table, S> {
    pub(super) table: &'a T,
    pub(super) simd: S,
    pub(super) techniques: Techniques,
    pub(super) occupancy: &'a Occupancy,
    pub(super) inquiry: &'a Inquiry,
    pub(super) packer: Packer,
    pub(super) experience: Experience,
    /// Whether this thread has both its strands going, and whether there is any other strand.
    is_stranded: bool,
    pub(super) has_company: bool,
    /// The positions searched, and those of them that the inquiry has been told of.
    pub(super) positions: u64,
    reported: u64,
    /// The probes since the last report, and those of them that found their position.
    pub(super) probes: u64,
    pub(super) hits: u64,
    /// The memory of the large positions on the strands' paths.
    pub(super) held_bytes: usize,
    is_helper: bool,
    /// Starts the other threads, once the inquiry proves worth them.
    recruit: Option<&'a dyn Fn()>,
}

/// Answers the inquiry's questions until it is over, and gives back the working memory.
pub(super) fn work<T: Table, S: Simd>(
    &Shared { ref table, simd, techniques, ref occupancy }: &Shared<T, S>,
    inquiry: &Inquiry,
    recruit: Option<&dyn Fn()>,
    Spare { packer, mut strands }: Spare<T::Key>,
) -> Spare<T::Key> {
    let mut worker = Worker {
        table,
        simd,
        techniques,
        occupancy,
        inquiry,
        packer,
        experience: Experience::default(),
        is_stranded: false,
        has_company: inquiry.threads > 1 || may_strand(inquiry, techniques),
        positions: 0,
        reported: 0,
        probes: 0,
        hits: 0,
        held_bytes: 0,
        is_helper: recruit.is_none(),
        recruit,
    };
    let Err(Halt) = simd.run(
        #[inline(always)]
        || worker.weave(&mut strands),
    );
    for strand in &mut strands {
        worker.retire(strand);
    }
    worker.report();
    Spare { packer: worker.packer, strands }
}

fn may_strand(inquiry: &Inquiry, techniques: Techniques) -> bool {
    techniques.has(Technique::STRANDS)
        && !inquiry.is_brief
        && inquiry.root.link_count() <= STRANDED_LINKS
}

impl<T: Table, S: Simd> Worker<'_, T, S> {
    /// Advances the strands by turns.
    #[inline(always)]
    fn weave(&mut self, strands: &mut [Strand<T::Key>; 2]) -> Result<Infallible, Halt> {
        let (mut turn, mut due) = (false, POLL_INTERVAL);
        loop {
            self.advance(&mut strands[usize::from(turn)])?;
            turn ^= self.is_stranded;
            if self.positions >= due || self.table.is_growing() {
                due = self.positions + POLL_INTERVAL;
                self.poll()?;
                for strand in &mut *strands {
                    self.catch_up(strand);
                }
            }
        }
    }

    /// Does all that need not be done at every position.
    #[cold]
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        let has_room = self.report() || self.inquiry.clear_leftovers(self.table);
        self.inquiry.allow(self.positions);
        let share = self.inquiry.path_share(self.is_helper, PATH_BYTES + self.table.spare_bytes());
        let is_too_deep = self.held_bytes as u64 > share;
        if is_too_deep && self.is_helper {
            return Err(Halt);
        } else if is_too_deep || !has_room {
            self.inquiry.stop(Stop::Memory);
        }
        // To search a table whose entries are out of place would start much needless work.
        while self.table.is_growing() && !self.inquiry.is_over() {
            self.table.grow_a_little();
        }
        if self.inquiry.is_over() {
            return Err(Halt);
        }
        if let Some(recruit) = self.recruit.take_if(|_| self.positions >= SOLO_POSITIONS) {
            recruit();
        }
        self.is_stranded =
            self.positions >= LONE_POSITIONS && may_strand(self.inquiry, self.techniques);
        Ok(())
    }

    /// Passes on the counts. False if the table is full and cannot forget.
    fn report(&mut self) -> bool {
        let positions = self.positions - std::mem::replace(&mut self.reported, self.positions);
        self.inquiry.count(positions, take(&mut self.probes), take(&mut self.hits));
        self.table.make_room(positions)
    }
}
