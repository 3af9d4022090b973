//! The flags that commands share. A command takes a group with `#[command(flatten)]`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use dotbox_graph::{Bounds, Margin};
use dotbox_run::Shard;
use dotbox_run::machine::{self, MemoryError};
use dotbox_solver::{Goal, Options, TableKind, Technique, Watch};

use crate::budget;
use crate::output::Format;

/// For a command that prints rows.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct FormatFlag {
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,
}

/// For a command that can be stopped and resumed. See `Kept`.
#[derive(Clone, Debug, Args)]
pub(crate) struct RunFlags {
    /// Save the work in this folder; the same command again resumes it
    #[arg(id = "run_folder", long = "run", value_name = "DIR", help_heading = "Long runs")]
    pub(crate) folder: Option<PathBuf>,

    /// The time between checkpoints of the table [default: as their cost allows]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    #[arg(requires = "run_folder", help_heading = "Long runs")]
    pub(crate) checkpoint_every: Option<Duration>,
}

/// For a command whose work can be shared out.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct ShardFlag {
    /// Take only every Nth item, from item I on; both count from 0
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    shard: Option<Shard>,
}

impl ShardFlag {
    /// The share that was asked for, or else the whole.
    pub(crate) fn shard(self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }
}

/// For a command that can settle one bound in place of the score.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct BoundFlags {
    /// Settle only that the margin is M or more; the status is 1 if it is not
    #[arg(long, value_name = "M", allow_negative_numbers = true, conflicts_with = "winner")]
    at_least: Option<i32>,

    /// Settle only that the margin is M or less; the status is 1 if it is not
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["winner", "at_least"])]
    at_most: Option<i32>,
}

impl BoundFlags {
    pub(crate) fn bound(self) -> Option<Bound> {
        self.at_least.map(Bound::AtLeast).or(self.at_most.map(Bound::AtMost))
    }
}

/// A statement about the margin. It displays as its flag.
#[derive(Clone, Copy, Debug)]
pub enum Bound {
    /// It is this or more.
    AtLeast(i32),
    /// It is this or less.
    AtMost(i32),
}

impl Bound {
    /// The bound that a command, as a run folder names it, ends with.
    pub(crate) fn of_command(command: &str) -> Option<Self> {
        let after = |flag| command.split_once(flag)?.1.parse().ok();
        after("--at-least ").map(Self::AtLeast).or(after("--at-most ").map(Self::AtMost))
    }

    /// The goal that settles whether it is true.
    pub fn goal(self) -> Goal {
        Goal::AtLeast(Margin(match self {
            Self::AtLeast(least) => least,
            Self::AtMost(most) => most.saturating_add(1),
        }))
    }

    /// Whether these bounds show that it is false.
    pub fn is_refuted_by(self, Bounds { lower, upper }: Bounds) -> bool {
        match self {
            Self::AtLeast(least) => upper < Margin(least),
            Self::AtMost(most) => lower > Margin(most),
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(f, "--at-least {least}"),
            Self::AtMost(most) => write!(f, "--at-most {most}"),
        }
    }
}

/// For a command that searches.
#[derive(Clone, Debug, Args)]
pub(crate) struct SolverFlags {
    /// The number of threads [default: the cores that this process may use]
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub(crate) threads: Option<usize>,

    /// The most memory for the table of positions, such as 512M or 4G [default: half of what is
    /// allowed, up to 8G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Search")]
    pub(crate) memory: Option<u64>,

    /// Give up on each graph after this long, such as 30s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Search")]
    pub(crate) timeout: Option<Duration>,

    /// End the whole command after this long; an open range, such as wheel:3.., ends there
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Search")]
    budget: Option<Duration>,

    /// The kind of table
    #[arg(long, value_name = "KIND", value_enum, default_value_t, help_heading = "Search")]
    table: TableName,

    /// Switch techniques of the search off, to measure them; `dotbox bench --ablate` lists them
    #[arg(long, value_name = "TECHNIQUE,...", value_delimiter = ',', help_heading = "Search")]
    pub(crate) without: Vec<Technique>,

    /// Also print the positions searched and the time taken
    #[arg(long, help_heading = "Search")]
    pub(crate) stats: bool,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum TableName {
    /// Hashed keys; it forgets when it is full
    #[default]
    Fixed,
    /// Lossless keys; the search stops when it is full
    Exact,
}

impl SolverFlags {
    /// The solver's defaults, changed by the flags that were given. `--memory` must fit.
    pub(crate) fn options(&self) -> Result<Options, MemoryError> {
        self.memory.map_or(Ok(()), |bytes| machine::check_memory(bytes, self.thread_count()))?;
        let options = Options::default().table(match self.table {
            TableName::Fixed => TableKind::Fixed,
            TableName::Exact => TableKind::Exact,
        });
        let options = options.threads(self.thread_count()).memory(self.table_bytes());
        Ok(self.without.iter().copied().fold(options, Options::without))
    }

    /// `--threads`, or its default.
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(machine::default_threads)
    }

    /// `--memory`, or its default.
    pub(crate) fn table_bytes(&self) -> u64 {
        self.memory.unwrap_or_else(|| machine::default_memory(self.thread_count()))
    }

    /// A new watch that applies `--timeout` and `--budget`.
    pub(crate) fn watch(&self) -> Watch {
        let watch = self.timeout.map_or_else(Watch::new, Watch::with_timeout);
        self.budget.map_or_else(|| watch.clone(), |time| watch.deadline(budget::start(time)))
    }
}

/// Reads a size in powers of 1024. One under 1K is refused, since it surely lacks its unit.
pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes >= 1024).ok_or("write a size of at least 1K, such as 512M or 4G")
}

/// Reads a time such as `1h30m`. A bare number counts seconds.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    // Longer times could overflow the clock, and nobody would see the difference.
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // In upper case, M would be read as months.
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    let time = time.filter(|time| !time.is_zero()).map(|time| time.min(CENTURY));
    time.ok_or("write a time above zero, such as 500ms, 30s, 10m or 1h30m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary() {
        for text in ["1.5G", "1536m", "1.5 GiB", "1.5GB", "1610612736"] {
            assert_eq!(parse_memory(text), Ok(3 << 29), "{text}");
        }
        for text in ["", "4", "0G", "-1G", "lots", "99999999999T"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_take_the_usual_units() {
        for text in ["90", "90s", "1.5m", "1m30s", "1.5M", "90000ms"] {
            assert_eq!(parse_duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "0", "0s", "-1", "nan", "inf", "soon"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
