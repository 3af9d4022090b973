//! The multigraph that a game is played on.

use std::borrow::Cow;

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{EdgeIndex, IndexType, NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

/// The most strings that a [`Graph`] may have.
pub const MAX_STRINGS: usize = 30_000;

/// The most vertices that a [`Graph`] may have, counting those without a string.
pub const MAX_VERTICES: usize = 2 * MAX_STRINGS;

/// A graph would pass [`MAX_STRINGS`] or [`MAX_VERTICES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// Too many edges.
    #[error("the graph has more than {MAX_STRINGS} strings, which is the limit")]
    Strings,
    /// Too many vertices.
    #[error("the graph has more than {MAX_VERTICES} vertices, which is the limit")]
    Vertices,
}

/// A vertex of a [`Graph`]. Vertices are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Coin(u32);

impl Coin {
    /// The coin's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An edge of a [`Graph`]. Strings are numbered from 0, in the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StringId(u32);

impl StringId {
    /// The string's number.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The coins that a string ties, as they were given. They are equal for a string to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ends(pub Coin, pub Coin);

impl Ends {
    /// Whether the string is a loop, and so runs from its coin to the ground.
    pub fn is_loop(self) -> bool {
        self.0 == self.1
    }

    /// The coins that the string holds: one for a loop, else two.
    pub fn coins(self) -> impl Iterator<Item = Coin> {
        [self.0, self.1].into_iter().take(if self.is_loop() { 1 } else { 2 })
    }
}

/// An undirected multigraph within the size limits. Loops and parallel edges are separate strings.
///
/// A vertex without a string keeps its number and its label, but is not in play.
///
/// ```
/// use dotbox_core::{Graph, petgraph::graph::UnGraph};
///
/// let triangle = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 0)]);
/// let graph = Graph::try_from(&triangle)?;
/// assert_eq!(graph.coin_count(), 3);
/// # Ok::<(), dotbox_core::TooLarge>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Graph {
    inner: UnGraph<(), ()>,
    /// Empty, or a label for each of the first vertices.
    labels: Vec<String>,
    /// The vertices that have a string. A sweep asks for this several times a graph.
    coin_count: usize,
}

impl Graph {
    /// The graph with these edges, on the vertices from 0 to the largest one named.
    ///
    /// # Errors
    /// Stops at the first edge that passes a size limit.
    pub fn from_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, TooLarge> {
        Self::with_vertices(0, edges)
    }

    /// As [`Graph::from_edges`], with at least `vertices` vertices.
    ///
    /// # Errors
    /// Stops at the first edge that passes a size limit.
    pub fn with_vertices(
        vertices: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, TooLarge> {
        let edges = edges.into_iter();
        let room = edges.size_hint().0.min(MAX_STRINGS);
        let inner = UnGraph::with_capacity(vertices.min(MAX_VERTICES), room);
        let mut graph = Self { inner, ..Self::default() };
        graph.grow_to(vertices)?;
        for (a, b) in edges {
            if graph.string_count() == MAX_STRINGS {
                return Err(TooLarge::Strings);
            }
            graph.grow_to(a.max(b).saturating_add(1))?;
            graph.inner.add_edge(NodeIndex::new(a), NodeIndex::new(b), ());
        }
        Ok(graph.counted())
    }

    fn counted(self) -> Self {
        Self { coin_count: self.coins().count(), ..self }
    }

    fn grow_to(&mut self, vertices: usize) -> Result<(), TooLarge> {
        if vertices > MAX_VERTICES {
            return Err(TooLarge::Vertices);
        }
        while self.vertex_count() < vertices {
            self.inner.add_node(());
        }
        Ok(())
    }

    /// Names the vertices, in order. A vertex past the end of `labels` goes by its number.
    #[must_use]
    pub fn with_labels(mut self, labels: Vec<String>) -> Self {
        self.labels = labels;
        self
    }

    /// Whether any vertex has a label of its own.
    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// The name of a coin: the user's text where there is one, else its number.
    pub fn label(&self, coin: Coin) -> Cow<'_, str> {
        match self.labels.get(coin.index()) {
            Some(label) => Cow::Borrowed(label),
            None => Cow::Owned(coin.0.to_string()),
        }
    }

    /// The number of vertices, in play or not.
    pub fn vertex_count(&self) -> usize {
        self.inner.node_count()
    }

    /// The number of coins in play: the vertices that have a string.
    pub fn coin_count(&self) -> usize {
        self.coin_count
    }

    /// The number of strings.
    pub fn string_count(&self) -> usize {
        self.inner.edge_count()
    }

    /// Every vertex, in play or not.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Coin> + use<> {
        (0..self.vertex_count() as u32).map(Coin)
    }

    /// The coins in play.
    pub fn coins(&self) -> impl Iterator<Item = Coin> {
        self.vertices().filter(|coin| {
            let first = |side| self.inner.first_edge(NodeIndex::new(coin.index()), side);
            first(Outgoing).or(first(Incoming)).is_some()
        })
    }

    /// Every string with its ends, in input order.
    pub fn strings(&self) -> impl ExactSizeIterator<Item = (StringId, Ends)> {
        (0..self.string_count() as u32).map(|id| (StringId(id), self.ends(StringId(id))))
    }

    /// The vertex numbers of each string's ends, as [`Graph::from_edges`] takes them.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        self.strings().map(|(_, Ends(a, b))| (a.index(), b.index()))
    }

    /// The strings that hold a coin. A loop appears once.
    pub fn strings_at(&self, coin: Coin) -> impl Iterator<Item = StringId> {
        self.inner
            .edges(NodeIndex::new(coin.index()))
            .map(|edge| StringId(edge.id().index() as u32))
    }

    /// The number of strings that hold a coin. A loop counts once.
    pub fn degree(&self, coin: Coin) -> usize {
        self.strings_at(coin).count()
    }

    /// The ends of a string.
    ///
    /// # Panics
    /// If the string comes from a graph with more strings.
    #[inline]
    pub fn ends(&self, string: StringId) -> Ends {
        let edge = &self.inner.raw_edges()[string.index()];
        Ends(Coin(edge.source().index() as u32), Coin(edge.target().index() as u32))
    }

    /// Whether `other` has the same strings, in any order, between vertices of the same numbers.
    pub fn has_same_strings(&self, other: &Self) -> bool {
        self.sorted_edges() == other.sorted_edges()
    }

    /// Its [edges](Graph::edges), each from its lower end, in rising order.
    pub fn sorted_edges(&self) -> Vec<(usize, usize)> {
        let mut edges: Vec<_> = self.edges().map(|(a, b)| (a.min(b), a.max(b))).collect();
        edges.sort_unstable();
        edges
    }

    /// The position after a cut. Coins keep their numbers and labels; later strings move down one.
    #[must_use]
    pub fn without(&self, string: StringId) -> Self {
        let keep = |edge: EdgeIndex, _: &()| (edge.index() != string.index()).then_some(());
        let inner = self.inner.filter_map(|_, _| Some(()), keep);
        Self { inner, labels: self.labels.clone(), coin_count: 0 }.counted()
    }

    /// The disjoint union. The vertices of `other` are numbered after these; labels are dropped.
    ///
    /// # Errors
    /// If the union passes a size limit.
    pub fn union(&self, other: &Self) -> Result<Self, TooLarge> {
        let shift = self.vertex_count();
        let shifted = other.edges().map(|(a, b)| (a + shift, b + shift));
        Self::with_vertices(shift + other.vertex_count(), self.edges().chain(shifted))
    }

    /// The same graph for petgraph's algorithms, with the same vertex and edge numbers.
    pub fn as_petgraph(&self) -> &UnGraph<(), ()> {
        &self.inner
    }
}

impl<N, E, Ix: IndexType> TryFrom<&UnGraph<N, E, Ix>> for Graph {
    type Error = TooLarge;

    fn try_from(graph: &UnGraph<N, E, Ix>) -> Result<Self, TooLarge> {
        let edges = graph.raw_edges().iter().map(|e| (e.source().index(), e.target().index()));
        Self::with_vertices(graph.node_count(), edges)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_one_string_and_a_bare_vertex_is_no_coin() {
        let graph = Graph::from_edges([(0, 0), (0, 0), (0, 2), (2, 0)]).unwrap();
        let degrees: Vec<_> = graph.vertices().map(|coin| graph.degree(coin)).collect();
        assert_eq!(degrees, [4, 0, 2]);
        assert_eq!((graph.vertex_count(), graph.coin_count(), graph.string_count()), (3, 2, 4));
    }

    #[test]
    fn a_cut_keeps_the_order_of_the_other_strings() {
        let graph = Graph::from_edges([(0, 1), (1, 2), (2, 3), (3, 3)]).unwrap();
        let (first, _) = graph.strings().next().unwrap();
        assert_eq!(graph.without(first).edges().collect::<Vec<_>>(), [(1, 2), (2, 3), (3, 3)]);
        assert_eq!((graph.coin_count(), graph.without(first).coin_count()), (4, 3));
    }

    #[test]
    fn the_limits_are_enforced_without_reading_on() {
        assert_eq!(Graph::from_edges(std::iter::repeat((0, 1))).unwrap_err(), TooLarge::Strings);
        assert_eq!(Graph::from_edges([(0, usize::MAX)]).unwrap_err(), TooLarge::Vertices);
        assert!(Graph::from_edges(std::iter::repeat_n((0, 1), MAX_STRINGS)).is_ok());
    }
}
