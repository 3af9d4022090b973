//! A core and pieces that meet only at hubs, and what a cut does to them.

use std::collections::BTreeMap;

use dotbox_core::Graph;

use crate::error::{Checked, Flaw};
use crate::limits::Budget;
use crate::rules::{Offer, loose_coins};

/// Some strings. The ends below the number of hubs are hubs, and the others are its own coins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// A string with equal ends runs to the ground.
    pub strings: Vec<(usize, usize)>,
    /// How many strings each hub has, and then each of its own coins.
    pub(super) degrees: Vec<usize>,
}

impl Part {
    /// Calls `hubs[i]` i, and numbers the other coins after the hubs, in the order in which they come.
    pub fn new(hubs: &[usize], strings: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut coins = hubs.to_vec();
        let mut name = |end: usize| {
            coins.iter().position(|&coin| coin == end).unwrap_or_else(|| {
                coins.push(end);
                coins.len() - 1
            })
        };
        let strings: Vec<_> = strings.into_iter().map(|(a, b)| (name(a), name(b))).collect();
        let degree = |coin| strings.iter().filter(|&&(a, b)| a == coin || b == coin).count();
        Self { degrees: (0..coins.len()).map(degree).collect(), strings }
    }

    /// How many copies of it have all the moves of any more: see "Repetition" in the manual.
    pub(super) fn enough(&self, hubs: usize) -> i64 {
        if self.degrees[..hubs].iter().any(|&strings| strings > 0) { 3 } else { 1 }
    }

    fn between(&self, a: usize, b: usize) -> usize {
        self.strings.iter().filter(|&&ends| ends == (a, b) || ends == (b, a)).count()
    }

    /// Whether some renaming of its own coins turns it into the other.
    pub(super) fn is_like(&self, other: &Self, hubs: usize, budget: &mut Budget) -> Checked<bool> {
        let size = |part: &Self| (part.strings.len(), part.degrees.len());
        Ok(size(self) == size(other) && self.extends(other, hubs, &mut Vec::new(), budget)?)
    }

    /// Whether `names`, the other's names for the first coins, can be carried on to all of them.
    fn extends(
        &self,
        other: &Self,
        hubs: usize,
        names: &mut Vec<usize>,
        budget: &mut Budget,
    ) -> Checked<bool> {
        let (coin, coins) = (names.len(), self.degrees.len());
        budget.spend_time(coins)?;
        for name in if coin < hubs { coin..coin + 1 } else { hubs..coins } {
            if coin < coins && self.degrees[coin] == other.degrees[name] && !names.contains(&name) {
                names.push(name);
                let agrees =
                    |old: usize| self.between(old, coin) == other.between(names[old], name);
                if (0..=coin).all(agrees) && self.extends(other, hubs, names, budget)? {
                    return Ok(true);
                }
                names.pop();
            }
        }
        Ok(coin == coins)
    }
}

/// The parts that a certificate lists: the states of the core, or the kinds of piece.
#[derive(Debug)]
pub struct Parts {
    /// They, in the certificate's order.
    pub listed: Vec<Part>,
    /// The places of the parts that have been looked for.
    found: BTreeMap<Part, usize>,
}

impl Parts {
    pub(super) fn new(listed: Vec<Part>) -> Self {
        Self { listed, found: BTreeMap::new() }
    }

    /// The place of a listed part that is like this one.
    pub(super) fn find(&mut self, part: Part, hubs: usize, budget: &mut Budget) -> Checked<usize> {
        budget.spend_time(part.strings.len() * part.degrees.len())?;
        if let Some(&place) = self.found.get(&part) {
            return Ok(place);
        }
        for (place, listed) in self.listed.iter().enumerate() {
            if part.is_like(listed, hubs, budget)? {
                budget.hold(size_of_val(&*part.strings) + size_of_val(&*part.degrees))?;
                self.found.insert(part, place);
                return Ok(place);
            }
        }
        Err(Flaw::Unlisted.into())
    }
}

/// The loose coins of a graph, and the position that they leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rest {
    pub(super) offer: Offer,
    pub(super) core: usize,
    /// The kinds of the pieces, with one entry for each piece, in rising order.
    pub(super) pieces: Vec<usize>,
}

/// The game whose positions are a state of the core and a count for each kind of piece.
#[derive(Debug)]
pub struct Game {
    /// The number of hubs.
    pub hubs: usize,
    /// The states of the core.
    pub cores: Parts,
    /// The kinds of piece.
    pub kinds: Parts,
}

impl Game {
    /// The coins in play.
    pub(super) fn coins(&self, core: usize, counts: &[i64]) -> usize {
        let pieces = self.kinds.listed.iter().zip(counts.iter().map(|&count| count as usize));
        let parts = pieces.filter(|part| part.1 > 0).chain([(&self.cores.listed[core], 1)]);
        let is_tied = |&hub: &usize| parts.clone().any(|(part, _)| part.degrees[hub] > 0);
        let own = parts.clone().map(|(part, count)| count * (part.degrees.len() - self.hubs));
        (0..self.hubs).filter(is_tied).count() + own.sum::<usize>()
    }

    /// Joins the parts at the hubs, and takes the loose coins off. The first part is the core.
    pub(super) fn rest(&mut self, parts: &[&Part], budget: &mut Budget) -> Checked<Rest> {
        let (hubs, mut edges, mut own) = (self.hubs, Vec::new(), 0);
        for part in parts {
            let name = |end: usize| if end < hubs { end } else { end + own };
            edges.extend(part.strings.iter().map(|&(a, b)| (name(a), name(b))));
            own += part.degrees.len() - hubs;
        }
        budget.spend_time(edges.len())?;
        let graph = Graph::from_edges(edges.iter().copied()).or(Err(Flaw::Oversized("a graph")))?;
        let (offer, is_loose) = loose_coins(&graph);

        let (mut edges, names) = (edges.into_iter(), Vec::from_iter(0..hubs));
        let mut left = parts.iter().map(|part| {
            let strings = edges.by_ref().take(part.strings.len());
            strings.filter(|&(a, b)| !is_loose[a] && !is_loose[b]).collect::<Vec<_>>()
        });
        let core = Part::new(&names, left.next().unwrap_or_default());
        let (core, mut pieces) = (self.cores.find(core, hubs, budget)?, Vec::new());
        for mut strings in left {
            // What is left of a piece falls into fragments, which share no coin but hubs.
            while !strings.is_empty() {
                let mut fragment = vec![strings.remove(0)];
                let mut next = 0;
                while let Some(&(a, b)) = fragment.get(next) {
                    let is_shared = |end: usize| end >= hubs && (end == a || end == b);
                    fragment
                        .extend(strings.extract_if(.., |it| is_shared(it.0) || is_shared(it.1)));
                    next += 1;
                }
                pieces.push(self.kinds.find(Part::new(&names, fragment), hubs, budget)?);
            }
        }
        pieces.sort_unstable();
        Ok(Rest { offer, core, pieces })
    }

    /// The moves of a position, which must have no loose coin.
    pub(super) fn moves(
        &mut self,
        core: usize,
        counts: &[i64],
        budget: &mut Budget,
    ) -> Checked<Vec<Move>> {
        let copies = counts.iter().enumerate().map(|(kind, &n)| vec![Some(kind); n as usize]);
        let places: Vec<_> = [None].into_iter().chain(copies.flatten()).collect();
        let listed = |place: &Option<usize>| match *place {
            None => self.cores.listed[core].clone(),
            Some(kind) => self.kinds.listed[kind].clone(),
        };
        let mut parts: Vec<_> = places.iter().map(listed).collect();
        if self.rest(&Vec::from_iter(&parts), budget)?.offer.coins > 0 {
            return Err(Flaw::Malformed("a claim about a position with a loose coin").into());
        }

        let mut moves: Vec<Move> = Vec::new();
        // The copies of a kind are alike, so only the first is cut.
        for at in (0..parts.len()).filter(|&at| at == 0 || places[at] != places[at - 1]) {
            for place in 0..parts[at].strings.len() {
                let string = parts[at].strings.remove(place);
                let Rest { offer, core, pieces } = self.rest(&Vec::from_iter(&parts), budget)?;
                parts[at].strings.insert(place, string);
                let mut changes: Vec<_> = counts.iter().map(|count| -count).collect();
                pieces.into_iter().for_each(|kind| changes[kind] += 1);
                let is_same =
                    |old: &Move| (old.offer, old.core, &old.changes) == (offer, core, &changes);
                if !moves.iter().any(is_same) {
                    moves.push(Move { kind: places[at], string, offer, core, changes });
                }
            }
        }
        Ok(moves)
    }
}

/// A cut, with the loose coins that it leaves taken off.
#[derive(Clone, Debug)]
pub struct Move {
    /// The kind of piece that it is made in, or `None` for the core.
    pub kind: Option<usize>,
    /// The ends of the string there.
    pub string: (usize, usize),
    /// The loose coins.
    pub offer: Offer,
    pub(super) core: usize,
    /// What it adds to the count of each kind.
    pub(super) changes: Vec<i64>,
}
