//! The argument: claims that follow from each other by one move are all true, by induction on the
//! strings. The manual has the proof, under "Closed sets of claims".

use std::collections::BTreeMap;
use std::rc::Rc;

use dotbox_core::{Bounds, Margin};

use super::classes::{Class, Scheme};
use super::parts::{Game, Move, Part, Rest};
use crate::error::{Checked, Flaw};
use crate::limits::Budget;
use crate::rules::{Offer, with_parity};

/// Stands for no bound. It lies so far beyond what can be claimed that nothing follows from it.
pub(super) const UNKNOWN: Bounds = Bounds { lower: Margin(-1 << 28), upper: Margin(1 << 28) };

/// From so many copies on, each has the same loose coins and leaves the same pieces, at one fee.
const SETTLED: i64 = 3;

/// The most moves that are remembered, and the most that each takes.
const MAX_MOVES: usize = 1 << 17;
const MOVE_BYTES: usize = 640;

/// A set of claims, each of which bounds the margin of every position of a class.
#[derive(Debug)]
pub struct Induction {
    /// The parts.
    pub game: Game,
    /// The classes.
    pub scheme: Scheme,
    pub(super) claims: BTreeMap<Class, Bounds>,
    pub(super) budget: Budget,
    /// The moves by the core and the counts, and how many they are in all.
    moves: (BTreeMap<Class, Rc<[Move]>>, usize),
}

impl Induction {
    pub(super) fn new(game: Game, scheme: Scheme, budget: Budget) -> Self {
        Self { game, scheme, claims: BTreeMap::new(), budget, moves: Default::default() }
    }

    /// Makes sure that every claim follows from the set.
    pub(super) fn check(&mut self) -> Checked<()> {
        let mut next = self.claims.keys().next().cloned();
        while let Some(class) = next {
            self.budget.spend_time(class.values.len())?;
            let (claimed, mut proved) = (self.claims[&class], self.plain(&class));
            let (mut best, is_bounded) =
                (-self.coins(&class).upper, claimed.upper != UNKNOWN.upper);
            for cut in self.moves(&class)?.iter() {
                if is_bounded || proved.lower < claimed.lower {
                    let value = self.value(&class, cut)?;
                    (proved.lower, best) = (proved.lower.max(value.lower), best.max(value.upper));
                }
            }
            if proved.lower < claimed.lower {
                return Err(Flaw::Unfounded("at least", claimed.lower).into());
            } else if is_bounded && best.min(proved.upper) > claimed.upper {
                return Err(Flaw::Unfounded("at most", claimed.upper).into());
            }
            next = self.claims.range(&class..).nth(1).map(|claim| claim.0.clone());
        }
        self.moves = Default::default();
        Ok(())
    }

    /// From −c to c, for the c coins of the least counts of a class.
    fn coins(&self, class: &Class) -> Bounds {
        Bounds::of_coins(self.game.coins(class.core, self.scheme.counts(class)))
    }

    /// What the number of coins tells of a class.
    pub fn plain(&self, class: &Class) -> Bounds {
        if self.scheme.is_finite(class) { self.coins(class) } else { UNKNOWN }
    }

    /// What that and the claims tell of it.
    pub fn known(&self, class: &Class) -> Bounds {
        self.claims.get(class).unwrap_or(&UNKNOWN).intersect(self.plain(class))
    }

    /// The moves that every position of a class has.
    pub fn moves(&mut self, class: &Class) -> Checked<Rc<[Move]>> {
        let counts = self.scheme.counts(class).iter().zip(&self.game.kinds.listed);
        let values = counts.map(|(&count, kind)| count.min(kind.enough(self.game.hubs))).collect();
        let like = Class { core: class.core, values };
        if let Some(moves) = self.moves.0.get(&like) {
            return Ok(Rc::clone(moves));
        } else if self.moves.1 > MAX_MOVES || self.budget.fit(self.moves.1 * MOVE_BYTES).is_err() {
            self.moves = Default::default();
        }
        let moves: Rc<[Move]> = self.game.moves(like.core, &like.values, &mut self.budget)?.into();
        self.moves.0.insert(like, Rc::clone(&moves));
        self.moves.1 += moves.len() + 1;
        Ok(moves)
    }

    /// The classes that a move leads to, each as the claims would name it.
    pub fn after(&mut self, class: &Class, cut: &Move) -> Checked<Vec<Class>> {
        self.scheme.after(class, cut, &mut self.budget)
    }

    /// What a move is worth to its player, in every position of a class.
    pub fn value(&mut self, class: &Class, cut: &Move) -> Checked<Bounds> {
        let mut value = Bounds { lower: UNKNOWN.upper, upper: UNKNOWN.lower };
        for next in self.after(class, cut)? {
            let reply = cut.offer.to_taker(self.known(&next));
            (value.lower, value.upper) =
                (value.lower.min(-reply.upper), value.upper.max(-reply.lower));
        }
        Ok(with_parity(value, self.coins(class)))
    }

    /// How the member with so many copies starts.
    pub(super) fn start(&mut self, core: &Part, piece: &Part, copies: i64) -> Checked<Start> {
        let mut rest = |copies: i64| {
            let parts = [vec![core], vec![piece; copies as usize]].concat();
            self.game.rest(&parts, &mut self.budget)
        };
        let built = copies.min(SETTLED);
        let Rest { mut offer, core, pieces } = rest(built)?;
        let gain = rest(SETTLED + 1)?.offer.coins - rest(SETTLED)?.offer.coins;
        offer.coins += gain * (copies - built) as i32;
        let class = |copies: i64| {
            let count = |kind| pieces.iter().filter(|&&own| own == kind).count() as i64;
            let counts = (0..self.game.kinds.listed.len()).map(|kind| count(kind) * copies / built);
            self.scheme.class(core, &counts.collect::<Vec<_>>())
        };
        // Each tally is a multiple of the copies. So if a period more keeps the class, any number does.
        let repeats = copies >= SETTLED && class(copies) == class(copies + self.scheme.period);
        let (class, gain) =
            (self.scheme.least_image(&class(copies)), gain * self.scheme.period as i32);
        let coins = Bounds::of_coins(offer.coins as usize + self.coins(&class).upper.0 as usize);
        let bounds = with_parity(offer.to_taker(self.known(&class)), coins);
        Ok(Start { offer, class, bounds, gain: repeats.then_some(gain) })
    }
}

/// A member of the family, as its loose coins and the class of the rest.
#[derive(Clone, Debug)]
pub struct Start {
    /// The loose coins.
    pub offer: Offer,
    /// The class.
    pub class: Class,
    pub(super) bounds: Bounds,
    /// If each further period of copies gives that class again, the loose coins that it adds.
    pub(super) gain: Option<i32>,
}
