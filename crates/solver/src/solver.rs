//! The solver's public face.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use dotbox_core::Graph;
use dotbox_game::contract;

use crate::options::{MAX_THREADS, start_threads};
use crate::search::{Engine, Query, Start};
use crate::simd::with_widest;
use crate::snapshot::{Snapshot, Store};
use crate::table::{exact::ExactTable, fixed::FixedTable};
use crate::{Goal, Options, Outcome, SetupError, TableKind, Technique, Watch, nimstring};

/// The memo of Nimstring that a query may use is at least so many times smaller than the table.
const MEMO_SHARE: u64 = 16;

/// A table of proven bounds and a pool of threads. Use one solver for many graphs: related graphs
/// share most of their positions.
pub struct Solver {
    pub(crate) engine: Arc<dyn Engine>,
    pool: rayon::ThreadPool,
    options: Options,
}

impl Solver {
    /// The most threads that a solver can use.
    pub const MAX_THREADS: usize = MAX_THREADS;

    /// Starts the threads and reserves the table.
    ///
    /// # Errors
    /// If the threads or the memory cannot be had.
    pub fn new(options: &Options) -> Result<Self, SetupError> {
        let pool = start_threads(options.threads)?;
        let (bytes, techniques) = (options.memory, options.techniques);
        let engine = match options.table {
            TableKind::Exact => with_widest(techniques, Start(ExactTable::new(bytes), options)),
            TableKind::Fixed => match FixedTable::new(bytes) {
                Ok(table) => with_widest(techniques, Start(table, options)),
                Err(error) => return Err(SetupError::Memory { bytes, cause: error.to_string() }),
            },
        };
        Ok(Self { engine, pool, options: options.clone() })
    }

    /// A solver with the same table, and as many threads of its own. What it
    /// [installs](Solver::install) need not wait for the searches of this one.
    ///
    /// # Errors
    /// If the threads cannot be had.
    #[doc(hidden)]
    pub fn with_own_threads(&self) -> Result<Self, SetupError> {
        let pool = start_threads(self.threads())?;
        Ok(Self { engine: Arc::clone(&self.engine), pool, options: self.options.clone() })
    }

    /// Meets the goal, with all threads.
    pub fn solve(&self, graph: &Graph, goal: Goal) -> Outcome {
        self.solve_watched(graph, goal, &Watch::new())
    }

    /// As [`Solver::solve`], under a watch that can follow the search and stop it.
    pub fn solve_watched(&self, graph: &Graph, goal: Goal, watch: &Watch) -> Outcome {
        self.run(self.query(graph, goal, watch, Some(self.threads())))
    }

    /// Meets the goal on the calling thread alone, or gives up after some milliseconds' work.
    ///
    /// Many easy graphs are solved fastest side by side, with this, inside [`Solver::install`].
    /// A graph that is given up has an outcome that is [stopped](Outcome::stopped). The work on it
    /// stays in the table, for [`Solver::solve_further`] to build on.
    pub fn solve_briefly(&self, graph: &Graph, goal: Goal, watch: &Watch) -> Outcome {
        self.run(self.query(graph, goal, watch, None))
    }

    /// As [`Solver::solve_watched`], after an `earlier` try at the same graph. That try counts
    /// toward the timeout and in the statistics.
    pub fn solve_further(
        &self,
        graph: &Graph,
        goal: Goal,
        watch: &Watch,
        earlier: &Outcome,
    ) -> Outcome {
        // Merely setting up the search of a large graph can take longer than a short timeout.
        let start = Instant::now().checked_sub(earlier.stats.elapsed);
        if let Some(reason) = start.and_then(|start| watch.reason_to_stop(start)) {
            return Outcome { stopped: earlier.stopped.and(Some(reason)), ..*earlier };
        }
        self.run(self.query(graph, goal, watch, Some(self.threads())).after(earlier))
    }

    fn query(&self, graph: &Graph, goal: Goal, watch: &Watch, threads: Option<usize>) -> Query {
        let query = Query::new(contract(graph), graph.coin_count(), goal, watch, threads);
        let Options { memory, techniques, .. } = self.options;
        if techniques.has(Technique::MIRROR) {
            query.consult_mirror(graph);
        }
        if techniques.has(Technique::CONTROL) {
            query.consult_control(graph, |root, bytes| {
                let (bytes, watch) = (bytes.min(memory / MEMO_SHARE), &watch.started());
                self.pool.install(|| nimstring::winner(root, bytes, techniques, watch))
            });
        }
        query
    }

    pub(crate) fn run(&self, query: Query) -> Outcome {
        Arc::clone(&self.engine).run(query, &self.pool)
    }

    /// Runs `job` so that rayon's parallel iterators inside it use this solver's threads.
    pub fn install<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        self.pool.install(job)
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// About how much of the table's memory is in use, from 0 to 1.
    pub fn table_fill(&self) -> f64 {
        self.engine.fill()
    }
}

impl Store for Solver {
    fn snapshot(&self) -> &dyn Snapshot {
        self.engine.snapshot()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
