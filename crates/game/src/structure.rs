//! What a position is made of: its chains and rings, its bridges, and the regions that no string joins.

use dotbox_core::petgraph::unionfind::UnionFind;
use dotbox_core::petgraph::visit::Dfs;
use dotbox_core::{Coin, Ends, Graph, StringId};

use crate::position::{Anchor, Position};

/// Where the coins of a position lie. Loose coins come off first. Each list gives the coins in
/// every run of its kind, least first.
///
/// ```
/// use dotbox_game::Structure;
/// use dotbox_graph::spec::Spec;
///
/// let item = "chain:3+cycle:4+path:2".parse::<Spec>()?.items().next().unwrap();
/// let structure = Structure::of(&item.graph);
/// assert_eq!((structure.chains, structure.rings, structure.loose), (vec![3], vec![4], 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Structure {
    /// The coins that the player to move can take in a row.
    pub loose: usize,
    /// The coins with three strings or more.
    pub joints: usize,
    /// The runs of two-string coins with the ground at both ends.
    pub chains: Vec<usize>,
    /// The other links that hold a coin: those that end at a joint.
    pub links: Vec<usize>,
    /// The runs that close on themselves.
    pub rings: Vec<usize>,
}

impl Structure {
    /// The structure of a graph.
    pub fn of(graph: &Graph) -> Self {
        let position = Position::of(graph);
        let (loose, joints) = (position.loose_coins(), position.joints().len());
        let mut structure = Self { loose, joints, ..Self::default() };
        for link in position.links().filter(|link| link.coins() > 0) {
            match link.ends() {
                None => structure.rings.push(link.coins()),
                Some([Anchor::Ground, Anchor::Ground]) => structure.chains.push(link.coins()),
                Some(_) => structure.links.push(link.coins()),
            }
        }
        for runs in [&mut structure.chains, &mut structure.links, &mut structure.rings] {
            runs.sort_unstable();
        }
        structure
    }
}

/// Coins that are tied together, and to no others. The ground joins nothing.
///
/// ```
/// use dotbox_game::Region;
/// use dotbox_core::Graph;
///
/// let regions = Region::all(&Graph::from_edges([(0, 0), (0, 3), (2, 2)])?);
/// assert_eq!(regions.iter().map(|region| region.coins.len()).collect::<Vec<_>>(), [2, 1]);
/// # Ok::<(), dotbox_core::TooLarge>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Its coins, in rising order.
    pub coins: Vec<Coin>,
    /// Its strings, in input order.
    pub strings: Vec<StringId>,
}

impl Region {
    /// The regions of a graph, in the order of their first coins.
    pub fn all(graph: &Graph) -> Vec<Self> {
        let mut tied = UnionFind::new(graph.vertex_count());
        for (a, b) in graph.edges() {
            tied.union(a, b);
        }
        let (mut regions, mut places) = (Vec::new(), vec![None; graph.vertex_count()]);
        let mut place = |coin: Coin, next| *places[tied.find_mut(coin.index())].get_or_insert(next);
        for coin in graph.coins() {
            let place = place(coin, regions.len());
            regions.resize(regions.len().max(place + 1), Self::default());
            regions[place].coins.push(coin);
        }
        for (string, ends) in graph.strings() {
            regions[place(ends.0, 0)].strings.push(string);
        }
        regions
    }

    /// This region of `whole`, as a graph of its own, with its coins numbered from 0.
    pub fn graph(&self, whole: &Graph) -> Graph {
        let number = |coin| self.coins.partition_point(|&other| other < coin);
        let ends = self.strings.iter().map(|&string| whole.ends(string));
        Graph::from_edges(ends.map(|ends| (number(ends.0), number(ends.1))))
            .expect("a part of a graph is within the limits")
    }
}

/// The strings whose cut makes one more component. A loop is none.
pub fn bridges(graph: &Graph) -> Vec<StringId> {
    // In a depth-first forest every edge joins a vertex to an ancestor. So a subtree hangs by a
    // bridge just when its vertices have one more edge upward than downward. petgraph's own search
    // for bridges takes seconds at a large hub.
    let net = graph.as_petgraph();
    let (mut search, mut order) = (Dfs::empty(net), Vec::new());
    let mut rank = vec![0; net.node_count()];
    for root in net.node_indices() {
        search.move_to(root);
        while let Some(vertex) = search.next(net) {
            rank[vertex.index()] = order.len();
            order.push(vertex);
        }
    }
    let (mut leaving, mut parents) = (vec![0; order.len()], vec![None; order.len()]);
    for (own, &vertex) in order.iter().enumerate().rev() {
        let neighbours = net.neighbors(vertex).map(|other| rank[other.index()]);
        leaving[own] += neighbours.clone().map(|other| own.cmp(&other) as isize).sum::<isize>();
        parents[own] = neighbours.filter(|&other| other < own).max();
        if let Some(parent) = parents[own] {
            leaving[parent] += leaving[own];
        }
    }
    let is_bridge = |(_, ends): &(_, Ends)| {
        let [a, b] = [ends.0, ends.1].map(|coin| rank[coin.index()]);
        leaving[a.max(b)] == 1 && parents[a.max(b)] == Some(a.min(b))
    };
    graph.strings().filter(is_bridge).map(|(string, _)| string).collect()
}
