//! The searches that are running. Each has a thread, and lives only while a page asks after it.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use dotbox_solver::{Stop, Watch};
use serde_json::{Value, json};

use crate::notes;

/// How long a request waits for its search to end.
const WAIT: Duration = Duration::from_millis(200);

/// How long a search goes on unasked, as after its tab is closed.
const LEASE: Duration = Duration::from_secs(3);

const MAX_SEARCHES: usize = 32;

enum News {
    Report(Value),
    End(Option<Stop>),
}

struct Search {
    watch: Watch,
    news: Arc<Mutex<Receiver<News>>>,
    asked: Instant,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

/// By a name that the page makes up for each, so that no two tabs or positions share one.
#[derive(Default)]
pub(super) struct Searches(Mutex<HashMap<String, Search>>);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Searches {
    /// The latest report that the page has not had, and whether the search has ended. If it is not
    /// running, `work` starts under the watch, with a function to which it gives its reports.
    pub(super) fn follow(
        &self,
        id: &str,
        watch: Watch,
        work: impl FnOnce(&Watch, &dyn Fn(Value)) -> Result<(), Stop> + Send + 'static,
    ) -> Result<Value> {
        let mut all = lock(&self.0);
        let mut search = match all.remove(id) {
            Some(running) => running,
            None => {
                ensure!(all.len() < MAX_SEARCHES, "too many searches are running; close some tabs");
                let ((sender, news), own) = (mpsc::channel(), watch.clone());
                thread::Builder::new().spawn(move || {
                    let ending = work(&own, &|report| drop(sender.send(News::Report(report))));
                    drop(sender.send(News::End(ending.err())));
                })?;
                Search { watch, news: Arc::new(Mutex::new(news)), asked: Instant::now() }
            }
        };
        search.asked = Instant::now();
        let (news, deadline) = (Arc::clone(&search.news), search.asked + WAIT);
        let positions = search.watch.positions();
        all.insert(id.to_owned(), search);
        drop(all);

        let mut report = Value::Null;
        loop {
            match lock(&news).recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(News::Report(newer)) => report = newer,
                Ok(News::End(stop)) => {
                    self.stop(id);
                    let limit = stop.map(notes::cause);
                    return Ok(json!({ "report": report, "ended": true, "limit": limit }));
                }
                Err(RecvTimeoutError::Timeout) => {
                    return Ok(json!({ "report": report, "positions": positions }));
                }
                Err(RecvTimeoutError::Disconnected) => bail!("the search failed"),
            }
        }
    }

    /// Whether it was running.
    pub(super) fn stop(&self, id: &str) -> bool {
        lock(&self.0).remove(id).is_some()
    }

    pub(super) fn stop_forsaken(&self) {
        lock(&self.0).retain(|_, search| search.asked.elapsed() < LEASE);
    }
}
