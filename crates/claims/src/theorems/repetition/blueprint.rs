//! Real graphs, put together from what is left of a core and of some copies of a piece.

use dotbox_game::Position;
use dotbox_graph::growth::Edges;
use dotbox_graph::{Graph, StringId};

/// Some of the strings of the core, or of the piece, a bit each.
pub(super) type Strings = u64;

/// Some of the hubs, a bit each.
pub(super) type Hubs = u64;

pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    (0..u64::BITS as usize).filter(move |bit| set >> bit & 1 == 1)
}

/// The set of the numbers below a count, if it fits.
pub(super) fn first(count: usize) -> Option<u64> {
    (count <= u64::BITS as usize).then(|| (0..count).fold(0, |set, bit| set | 1 << bit))
}

/// The loose coins that a player is left, and what it costs to decline them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Loose {
    pub(super) coins: i64,
    pub(super) fee: Option<i64>,
}

impl Loose {
    /// That player's margin, if the rest of the position is worth so much to whoever moves in it.
    pub(super) fn worth(self, rest: i64) -> i64 {
        self.coins + self.fee.map_or(rest, |fee| rest.max(-2 * fee - rest))
    }
}

#[derive(Debug)]
pub(super) struct Blueprint {
    /// The vertices of the core are numbered below this, and the piece's own from it.
    pub(super) shared: usize,
    pub(super) core: Edges,
    pub(super) piece: Edges,
    /// The vertices of the core that the piece is tied to.
    pub(super) hubs: Vec<usize>,
}

impl Blueprint {
    pub(super) fn new(shared: usize, core: Edges, piece: Edges) -> Self {
        let ends = piece.iter().flat_map(|&(a, b)| [a, b]);
        let mut hubs: Vec<_> = ends.filter(|&end| end < shared).collect();
        hubs.sort_unstable();
        hubs.dedup();
        Self { shared, core, piece, hubs }
    }

    /// How many of some strings each hub has.
    pub(super) fn degrees(&self, edges: &Edges, strings: Strings) -> Vec<usize> {
        let holds = |hub: usize, (a, b): (usize, usize)| a == hub || b == hub;
        let degree = |&hub: &usize| members(strings).filter(|&s| holds(hub, edges[s])).count();
        self.hubs.iter().map(degree).collect()
    }

    /// Splits strings of the piece into the sets that meet only at hubs.
    pub(super) fn fragments(&self, mut strings: Strings) -> Vec<Strings> {
        let own = |string: usize| <[usize; 2]>::from(self.piece[string]);
        let meet =
            |s: usize, t: usize| own(s).iter().any(|e| *e >= self.shared && own(t).contains(e));
        let mut fragments = Vec::new();
        while strings != 0 {
            let mut fragment = 1 << strings.trailing_zeros();
            while let Some(next) =
                members(strings & !fragment).find(|&s| members(fragment).any(|t| meet(s, t)))
            {
                fragment |= 1 << next;
            }
            fragments.push(fragment);
            strings &= !fragment;
        }
        fragments
    }

    /// The graph of these parts. The `held` hubs get three more loops, which keep them joints.
    pub(super) fn assemble(&self, core: Strings, pieces: &[Strings], held: Hubs) -> Assembly {
        let (mut edges, mut origins) = (Edges::new(), Vec::new());
        edges.extend(members(core).map(|string| self.core[string]));
        origins.extend(members(core).map(|string| (0, string)));
        let width = self.piece.iter().map(|&(a, b)| (a.max(b) + 1).saturating_sub(self.shared));
        let width = width.max().unwrap_or(0);
        for (copy, &strings) in pieces.iter().enumerate() {
            let name = |end: usize| if end < self.shared { end } else { end + copy * width };
            for string in members(strings) {
                edges.push((name(self.piece[string].0), name(self.piece[string].1)));
                origins.push((copy + 1, string));
            }
        }
        let held = self.hubs.iter().enumerate().filter(|(hub, _)| held >> hub & 1 == 1);
        edges.extend(held.flat_map(|(_, &hub)| [(hub, hub); 3]));
        let graph = Graph::from_edges(edges).expect("a few small parts are within the limits");
        Assembly { graph, origins, parts: pieces.len() + 1 }
    }
}

/// A graph whose part 0 is of the core, and whose further parts are of the piece.
#[derive(Debug)]
pub(super) struct Assembly {
    pub(super) graph: Graph,
    /// The part of each string, and its number there. The loops that hold hubs come after these.
    origins: Vec<(usize, usize)>,
    parts: usize,
}

impl Assembly {
    /// The strings that can be cut, each with its part.
    pub(super) fn cuts(&self) -> impl Iterator<Item = (StringId, usize)> {
        self.graph.strings().zip(&self.origins).map(|((string, _), origin)| (string, origin.0))
    }

    pub(super) fn is_real(&self, string: StringId) -> bool {
        string.index() < self.origins.len()
    }

    /// The loose coins, after a cut if one is given, and what is left of each part without them.
    pub(super) fn after(&self, cut: Option<StringId>) -> (Loose, Vec<Strings>) {
        let position = match cut {
            Some(cut) => Position::of(&self.graph.without(cut)),
            None => Position::of(&self.graph),
        };
        let mut left = vec![0; self.parts];
        for &string in position.links().flat_map(|link| link.strings()) {
            let before = string.index() + usize::from(cut.is_some_and(|cut| string >= cut));
            if let Some(&(part, string)) = self.origins.get(before) {
                left[part] |= 1 << string;
            }
        }
        let (coins, fee) = (position.loose_coins() as i64, position.fee().map(|fee| fee as i64));
        (Loose { coins, fee }, left)
    }
}
