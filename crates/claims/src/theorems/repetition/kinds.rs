//! Sorting what can be left of a core or of a piece into kinds, by lossless keys.

use std::collections::HashMap;

use dotbox_game::contracted::{Bundle, End, Skeleton};
use dotbox_game::{Anchor, Link, Position};

use super::blueprint::{Assembly, Blueprint, Hubs, Strings};
use crate::theorems::Obstacle;

/// A length that no link of a part has. A link of this plus i tells hub i from all other joints.
const MARK: u16 = 100;

/// The links of a part: the names of the two ends, or `None` for a ring, and the coins between.
/// Each joint has a name of its own and each hub keeps its number, so equal keys mean equal parts.
type Key = Vec<(Option<[Name; 2]>, usize)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Name {
    Hub(usize),
    Joint(usize),
    Ground,
}

/// What is being sorted. The core stays one part, and a piece falls apart into fragments.
#[derive(Clone, Copy, Debug)]
pub(super) enum Of {
    Core,
    Piece,
}

#[derive(Debug)]
pub(super) struct Kinds {
    of: Of,
    /// One part of each kind, from the fewest strings upward.
    pub(super) samples: Vec<Strings>,
    /// For each kind, its strings at each hub, and its other coins.
    pub(super) degrees: Vec<Vec<usize>>,
    pub(super) coins: Vec<usize>,
    by_key: HashMap<Key, usize>,
}

impl Kinds {
    /// The kinds that cuts can make of these strings, unless there are more than `most`.
    pub(super) fn new(
        blueprint: &Blueprint,
        of: Of,
        start: Strings,
        most: usize,
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Self, Obstacle> {
        let (samples, degrees, coins, by_key) = Default::default();
        let mut kinds = Self { of, samples, degrees, coins, by_key };
        let (mut waiting, mut found) = (kinds.parts(blueprint, start), HashMap::new());
        while let Some(part) = waiting.pop() {
            let assembly = kinds.assemble(blueprint, part);
            let key = key(blueprint, &assembly, None);
            if found.contains_key(&key) {
                continue;
            } else if has_quit() {
                return Err(Obstacle::Stopped);
            } else if found.len() == most {
                return Err(match of {
                    Of::Core => Obstacle::CoreStates(most),
                    Of::Piece => Obstacle::Kinds(most),
                });
            }
            found.insert(key, part);
            for (cut, place) in assembly.cuts() {
                waiting.extend(kinds.parts(blueprint, assembly.after(Some(cut)).1[place]));
            }
        }
        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by_key(|&(_, part)| (part.count_ones(), part));
        for (key, part) in found {
            kinds.by_key.insert(key, kinds.samples.len());
            kinds.samples.push(part);
            let edges = if matches!(of, Of::Core) { &blueprint.core } else { &blueprint.piece };
            kinds.degrees.push(blueprint.degrees(edges, part));
            kinds
                .coins
                .push(kinds.assemble(blueprint, part).graph.coin_count() - blueprint.hubs.len());
        }
        Ok(kinds)
    }

    /// The kind of each part that some strings make.
    pub(super) fn sort(
        &self,
        blueprint: &Blueprint,
        strings: Strings,
    ) -> Result<Vec<usize>, Obstacle> {
        let kinds = self.parts(blueprint, strings).into_iter();
        let kinds = kinds.map(|part| self.find(blueprint, part, None));
        kinds.collect::<Option<_>>().ok_or(Obstacle::Unsorted)
    }

    /// What each kind becomes when each hub i is called `hubs[i]`, if all remain kinds.
    pub(super) fn images(&self, blueprint: &Blueprint, hubs: &[usize]) -> Option<Vec<usize>> {
        // The largest is the likeliest to have no image.
        self.samples.last().map_or(Some(0), |&whole| self.find(blueprint, whole, Some(hubs)))?;
        self.samples.iter().map(|&part| self.find(blueprint, part, Some(hubs))).collect()
    }

    fn find(&self, blueprint: &Blueprint, part: Strings, hubs: Option<&[usize]>) -> Option<usize> {
        self.by_key.get(&key(blueprint, &self.assemble(blueprint, part), hubs)).copied()
    }

    fn parts(&self, blueprint: &Blueprint, strings: Strings) -> Vec<Strings> {
        match self.of {
            Of::Core => vec![strings],
            Of::Piece => blueprint.fragments(strings),
        }
    }

    fn assemble(&self, blueprint: &Blueprint, part: Strings) -> Assembly {
        match self.of {
            Of::Core => blueprint.assemble(part, &[], Hubs::MAX),
            Of::Piece => blueprint.assemble(0, &[part], Hubs::MAX),
        }
    }
}

fn key(blueprint: &Blueprint, assembly: &Assembly, renamed: Option<&[usize]>) -> Key {
    let position = Position::of(&assembly.graph);
    let joints = position.joints();
    let links = || position.links().filter(|link| assembly.is_real(link.strings()[0]));
    let place = |anchor: Anchor| match anchor {
        Anchor::Joint(coin) => joints.binary_search(&coin).ok(),
        Anchor::Ground => None,
    };
    let hub = |place: usize| {
        let hub = blueprint.hubs.binary_search(&joints[place].index()).ok()?;
        Some(renamed.map_or(hub, |names| names[hub]))
    };

    let bundle = |link: Link<'_>| {
        let [a, b] = link.ends()?.map(|end| place(end).map_or(End::GROUND, End::joint));
        Some(Bundle::single(a, b, link.coins() as u16))
    };
    let mark = |at| Some(Bundle::single(End::joint(at), End::GROUND, MARK + hub(at)? as u16));
    let bundles = links().filter_map(bundle).chain((0..joints.len()).filter_map(mark));
    let mut names = vec![Name::Ground; joints.len()];
    let order = Skeleton::new(joints.len(), bundles.collect()).canonical_order();
    for (rank, at) in order.into_iter().enumerate() {
        names[at] = hub(at).map_or(Name::Joint(rank), Name::Hub);
    }

    let named = |ends: [Anchor; 2]| {
        let [a, b] = ends.map(|end| place(end).map_or(Name::Ground, |at| names[at]));
        [a.min(b), a.max(b)]
    };
    let mut key: Key = links().map(|link| (link.ends().map(named), link.coins())).collect();
    key.sort_unstable();
    key
}
