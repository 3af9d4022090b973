//! The one way in which a command searches: a solver, one watch for all the limits of time, and
//! perhaps a run folder.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use dotbox_solver::nimstring::Nimstring;
use dotbox_solver::snapshot::Store;
use dotbox_solver::{Bounds, Goal, Graph, Options, Outcome, Solver, Stats, Stop, Watch};

use crate::folder::{Fingerprint, Folder};
use crate::job::add_cost;
use crate::records::Trusted;
use crate::{Job, Observer, Runner, Solved, Valuation};

/// The error with which work ends when its watch is cancelled, or past its deadline.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the work was stopped before its end")]
pub struct Expired(pub Stop);

impl Expired {
    /// Fails once nothing more can be done under a watch.
    pub fn check(watch: &Watch) -> Result<(), Self> {
        watch.check().map_err(Self)
    }
}

/// The searches of one command. The solver and Nimstring are each started when first needed.
///
/// A search that its own timeout or the memory stops is reported to the observer, and the work goes
/// on. The end of the whole watch is not: that is one event, which the command explains.
///
/// ```
/// use dotbox_graph::spec::Spec;
/// use dotbox_run::Session;
/// use dotbox_solver::{Goal, Margin, Options, Watch};
///
/// let session = Session::new(Options::default(), Watch::new());
/// let outcomes = session.solve_all(Goal::Score, "wheel:3..5".parse::<Spec>()?.items())?;
/// let margins: Vec<_> = outcomes.iter().flat_map(|outcome| outcome.margin()).collect();
/// assert_eq!(margins, [Margin(-4), Margin(3), Margin(-2)]);
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Debug)]
pub struct Session {
    /// The records that the user takes as given. Only a caller that asks for them gets them.
    pub trusted: Trusted,
    options: Options,
    solver: OnceCell<Arc<Solver>>,
    nimstring: OnceCell<Arc<Nimstring>>,
    whole: Watch,
    /// The same watch, with the share of its time that was allotted.
    watch: Watch,
    folder: Option<Folder>,
    observer: Box<dyn Observer>,
    /// Whether a list is being run, so that any other search is made on the side.
    is_running: Cell<bool>,
    stops: Cell<u64>,
    cost: Cell<Stats>,
}

impl Session {
    /// A session with no observer and no folder.
    pub fn new(options: Options, watch: Watch) -> Self {
        let (trusted, solver, nimstring, is_running, stops, cost) = Default::default();
        let (whole, folder, observer) = (watch.clone(), None, Box::new(()));
        Self {
            trusted,
            options,
            solver,
            nimstring,
            whole,
            watch,
            folder,
            observer,
            is_running,
            stops,
            cost,
        }
    }

    /// A session on a solver that outlives it.
    pub fn on(solver: Arc<Solver>, watch: &Watch) -> Self {
        let session = Self::new(Options::default(), watch.clone());
        session.solver.get_or_init(|| solver);
        session
    }

    /// Reports to this observer from now on.
    pub fn observe(&mut self, observer: impl Observer + 'static) {
        self.observer = Box::new(observer);
    }

    /// Its observer.
    pub fn observer(&self) -> &dyn Observer {
        &*self.observer
    }

    /// Its solver, unless the threads or the memory cannot be had.
    pub fn solver(&self) -> Result<&Arc<Solver>> {
        started(&self.solver, || Ok(Solver::new(&self.options)?))
    }

    /// Its search of Nimstring.
    pub fn nimstring(&self) -> Result<&Arc<Nimstring>> {
        started(&self.nimstring, || Ok(Nimstring::new(&self.options)?))
    }

    /// What a run folder should checkpoint: the memo of Nimstring if that is started, and else the
    /// solver's table.
    pub fn table(&self) -> Result<Arc<dyn Store>> {
        Ok(match self.nimstring.get() {
            Some(nimstring) => nimstring.clone(),
            None => self.solver()?.clone(),
        })
    }

    /// The watch of the work in hand.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Gives the work that follows one of so many equal shares of the time that is left.
    pub fn allot(&mut self, shares: usize) {
        let share = self.whole.time_left().map(|left| left.div_f64(shares as f64));
        self.watch = match share.filter(|_| shares > 1) {
            Some(share) => self.whole.deadline(Instant::now() + share),
            None => self.whole.clone(),
        };
    }

    /// How many times a limit has stopped some work.
    pub fn stops(&self) -> u64 {
        self.stops.get()
    }

    /// The positions and the time of the lists that were run since this was last asked.
    pub fn take_cost(&self) -> Stats {
        self.cost.take()
    }

    /// Takes note that a limit stopped `what`, which had proven these bounds if it was a search.
    pub fn report(&self, what: &str, stop: Stop, bounds: Option<Bounds>) {
        self.stops.update(|stops| stops + 1);
        if self.watch.expired().is_none() || (stop == Stop::Cancelled && bounds.is_some()) {
            self.observer.stopped(what, stop, bounds);
        }
    }

    /// Whether more work may begin. If not, that counts as a stop.
    pub fn has_time(&self) -> bool {
        self.watch.expired().inspect(|&stop| self.report("", stop, None)).is_none()
    }

    /// Fails once the watch is cancelled.
    pub fn check_cancelled(&self) -> Result<(), Expired> {
        if self.watch.is_cancelled() { Err(Expired(Stop::Cancelled)) } else { Ok(()) }
    }

    /// Journals every list from here on, and checkpoints until the session is dropped.
    pub fn keep_in(&mut self, folder: Folder) {
        self.folder = Some(folder);
    }

    /// With a folder, what must see every graph of the only list, if the run is to be merged.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.folder.as_ref().map(Folder::fingerprint)
    }

    /// Marks the run in the folder as finished, unless its time ran out. `skipped` counts the bad
    /// lines of its input.
    ///
    /// # Errors
    /// If it was cancelled, since a signal may have ended the input too, or if the folder fails.
    pub fn finish(&self, skipped: u64) -> Result<()> {
        self.check_cancelled()?;
        let folder = self.folder.as_ref().filter(|_| self.whole.expired().is_none());
        Ok(folder.map_or(Ok(()), |folder| folder.finish(skipped))?)
    }

    /// As [`Runner::run`], through the journal if there is one.
    ///
    /// # Errors
    /// Also [`Expired`], if that cuts the list short. The graph that it stops is still delivered.
    pub fn run<J: Job>(
        &self,
        goal: Goal,
        jobs: impl IntoIterator<Item = Result<J>>,
        mut deliver: impl FnMut(Solved<J>) -> Result<()>,
    ) -> Result<()> {
        let jobs = jobs.into_iter().map(|job| Expired::check(&self.watch).map(|()| job)?);
        let deliver = |solved: Solved<J>| {
            let Outcome { stopped, bounds, stats, .. } = solved.outcome;
            let mut cost = self.cost.get();
            add_cost(&mut cost, stats);
            self.cost.set(cost);
            self.observer.met(solved.job.name(), solved.job.graph());
            stopped.inspect(|&stop| self.report(solved.job.name(), stop, Some(bounds)));
            deliver(solved)?;
            Ok(stopped.map_or(Ok(()), |_| Expired::check(&self.watch))?)
        };
        let runner =
            Runner { solver: self.solver()?, watch: &self.watch, observer: self.observer() };
        self.is_running.set(true);
        let run: Result<()> = match &self.folder {
            Some(folder) => folder.run(&runner, goal, jobs, deliver),
            None => runner.run(goal, jobs, deliver),
        };
        self.is_running.set(false);
        let ending = run.and_then(|()| Ok(self.check_cancelled()?));
        let expired = ending.as_ref().err().and_then(anyhow::Error::downcast_ref);
        expired.inspect(|&&Expired(stop)| self.report("", stop, None));
        ending
    }

    /// The outcome of each job. The list ends early if the watch expires.
    pub fn solve_all<J: Job>(
        &self,
        goal: Goal,
        jobs: impl IntoIterator<Item = J>,
    ) -> Result<Vec<Outcome>> {
        if self.is_running.get() {
            return jobs.into_iter().map(|job| self.solve_aside(goal, &job)).collect();
        }
        let mut outcomes = Vec::new();
        let run = self.run(goal, jobs.into_iter().map(Ok), |solved| {
            outcomes.push(solved.outcome);
            Ok(())
        });
        match run {
            Err(error) if !error.is::<Expired>() => Err(error),
            _ => Ok(outcomes),
        }
    }

    /// As [`Session::solve_all`], but it takes the trusted records as given.
    pub fn solve_all_trusting(&self, goal: Goal, jobs: &[impl Job]) -> Result<Vec<Outcome>> {
        let jobs = Vec::from_iter(jobs.iter().map(|job| self.trusted.answer(goal, job)));
        let outcomes = jobs.iter().zip(self.solve_all(goal, &jobs)?);
        outcomes.map(|(job, outcome)| self.trusted.narrow(job, outcome)).collect()
    }

    /// A search that is no part of the list in hand, and so is not journalled.
    fn solve_aside(&self, goal: Goal, job: &impl Job) -> Result<Outcome> {
        let (solver, graph) = (self.solver()?, job.graph());
        let brief = job.known().unwrap_or_else(|| solver.solve_briefly(graph, goal, &self.watch));
        let outcome = crate::finish_search(solver, graph, goal, &self.watch, Some(brief));
        outcome.stopped.inspect(|&stop| self.report(job.name(), stop, Some(outcome.bounds)));
        Ok(outcome)
    }

    /// The value of Nimstring on a graph, outside any journal.
    pub fn value(&self, name: &str, graph: &Graph) -> Result<Valuation> {
        let found = Valuation::search(self.nimstring()?, graph, &self.watch);
        found.value.inspect_err(|&stop| self.report(name, stop, None)).ok();
        Ok(found)
    }

    /// The value of Nimstring on the next graph of a list, through the journal if there is one.
    /// That knows it as `filed`, since its name may depend on the flags that choose the output.
    ///
    /// # Errors
    /// If the folder fails, or the watch is cancelled.
    pub fn next_value(&self, filed: &str, name: &str, graph: &Graph) -> Result<Valuation> {
        self.observer.searching(name);
        let found = match &self.folder {
            Some(folder) => folder.value(self.nimstring()?, filed, graph, &self.watch)?,
            None => Valuation::search(self.nimstring()?, graph, &self.watch),
        };
        self.observer.solved(found.stats);
        found.value.inspect_err(|&stop| self.report(name, stop, None)).ok();
        self.check_cancelled()?;
        Ok(found)
    }
}

fn started<T>(cell: &OnceCell<Arc<T>>, start: impl FnOnce() -> Result<T>) -> Result<&Arc<T>> {
    match cell.get() {
        Some(started) => Ok(started),
        None => start().map(|started| cell.get_or_init(|| Arc::new(started))),
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let mut folder = self.folder.take();
        self.observer.saving(&mut || folder = None);
        // To free a full memo takes seconds, which a command that has met its limit does not have.
        if self.stops() > 0 {
            let tables = (self.solver.take(), self.nimstring.take());
            let _ = thread::Builder::new().spawn(move || drop(tables));
        }
    }
}
