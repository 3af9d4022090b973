//! The page of the paper's tables and errata.

use std::io::Write;

use anyhow::Result;
use dotbox_run::rows::{Cell, Column, Format};

use super::certificates::MARK;
use super::plots;
use super::series::SERIES;
use super::study::Study;
use crate::csv_files::{parse_csv, write_table};
use crate::tables::TableRow;

pub(super) fn write(out: &mut Vec<u8>, Study { report, certified, .. }: &Study<'_>) -> Result<()> {
    writeln!(
        out,
        "# The paper's tables\n\nEach row has our score, and then the printed one. {MARK} marks a row that is"
    )?;
    writeln!(out, "[certified](claims.md#certificates). These plots carry the families further:")?;
    let links = SERIES.iter().map(|it| format!("[{}]({})", it.title, plots::path(&[&it.slug])));
    writeln!(out, "{}.", Vec::from_iter(links).join(",\n"))?;

    writeln!(
        out,
        "\n## Errata\n\nApart from the [claims](claims.md), these places differ from what seems to be meant.\n"
    )?;
    for (table, _) in &report.tables {
        for (row, erratum) in table.printed.iter().filter_map(|it| Some((it, it.erratum.as_ref()?)))
        {
            writeln!(out, "- *Table {}, n = {}.* {}", table.number, row.n, erratum.reason)?;
        }
    }
    // The places where the paper's text disagrees with the rest of the paper.
    let slips: Vec<(String, String)> = parse_csv(include_str!("../../data/slips.csv"));
    slips.iter().try_for_each(|(source, reason)| writeln!(out, "- *{source}.* {reason}"))?;

    for (table, rows) in &report.tables {
        writeln!(out, "\n## Table {}: {}\n", table.number, table.title)?;
        let columns = [TableRow::columns(0), vec![Column::text("certified")]].concat();
        let mark = |row| certified.has_row(row).then_some(MARK);
        let rows = rows.iter().map(|row| [row.cells(), vec![Cell::from(mark(row))]].concat());
        write_table(&mut *out, Format::Markdown, &columns, rows)?;
    }
    Ok(())
}
