//! What goes into a run, and what comes out.

use std::fmt::Debug;
use std::time::Instant;

use dotbox_graph::Graph;
use dotbox_graph::spec::Item;
use dotbox_solver::nimstring::{Nimstring, Value};
use dotbox_solver::{Bounds, Outcome, Stats, Stop, Watch};

/// A graph to solve, with whatever its owner wants back beside the result.
pub trait Job {
    /// The graph.
    fn graph(&self) -> &Graph;

    /// What to call it.
    fn name(&self) -> &str;

    /// The result, if it is known already. It is then neither searched nor journalled.
    fn known(&self) -> Option<Outcome> {
        None
    }
}

impl Job for Item {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn name(&self) -> &str {
        &self.name
    }
}

impl<J: Job> Job for &J {
    fn graph(&self) -> &Graph {
        J::graph(self)
    }

    fn name(&self) -> &str {
        J::name(self)
    }

    fn known(&self) -> Option<Outcome> {
        J::known(self)
    }
}

/// A job, and its result if that is known already.
impl<J: Job> Job for (J, Option<Outcome>) {
    fn graph(&self) -> &Graph {
        self.0.graph()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn known(&self) -> Option<Outcome> {
        self.1
    }
}

/// A job and its result.
#[derive(Debug)]
pub struct Solved<J> {
    /// The job, as it was given.
    pub job: J,
    /// What was proven.
    pub outcome: Outcome,
    /// Whether the next result follows at once. If not, this is the time to flush any output.
    pub next_is_ready: bool,
}

/// What a search of Nimstring found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Valuation {
    /// The value, or the limit that stopped the search.
    pub value: Result<Value, Stop>,
    /// Its positions and its time. Probes are not counted.
    pub stats: Stats,
}

impl Valuation {
    /// Searches a graph. The positions are the watch's, so no other search may use it meanwhile.
    pub fn search(nimstring: &Nimstring, graph: &Graph, watch: &Watch) -> Self {
        let (start, before) = (Instant::now(), watch.positions());
        let value = nimstring.value(graph, watch);
        let mut stats = Stats::default();
        (stats.positions, stats.elapsed) = (watch.positions() - before, start.elapsed());
        Self { value, stats }
    }
}

/// Adds the positions and the time of another search.
pub(crate) fn add_cost(total: &mut Stats, other: Stats) {
    total.positions += other.positions;
    total.elapsed += other.elapsed;
}

/// Follows a run. It is called on the thread that started the run.
pub trait Observer: Debug {
    /// So many graphs follow, if that is known.
    fn expects(&self, _total: Option<usize>) {}

    /// Whether the next graph can be had without a wait.
    fn has_input(&self) -> bool {
        true
    }

    /// All threads turn to one graph. The run's watch shows how the search goes.
    fn searching(&self, _name: &str) {}

    /// A result is about to be delivered.
    fn solved(&self, _cost: Stats) {}

    /// A session has come to this graph.
    fn met(&self, _name: &str, _graph: &Graph) {}

    /// A limit has stopped `what`, which had proven these bounds if it was a search.
    fn stopped(&self, _what: &str, _stop: Stop, _bounds: Option<Bounds>) {}

    /// A certificate has reached this size.
    fn written(&self, _bytes: u64) {}

    /// Does `save`, which must not be cut short.
    fn saving(&self, save: &mut dyn FnMut()) {
        save();
    }
}

/// Observes nothing.
impl Observer for () {}
