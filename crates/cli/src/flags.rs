//! The flags that commands share. A command takes a group with `#[command(flatten)]`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use dotbox_run::machine;
use dotbox_run::{Question, Shard, parse_duration, parse_memory};
use dotbox_solver::{Options, TableKind, Technique, Watch};

use crate::output::Format;

/// For a command that prints rows.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct FormatFlag {
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) format: Format,
}

/// For a command that can be stopped and resumed.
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

/// For a command that can do without some searches.
#[derive(Clone, Debug, Args)]
pub(crate) struct KnownFlag {
    /// Take the results in this file of records as given; no proof rests on them
    #[arg(long, value_name = "FILE")]
    pub(crate) known: Option<PathBuf>,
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

/// For a command that can settle less than the score.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct QuestionFlags {
    /// Settle only who wins, which is quicker where the margin is far from 0
    #[arg(long)]
    winner: bool,

    /// Settle only that the margin is M or more; the status is 1 if it is not
    #[arg(long, value_name = "M", allow_negative_numbers = true, conflicts_with = "winner")]
    at_least: Option<i32>,

    /// Settle only that the margin is M or less; the status is 1 if it is not
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["winner", "at_least"])]
    at_most: Option<i32>,
}

impl QuestionFlags {
    pub(crate) fn question(self) -> Question {
        Question::new(self.winner, self.at_least, self.at_most)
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
    #[arg(long, value_name = "TIME", value_parser = deadline_in, help_heading = "Search")]
    budget: Option<Instant>,

    /// A fixed table forgets positions when it is full; an exact one then stops the search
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
    #[default]
    Fixed,
    Exact,
}

impl SolverFlags {
    /// The solver's defaults, changed by the flags that were given. `--memory` must fit.
    pub(crate) fn options(&self) -> anyhow::Result<Options> {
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

    /// The flags that make another process search as this one would. Defaults are spelled out, since
    /// another release may have others.
    pub(crate) fn passed_on(&self) -> Vec<(&'static str, String)> {
        let mut flags = vec![
            ("--threads", self.thread_count().to_string()),
            ("--memory", self.table_bytes().to_string()),
            ("--table", name_of(&self.table)),
        ];
        flags.extend(self.timeout.map(|time| ("--timeout", time.as_secs_f64().to_string())));
        flags.extend(self.without.iter().map(|technique| ("--without", technique.to_string())));
        flags
    }

    /// A new watch that applies `--timeout` and `--budget`.
    pub(crate) fn watch(&self) -> Watch {
        let watch = self.timeout.map_or_else(Watch::new, Watch::with_timeout);
        self.budget.map_or_else(|| watch.clone(), |end| watch.deadline(end))
    }
}

fn deadline_in(time: &str) -> Result<Instant, &'static str> {
    parse_duration(time).map(|time| Instant::now() + time)
}

/// The word for a value on the command line.
pub(crate) fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|name| name.get_name().to_owned()).unwrap_or_default()
}
