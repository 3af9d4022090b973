//! Putting a batch of results into a file of records, which is never held in memory.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use csv::ByteRecord;
use dotbox_graph::Bounds;
use dotbox_solver::Stats;
use indexmap::IndexMap;

use super::statement::{self, GraphSize};
use super::{Result, Setting, Sheet};
use crate::files;
use crate::rows::{Format, csv_writer, escape, outcome};

/// The columns that we write, in the order that a new file has them.
pub(super) fn columns() -> impl Iterator<Item = &'static str> {
    outcome::columns(0, true).into_iter().map(|column| column.name()).chain(Setting::COLUMNS)
}

/// A result that is still to go into the file.
#[derive(Debug)]
pub(super) struct Pending {
    pub(super) size: GraphSize,
    pub(super) bounds: Bounds,
    pub(super) stats: Stats,
}

impl Pending {
    /// The cells of a row, up to those of the setting.
    pub(super) fn cells(&self, name: &str) -> Vec<String> {
        let result = outcome::statement(name, self.size.coins, self.size.strings, self.bounds);
        result
            .into_iter()
            .chain(outcome::stats(&self.stats))
            .map(|cell| cell.render(Format::Csv))
            .collect()
    }
}

pub(super) fn rendered(setting: &Setting) -> Vec<String> {
    setting.cells().map(|cell| escape::past_semicolons(&cell.render(Format::Csv))).into()
}

/// Results by the names of their graphs, in the order in which they came.
pub(super) type Batch = IndexMap<Box<str>, Pending>;

/// The name under which a row's graph is solved. Only a GRAPH can be spelled in several ways, and
/// a line of graph6 or sparse6 has no digit.
pub(super) fn name_in<'a>(sheet: &'a Sheet<'_>) -> Cow<'a, str> {
    let cell = sheet.cell("graph");
    if !cell.bytes().any(|byte| byte.is_ascii_digit() || byte == b'\'') {
        return cell;
    }
    super::graph(&cell).map_or(cell, |item| item.name.into())
}

/// Enters each result that narrows what the locked file holds. A contradiction fails, after the
/// other results are in.
pub(super) fn enter(path: &Path, file: &File, setting: &Setting, mut batch: Batch) -> Result<()> {
    let mut sheet = Sheet::open(path, file)?;
    let is_complete = columns().all(|name| sheet.columns.iter().any(|column| column == name));
    let (mut contradiction, mut is_news) = (None, vec![true; batch.len()]);
    while sheet.advance()? {
        let Some((index, name, entry)) = batch.get_full_mut(&*name_in(&sheet)) else { continue };
        let weighed = statement::of(&sheet, entry.size).and_then(|recorded| {
            entry.bounds = statement::agree(&sheet.place(), name, recorded, entry.bounds)?;
            Ok(entry.bounds != recorded)
        });
        is_news[index] &= weighed.unwrap_or_else(|error| {
            contradiction.get_or_insert(error);
            false
        });
    }
    let mut is_news = is_news.into_iter();
    batch.retain(|_, _| is_news.next() == Some(true));
    if !batch.is_empty() || (!is_complete && contradiction.is_none()) {
        let sheet = Sheet::open(path, file)?;
        let setting = rendered(setting);
        let place = |sheet: &Sheet<'_>| batch.get_index_of(&*name_in(sheet));
        let cells = |index| {
            let (name, entry) = batch.get_index(index).expect("it is a place in the batch");
            [entry.cells(name), setting.clone()].concat()
        };
        files::replace(path, |out| {
            rewrite(sheet, &Vec::from_iter(columns()), batch.len(), place, cells, out)
        })?;
    }
    contradiction.map_or(Ok(()), Err)
}

/// Copies the sheet, with so many results, each of which has `cells` under `columns`. A result
/// takes the place of each row for which `place` gives its number, or else goes at the end.
pub(super) fn rewrite(
    mut sheet: Sheet<'_>,
    columns: &[&str],
    results: usize,
    place: impl Fn(&Sheet<'_>) -> Option<usize>,
    cells: impl Fn(usize) -> Vec<String>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut out = csv_writer(sheet.separator, out);
    let mut header = sheet.head.pop().unwrap_or_default();
    // For each column of the file, which of ours it is.
    let mut ours: Vec<_> =
        sheet.columns.iter().map(|column| columns.iter().position(|name| name == column)).collect();
    for (index, name) in columns.iter().enumerate() {
        if !ours.contains(&Some(index)) {
            ours.push(Some(index));
            header.push_field(name.as_bytes());
        }
    }
    for row in sheet.head.iter().chain([&header]) {
        out.write_byte_record(row).map_err(io::Error::from)?;
    }

    let updated = |old: &ByteRecord, result: usize| {
        let new = cells(result);
        let cells = ours.iter().enumerate().map(|(place, index)| match index {
            Some(index) => new[*index].as_bytes(),
            None => old.get(place).unwrap_or_default(),
        });
        cells.collect::<ByteRecord>()
    };
    let mut has_row = vec![false; results];
    while sheet.advance()? {
        if let Some(result) = place(&sheet) {
            has_row[result] = true;
            sheet.row = updated(&sheet.row, result);
        }
        sheet.row.truncate(ours.len());
        (sheet.row.len()..ours.len()).for_each(|_| sheet.row.push_field(b""));
        out.write_byte_record(&sheet.row).map_err(io::Error::from)?;
    }
    let blank = ByteRecord::new();
    for result in (0..results).filter(|&result| !has_row[result]) {
        out.write_byte_record(&updated(&blank, result)).map_err(io::Error::from)?;
    }
    Ok(out.flush()?)
}
