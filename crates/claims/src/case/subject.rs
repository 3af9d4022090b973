//! The strings and coins that a claim may run over, and the graphs that are made by changing one.

use std::fmt;
use std::str::FromStr;

use dotbox_game::cut;
use dotbox_graph::spec::Item;
use dotbox_graph::{Coin, Graph, StringId, TooLarge};
use serde::Deserialize;

/// A sort of part of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A string.
    String,
    /// A coin in play.
    Coin,
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |part: &Self| part.to_string().eq_ignore_ascii_case(text);
        let part = [Self::String, Self::Coin].into_iter().find(is_named);
        part.ok_or_else(|| "write string or coin".to_owned())
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::String => "string",
            Self::Coin => "coin",
        })
    }
}

/// Of which parts of a graph a claim must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    /// Of every one that the hypothesis chooses.
    Each(Part),
    /// Of at least one of those.
    Some(Part),
}

impl fmt::Display for Quantifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Each(part) => write!(f, "each {part}"),
            Self::Some(part) => write!(f, "some {part}"),
        }
    }
}

impl Quantifier {
    pub(crate) fn part(self) -> Part {
        let (Self::Each(part) | Self::Some(part)) = self;
        part
    }
}

/// The string or the coin of the case that an expression speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    String(StringId),
    Coin(Coin),
}

impl Subject {
    pub(crate) fn all(part: Part, graph: &Graph) -> Vec<Self> {
        match part {
            Part::String => graph.strings().map(|(string, _)| Self::String(string)).collect(),
            Part::Coin => graph.coins().map(Self::Coin).collect(),
        }
    }
}

/// The number of a coin. If all the coins are named by numbers, it is the name that moves use.
pub(crate) fn number(graph: &Graph, coin: Coin) -> usize {
    let named = |coin| graph.label(coin).parse().ok();
    let are_numbers = graph.has_labels() && graph.vertices().all(|coin| named(coin).is_some());
    named(coin).filter(|_| are_numbers).unwrap_or(coin.index())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    /// The position that a move leaves, without the coins that are out of play.
    Cut,
    /// A coin goes with its strings. A string leaves every vertex where it is.
    Deleted,
    /// A loop runs to the ground, so it becomes an edge to a new coin, and a loop on that.
    Subdivided,
    /// One more loop on a coin, or one more string beside a string.
    Added,
}

impl Change {
    /// The changed graph. `name` is what the subject is called.
    pub(crate) fn apply(self, case: &Item, subject: Subject, name: &str) -> Result<Item, TooLarge> {
        let (graph, count) = (&case.graph, case.graph.vertex_count());
        let ends = |string| (graph.ends(string).0.index(), graph.ends(string).1.index());
        let with = |edge| Graph::with_vertices(count, graph.edges().chain([edge]));
        let (words, changed) = match (self, subject) {
            (Self::Cut, Subject::String(string)) => {
                (format!("after {name}"), cut::rest(graph, string))
            }
            (Self::Deleted, Subject::String(string)) => {
                (format!("without {name}"), graph.without(string))
            }
            (Self::Subdivided, Subject::String(string)) => {
                let ((a, b), rest) = (ends(string), graph.without(string));
                let halves = [(a, count), (count, if a == b { count } else { b })];
                (format!("with {name} subdivided"), Graph::from_edges(rest.edges().chain(halves))?)
            }
            (Self::Added, Subject::String(string)) => {
                (format!("with {name} doubled"), with(ends(string))?)
            }
            (Self::Added, Subject::Coin(coin)) => {
                (format!("with a loop on {name}"), with((coin.index(), coin.index()))?)
            }
            (_, Subject::Coin(coin)) => {
                let gone = coin.index();
                let number = |vertex| vertex - usize::from(vertex > gone);
                let kept = graph.edges().filter(|&(a, b)| a != gone && b != gone);
                let rest =
                    Graph::with_vertices(count - 1, kept.map(|(a, b)| (number(a), number(b))));
                (format!("without coin {name}"), rest?)
            }
        };
        Ok(Item::new(format!("{} {words}", case.name), changed))
    }
}
