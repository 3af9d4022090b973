//! Work on a thread of its own, while the caller waits without the GIL and heeds Ctrl-C.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use dotbox_solver::Watch;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::local::ProcessLocal;

/// The time between two looks at Python's signals.
const POLL: Duration = Duration::from_millis(50);

/// How long cancelled work may take to tidy up. Work that looks at no watch, such as the layout of
/// a huge graph, is then left to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

/// Work that sends its results as they come. To drop it cancels its watch.
pub(crate) struct Task<T> {
    results: ProcessLocal<Mutex<Receiver<PyResult<T>>>>,
    watch: Watch,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, which may send so many results `ahead` of the caller before it blocks.
    pub(crate) fn start(
        watch: Watch,
        ahead: usize,
        work: impl FnOnce(&Watch, &SyncSender<PyResult<T>>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, results) = mpsc::sync_channel(ahead);
        let its_watch = watch.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            if let Err(error) = guarded(|| work(&its_watch, &sender)) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { results: ProcessLocal::new(Mutex::new(results)), watch })
    }

    /// The next result, or `None` once the work has ended. What a signal's handler raises cancels it.
    pub(crate) fn next(&self, py: Python<'_>) -> PyResult<Option<T>> {
        loop {
            let results = self.results.get()?;
            let receive = |time| {
                py.detach(|| {
                    results.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(time)
                })
            };
            match receive(POLL) {
                Ok(result) => return result.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                    self.watch.cancel();
                    let _ = receive(GRACE);
                })?,
            }
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

/// Does work that has one result. It is given the watch.
pub(crate) fn wait<T: Send + 'static>(
    py: Python<'_>,
    watch: Watch,
    work: impl FnOnce(&Watch) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let task = Task::start(watch, 1, |watch, sender| {
        let _ = sender.send(work(watch));
        Ok(())
    })?;
    task.next(py)?.ok_or_else(|| bug("the work ended with no result"))
}

/// Turns a panic into an ordinary exception. PyO3's own would pass by `except Exception`.
pub(crate) fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Err(bug(text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause is known")))
    })
}

fn bug(cause: &str) -> PyErr {
    PyRuntimeError::new_err(format!("this is a bug in dotbox, so please report it: {cause}"))
}
