//! The loop that takes jobs in and hands results out.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dotbox_solver::{Goal, Graph, Outcome, Solver, Watch};

use crate::{Job, Observer, Solved};

const MAX_JOBS: usize = 4096;

/// The vertices, strings and names of all the waiting graphs: a few megabytes.
const MAX_WEIGHT: usize = 1 << 18;

/// How long to go on reading, or trying graphs, before the results so far are handed out.
const ROUND: Duration = Duration::from_millis(50);

/// Solves lists of graphs with one solver.
#[derive(Debug)]
pub struct Runner<'a> {
    /// Its threads and its table serve every graph.
    pub solver: &'a Solver,
    /// Its timeout holds for each graph, and cancelling it ends the run.
    pub watch: &'a Watch,
    /// Is told of the progress.
    pub observer: &'a dyn Observer,
}

impl Runner<'_> {
    /// Solves each job and delivers its result, in input order, on the calling thread.
    ///
    /// It reads ahead by a bounded amount, so the input may be endless. A graph that a limit stops
    /// is delivered with the bounds proven so far, and the run goes on. While the observer has no
    /// input, it delivers what it has read, so that an input which stalls holds back no result.
    ///
    /// # Errors
    /// The first error from `deliver`, at once; or the first from `jobs`, after the results of all
    /// the jobs before it.
    pub fn run<J: Job, E>(
        &self,
        goal: Goal,
        jobs: impl IntoIterator<Item = Result<J, E>>,
        mut deliver: impl FnMut(Solved<J>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut jobs = jobs.into_iter().fuse();
        // A list of known length is in memory, whatever stream it came from.
        let is_listed = jobs.size_hint().1.is_some();
        let is_ready = || is_listed || self.observer.has_input();
        let mut window = Window { jobs: VecDeque::new(), weight: 0 };
        let mut input = Ok(());
        while !self.watch.is_cancelled() {
            input = input.and_then(|()| window.fill(&mut jobs, &is_ready));
            if window.jobs.is_empty() {
                return input;
            }
            window.try_side_by_side(self.solver, goal, self.watch);
            while let Some((job, attempt)) = window.pop_tried() {
                let outcome = match attempt {
                    Attempt::Settled(outcome) => outcome,
                    Attempt::Hard(_) if self.watch.is_cancelled() => break,
                    Attempt::Hard(brief) => {
                        self.observer.searching(job.name());
                        finish_search(self.solver, job.graph(), goal, self.watch, brief)
                    }
                };
                self.observer.solved(outcome.stats);
                deliver(Solved { job, outcome, next_is_ready: window.next_is_solved() })?;
            }
        }
        Ok(())
    }
}

/// Meets a goal with all the threads, unless a `brief` try has met it already.
pub fn finish_search(
    solver: &Solver,
    graph: &Graph,
    goal: Goal,
    watch: &Watch,
    brief: Option<Outcome>,
) -> Outcome {
    match brief {
        Some(met @ Outcome { stopped: None, .. }) => met,
        Some(brief) => solver.solve_further(graph, goal, watch, &brief),
        None => solver.solve_watched(graph, goal, watch),
    }
}

/// What is known of a job before its turn.
#[derive(Clone, Copy)]
enum Attempt {
    /// It was known already, or easy.
    Settled(Outcome),
    /// It needs all the threads, after this brief try if it had one.
    Hard(Option<Outcome>),
}

/// The jobs that have been read but not yet delivered.
struct Window<J> {
    /// An attempt is unset until its graph has been tried.
    jobs: VecDeque<(J, OnceLock<Attempt>)>,
    weight: usize,
}

fn weight(job: &impl Job) -> usize {
    job.graph().vertex_count() + job.graph().string_count() + job.name().len() / 16
}

impl<J: Job> Window<J> {
    /// Reads until the window is full or the round is over. It stays empty only if the input ends.
    fn fill<E>(
        &mut self,
        input: &mut impl Iterator<Item = Result<J, E>>,
        is_ready: &dyn Fn() -> bool,
    ) -> Result<(), E> {
        let start = Instant::now();
        while self.jobs.len() < MAX_JOBS
            && self.weight < MAX_WEIGHT
            && (self.jobs.is_empty() || is_ready())
        {
            let Some(job) = input.next().transpose()? else { break };
            self.weight += weight(&job);
            let attempt =
                job.known().map_or_else(OnceLock::new, |known| Attempt::Settled(known).into());
            self.jobs.push_back((job, attempt));
            if start.elapsed() > ROUND {
                break;
            }
        }
        Ok(())
    }

    /// Tries graphs from the front, a thread each, for one round. At least the first is tried.
    fn try_side_by_side(&mut self, solver: &Solver, goal: Goal, watch: &Watch) {
        let graphs: Vec<_> = self.jobs.iter().map(|(job, tried)| (job.graph(), tried)).collect();
        if let [(_, attempt)] = graphs[..] {
            // Nothing could run beside it, so it goes straight to the full search.
            attempt.get_or_init(|| Attempt::Hard(None));
            return;
        }
        let (start, next) = (Instant::now(), AtomicUsize::new(0));
        let work = |_: rayon::BroadcastContext<'_>| {
            while let Some((graph, attempt)) = graphs.get(next.fetch_add(1, Relaxed)) {
                attempt.get_or_init(|| match solver.solve_briefly(graph, goal, watch) {
                    outcome @ Outcome { stopped: None, .. } => Attempt::Settled(outcome),
                    outcome => Attempt::Hard(Some(outcome)),
                });
                if start.elapsed() > ROUND {
                    break;
                }
            }
        };
        solver.install(|| rayon::broadcast(work));
    }

    /// Removes the first job if it has been tried.
    fn pop_tried(&mut self) -> Option<(J, Attempt)> {
        let attempt = *self.jobs.front()?.1.get()?;
        let (job, _) = self.jobs.pop_front()?;
        self.weight -= weight(&job);
        Some((job, attempt))
    }

    fn next_is_solved(&self) -> bool {
        self.jobs
            .front()
            .is_some_and(|(_, attempt)| matches!(attempt.get(), Some(Attempt::Settled(_))))
    }
}
