//! What the search goes by when it learns which moves succeed.

use super::{FIRST_JOINT, Layout, MoveLanes};
use crate::bits::Bits;
use crate::simd::{LANES, Lanes, Simd, Vector, Words};

/// Two names for a move, which moves in other positions share.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits<W = u16> {
    /// The link's two ends, and its coins up to three.
    pub(crate) link: W,
    /// Its coins again, and what becomes of each end, wherever in the graph they are.
    pub(crate) kind: W,
}

impl Traits<Lanes> {
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Traits {
        Traits { link: self.link[lane], kind: self.kind[lane] }
    }
}

/// A few counts that describe a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub(crate) links: u32,
    pub(crate) joints: u32,
    /// The links of three coins or more, and their coins past the first two of each.
    pub(crate) long_links: u32,
    pub(crate) surplus: u32,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn situation(&self, simd: impl Simd) -> Situation {
        let (two, lens) = (simd.splat(2), &self.links[2]);
        let long = two.below(simd.load(&lens.vector(0))).0
            | two.below(simd.load(&lens.vector(1))).0 << LANES;
        let long = self.slots & Bits(long);
        Situation {
            links: self.slots.len() as u32,
            joints: self.joints.len() as u32,
            long_links: long.len() as u32,
            surplus: long.map(|slot| u32::from(self.link(slot).len) - 2).sum(),
        }
    }
}

impl MoveLanes {
    #[inline(always)]
    pub(crate) fn traits<S: Simd>(&self, simd: S, layout: &Layout) -> Traits<Lanes> {
        let [a, b, len] = self.cut.load(simd);
        let fates = [self.fate(simd, layout, 0, a), self.fate(simd, layout, 1, b)];
        let coins = len.min(simd.splat(3));
        Traits { link: name([a, b], coins), kind: name(fates, coins) }
    }

    /// What becomes of one end of each link, as a number below 32: the strings that it had, or the
    /// coins and the free ends of the link that it dissolves into.
    #[inline(always)]
    fn fate<S: Simd>(&self, simd: S, layout: &Layout, side: usize, end: S::Vector) -> S::Vector {
        let ([a, b, len], first_joint) = (self.joined[side].load(simd), FIRST_JOINT as u16);
        let shape = (simd.splat(5) + len.min(simd.splat(7)) * simd.splat(3))
            .count_if_below(a, simd.splat(first_joint))
            .count_if_below(b, simd.splat(first_joint));
        len.if_equal(simd.splat(0), end.look_up(&layout.degree).min(simd.splat(7)), shape)
    }
}

/// One number for two that are below 32, in either order, and a third.
#[inline(always)]
fn name<V: Vector>([a, b]: [V; 2], third: V) -> Lanes {
    let (low, base) = (a.min(b), a.splat(LANES as u16));
    ((third * base + low) * base + (a ^ b ^ low)).store()
}
