//! Certifies the report's results, and says which are certified.
//!
//! The list of certified results holds the bounds that the report cites, and nothing of the
//! certificates themselves, whose bytes differ from run to run.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use dotbox_claims::Counterexample;
use dotbox_core::text::brief;
use dotbox_graph::Bounds;
use dotbox_proof::{Limits, Statement};
use dotbox_run::records::{self, Record};
use dotbox_run::rows::Column;
use dotbox_run::{Session, files};
use dotbox_solver::prover::{ProveError, Prover};
use dotbox_solver::{Goal, Stats};

use super::computation::Report;
use crate::csv_files::write_csv;
use crate::tables::TableRow;

/// Follows a result that a certificate has proved.
pub(super) const MARK: &str = "✓";

pub(super) const LIST: &str = "certified.csv";
const RECORDS: &str = "certified-records.csv";
pub(super) const FOLDER: &str = "certificates";

/// The largest certificate that is kept, unless a smallest counterexample rests on it.
pub(super) const MAX_KEPT_MB: usize = 2;

/// Whether the certificate of a result is kept. The firmer is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Keep {
    No,
    IfSmall,
    Always,
}

/// A result that the report cites.
#[derive(Debug)]
struct Cited {
    name: String,
    graph: String,
    bounds: Bounds,
    keep: Keep,
    /// The tables and the claims that cite it.
    by: Vec<String>,
}

/// Where the certificate of the position of this name is kept, within the report's folder.
pub(super) fn path(name: &str) -> String {
    format!(
        "{FOLDER}/{}.cert",
        name.replace([':', ' '], "-").replace(',', "_").replace(['(', ')', ';'], "")
    )
}

pub(super) fn implies(proved: Bounds, cited: Bounds) -> bool {
    cited.lower <= proved.lower && proved.upper <= cited.upper
}

/// The results that have been certified.
#[derive(Debug)]
pub(super) struct Certified(pub(super) Vec<Record>);

impl Certified {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        Ok(Self(records::read(&folder.join(LIST))?))
    }

    /// The records that `prove --record` has listed.
    pub(super) fn read_records(folder: &Path) -> Result<Self> {
        Ok(Self(records::read_certified(&folder.join(RECORDS))?))
    }

    pub(super) fn has_row(&self, row: &TableRow) -> bool {
        self.has(&row.name, row.outcome.bounds)
    }

    pub(super) fn has_counterexample(&self, failure: &Counterexample) -> bool {
        let premises = &failure.premises;
        !premises.is_empty() && premises.iter().all(|own| self.has(&own.graph, own.bounds))
    }

    fn has(&self, graph: &str, bounds: Bounds) -> bool {
        self.0.iter().any(|own| own.item.name == graph && implies(own.bounds, bounds))
    }
}

/// The tables' rows and the premises of the named counterexamples, each position once.
fn cited(report: &Report) -> Vec<Cited> {
    let mut all: Vec<Cited> = Vec::new();
    let mut cite = |name: &str, graph: &str, bounds, keep, by: &str| {
        let place = all.iter().position(|own| own.name == name).unwrap_or(all.len());
        if place == all.len() {
            all.push(Cited { name: name.into(), graph: graph.into(), bounds, keep, by: vec![] });
        }
        let own = &mut all[place];
        (own.bounds, own.keep) = (own.bounds.intersect(bounds), own.keep.max(keep));
        own.by.push(by.to_owned());
        own.by.dedup();
    };
    for row in report.rows() {
        let table = format!("table-{}", row.table.number);
        cite(&row.name, &row.name, row.outcome.bounds, Keep::No, &table);
    }
    for checked in &report.claims {
        for (rank, failure) in checked.named().iter().enumerate() {
            let keep = if rank == 0 { Keep::Always } else { Keep::IfSmall };
            for own in &failure.premises {
                cite(&own.name, &own.graph, own.bounds, keep, &checked.claim.id);
            }
        }
    }
    all
}

/// Proves and verifies what the report cites, and writes the list. False if a limit stops it.
pub(super) fn certify_all(
    folder: &Path,
    report: &Report,
    session: &Session,
    note: fn(&str),
) -> Result<bool> {
    let all = cited(report);
    for cited in &all {
        session.observer().searching(&cited.name);
        if !certify(folder, cited, session, note)? {
            return Ok(false);
        }
        session.observer().solved(Stats::default());
    }
    let [graph, position, by] = ["graph", "position", "cited_by"].map(Column::text);
    let columns = [graph, Column::number("lower"), Column::number("upper"), position, by];
    let rows = all.into_iter().map(|Cited { name, graph, bounds, by, .. }| {
        let (Bounds { lower, upper }, by) = (bounds, by.join(" "));
        vec![graph.into(), lower.into(), upper.into(), name.into(), by.into()]
    });
    write_csv(&folder.join(LIST), &columns, rows)?;
    Ok(true)
}

fn certify(folder: &Path, cited: &Cited, session: &Session, note: fn(&str)) -> Result<bool> {
    session.check_cancelled()?;
    let Cited { name, graph, bounds, keep, .. } = cited;
    let (item, path) = (records::graph(graph)?, folder.join(path(name)));
    let proves = |it: &Statement| it.is_about(&item.graph) && implies(it.bounds(), *bounds);
    if let Ok(file) = File::open(&path) {
        let limits = Limits::default().timeout(Duration::MAX);
        if dotbox_proof::verify(file, &limits).is_ok_and(|old| proves(&old)) {
            return Ok(true);
        }
        note(&format!("{} does not prove its result; proving it again", path.display()));
    }
    let goal = if bounds.margin().is_some() { Goal::Score } else { Goal::Winner };
    let prover = Prover::new(session.solver()?).watch(session.watch().clone());
    let refusal = format!("cannot certify {}", brief(name));
    let new = match prover.certify(&item.name, &item.graph, goal) {
        Ok(new) => new,
        Err(error @ ProveError::Stopped { .. }) => {
            session.check_cancelled()?;
            note(&format!("{refusal}: {error}"));
            return Ok(false);
        }
        Err(error) => bail!("{refusal}: {error}"),
    };
    ensure!(
        proves(&new.statement),
        "{refusal}: its certificate gives the margin {}, but the search gave {bounds}; try \
         --table exact",
        new.statement.bounds()
    );
    let is_small = new.certificate.len() <= MAX_KEPT_MB * 1_000_000;
    if *keep == Keep::Always || (*keep == Keep::IfSmall && is_small) || path.exists() {
        files::prepare_folder(&folder.join(FOLDER))?;
        files::write(&path, &new.certificate)?;
    }
    Ok(true)
}
