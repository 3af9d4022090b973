//! Invariants of a graph. They see every vertex, in play or not, and a loop is no cycle.

use std::collections::VecDeque;

use dotbox_game::bridges;
use dotbox_graph::Graph;
use dotbox_graph::petgraph::algo::connected_components;
use dotbox_graph::petgraph::unionfind::UnionFind;
use dotbox_graph::petgraph::visit::EdgeRef;
use dotbox_solver::{Stop, Watch};

/// The strings that are walked along between two looks at the clock.
const POLL: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Invariant {
    Vertices,
    Loops,
    Components,
    MinDegree,
    MaxDegree,
    Girth,
    Diameter,
    Triangles,
    Bridges,
    Regular,
    Bipartite,
    Connected,
}

/// The value of an invariant.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Measure {
    Count(usize),
    Infinite,
    Truth(bool),
}

impl Invariant {
    /// The girth and the diameter may take seconds, so the watch can stop them.
    pub(crate) fn of(self, graph: &Graph, watch: &Watch) -> Result<Measure, Stop> {
        use Measure::{Count, Infinite, Truth};
        let degrees = || graph.vertices().map(|vertex| graph.degree(vertex));
        let components = || connected_components(graph.as_petgraph());
        Ok(match self {
            Self::Vertices => Count(graph.vertex_count()),
            Self::Loops => Count(graph.string_count() - edges(graph).count()),
            Self::Components => Count(components()),
            Self::MinDegree => Count(degrees().min().unwrap_or(0)),
            Self::MaxDegree => Count(degrees().max().unwrap_or(0)),
            Self::Girth if edges(graph).count() + components() == graph.vertex_count() => Infinite,
            Self::Girth => Count(girth(Walk::new(graph, watch))?),
            Self::Diameter if components() > 1 => Infinite,
            Self::Diameter => Count(diameter(Walk::new(graph, watch))?),
            Self::Triangles => Count(triangles(graph)),
            Self::Bridges => Count(bridges(graph).len()),
            Self::Regular => Truth(degrees().min() == degrees().max()),
            Self::Bipartite => Truth(is_bipartite(graph)),
            Self::Connected => Truth(components() == 1),
        })
    }
}

/// The strings that are not loops, each with its lower end first.
fn edges(graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
    graph.edges().filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b)))
}

/// In the double cover, a vertex reaches its twin just when it lies on an odd closed walk.
fn is_bipartite(graph: &Graph) -> bool {
    let count = graph.vertex_count();
    let mut cover = UnionFind::new(2 * count);
    for (a, b) in edges(graph) {
        cover.union(a, count + b);
        cover.union(count + a, b);
    }
    (0..count).all(|vertex| !cover.equiv(vertex, count + vertex))
}

/// The triples of vertices that are tied to each other, by however many strings.
fn triangles(graph: &Graph) -> usize {
    // Each edge is listed at its end of lower degree, which keeps every list short.
    let degrees: Vec<_> = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
    let mut later = vec![Vec::new(); graph.vertex_count()];
    for (a, b) in edges(graph) {
        let (low, high) = if degrees[a] <= degrees[b] { (a, b) } else { (b, a) };
        later[low].push(high);
    }
    for neighbours in &mut later {
        neighbours.sort_unstable();
        neighbours.dedup();
    }
    let paths = later.iter().flat_map(|of_a| of_a.iter().map(move |&b| (of_a, b)));
    paths.map(|(of_a, b)| later[b].iter().filter(|c| of_a.binary_search(c).is_ok()).count()).sum()
}

/// The graph must have a cycle.
fn girth(mut walk: Walk) -> Result<usize, Stop> {
    let mut least = walk.reached.len();
    for root in 0..walk.reached.len() {
        walk.from(root, least / 2, |length| least = least.min(length))?;
    }
    Ok(least)
}

/// The graph must be connected.
fn diameter(mut walk: Walk) -> Result<usize, Stop> {
    let mut roots = 0..walk.reached.len();
    roots.try_fold(0, |most, root| Ok(walk.from(root, usize::MAX, |_| {})?.max(most)))
}

/// Breadth-first searches that share their memory and their time.
struct Walk {
    /// The far end and the number of each edge at v are in `arcs[starts[v]..starts[v + 1]]`. This
    /// is several times quicker to walk than petgraph's linked lists.
    arcs: Vec<(usize, usize)>,
    starts: Vec<usize>,
    watch: Watch,
    steps: usize,
    /// For each vertex, the root of the last search to reach it, and its distance from there.
    reached: Vec<Option<(usize, usize)>>,
    queue: VecDeque<(usize, usize, Option<usize>)>,
}

impl Walk {
    fn new(graph: &Graph, watch: &Watch) -> Self {
        let (graph, mut starts) = (graph.as_petgraph(), vec![0]);
        let mut arcs = Vec::with_capacity(2 * graph.edge_count());
        for vertex in graph.node_indices() {
            let edges = graph.edges(vertex).filter(|edge| edge.target() != vertex);
            arcs.extend(edges.map(|edge| (edge.target().index(), edge.id().index())));
            starts.push(arcs.len());
        }
        let (reached, queue) = (vec![None; graph.node_count()], VecDeque::new());
        Self { arcs, starts, watch: watch.started(), steps: 0, reached, queue }
    }

    /// Searches to a depth of `radius`, and gives the greatest distance that it met. Each edge
    /// outside its tree closes a walk that holds a cycle, and `closed` is told that walk's length.
    fn from(
        &mut self,
        root: usize,
        radius: usize,
        mut closed: impl FnMut(usize),
    ) -> Result<usize, Stop> {
        if self.steps > POLL {
            self.steps = 0;
            self.watch.check()?;
        }
        self.reached[root] = Some((root, 0));
        self.queue.clear();
        let (mut next, mut furthest) = (Some((root, 0, None)), 0);
        while let Some((vertex, depth, entry)) = next.filter(|next| next.1 < radius) {
            let arcs = &self.arcs[self.starts[vertex]..self.starts[vertex + 1]];
            self.steps += arcs.len();
            for &(other, edge) in arcs.iter().filter(|arc| Some(arc.1) != entry) {
                match &mut self.reached[other] {
                    Some((by, distance)) if *by == root => closed(depth + *distance + 1),
                    unseen => {
                        *unseen = Some((root, depth + 1));
                        self.queue.push_back((other, depth + 1, Some(edge)));
                    }
                }
            }
            (next, furthest) = (self.queue.pop_front(), depth);
        }
        Ok(furthest)
    }
}
