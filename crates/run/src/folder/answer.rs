//! What a search found, as a journal keeps it.

use std::time::Duration;

use dotbox_graph::{Bounds, Graph, Margin};
use dotbox_solver::nimstring::Value;
use dotbox_solver::{Outcome, Stats, Stop};
use serde::{Deserialize, Serialize};

use crate::Valuation;

#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    Margin(MarginAnswer),
    Nimstring(NimAnswer),
}

/// The lower and upper bounds, how the search ended, its positions and its nanoseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct MarginAnswer(i32, i32, Ending, u64, u64);

/// The value or how the search ended without one, its positions and its nanoseconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct NimAnswer(NimEnding, u64, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Done,
    Timeout,
    Memory,
    Cancelled,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum NimEnding {
    Nimber(u32),
    Loony,
    Stopped(Ending),
}

impl Ending {
    fn new(stopped: Option<Stop>) -> Self {
        match stopped {
            None => Self::Done,
            Some(Stop::Timeout) => Self::Timeout,
            Some(Stop::Memory) => Self::Memory,
            Some(_) => Self::Cancelled,
        }
    }

    fn stopped(self) -> Option<Stop> {
        match self {
            Self::Done => None,
            Self::Timeout => Some(Stop::Timeout),
            Self::Memory => Some(Stop::Memory),
            Self::Cancelled => Some(Stop::Cancelled),
        }
    }
}

fn stats(positions: u64, nanoseconds: u64) -> Stats {
    let mut stats = Stats::default();
    (stats.positions, stats.elapsed) = (positions, Duration::from_nanos(nanoseconds));
    stats
}

impl Answer {
    pub(super) fn new(outcome: &Outcome) -> Self {
        let (Bounds { lower, upper }, stats) = (outcome.bounds, outcome.stats);
        let (ending, nanoseconds) = (Ending::new(outcome.stopped), stats.elapsed.as_nanos() as u64);
        Self::Margin(MarginAnswer(lower.0, upper.0, ending, stats.positions, nanoseconds))
    }

    pub(super) fn of_nimstring(Valuation { value, stats }: Valuation) -> Self {
        let ending = match value {
            Ok(Value::Nimber(heap)) => NimEnding::Nimber(heap),
            Ok(Value::Loony) => NimEnding::Loony,
            Err(stop) => NimEnding::Stopped(Ending::new(Some(stop))),
        };
        Self::Nimstring(NimAnswer(ending, stats.positions, stats.elapsed.as_nanos() as u64))
    }

    /// Whether a search for a margin finished, and took long enough to be worth finding again.
    pub(super) fn is_costly(self) -> bool {
        matches!(self, Self::Margin(MarginAnswer(_, _, Ending::Done, _, nanoseconds))
            if Duration::from_nanos(nanoseconds) >= Duration::from_millis(10))
    }

    pub(super) fn outcome(self, graph: &Graph) -> Option<Outcome> {
        let Self::Margin(MarginAnswer(lower, upper, ending, positions, nanoseconds)) = self else {
            return None;
        };
        let bounds = Bounds { lower: Margin(lower), upper: Margin(upper) };
        let stats = stats(positions, nanoseconds);
        Some(Outcome::new(graph.coin_count(), bounds, ending.stopped(), stats))
    }

    pub(super) fn valuation(self) -> Option<Valuation> {
        let Self::Nimstring(NimAnswer(ending, positions, nanoseconds)) = self else { return None };
        let value = match ending {
            NimEnding::Nimber(heap) => Ok(Value::Nimber(heap)),
            NimEnding::Loony => Ok(Value::Loony),
            NimEnding::Stopped(ending) => Err(ending.stopped()?),
        };
        Some(Valuation { value, stats: stats(positions, nanoseconds) })
    }
}
