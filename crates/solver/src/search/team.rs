//! How strands share one position, after Weill's ABDADA.
//!
//! Every strand of every thread searches from the root, through the one table. Where one move is
//! expected to be enough, they all follow it. Where every move is likely to be needed, a strand puts
//! off those that another is in. All this only changes who searches what, never a result.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::key::Key;

/// The positions that some strand is in, by digest. It may be wrong either way.
#[derive(Debug)]
pub(super) struct Occupancy(Box<[AtomicU32]>);

impl Occupancy {
    pub(super) fn new(threads: usize) -> Self {
        Self((0..(2048 * threads).next_power_of_two()).map(|_| AtomicU32::new(0)).collect())
    }

    /// Where a position is marked as occupied, and its mark.
    #[inline(always)]
    fn slot(&self, key: &impl Key) -> (&AtomicU32, u32) {
        let digest = key.digest();
        (&self.0[digest as usize & (self.0.len() - 1)], (digest >> 32) as u32 | 1)
    }

    /// Marks a position. Whoever is the first to do so gets true, and must [leave](Self::leave) it.
    #[inline(always)]
    pub(super) fn enter(&self, key: &impl Key) -> bool {
        let (slot, mark) = self.slot(key);
        let is_first = slot.load(Relaxed) != mark;
        if is_first {
            slot.store(mark, Relaxed);
        }
        is_first
    }

    #[inline(always)]
    pub(super) fn leave(&self, key: &impl Key) {
        self.slot(key).0.store(0, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_taken(&self, key: &impl Key) -> bool {
        let (slot, mark) = self.slot(key);
        slot.load(Relaxed) == mark
    }
}
