//! Keeping a file of records up to date while a search goes on.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use dotbox_graph::spec::Item;
use dotbox_solver::{Outcome, Watch};
use indexmap::map::Entry::{Occupied, Vacant};
use same_file::Handle;

use super::update::{self, Batch, Pending};
use super::{RecordsError, Result, Sheet, certified, statement};
use crate::rows::Cell;
use crate::{files, machine};

/// The most results that wait for the next rewrite of the file: some megabytes.
const MAX_BATCH: usize = 50_000;

/// The most results that queue up during a rewrite, before the search has to wait.
const MAX_QUEUED: usize = 1 << 14;

/// The wait after a rewrite, in multiples of the time that it took.
const WAIT_PER_COST: u32 = 10;

/// How results were obtained, so that others can repeat them.
#[derive(Clone, Debug)]
pub struct Setting {
    command: String,
    threads: usize,
    memory: u64,
    processor: String,
}

impl Setting {
    pub(super) const COLUMNS: [&str; 5] = ["command", "threads", "memory", "processor", "version"];

    /// A run of this version on this machine, with so many bytes for its table.
    pub fn new(command: impl Into<String>, threads: usize, memory: u64) -> Self {
        Self { command: command.into(), threads, memory, processor: machine::processor() }
    }

    pub(super) fn cells(&self) -> [Cell; 5] {
        [
            self.command.as_str().into(),
            self.threads.into(),
            machine::size(self.memory).into(),
            self.processor.as_str().into(),
            env!("CARGO_PKG_VERSION").into(),
        ]
    }
}

/// Enters results into a file of records, on a thread of its own. Several processes may record
/// into one file at once.
#[derive(Debug)]
#[must_use = "only `finish` makes sure that every result is in the file"]
pub struct Recorder {
    results: SyncSender<(Box<str>, Pending)>,
    thread: JoinHandle<Result<()>>,
}

impl Recorder {
    /// Makes the file or checks its rows, before there is work to lose. If a result later
    /// contradicts a row, or cannot be saved, `watch` is cancelled and [`Recorder::finish`] fails.
    ///
    /// # Errors
    /// If the file is of another kind, has a faulty row, or could not be replaced.
    pub fn open(path: &Path, setting: Setting, watch: &Watch, note: fn(&str)) -> Result<Self> {
        let clerk = Clerk::new(path, setting, note);
        clerk.vet()?;
        let (watch, (results, queue)) = (watch.clone(), mpsc::sync_channel(MAX_QUEUED));
        let thread = thread::Builder::new().spawn(move || clerk.keep(&queue, &watch))?;
        Ok(Self { results, thread })
    }

    /// Offers a result. Its row changes only if this narrows the row's bounds. The item's name
    /// should be one that [`graph`](super::graph) reads.
    pub fn add(&self, item: &Item, outcome: &Outcome) {
        let entry = Pending { size: item.into(), bounds: outcome.bounds, stats: outcome.stats };
        // The thread ends early only by a panic, which `finish` passes on.
        let _ = self.results.send((item.name.as_str().into(), entry));
    }

    /// Waits until every result is in the file.
    ///
    /// # Errors
    /// The first contradiction, or failure to write. All other results were still entered.
    pub fn finish(self) -> Result<()> {
        drop(self.results);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[derive(Debug)]
pub(super) struct Clerk {
    pub(super) path: PathBuf,
    pub(super) setting: Setting,
    note: fn(&str),
    noted: Once,
}

impl Clerk {
    pub(super) fn new(path: &Path, setting: Setting, note: fn(&str)) -> Self {
        Self { path: path.to_owned(), setting, note, noted: Once::new() }
    }

    fn vet(&self) -> Result<()> {
        let file = self.lock(File::lock)?;
        let sheet = Sheet::open(&self.path, &file)?;
        if sheet.head.is_empty() {
            return update::enter(&self.path, &file, &self.setting, Batch::new());
        } else if certified::lists_certificates(&sheet) {
            let cause =
                "it lists certified results, which only `prove` adds to; choose another file";
            return Err(self.refusal(cause));
        }
        self.vet_rows(sheet)
    }

    /// A row whose graph we do not know is its owner's business.
    pub(super) fn vet_rows(&self, mut sheet: Sheet<'_>) -> Result<()> {
        while sheet.advance()? {
            if let Ok(item) = super::graph(&sheet.cell("graph")) {
                statement::of(&sheet, (&item).into())?;
            }
        }
        Ok(files::prepare(&self.path)?)
    }

    pub(super) fn refusal(&self, cause: impl Display) -> RecordsError {
        RecordsError::at(format_args!("cannot record in {}", self.path.display()), cause)
    }

    fn keep(&self, queue: &Receiver<(Box<str>, Pending)>, watch: &Watch) -> Result<()> {
        let (mut result, mut due, mut repeat) = (Ok(()), Instant::now(), None);
        while let Some(first) = repeat.take().or_else(|| queue.recv().ok()) {
            let mut batch = Batch::from([first]);
            while batch.len() < MAX_BATCH
                && repeat.is_none()
                && let Ok((name, entry)) = queue.recv_timeout(due.duration_since(Instant::now()))
            {
                match batch.entry(name) {
                    Vacant(slot) => drop(slot.insert(entry)),
                    Occupied(earlier) if earlier.get().bounds == entry.bounds => {}
                    // Another result on the same graph is weighed against the row of the first.
                    Occupied(earlier) => repeat = Some((earlier.key().clone(), entry)),
                }
            }
            let start = Instant::now();
            let file = self.lock(File::lock);
            let entered =
                file.and_then(|file| update::enter(&self.path, &file, &self.setting, batch));
            result = result.and(entered.inspect_err(|_| watch.cancel()));
            due = Instant::now() + start.elapsed() * WAIT_PER_COST;
        }
        result
    }

    /// Locks the file that is at the path now. One that was there before a wait may be replaced.
    pub(super) fn lock(&self, lock: fn(&File) -> io::Result<()>) -> Result<File> {
        let path = self.path.display();
        let open = || loop {
            let mut options = File::options();
            let file =
                options.read(true).write(true).create(true).truncate(false).open(&self.path)?;
            if !file.metadata()?.is_file() {
                return Err(io::Error::other("it is not a plain file"));
            }
            if let Err(error) = lock(&file) {
                let advice = "take care that no other process records into it";
                self.noted
                    .call_once(|| (self.note)(&format!("cannot lock {path} ({error}); {advice}")));
            }
            // Unlike a look at its metadata, opening a file makes an NFS client ask the server.
            if Handle::from_path(&self.path)? == Handle::from_file(file.try_clone()?)? {
                return Ok(file);
            }
        };
        open().map_err(|error| self.refusal(error))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_file_system_without_locks_costs_one_note() {
        static NOTES: Mutex<Vec<String>> = Mutex::new(Vec::new());
        let folder = tempfile::tempdir().unwrap();
        let clerk = Clerk {
            path: folder.path().join("r.csv"),
            setting: Setting::new("", 1, 1),
            note: |note| NOTES.lock().unwrap().push(note.to_owned()),
            noted: Once::new(),
        };
        for _ in 0..2 {
            clerk.lock(|_| Err(io::ErrorKind::Unsupported.into())).unwrap();
        }
        assert!(matches!(&NOTES.lock().unwrap()[..], [note] if note.contains("cannot lock")));
    }
}
