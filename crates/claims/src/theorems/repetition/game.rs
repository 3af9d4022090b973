//! The game whose positions are a state of the core and a count for each kind of piece.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use super::blueprint::{Blueprint, Hubs, Loose, Strings};
use super::kinds::{Kinds, Of};
use crate::theorems::Obstacle;

/// The most kinds of piece, and the most states of the core.
pub(super) const MAX_KINDS: usize = 26;
const MAX_CORES: usize = 4096;

/// The most hubs whose every renaming is tried as a symmetry.
const MAX_RENAMED: usize = 5;

/// The most lists of moves that are remembered.
const MAX_LISTS: usize = 1 << 15;

/// A hub with so many strings stays in play whatever is cut, since one move takes at most two.
pub(super) const FIRM: usize = 4;

/// A cut, with the loose coins that it leaves taken off.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    /// The kind of piece that it is made in, or `None` for the core.
    pub(super) kind: Option<usize>,
    pub(super) loose: Loose,
    pub(super) core: usize,
    /// The kinds whose counts change, and by how much.
    pub(super) changes: Vec<(usize, isize)>,
}

/// A renaming of the hubs, with what it makes of each hub, each state of the core and each kind.
#[derive(Debug)]
pub(super) struct Symmetry {
    pub(super) hubs: Vec<usize>,
    pub(super) cores: Vec<usize>,
    pub(super) kinds: Vec<usize>,
}

/// A core, the hubs with two or three strings, and the counts of the kinds at those hubs.
type Situation = (usize, Hubs, Vec<usize>);

#[derive(Debug)]
pub(super) struct CountGame {
    pub(super) blueprint: Blueprint,
    pub(super) cores: Kinds,
    pub(super) kinds: Kinds,
    /// For each kind, the kinds that it may become by cuts that give nothing away, a bit each.
    pub(super) yields: Vec<u32>,
    /// For each kind, whether it has such a cut, and is less than what a whole piece gives.
    pub(super) is_begun: Vec<bool>,
    /// All but the one that changes nothing.
    pub(super) symmetries: Vec<Symmetry>,
    lists: RefCell<HashMap<Situation, Rc<[Move]>>>,
}

impl CountGame {
    /// The game on these strings of the core and of the piece. No coin but a hub may be loose.
    pub(super) fn new(
        blueprint: Blueprint,
        [core, piece]: [Strings; 2],
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Self, Obstacle> {
        let kinds = Kinds::new(&blueprint, Of::Piece, piece, MAX_KINDS, has_quit)?;
        let cores = Kinds::new(&blueprint, Of::Core, core, MAX_CORES, has_quit)?;
        let symmetry = |hubs: Vec<usize>| {
            let kinds = kinds.images(&blueprint, &hubs).filter(|_| !has_quit())?;
            Some(Symmetry { cores: cores.images(&blueprint, &hubs)?, kinds, hubs })
        };
        let orders =
            orders(Some(blueprint.hubs.len()).filter(|&it| it <= MAX_RENAMED).unwrap_or(0));
        let symmetries =
            orders.into_iter().filter(|it| !it.is_sorted()).filter_map(symmetry).collect();
        let (whole, count) = (kinds.sort(&blueprint, piece)?, kinds.samples.len());
        let (mut yields, is_begun, lists) = (Vec::<u32>::new(), Vec::new(), RefCell::default());
        let game = Self { blueprint, cores, kinds, yields: vec![], is_begun, symmetries, lists };
        let moves = game.moves(0, 0, &vec![0; count])?;
        for kind in 0..count {
            let safe = moves.iter().filter(|cut| cut.kind == Some(kind) && cut.loose.coins == 0);
            let made = safe.flat_map(|cut| &cut.changes).filter(|change| change.1 > 0);
            yields.push(made.fold(1 << kind, |all, change| all | yields[change.0]));
        }
        let is_begun = (0..count).map(|it| yields[it] != 1 << it && !whole.contains(&it)).collect();
        Ok(Self { yields, is_begun, ..game })
    }

    pub(super) fn kind_count(&self) -> usize {
        self.kinds.samples.len()
    }

    /// The hubs of a position that have two or three strings, and the number of its coins.
    pub(super) fn survey(&self, core: usize, counts: &[usize]) -> (Hubs, i32) {
        let sum = |each: &dyn Fn(&Kinds, usize) -> usize| {
            let present = counts.iter().enumerate().filter(|it| *it.1 > 0);
            each(&self.cores, core)
                + present.map(|(it, n)| n * each(&self.kinds, it)).sum::<usize>()
        };
        let (mut weak, mut coins) = (0, sum(&|parts, at| parts.coins[at]));
        for hub in 0..self.blueprint.hubs.len() {
            let degree = sum(&|parts, at| parts.degrees[at][hub]);
            weak |= Hubs::from((2..FIRM).contains(&degree)) << hub;
            coins += usize::from(degree > 0);
        }
        (weak, coins as i32)
    }

    /// The least threshold that the theorem allows each kind.
    pub(super) fn least_thresholds(&self) -> Vec<usize> {
        (0..self.kind_count())
            .map(|kind| if self.touches(kind, Hubs::MAX) { 2 } else { 0 })
            .collect()
    }

    pub(super) fn touches(&self, kind: usize, hubs: Hubs) -> bool {
        self.kinds.degrees[kind]
            .iter()
            .enumerate()
            .any(|(hub, &strings)| strings > 0 && hubs >> hub & 1 == 1)
    }

    /// The moves of every position that has this core, these hubs with two or three strings, and
    /// these counts of the kinds at such hubs. A move in a kind is there only if its count is not 0.
    pub(super) fn moves(
        &self,
        core: usize,
        weak: Hubs,
        counts: &[usize],
    ) -> Result<Rc<[Move]>, Obstacle> {
        // A kind that is tied only to firm hubs plays by itself, so one copy shows all its moves.
        let copies = |kind| if self.touches(kind, weak) { counts[kind] } else { 1 };
        let situation = (core, weak, (0..counts.len()).map(copies).collect());
        let mut lists = self.lists.borrow_mut();
        if let Some(moves) = lists.get(&situation) {
            return Ok(Rc::clone(moves));
        } else if lists.len() == MAX_LISTS {
            lists.clear();
        }
        let moves = self.list(&situation)?.into();
        Ok(Rc::clone(lists.entry(situation).or_insert(moves)))
    }

    fn list(&self, &(core, weak, ref counts): &Situation) -> Result<Vec<Move>, Obstacle> {
        let Self { blueprint, cores, kinds, .. } = self;
        let present: Vec<_> = (0..counts.len()).flat_map(|kind| vec![kind; counts[kind]]).collect();
        let pieces: Vec<_> = present.iter().map(|&kind| kinds.samples[kind]).collect();
        let assembly = blueprint.assemble(cores.samples[core], &pieces, !weak);

        let mut moves = Vec::new();
        for (cut, part) in assembly.cuts() {
            let (loose, left) = assembly.after(Some(cut));
            let mut changes = vec![0; counts.len()];
            for (&kind, &left) in present.iter().zip(&left[1..]) {
                if left != kinds.samples[kind] {
                    changes[kind] -= 1;
                    kinds.sort(blueprint, left)?.into_iter().for_each(|kind| changes[kind] += 1);
                }
            }
            let is_whole = left[0] == cores.samples[core];
            moves.push(Move {
                kind: part.checked_sub(1).map(|copy| present[copy]),
                loose,
                core: if is_whole { core } else { cores.sort(blueprint, left[0])?[0] },
                changes: (0..).zip(changes).filter(|&(_, change)| change != 0).collect(),
            });
        }
        moves.sort_unstable();
        moves.dedup();
        Ok(moves)
    }
}

/// Every order of the numbers below a count.
fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![vec![]], |orders, last| {
        let with = |order: Vec<usize>| {
            (0..=last).map(move |at| [&order[..at], &[last], &order[at..]].concat())
        };
        orders.into_iter().flat_map(with).collect()
    })
}
