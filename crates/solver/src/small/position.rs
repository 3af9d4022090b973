//! A small position: its links, and the colours of its joints.

use dotbox_game::contracted::{Counted, End, Skeleton};

use super::colours::Colours;
use super::layout::{
    Arms, ByEnd, ENDS, FIRST_JOINT, Layout, MAX_COINS, MAX_JOINTS, MAX_LINKS, SmallEnd, SmallLink,
};
use super::moves::MoveLanes;
use crate::bits::Bits;
use crate::simd::{LANES, Lanes, Simd, Vector};

/// Joints and the ground, tied by links, and free rings. No coin is loose.
#[derive(Clone, Debug, Default)]
pub(crate) struct Small {
    pub(crate) layout: Layout,
    pub(super) colours: Colours,
}

impl Small {
    pub(crate) fn fits(large: &Skeleton) -> bool {
        Self::holds(large.joints().count(), large.link_count(), large.coins())
    }

    /// The position with its twins spelled out, if that would fit.
    pub(crate) fn fitting(large: &Counted) -> Option<Skeleton> {
        Self::holds(large.joint_count(), large.link_count(), large.coins())
            .then(|| large.spelled_out())
    }

    fn holds(joints: usize, links: usize, coins: i32) -> bool {
        joints <= MAX_JOINTS && links <= MAX_LINKS && coins <= MAX_COINS
    }

    /// Becomes a copy of a position that [fits](Self::fits), with its links in the same order.
    #[inline(always)]
    pub(crate) fn set_to(&mut self, simd: impl Simd, large: &Skeleton) {
        let mut joints = [0; MAX_JOINTS];
        let count =
            joints.iter_mut().zip(large.joints()).map(|(lane, joint)| *lane = joint).count();
        let end = |end: End| match end.index() {
            Some(joint) => SmallEnd(
                joints[..count].partition_point(|&other| other < joint) as u16 + FIRST_JOINT as u16,
            ),
            None if end == End::GROUND => SmallEnd::GROUND,
            None => SmallEnd::RING,
        };
        let layout = &mut self.layout;
        layout.clear();
        layout.coins = large.coins();
        (0..ENDS).for_each(|end| layout.names[end] = end as u16);
        for bundle in large.bundles() {
            let link = SmallLink { a: end(bundle.a), b: end(bundle.b), len: bundle.len };
            for _ in 0..bundle.count {
                layout.add(layout.slots.len(), link);
                layout.cancelling ^= link.cancelling_bit();
            }
        }
        layout.find_arms(layout.joints);
        let links = layout.slots.map(|slot| layout.link(slot));
        match layout.is_narrow() {
            true => self.colours.set_to::<1>(simd, layout.joints, links),
            false => self.colours.set_to::<2>(simd, layout.joints, links),
        }
    }

    /// Becomes what is left of `parent` after the move in a lane. Gives the slots that hold the same
    /// link in both.
    #[inline(always)]
    pub(crate) fn set_to_child(
        &mut self,
        simd: impl Simd,
        parent: &Self,
        moves: &MoveLanes,
        lane: usize,
    ) -> Bits {
        let (layout, cut) = (&mut self.layout, moves.cut.lane(lane));
        let cuts = (&moves.cuts, lane);
        if parent.layout.is_narrow() {
            let kept = layout.set_to_child::<1>(&parent.layout, moves, lane);
            self.colours.set_to_child::<1>(simd, &parent.colours, cuts, cut, layout.joints);
            return kept;
        }
        let kept = layout.set_to_child::<2>(&parent.layout, moves, lane);
        self.colours.set_to_child::<2>(simd, &parent.colours, cuts, cut, layout.joints);
        if FIRST_JOINT + layout.joints.len() <= LANES {
            self.narrow(simd);
        }
        kept
    }

    /// Moves the joints, in their order, to the first lanes, so that one vector holds them.
    #[inline(always)]
    fn narrow(&mut self, simd: impl Simd) {
        let (layout, marks) = (&mut self.layout, Bits((1 << FIRST_JOINT) - 1));
        let (mut old_lanes, mut new_lanes) = (Lanes::default(), ByEnd::default());
        for (new, old) in (layout.joints | marks).enumerate() {
            (old_lanes[new], new_lanes[old]) = (old as u16, new as u16);
            (layout.at[new], layout.degree[new]) = (layout.at[old], layout.degree[old]);
            layout.names[new] = layout.names[old];
        }
        for block in 0..layout.blocks() {
            for ends in &mut layout.links[..2] {
                ends.set_block(block, new_lanes.of::<2, _>(simd.load(&ends.block(block))).store());
            }
        }
        layout.joints = Bits(((1 << layout.joints.len()) - 1) << FIRST_JOINT);
        layout.find_arms(layout.joints);
        self.colours.narrow(simd, &old_lanes, layout.joints);
    }
}

impl Layout {
    /// As [`Small::set_to_child`]. Only the blocks in use are copied, and `WIDTH` vectors of ends.
    #[inline(always)]
    fn set_to_child<const WIDTH: usize>(
        &mut self,
        parent: &Self,
        moves: &MoveLanes,
        lane: usize,
    ) -> Bits {
        let (cut, opened) = (moves.cut.lane(lane), Bits::only(moves.slot(lane)));
        let lost = [SmallEnd(moves.lost[0][lane]), SmallEnd(moves.lost[1][lane])];
        let removed = opened | parent.at(lost[0]) | parent.at(lost[1]);
        if parent.slots.0 >> LANES == 0 {
            for (ours, theirs) in self.links.iter_mut().zip(&parent.links) {
                ours.set_block(0, theirs.block(0));
            }
            self.standing.set_block(0, parent.standing.block(0));
        } else {
            (self.links, self.standing) = (parent.links, parent.standing);
        }
        for end in 0..WIDTH * LANES {
            self.at[end] = parent.at[end] - removed;
        }
        let (Arms { first, second, sum }, arms) = (&mut self.arms, &parent.arms);
        for part in 0..WIDTH {
            self.degree.set_block(part, parent.degree.block(part));
            self.names.set_block(part, parent.names.block(part));
            first.set_block(part, arms.first.block(part));
            second.set_block(part, arms.second.block(part));
            sum.set_block(part, arms.sum.block(part));
        }
        (self.coins, self.cancelling) = (moves.coins(lane), moves.cancelling[lane]);
        self.slots = parent.slots - removed;
        self.joints = parent.joints - Bits::only(lost[0].lane()) - Bits::only(lost[1].lane());
        for end in [cut.a, cut.b] {
            self.degree[end.lane()] -= u16::from(end.is_joint());
        }

        let (mut kept, mut free) = (self.slots, removed);
        let mut touched = Bits::only(cut.a.lane()) | Bits::only(cut.b.lane());
        for (links, joint) in moves.joined.iter().zip(lost) {
            let (link, parts) = (links.lane(lane), parent.at(joint) - opened);
            if let Some(like) = link.negates() {
                let slot = self.at(like.a).find(|&slot| self.link(slot) == like);
                self.remove(slot.expect("a negative link has one to cancel"));
                kept = kept & self.slots;
                continue;
            }
            let standing = parent.standing[parts.lowest()].min(parent.standing[parts.highest()]);
            self.place(free.lowest(), link, standing);
            free -= self.slots;
            touched |= Bits::only(link.a.lane()) | Bits::only(link.b.lane());
        }
        self.find_arms(touched & self.joints);

        let needed = Bits(u64::MAX.unbounded_shr((MAX_LINKS - LANES * self.blocks()) as u32));
        for slot in self.slots - needed {
            let link = self.remove(slot);
            self.place((!self.slots).lowest(), link, self.standing[slot]);
        }
        kept & needed
    }
}
