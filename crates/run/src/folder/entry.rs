//! What a journal's lines hold.

use std::hash::Hasher;

use dotbox_graph::Graph;
use dotbox_graph::formats::{parse_line, to_graph6, to_sparse6};
use dotbox_graph::spec::Item;
use dotbox_solver::Goal;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use super::answer::Answer;
use super::line;
use crate::Job;

/// A row's place: which of the command's lists it is in, and where in that list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Place(pub(super) u64, pub(super) u64);

impl Place {
    pub(super) fn next(self) -> Self {
        Self(self.0, self.1.saturating_add(1))
    }
}

/// All that a result depends on, in full: no hash stands between a row and its graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Question(
    /// The goal.
    String,
    /// The graph's name.
    String,
    /// Its sparse6 line, unless the name is a line already.
    Option<String>,
);

impl Question {
    pub(super) fn new(goal: Goal, job: &impl Job) -> Self {
        let goal = match goal {
            Goal::Score => "score".to_owned(),
            Goal::Winner => "winner".to_owned(),
            Goal::AtLeast(margin) => format!("at-least {margin}"),
            other => format!("{other:?}"),
        };
        Self::asking(goal, job.name(), job.graph())
    }

    pub(super) fn of_nimstring(name: &str, graph: &Graph) -> Self {
        Self::asking("nimstring".to_owned(), name, graph)
    }

    fn asking(goal: String, name: &str, graph: &Graph) -> Self {
        // The graph6 line of a large sparse graph is too long to be worth a try.
        let is_graph6 =
            graph.vertex_count() < 63 && to_graph6(graph).is_ok_and(|line| line == name);
        let code = (!is_graph6).then(|| to_sparse6(graph)).filter(|code| code != name);
        Self(goal, name.to_owned(), code)
    }

    pub(super) fn name(&self) -> &str {
        &self.1
    }

    /// The question of the score of the same graph, whose answer meets any goal.
    pub(super) fn for_score(&self) -> Self {
        Self("score".to_owned(), self.1.clone(), self.2.clone())
    }

    pub(super) fn item(self) -> Option<Item> {
        let graph = parse_line(self.2.as_ref().unwrap_or(&self.1)).ok()?;
        Some(Item::new(self.1, graph))
    }
}

/// One result. A later row for the same place supersedes it.
#[derive(Clone, Debug)]
pub(super) struct Row(pub(super) Place, pub(super) Question, pub(super) Answer);

impl Row {
    fn decode<A: DeserializeOwned>(word: &str, line: &[u8], kind: fn(A) -> Answer) -> Option<Self> {
        line::decode(word, line)
            .map(|(place, question, answer)| Self(place, question, kind(answer)))
    }
}

/// Tells one list of graphs from another, so that shards can be seen to have shared an input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Digest {
    pub(super) graphs: u64,
    digest: u64,
}

impl Digest {
    pub(super) fn add(&mut self, graph: &Graph) {
        let mut hasher = XxHash64::with_seed(self.digest);
        hasher.write(&(graph.vertex_count() as u32).to_le_bytes());
        for (a, b) in graph.edges() {
            hasher.write([a as u32, b as u32].map(u32::to_le_bytes).as_flattened());
        }
        *self = Self { graphs: self.graphs + 1, digest: hasher.finish() };
    }
}

/// The last line of a run that came to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct End {
    /// The whole input, with the graphs of other shards, if the command took note of it.
    pub(super) input: Option<Digest>,
    /// The bad lines that were passed over.
    pub(super) skipped: u64,
}

pub(super) enum Entry {
    Row(Row),
    End(End),
}

impl Entry {
    pub(super) fn encode(&self) -> Vec<u8> {
        match self {
            Self::Row(Row(place, question, Answer::Margin(answer))) => {
                line::encode("row", &(place, question, answer))
            }
            Self::Row(Row(place, question, Answer::Nimstring(answer))) => {
                line::encode("nim", &(place, question, answer))
            }
            Self::End(end) => line::encode("end", end),
        }
    }

    pub(super) fn decode(line: &[u8]) -> Option<Self> {
        let row = Row::decode("row", line, Answer::Margin);
        let row = row.or_else(|| Row::decode("nim", line, Answer::Nimstring));
        row.map(Self::Row).or_else(|| line::decode("end", line).map(Self::End))
    }
}
