//! Records whose results are taken as given, in place of a search.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dotbox_core::text::counted;
use dotbox_graph::{Bounds, Graph};
use dotbox_solver::{Goal, Outcome, Stats};

use super::reader::unreadable;
use super::record::{Record, agree, read};
use crate::Job;

/// The records of one file, or none. When it is dropped, it says how many were used.
#[derive(Debug, Default)]
pub struct Trusted {
    /// By their strings, since a name may stand for another graph than it did, as a file's does.
    results: HashMap<Vec<(usize, usize)>, TrustedResult>,
    path: PathBuf,
    note: Option<fn(&str)>,
}

#[derive(Debug)]
struct TrustedResult {
    bounds: Bounds,
    place: String,
    is_used: Cell<bool>,
}

impl Trusted {
    /// Reads a file of records, which must be there and must not contradict itself.
    pub fn read(path: &Path, note: fn(&str)) -> Result<Self> {
        fs::metadata(path).map_err(|error| unreadable(path, error))?;
        let mut results = HashMap::new();
        for Record { item, bounds, place } in read(path)? {
            let new = TrustedResult { bounds, place, is_used: Cell::new(false) };
            let result = results.entry(item.graph.sorted_edges()).or_insert(new);
            result.bounds = agree(&result.place, &item.name, result.bounds, bounds)?;
        }
        Ok(Self { results, path: path.to_owned(), note: Some(note) })
    }

    fn about(&self, graph: &Graph) -> Option<&TrustedResult> {
        (!self.results.is_empty()).then(|| self.results.get(&graph.sorted_edges()))?
    }

    /// The job, with the outcome that its search would have if a record meets the goal.
    pub fn answer<J: Job>(&self, goal: Goal, job: J) -> (J, Option<Outcome>) {
        let coins = job.graph().coin_count();
        let met = self.about(job.graph()).filter(|result| goal.is_met_by(result.bounds));
        let bounds = met.map(|result| goal.answer(result.bounds, coins));
        (job, bounds.map(|bounds| Outcome::new(coins, bounds, None, Stats::default())))
    }

    /// The outcome of such a job. If a limit stopped its search, its record may narrow the bounds.
    ///
    /// # Errors
    /// If the search contradicts the record.
    pub fn narrow(&self, job: &impl Job, mut outcome: Outcome) -> Result<Outcome> {
        let Some(result) = self.about(job.graph()) else { return Ok(outcome) };
        let both = agree(&result.place, job.name(), result.bounds, outcome.bounds)?;
        let is_narrowed = outcome.stopped.is_some() && both != outcome.bounds;
        if is_narrowed {
            outcome.bounds = both;
        }
        result.is_used.update(|was| was || is_narrowed || job.known().is_some());
        Ok(outcome)
    }
}

impl Drop for Trusted {
    fn drop(&mut self) {
        let Some(note) = self.note else { return };
        let used = self.results.values().filter(|result| result.is_used.get()).count();
        note(&format!("took {} from {} as given", counted(used, "result"), self.path.display()));
    }
}
