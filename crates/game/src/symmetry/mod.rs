//! Isomorphisms and symmetries. One search finds them all.

mod partition;
mod search;

use std::collections::{BTreeMap, HashMap};

use dotbox_core::Graph;
use dotbox_core::petgraph::unionfind::UnionFind;

use partition::{Adjacency, Pair, Partition, pair};
pub use search::Effort;
use search::{Sought, search};

/// A graph of at least so many vertices, and its cells.
fn refined(vertices: usize, edges: Vec<Pair>) -> (Adjacency, Partition) {
    let graph = Adjacency::new(vertices, edges);
    let cells = Partition::new(&graph);
    (graph, cells)
}

/// The image of each vertex under an isomorphism, if one is found. The graph with fewer vertices is
/// first given more, that have no string.
pub fn isomorphism(from: &Graph, to: &Graph, effort: &mut Effort) -> Option<Vec<usize>> {
    let vertices = from.vertex_count().max(to.vertex_count());
    let graphs = [from, to].map(|graph| Adjacency::new(vertices, graph.edges().collect()));
    search(graphs.each_ref(), graphs.each_ref().map(by_component), Sought::Isomorphism, effort)
}

/// One list of edges from each isomorphism class of small graphs that it has been shown.
#[derive(Debug, Default)]
pub struct DistinctGraphs(HashMap<u64, Vec<Box<[Pair]>>>);

impl DistinctGraphs {
    /// Says whether the class of the graph with these edges is new.
    pub fn insert(&mut self, edges: &[(usize, usize)]) -> bool {
        let (graph, cells) = refined(0, edges.to_vec());
        let bucket = self.0.entry(cells.trace).or_default();
        // Numbered in the order of their cells, most isomorphic graphs are equal and need no search.
        let renumbered = edges.iter().map(|&(a, b)| pair(cells.place[a], cells.place[b]));
        let mut edges: Box<[_]> = renumbered.collect();
        edges.sort_unstable();
        let is_new = !bucket.contains(&edges)
            && bucket.iter().all(|seen| {
                let (seen, root) = refined(0, seen.to_vec());
                let root = [root, cells.clone()];
                search([&seen, &graph], root, Sought::Isomorphism, &mut Effort::unlimited())
                    .is_none()
            });
        bucket.extend(is_new.then_some(edges));
        is_new
    }
}

/// The partition that also tells components apart by their sizes, which refinement alone does not.
fn by_component(graph: &Adjacency) -> Partition {
    let mut components = UnionFind::new(graph.arms.len());
    graph.pairs.iter().for_each(|&(a, b)| _ = components.union(a, b));
    let components = components.into_labeling();
    let mut sizes = vec![0_usize; components.len()];
    components.iter().for_each(|&component| sizes[component] += 1);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (coin, component) in components.into_iter().enumerate() {
        groups.entry(sizes[component]).or_default().push(coin);
    }
    groups.values().fold(Partition::new(graph), |cells, coins| cells.singling_out(graph, coins))
}

/// The image of each coin under a symmetry of order two that moves every coin at least `distance`.
/// If that is 0 and there is none, it is the identity.
pub(crate) fn involution(
    graph: &Graph,
    distance: usize,
    effort: &mut Effort,
) -> Option<Vec<usize>> {
    effort.spend(graph.vertex_count() + graph.string_count())?;
    let (graph, cells) = refined(graph.vertex_count(), graph.edges().collect());
    let pairs_off =
        |coins: &[usize]| coins.len().is_multiple_of(2) || graph.arms[coins[0]].is_empty();
    if distance > 0 && !cells.cells().all(pairs_off) {
        return None;
    }
    search([&graph; 2], [cells.clone(), cells], Sought::Involution(distance), effort)
}

/// What no symmetry can change about a string: the cells of its ends, and whether it is a loop.
fn look(cells: &Partition, (a, b): Pair) -> (Pair, bool) {
    (pair(cells.cell[a], cells.cell[b]), a == b)
}

/// For each string, the number of strings that look like it. It counts at least its class.
pub(crate) fn likes(graph: &Graph) -> Vec<usize> {
    let (_, cells) = refined(graph.vertex_count(), graph.edges().collect());
    let mut counts = HashMap::<_, usize>::new();
    graph.edges().for_each(|ends| *counts.entry(look(&cells, ends)).or_default() += 1);
    graph.edges().map(|ends| counts[&look(&cells, ends)]).collect()
}

/// The class of each string, under the symmetries that are found within the effort. Classes count
/// from 0, in the order of their first strings.
pub(crate) fn classes(whole: &Graph, effort: &mut Effort) -> Vec<usize> {
    let (graph, cells) = refined(whole.vertex_count(), whole.edges().collect());
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (index, &ends) in graph.pairs.iter().enumerate() {
        alike.entry(look(&cells, ends)).or_default().push(index);
    }
    let marked = |index: usize| cells.singling_out(&graph, &<[_; 2]>::from(graph.pairs[index]));
    let index_of = |a, b| graph.index(pair(a, b)).expect("a symmetry takes strings to strings");
    let mut orbits = UnionFind::new(graph.pairs.len());
    alike.values().try_for_each(|group| {
        if group.iter().all(|&index| orbits.equiv(group[0], index)) {
            return Some(());
        }
        // One string of each class so far, with the trace that marking it gives.
        let mut firsts: Vec<(usize, u64)> = Vec::new();
        // To map the first of many like pieces to the last tends to move them all along by one.
        for &index in group[..1].iter().chain(group[1..].iter().rev()) {
            effort.spend(firsts.len())?;
            if firsts.iter().any(|&(first, _)| orbits.equiv(first, index)) {
                continue;
            }
            effort.spend(graph.size)?;
            let to = marked(index);
            let mut rivals = firsts.iter().filter(|&&(_, trace)| trace == to.trace);
            let symmetry = rivals.find_map(|&(first, _)| {
                effort.spend(graph.size)?;
                search([&graph; 2], [marked(first), to.clone()], Sought::Symmetry, effort)
            });
            let Some(images) = symmetry else {
                firsts.push((index, to.trace));
                continue;
            };
            for (index, &(a, b)) in graph.pairs.iter().enumerate() {
                orbits.union(index, index_of(images[a], images[b]));
            }
        }
        Some(())
    });

    let mut numbers = HashMap::new();
    let class = |(a, b)| {
        let next = numbers.len();
        *numbers.entry(orbits.find(index_of(a, b))).or_insert(next)
    };
    whole.edges().map(class).collect()
}
