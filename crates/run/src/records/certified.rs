//! Files of certified records: records with more columns, and a row for each certificate.
//!
//! They are kept apart from other records, so that no row can mix what was verified with what was
//! only searched. For the same reason a row is never narrowed by another.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use dotbox_graph::Bounds;
use dotbox_graph::spec::Item;
use dotbox_solver::Stats;

use super::recorder::Clerk;
use super::update::{self, Pending, name_in};
use super::{Record, RecordsError, Result, Setting, Sheet, statement};
use crate::files;
use crate::rows::{Cell, Format};

/// The column by which such a file is known.
const MARK: &str = "certificate_bytes";

/// The columns that follow those of other records.
const COLUMNS: [&str; 4] = ["lemmas", MARK, "verify_seconds", "peak_bytes"];

/// A certificate that the checker has accepted.
#[derive(Clone, Copy, Debug)]
pub struct Verified {
    /// What the checker found it to prove.
    pub bounds: Bounds,
    /// The number of its lemmas.
    pub lemmas: usize,
    /// The size of its file.
    pub bytes: u64,
    /// The work of the search and the writing.
    pub proving: Stats,
    /// The time of the check.
    pub verifying: Duration,
    /// The most memory that either held, if the system tells.
    pub peak_bytes: Option<u64>,
}

pub(super) fn lists_certificates(sheet: &Sheet<'_>) -> bool {
    sheet.columns.iter().any(|column| column == MARK)
}

fn vet_head(sheet: &Sheet<'_>) -> Result<(), String> {
    if sheet.head.is_empty() || lists_certificates(sheet) {
        return Ok(());
    }
    Err(format!(
        "it lacks the column {MARK}, so it is no list of certified results; give those a file of their own"
    ))
}

/// The rows of a file. If there is no file, there are none.
///
/// # Errors
/// As [`super::read`], and if the file is one of other records.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    super::read_if(path, |sheet| vet_head(sheet).map_err(|why| RecordsError::unreadable(path, why)))
}

/// Enters certificates into a file. Several processes may do so at once.
#[derive(Debug)]
pub struct Register(Clerk);

impl Register {
    /// Makes the file or checks its rows, before there is work to lose.
    ///
    /// # Errors
    /// If the file is of another kind, has a faulty row, or could not be replaced.
    pub fn open(path: &Path, setting: Setting, note: fn(&str)) -> Result<Self> {
        let register = Self(Clerk::new(path, setting, note));
        let file = register.0.lock(File::lock)?;
        let sheet = register.sheet(&file)?;
        if sheet.head.is_empty() {
            register.rewrite(sheet, &[], |_| false)?;
        } else {
            register.0.vet_rows(sheet)?;
        }
        Ok(register)
    }

    /// Adds a row, in place of any that states the same of the same graph.
    ///
    /// # Errors
    /// If a row contradicts it, or the file cannot be written.
    pub fn add(&self, item: &Item, verified: &Verified) -> Result<()> {
        let &Verified { bounds, lemmas, bytes, proving, verifying, peak_bytes } = verified;
        let stated = |sheet: &Sheet<'_>| {
            (name_in(sheet) == item.name).then(|| statement::of(sheet, item.into())).transpose()
        };
        let file = self.0.lock(File::lock)?;
        let mut sheet = self.sheet(&file)?;
        while sheet.advance()? {
            if let Some(recorded) = stated(&sheet)? {
                statement::agree(&sheet.place(), &item.name, recorded, bounds)?;
            }
        }
        let mut row = Pending { size: item.into(), bounds, stats: proving }.cells(&item.name);
        row.extend(update::rendered(&self.0.setting));
        let seconds = Cell::Decimal(verifying.as_secs_f64(), 6);
        let own = [lemmas.into(), bytes.into(), seconds, peak_bytes.into()];
        row.extend(own.map(|cell| cell.render(Format::Csv)));
        let is_the_same = |sheet: &Sheet<'_>| stated(sheet).is_ok_and(|old| old == Some(bounds));
        self.rewrite(self.sheet(&file)?, &[row], is_the_same)
    }

    fn sheet<'a>(&'a self, file: &'a File) -> Result<Sheet<'a>> {
        let sheet = Sheet::open(&self.0.path, file)?;
        vet_head(&sheet).map_err(|why| self.0.refusal(why))?;
        Ok(sheet)
    }

    /// Copies the sheet, with one new row or none.
    fn rewrite(
        &self,
        sheet: Sheet<'_>,
        rows: &[Vec<String>],
        is_replaced: impl Fn(&Sheet<'_>) -> bool,
    ) -> Result<()> {
        let columns = Vec::from_iter(update::columns().chain(COLUMNS));
        let place = |sheet: &Sheet<'_>| is_replaced(sheet).then_some(0);
        files::replace(&self.0.path, |out| {
            update::rewrite(sheet, &columns, rows.len(), place, |row| rows[row].clone(), out)
        })
    }
}
