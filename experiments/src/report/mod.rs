//! The report: how the paper's tables and claims compare with exact computation, as Markdown, CSV
//! and plots.

mod certificates;
mod claims;
mod computation;
mod findings;
mod plots;
mod proofs;
mod records;
mod series;
mod study;
mod survey;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use dotbox_claims::rows;
use dotbox_run::records::Record;
use dotbox_run::{Session, files};

use crate::csv_files::write_csv;
use crate::tables::TableRow;
use certificates::Certified;
pub use computation::Report;
use study::Study;

type Page = fn(&mut Vec<u8>, &Study<'_>) -> Result<()>;

const PAGES: [(&str, Page); 6] = [
    ("README.md", findings::write),
    ("claims.md", claims::write),
    ("proofs.md", proofs::write),
    ("tables.md", tables::write),
    ("records.md", records::write),
    ("survey.md", |out, study| survey::write(out, &study.report.survey)),
];

/// The folder of a report, with the records that it holds.
#[derive(Debug)]
pub struct ReportFolder {
    path: PathBuf,
    records: Vec<Record>,
    certified_records: Certified,
}

impl ReportFolder {
    /// Reads the folder's `records.csv` and `certified-records.csv`, if it has them, and makes sure
    /// that files can be written.
    pub fn open(path: &Path) -> Result<Self> {
        let records = dotbox_run::records::read(&path.join("records.csv"))?;
        let certified_records = Certified::read_records(path)?;
        files::prepare_folder(path)?;
        for part in ["tables", "plots", proofs::FOLDER] {
            files::prepare_folder(&path.join(part))?;
        }
        Ok(Self { path: path.to_owned(), records, certified_records })
    }

    /// Looks over the list of certified results, so that a faulty one is refused before the work.
    pub fn vet_certified(&self) -> Result<()> {
        Certified::read(&self.path).map(drop)
    }

    /// Proves and verifies each result that the report cites, and replaces the list of them. A
    /// certificate that is there already is verified, and `note` is told if it fails.
    ///
    /// False if a limit stops the work, which `note` is told too. A proof that disagrees with the
    /// search is an error. Either way, the certificates that were kept by then stay.
    pub fn certify(&self, report: &Report, session: &Session, note: fn(&str)) -> Result<bool> {
        let is_done = certificates::certify_all(&self.path, report, session, note);
        session.check_cancelled()?;
        is_done
    }

    /// Writes the pages, the tables, the verdicts, the proofs and the plots, and gives the path of
    /// the findings.
    ///
    /// # Errors
    /// If a record contradicts another result, or a file cannot be written.
    pub fn write(&self, report: &Report) -> Result<PathBuf> {
        let study = Study::new(
            report,
            &self.records,
            Certified::read(&self.path)?,
            &self.certified_records,
        )?;
        let mut texts = Vec::new();
        for (name, write) in PAGES {
            let mut page = Vec::new();
            write(&mut page, &study)?;
            texts.push((name.to_owned(), page));
        }
        let overlays = findings::WORDS.finding.iter().map(|finding| &finding.plot[..]);
        let plots = plots::all(report, &self.records, overlays).into_iter();
        let proofs = report
            .proved
            .iter()
            .filter_map(|it| Some((proofs::path(&it.claim.id), it.certificate.clone()?)));
        for (name, bytes) in plots.map(|(name, svg)| (name, svg.into())).chain(proofs).chain(texts)
        {
            files::write(&self.path.join(name), &bytes)?;
        }
        for (table, rows) in &report.tables {
            TableRow::save(&self.path.join("tables").join(table.file_name()), rows)?;
        }
        let claims = report.claims.iter().chain(&report.proved);
        let claims = claims.map(|checked| rows::row(&checked.claim, &checked.finding, None));
        write_csv(&self.path.join("claims.csv"), &rows::columns(false), claims)?;
        Ok(self.path.join(PAGES[0].0))
    }
}
