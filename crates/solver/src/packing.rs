//! From a position of any size to its packed form, if it is small, and to its key. All but the
//! search's inner loop reaches the vector code through this, so that it is compiled few times.

use dotbox_game::contracted::{Counted, Offer, Skeleton};

use crate::key::Key;
use crate::simd::{LANES, Simd};
use crate::small::{Children, MoveLanes, Small};
use crate::technique::{Technique, Techniques};

/// Working memory for packed positions, which is used again so that a search does not allocate.
#[derive(Debug)]
pub(crate) struct Packer<S> {
    pub(crate) simd: S,
    pub(crate) techniques: Techniques,
    #[expect(clippy::vec_box, reason = "they are lent out one by one, and are too large to move")]
    spare: Vec<Box<Small>>,
    /// What the last call of [`Packer::expand`] found.
    pub(crate) moves: Box<MoveLanes>,
    pub(crate) children: Box<Children>,
}

impl<S: Simd> Packer<S> {
    pub(crate) fn new(simd: S, techniques: Techniques) -> Self {
        let (spare, moves, children) = Default::default();
        Self { simd, techniques, spare, moves, children }
    }

    pub(crate) fn take_back(&mut self, small: Box<Small>) {
        self.spare.push(small);
    }

    /// A position of the same value in as few joints and links as the techniques allow.
    pub(crate) fn reduced(&self, mut position: Counted) -> Counted {
        if self.techniques.has(Technique::COUNTING) {
            position.count_twins();
        }
        if self.techniques.has(Technique::MERGING) {
            position.merge_long_chains();
        }
        position
    }

    /// What the opening of a link in a large position offers, and what it leaves.
    pub(crate) fn open(&self, position: &Counted, link: usize) -> (Offer, Counted) {
        let (offer, child) = position.open(link, self.techniques.has(Technique::CANCELLING));
        (offer.bounded_if(self.techniques.has(Technique::LOONY_BOUND)), self.reduced(child))
    }

    /// Makes `small` the position, if it fits.
    pub(crate) fn pack_into(&self, position: &Skeleton, small: &mut Small) -> bool {
        let fits = self.techniques.has(Technique::SMALL) && Small::fits(position);
        if fits {
            self.simd.run(
                #[inline(always)]
                || small.set_to(self.simd, position),
            );
        }
        fits
    }

    /// The position as a [`Small`], if it fits one.
    pub(crate) fn pack(&mut self, position: &Skeleton) -> Option<Box<Small>> {
        let mut small = self.spare.pop().unwrap_or_default();
        if self.pack_into(position, &mut small) {
            return Some(small);
        }
        self.take_back(small);
        None
    }

    /// What is left after the link in a slot is opened.
    pub(crate) fn child(&mut self, parent: &Small, slot: usize) -> Box<Small> {
        let mut child = self.spare.pop().unwrap_or_default();
        self.simd.run(
            #[inline(always)]
            || {
                self.moves.set(self.simd, parent, slot / LANES, self.techniques);
                child.set_to_child(self.simd, parent, &self.moves, slot % LANES);
            },
        );
        child
    }

    /// Works out the moves in one block of a position's slots, and what they leave.
    pub(crate) fn expand(&mut self, position: &Small, block: usize) {
        self.simd.run(
            #[inline(always)]
            || {
                self.moves.set(self.simd, position, block, self.techniques);
                self.children.set(self.simd, position, &self.moves, self.techniques);
            },
        );
    }

    /// Makes the position itself the child in every lane.
    fn number(&mut self, position: &Small) {
        self.simd.run(
            #[inline(always)]
            || self.children.set(self.simd, position, &MoveLanes::none(), self.techniques),
        );
    }

    pub(crate) fn key_of_packed<K: Key>(&mut self, position: &Small) -> K {
        self.number(position);
        K::of(&self.children.child(0))
    }

    /// The key of a position of any size. One that can be packed is always keyed in that form.
    pub(crate) fn key<K: Key>(&mut self, position: &Skeleton) -> K {
        match self.pack(position) {
            Some(small) => self.key_of_lent(small),
            None => self.key_of_counted(&self.reduced(position.clone().into())),
        }
    }

    pub(crate) fn key_of_counted<K: Key>(&mut self, position: &Counted) -> K {
        match Small::fitting(position).and_then(|fitting| self.pack(&fitting)) {
            Some(small) => self.key_of_lent(small),
            None => K::of(&position.labelled(self.techniques.has(Technique::ISOMORPHISM))),
        }
    }

    fn key_of_lent<K: Key>(&mut self, small: Box<Small>) -> K {
        let key = self.key_of_packed(&small);
        self.take_back(small);
        key
    }
}
