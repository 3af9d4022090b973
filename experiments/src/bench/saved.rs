//! Measurements, and the file that saves them for a later run to compare with.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use dotbox_core::text::brief;
use dotbox_run::{files, machine};
use dotbox_solver::{Stats, Technique};
use serde::{Deserialize, Serialize};

use super::comparison::Cost;

const FORMAT: &str = "dotbox bench";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// What one search cost. Its fields are part of the format of saved benchmarks.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Measurement {
    /// The name of the case.
    pub name: String,
    /// False if a limit stopped the search.
    pub finished: bool,
    /// The time on the clock.
    pub seconds: f64,
    /// The positions searched.
    pub nodes: u64,
    /// The times that the table was consulted.
    pub probes: u64,
    /// The probes that found their position.
    pub hits: u64,
    /// The most memory of the whole process, where the system tells it.
    pub peak_bytes: Option<u64>,
}

impl Measurement {
    /// The cost of a search that has just ended.
    pub fn new(name: &str, finished: bool, stats: Stats) -> Self {
        Self {
            name: name.to_owned(),
            finished,
            seconds: stats.elapsed.as_secs_f64(),
            nodes: stats.positions,
            probes: stats.probes,
            hits: stats.hits,
            peak_bytes: machine::peak_memory(),
        }
    }

    fn cost(&self) -> Cost {
        Cost { is_finished: self.finished, seconds: self.seconds, nodes: self.nodes }
    }
}

/// What every version starts with.
#[derive(Debug, Deserialize, Serialize)]
struct Header {
    format: String,
    version: u32,
}

/// The measurements of one run, and its conditions. Its file is JSON.
#[derive(Debug, Deserialize, Serialize)]
pub struct Saved {
    #[serde(flatten)]
    header: Header,
    program: String,
    processor: String,
    threads: usize,
    /// The names of the techniques that were off.
    without: Vec<String>,
    cases: Vec<Measurement>,
}

impl Saved {
    /// A run on this machine, with these techniques off, and no cases yet.
    pub fn new(threads: usize, without: &[Technique]) -> Self {
        Self {
            header: Header { format: FORMAT.to_owned(), version: VERSION },
            program: concat!("dotbox ", env!("CARGO_PKG_VERSION")).to_owned(),
            processor: machine::processor(),
            threads,
            without: without.iter().map(ToString::to_string).collect(),
            cases: Vec::new(),
        }
    }

    /// Reads a file that this release or an earlier one wrote.
    pub fn read(path: &Path) -> io::Result<Self> {
        let (mut bytes, name) = (Vec::new(), path.display());
        let read = File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes));
        read.map_err(|error| io::Error::new(error.kind(), format!("cannot read {name}: {error}")))?;
        Self::parse(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes)).map_err(|cause| {
            io::Error::new(ErrorKind::InvalidData, format!("cannot compare with {name}: {cause}"))
        })
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        const FOREIGN: &str = "it is not as `dotbox bench --save` writes it";
        let foreign = |error| format!("{FOREIGN}: {error}");
        let Header { format, version } = serde_json::from_slice(bytes).map_err(foreign)?;
        if format != FORMAT {
            return Err(FOREIGN.to_owned());
        } else if version > VERSION {
            return Err(format!("it has format version {version}; use a newer dotbox"));
        }
        let saved: Self = serde_json::from_slice(bytes).map_err(foreign)?;
        let mut finished = saved.cases.iter().filter(|case| case.finished);
        if let Some(case) = finished.find(|case| case.seconds <= 0.0 || case.nodes == 0) {
            let name = brief(&case.name);
            return Err(format!("the seconds and nodes of {name} are not above zero"));
        }
        Ok(saved)
    }

    /// Replaces a file with this run.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        files::write(path, (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }

    /// Adds a case to the run.
    pub fn add(&mut self, case: Measurement) {
        self.cases.push(case);
    }

    /// The cost of a new measurement, and this run's on the same case, if both searches finished.
    pub fn costs(&self, new: &Measurement) -> Option<[Cost; 2]> {
        let case = self.cases.iter().find(|case| case.name == new.name)?;
        (case.finished && new.finished).then(|| [new.cost(), case.cost()])
    }

    /// How this run's conditions differ from the other's, if they do.
    pub fn differs_from(&self, other: &Self) -> Option<String> {
        let differences = [
            (self.processor != other.processor)
                .then(|| format!("the processor {}", brief(&self.processor))),
            (self.threads != other.threads).then(|| format!("--threads {}", self.threads)),
        ];
        differences.into_iter().flatten().reduce(|first, second| format!("{first} and {second}"))
    }
}
