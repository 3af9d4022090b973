//! The cases that ask for a value in Nimstring.

use std::sync::LazyLock;

use dotbox_graph::Graph;
use dotbox_solver::nimstring::Value;
use serde::Deserialize;

use super::{Suite, named, read_cases};

static CASES: LazyLock<Vec<NimstringCase>> =
    LazyLock::new(|| read_cases(include_str!("../../data/bench-nimstring.csv")));

impl Suite {
    /// The cases of Nimstring, in order.
    pub fn nimstring_cases(self) -> impl Iterator<Item = &'static NimstringCase> {
        CASES.iter().filter(move |case| case.suite == self)
    }
}

/// One graph to find the value of.
#[derive(Debug, Deserialize)]
pub struct NimstringCase {
    suite: Suite,
    graph: String,
    value: u32,
}

impl NimstringCase {
    /// The name, by which saved benchmarks are matched.
    pub fn name(&self) -> String {
        format!("{} nimstring", self.graph)
    }

    /// The graph.
    pub fn graph(&self) -> Graph {
        named(&self.graph)
    }

    /// The known answer.
    pub fn value(&self) -> Value {
        Value::Nimber(self.value)
    }
}
