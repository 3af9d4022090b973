//! What Python asks, and the rows that it is answered with.

use std::time::{Duration, Instant};

use dotbox::Bound;
use dotbox_solver::{Goal, Outcome, Stop, Watch};
use pyo3::prelude::*;

use crate::refusal;

/// What to find out, and how long that may take.
#[pyclass(frozen, from_py_object, module = "dotbox._native")]
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) goal: Goal,
    bound: Option<Bound>,
    pub(crate) timeout: Option<Duration>,
}

#[pymethods]
impl Question {
    #[new]
    fn new(
        winner: bool,
        at_least: Option<i32>,
        at_most: Option<i32>,
        timeout: Option<&str>,
    ) -> PyResult<Self> {
        let bound = at_least.map(Bound::AtLeast).or(at_most.map(Bound::AtMost));
        let goal = bound.map_or(if winner { Goal::Winner } else { Goal::Score }, Bound::goal);
        let time = |text| {
            dotbox::parse_duration(text)
                .map_err(|cure| refusal(format_args!("timeout is {text:?}; {cure}")))
        };
        Ok(Self { goal, bound, timeout: timeout.map(time).transpose()? })
    }
}

impl Question {
    /// A watch under which all searches together have the time, from now on.
    pub(crate) fn watch(&self) -> Watch {
        self.timeout.map_or_else(Watch::new, |time| Watch::new().deadline(Instant::now() + time))
    }

    /// Whether it asks about one bound.
    pub(crate) fn has_bound(&self) -> bool {
        self.bound.is_some()
    }

    /// Whether the bound that was asked about is true, if that is proven either way.
    pub(crate) fn holds(&self, outcome: &Outcome) -> Option<bool> {
        let settled = self.bound.filter(|bound| bound.goal().is_met_by(outcome.bounds));
        settled.map(|bound| !bound.is_refuted_by(outcome.bounds))
    }
}

/// The columns of `dotbox solve`, as a dictionary.
#[derive(IntoPyObject)]
pub(crate) struct Row {
    graph: String,
    coins: usize,
    strings: usize,
    winner: Option<String>,
    p1: Option<usize>,
    p2: Option<usize>,
    margin: Option<i32>,
    lower: i32,
    upper: i32,
    stopped: Option<&'static str>,
}

impl Row {
    pub(crate) fn new(name: &str, graph: &dotbox_graph::Graph, outcome: &Outcome) -> Self {
        Self {
            graph: name.to_owned(),
            coins: outcome.coins,
            strings: graph.string_count(),
            winner: outcome.winner().map(|winner| winner.to_string()),
            p1: outcome.score().map(|score| score.p1),
            p2: outcome.score().map(|score| score.p2),
            margin: outcome.margin().map(|margin| margin.0),
            lower: outcome.bounds.lower.0,
            upper: outcome.bounds.upper.0,
            stopped: outcome.stopped.map(limit),
        }
    }
}

/// A row, and whether the bound that was asked about [holds](Question::holds).
#[derive(IntoPyObject)]
pub(crate) struct Answer(Row, Option<bool>);

impl Answer {
    pub(crate) fn new(question: &Question, job: &impl dotbox_run::Job, outcome: &Outcome) -> Self {
        Self(Row::new(job.name(), job.graph(), outcome), question.holds(outcome))
    }
}

/// The name of the argument that sets a limit. A search that is cancelled gives no row.
pub(crate) fn limit(stop: Stop) -> &'static str {
    if stop == Stop::Memory { "memory" } else { "timeout" }
}

/// The bytes that the argument `memory` stands for.
pub(crate) fn bytes(text: &str) -> PyResult<u64> {
    dotbox::parse_memory(text).map_err(|cure| refusal(format_args!("memory is {text:?}; {cure}")))
}
