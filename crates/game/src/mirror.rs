//! The mirror theorem: whoever must move cannot win a position that has no loose coin, if a symmetry
//! of order two moves each of its coins a distance of four or more. The manual has the proof.
//!
//! ```
//! use dotbox_game::mirror::{Effort, Mirror};
//! use dotbox_graph::{Margin, family::Family};
//!
//! let prism = Family::named("prism")?.member(&[500])?.graph();
//! let mirror = Mirror::find(&prism, &mut Effort::ample()).unwrap();
//! assert_eq!((mirror.cut(), mirror.bounds().upper), (None, Margin(0)));
//! # Ok::<(), dotbox_graph::family::FamilyError>(())
//! ```

use std::collections::{BTreeSet, HashMap, HashSet};

use dotbox_core::{Bounds, Coin, Graph, Margin, StringId};

use crate::hash::{mix, sort_by_word};
use crate::position::Position;
#[doc(inline)]
pub use crate::symmetry::Effort;
use crate::symmetry::{involution, likes};

/// The distance that the theorem needs.
const FAR: usize = 4;

/// A checked use of the theorem, on what is left of a graph when its loose coins are taken.
#[derive(Clone, Debug)]
pub struct Mirror {
    cut: Option<StringId>,
    pairs: Vec<(Coin, Coin)>,
    bounds: Bounds,
}

impl Mirror {
    /// Looks for a mirror of the graph without its loose coins, or of that after one safe cut.
    pub fn find(graph: &Graph, effort: &mut Effort) -> Option<Self> {
        let Position { offer, mut strings, .. } = Position::of(graph);
        strings.sort_unstable();
        let ends = strings.iter().map(|&string| graph.ends(string));
        let ends = ends.map(|ends| (ends.0.index(), ends.1.index()));
        let rest = Graph::with_vertices(graph.vertex_count(), ends).ok()?;
        let any = Bounds::of_coins(rest.coin_count());
        if strings.is_empty() || rest.coin_count() % 2 == 1 {
            return None;
        }
        // A mirror pairs the strings off too, so their number tells whether one must be cut first.
        let (cut, images, known) = if strings.len() % 2 == 0 {
            (None, checked(&rest, effort)?, Bounds { upper: Margin(0), ..any })
        } else {
            let (cut, images) = hopeful_cuts(&rest).into_iter().find_map(|cut| {
                effort.spend(strings.len())?;
                Some((cut, checked(&rest.without(cut), effort)?))
            })?;
            (Some(strings[cut.index()]), images, Bounds { lower: Margin(0), ..any })
        };
        let vertices: Vec<_> = graph.vertices().collect();
        let pairs = rest.coins().map(|coin| (coin, vertices[images[coin.index()]]));
        let pairs = pairs.filter(|(coin, image)| coin < image).collect();
        Some(Self { cut, pairs, bounds: offer.value_to_taker(known) })
    }

    /// The safe cut that must be made first, if any. Whoever makes it then holds the mirror.
    pub fn cut(&self) -> Option<StringId> {
        self.cut
    }

    /// The coins that the mirror exchanges, each pair once, in the order of their numbers.
    pub fn pairs(&self) -> &[(Coin, Coin)] {
        &self.pairs
    }

    /// What follows for the margin of the whole graph, with its loose coins.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }
}

/// The image of each vertex under a mirror, which the search finds and the separate check accepts.
fn checked(graph: &Graph, effort: &mut Effort) -> Option<Vec<usize>> {
    involution(graph, FAR, effort).filter(|images| is_mirror(graph, images))
}

/// The safe cuts that leave an even number of coins of each degree. Those with few and oddly many
/// like them go first, since it is they that spoil a pairing.
fn hopeful_cuts(graph: &Graph) -> Vec<StringId> {
    let degrees: Vec<_> = graph.vertices().map(|coin| graph.degree(coin) as u64).collect();
    let odd = graph.coins().fold(0, |odd, coin| odd ^ mix(degrees[coin.index()]));
    let mut seen = HashSet::new();
    let hopeful = graph.strings().filter(|&(_, ends)| {
        let degrees = || ends.coins().map(|coin| degrees[coin.index()]);
        degrees().all(|degree| degree > 2)
            && degrees().fold(odd, |odd, degree| odd ^ mix(degree) ^ mix(degree - 1)) == 0
            && seen.insert(ends)
    });
    let mut cuts: Vec<_> = hopeful.map(|(string, _)| string.index()).collect();
    if cuts.len() > 1 {
        let likes = likes(graph);
        sort_by_word(&mut cuts, &|cut| {
            u64::from(likes[cut].is_multiple_of(2)) << 32 | likes[cut] as u64
        });
    }
    let strings: Vec<_> = graph.strings().collect();
    cuts.into_iter().map(|cut| strings[cut].0).collect()
}

/// The strings that a symmetry of order two exchanges, each pair once, and how far it moves the
/// coins at the least. That is as far as can be, up to the four of the theorem. A string that
/// the symmetry fixes is in no pair, unless it is parallel to another.
pub fn pairing(graph: &Graph, effort: &mut Effort) -> Option<(Vec<[StringId; 2]>, usize)> {
    let mut distances = (0..=FAR).rev();
    let (images, distance) = distances.find_map(|d| Some((involution(graph, d, effort)?, d)))?;
    let sorted = |a: usize, b: usize| (a.min(b), a.max(b));
    let mut waiting = HashMap::<_, Vec<StringId>>::new();
    let mut pairs = Vec::new();
    for ((string, _), (a, b)) in graph.strings().zip(graph.edges()) {
        match waiting.get_mut(&sorted(images[a], images[b])).and_then(Vec::pop) {
            Some(partner) => pairs.push([partner, string]),
            None => waiting.entry(sorted(a, b)).or_default().push(string),
        }
    }
    pairs.sort_unstable();
    (!images.is_sorted() || !pairs.is_empty() || distance > 0).then_some((pairs, distance))
}

/// Whether no coin is loose, and `images` is a symmetry of order two that moves every coin a
/// distance of four or more. It checks the hypothesis as it is stated, and shares nothing with the search.
fn is_mirror(graph: &Graph, images: &[usize]) -> bool {
    let sorted = |name: &dyn Fn(usize) -> usize| {
        let ends = graph.edges().map(|(a, b)| (name(a).min(name(b)), name(a).max(name(b))));
        let mut ends: Vec<_> = ends.collect();
        ends.sort_unstable();
        ends
    };
    let mut near: Vec<_> = (0..graph.vertex_count()).map(|coin| BTreeSet::from([coin])).collect();
    for (a, b) in graph.edges() {
        near[a].insert(b);
        near[b].insert(a);
    }
    // On a path of at most three strings, a coin near one end is near a coin near the other.
    let is_far = |a: usize, b: usize| near[a].iter().all(|&x| near[x].is_disjoint(&near[b]));
    sorted(&|coin| coin) == sorted(&|coin| images[coin])
        && graph.coins().all(|coin| {
            let (at, image) = (coin.index(), images[coin.index()]);
            graph.degree(coin) > 1 && images[image] == at && is_far(at, image)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle(coins: usize) -> Graph {
        Graph::from_edges((0..coins).map(|coin| (coin, (coin + 1) % coins))).unwrap()
    }

    fn turn(coins: usize, step: usize) -> Vec<usize> {
        (0..coins).map(|coin| (coin + step) % coins).collect()
    }

    #[test]
    fn each_part_of_the_hypothesis_is_checked() {
        assert!(is_mirror(&cycle(8), &turn(8, 4)));
        assert!(!is_mirror(&cycle(6), &turn(6, 3)), "too near");
        assert!(!is_mirror(&cycle(12), &turn(12, 4)), "of order three");
        let looped = Graph::from_edges(cycle(8).edges().chain([(0, 0)])).unwrap();
        assert!(!is_mirror(&looped, &turn(8, 4)), "no symmetry");
        let pairs = Graph::from_edges([(0, 1), (2, 3)]).unwrap();
        assert!(!is_mirror(&pairs, &turn(4, 2)), "loose coins");
    }
}
