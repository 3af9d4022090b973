//! Runs that are kept in a folder, so that they can be resumed, split into shards and merged.
//!
//! The manual's page on stored formats describes the files.

mod autosave;
mod checkpoint;
mod disk;
mod entry;
mod journal;
mod label;
mod line;
mod merge;
mod scan;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use dotbox_core::text::brief;
use dotbox_graph::Graph;
use dotbox_solver::nimstring::Nimstring;
use dotbox_solver::snapshot::Store;
use dotbox_solver::{Goal, Outcome, Stats, Stop, Watch};

pub use autosave::Settings;
use autosave::{Shared, lock};
use checkpoint::Checkpoint;
pub use disk::FolderError;
use entry::{Answer, Digest, Entry, JournalRow, Place, RunEnd, Task};
use journal::Journal;
use label::Copies;
pub use label::Label;
pub use merge::Merge;

use crate::files::Doing;
use crate::job::add_cost;
use crate::{Job, Runner, Solved, Valuation};

type Result<T> = std::result::Result<T, FolderError>;

/// Sums up a run's whole input, so that a [`Merge`] can see that its shards had the same one.
#[derive(Clone, Debug, Default)]
pub struct Fingerprint(Arc<Mutex<Digest>>);

impl Fingerprint {
    /// Takes in the next graph of the input, be it in this run's shard or not.
    pub fn add(&self, graph: &Graph) {
        lock(&self.0).add(graph);
    }
}

/// A locked run folder. Dropping it saves the table, unless nothing is left to search.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    shared: Arc<Shared>,
    autosave: Option<(Sender<()>, JoinHandle<()>)>,
    input: OnceLock<Fingerprint>,
    /// The calls of [`Folder::run`] so far, and those of [`Folder::value`].
    lists: AtomicU64,
    values: AtomicU64,
    any_stopped: AtomicBool,
    _lock: File,
}

/// A job, with what the journal has on it.
struct Recalled<J> {
    job: J,
    place: Place,
    task: Task,
    earlier: Option<Outcome>,
    /// Whether the earlier outcome stands.
    is_settled: bool,
}

impl<J: Job> Job for Recalled<J> {
    fn graph(&self) -> &Graph {
        self.job.graph()
    }

    fn name(&self) -> &str {
        self.job.name()
    }

    fn known(&self) -> Option<Outcome> {
        self.earlier.filter(|_| self.is_settled)
    }
}

impl Folder {
    /// Makes the folder or resumes it, and loads its checkpoint into the table of a solver or
    /// the memo of Nimstring. It refuses one that is another run's, of a newer format or in use.
    pub fn open(
        path: &Path,
        label: &Label,
        store: Arc<dyn Store>,
        settings: Settings,
    ) -> Result<Self> {
        fs::create_dir_all(path).doing("make the folder", path)?;
        // This comes before the lock, which would add a file to a folder that is not ours.
        Copies::of_run(path, label)?;
        let lock = disk::lock_folder(path, settings.note)?;
        let journal = Mutex::new(Journal::open(path, label, settings.note)?);
        let loading = Instant::now();
        let checkpoint = Mutex::new(Checkpoint::load(path, &*store, settings.note));
        let worth_saving = AtomicBool::new(false);
        let shared = Arc::new(Shared { store, settings, journal, checkpoint, worth_saving });
        let (saved, cost, (stop, stopped)) = (shared.clone(), loading.elapsed(), mpsc::channel());
        let thread = thread::Builder::new().spawn(move || saved.autosave(cost, &stopped));
        Ok(Self {
            path: path.to_owned(),
            shared,
            autosave: Some((stop, thread.doing("start the thread that keeps", path)?)),
            input: OnceLock::new(),
            lists: AtomicU64::new(0),
            values: AtomicU64::new(0),
            any_stopped: AtomicBool::new(false),
            _lock: lock,
        })
    }

    /// The fingerprint that the folder will keep. Only a run of one list that has given all its
    /// input to this can be merged.
    pub fn fingerprint(&self) -> Fingerprint {
        self.input.get_or_init(Fingerprint::default).clone()
    }

    /// As [`Runner::run`], but a result comes from the journal if it is there, and else goes to it.
    /// A command may run several lists, if it runs them in the same order each time.
    ///
    /// # Errors
    /// Also if the journal has one list, with other graphs, or cannot be written.
    pub fn run<J: Job>(
        &self,
        runner: &Runner<'_>,
        goal: Goal,
        jobs: impl IntoIterator<Item = anyhow::Result<J>>,
        mut deliver: impl FnMut(Solved<J>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let list = self.lists.fetch_add(1, Relaxed);
        let jobs = jobs.into_iter().zip(0..);
        let jobs = jobs.map(|(job, index)| Ok(self.recall(Place(list, index), goal, job?)?));
        let run = runner.run(goal, jobs, |Solved { job, mut outcome, next_is_ready }| {
            let Recalled { job, place, task, earlier, is_settled } = job;
            let mut journal = lock(&self.shared.journal);
            if !is_settled {
                earlier.inspect(|earlier| carry_over(earlier, &mut outcome, goal));
                let row = JournalRow(place, task, Answer::new(&outcome));
                journal.append(&Entry::Row(row)).map_err(FolderError::Io)?;
            }
            if !next_is_ready {
                journal.flush().map_err(FolderError::Io)?;
            }
            drop(journal);
            self.any_stopped.fetch_or(outcome.stopped.is_some(), Relaxed);
            deliver(Solved { job, outcome, next_is_ready })
        });
        let flushed = lock(&self.shared.journal).flush().map_err(FolderError::Io);
        run.and_then(|()| Ok(flushed?))
    }

    /// The value in Nimstring of the next graph of a run that has one list. It comes from the
    /// journal if it is there, and else goes to it.
    ///
    /// # Errors
    /// If the journal has another graph in this place, or cannot be written.
    pub(crate) fn value(
        &self,
        nimstring: &Nimstring,
        name: &str,
        graph: &Graph,
        watch: &Watch,
    ) -> Result<Valuation> {
        let place = Place(0, self.values.fetch_add(1, Relaxed));
        let task = Task::new(None, name, graph);
        let mut journal = lock(&self.shared.journal);
        let earlier = self.answer_at(&mut journal, place, &task)?.and_then(Answer::valuation);
        let found = match earlier.filter(|it| self.stands(&journal, it.value.err(), it.stats)) {
            Some(settled) => settled,
            None => {
                self.begin_search(&mut journal)?;
                // The autosave takes this lock before each checkpoint.
                drop(journal);
                let mut found = Valuation::search(nimstring, graph, watch);
                earlier.inspect(|earlier| add_cost(&mut found.stats, earlier.stats));
                let row = JournalRow(place, task, Answer::of_nimstring(found));
                let mut journal = lock(&self.shared.journal);
                journal.append(&Entry::Row(row))?;
                journal.flush()?;
                found
            }
        };
        self.any_stopped.fetch_or(found.value.is_err(), Relaxed);
        Ok(found)
    }

    fn recall<J: Job>(&self, place: Place, goal: Goal, job: J) -> Result<Recalled<J>> {
        let task = Task::new(Some(goal), job.name(), job.graph());
        let journal = &mut *lock(&self.shared.journal);
        let earlier = match self.answer_at(journal, place, &task)? {
            Some(answer) => answer.outcome(job.graph()),
            None => {
                let costly = &journal.past.costly;
                let answer = costly.get(&task).or_else(|| costly.get(&task.for_score()));
                answer.and_then(|answer| {
                    let Outcome { coins, bounds, stats, .. } = answer.outcome(job.graph())?;
                    Some(Outcome::new(coins, goal.answer(bounds, coins), None, stats))
                })
            }
        };
        let earlier = job.known().or(earlier);
        let is_settled = earlier.is_some_and(|it| self.stands(journal, it.stopped, it.stats));
        if !is_settled {
            self.begin_search(journal)?;
        }
        Ok(Recalled { job, place, task, earlier, is_settled })
    }

    /// The journal's answer at a place, if it is for this task. In a journal of one list, another
    /// graph there is an error.
    fn answer_at(
        &self,
        journal: &mut Journal,
        place: Place,
        task: &Task,
    ) -> Result<Option<Answer>> {
        match journal.recall(place)? {
            Some(JournalRow(_, asked, answer)) if asked == *task => Ok(Some(answer)),
            Some(JournalRow(_, asked, _))
                if journal.past.frontier.0 == 0 && asked.for_score() != task.for_score() =>
            {
                let (number, theirs) = (place.1 + 1, brief(asked.name()));
                Err(self.other_input(match asked.name() == task.name() {
                    true => format!("its graph {number}, {theirs}, has changed"),
                    false => {
                        format!("its graph {number} is {theirs}, not {}", brief(task.name()))
                    }
                }))
            }
            _ => Ok(None),
        }
    }

    /// Whether an earlier search that ended so, at this cost, is not to be tried again.
    fn stands(&self, journal: &Journal, stopped: Option<Stop>, cost: Stats) -> bool {
        match stopped {
            None => true,
            // A run that is cut short again and again must get past the graphs that it gave up.
            Some(Stop::Timeout) => {
                let timeout = self.shared.settings.timeout;
                journal.past.end.is_none() && timeout.is_some_and(|t| t <= cost.elapsed)
            }
            Some(_) => false,
        }
    }

    fn begin_search(&self, journal: &mut Journal) -> Result<()> {
        journal.begin()?;
        self.shared.worth_saving.store(true, Relaxed);
        Ok(())
    }

    fn other_input(&self, difference: String) -> FolderError {
        self.shared.worth_saving.store(false, Relaxed);
        FolderError::Foreign(self.path.clone(), difference)
    }

    /// Marks the run as finished, and removes the checkpoint unless a limit stopped some graph.
    /// `skipped` counts the bad lines of the input that were passed over.
    ///
    /// # Errors
    /// If the journal has more graphs than the input had, or cannot be written.
    pub fn finish(&self, skipped: u64) -> Result<()> {
        let end = RunEnd { input: self.input.get().map(|input| *lock(&input.0)), skipped };
        let mut journal = lock(&self.shared.journal);
        // Only a run of one list knows how many rows are due.
        let ours = end.input.map(|input| journal.label.share_of(input));
        let ours = ours.or(journal.past.is_nimstring.then(|| self.values.load(Relaxed)));
        let theirs = journal.past.frontier;
        if let Some(ours) = ours.filter(|&ours| Place(0, ours) < theirs) {
            let difference = format!("it has {} graphs, and this input ends at {ours}", theirs.1);
            return Err(self.other_input(difference));
        }
        journal.end(end)?;
        if !self.any_stopped.load(Relaxed) {
            self.shared.worth_saving.store(false, Relaxed);
            lock(&self.shared.checkpoint).discard();
        }
        Ok(())
    }
}

/// Adds what an earlier search of the same graph proved and cost.
fn carry_over(earlier: &Outcome, outcome: &mut Outcome, goal: Goal) {
    add_cost(&mut outcome.stats, earlier.stats);
    // Only the solver words a finished answer, so that it is the same on every run.
    let both = outcome.bounds.intersect(earlier.bounds);
    if outcome.stopped.is_some() && !goal.is_met_by(both) {
        outcome.bounds = both;
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.autosave.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.shared.sync_journal();
        self.shared.save_table(&|| true);
    }
}
