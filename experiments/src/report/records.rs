//! The page of the results of longer runs.

use std::io::Write;

use anyhow::Result;
use dotbox_claims::Verdict;
use dotbox_run::records::Record;
use dotbox_run::rows::{Cell, Column, Format};

use super::certificates::{MARK, implies};
use super::study::Study;
use crate::csv_files::write_table;

const INTRODUCTION: &str = "\
These results come from longer runs, and `dotbox report` does not compute them again.
[records.csv](records.csv) gives the command, the time and the hardware of each. What is not proven stays empty.
The last column says whether certificates prove all of a row, or only its winner. The rest depends on the solver.
The certificates are not kept here: [certified-records.csv](certified-records.csv) gives the size of each, and the
command that makes and verifies it again.";

pub(super) fn write(out: &mut Vec<u8>, study @ Study { report, .. }: &Study<'_>) -> Result<()> {
    if study.records.is_empty() {
        return Ok(writeln!(out, "# Records\n\nThis folder has no `records.csv`.")?);
    }
    writeln!(out, "# Records\n\n{INTRODUCTION}\n")?;
    let mut columns = vec![Column::text("graph"), Column::text("winner")];
    columns.extend(["p1", "p2", "lower", "upper"].map(Column::number));
    columns.extend(["bears out", "contradicts", "leaves undecided", "certified"].map(Column::text));
    let mut records = Vec::from_iter(study.records);
    records.sort_by_key(|Record { item, .. }| {
        (item.name.split(':').next(), item.graph.string_count(), &item.name)
    });
    let rows = records.into_iter().map(|&Record { ref item, bounds, .. }| {
        let score = bounds.margin().and_then(|margin| margin.score(item.graph.coin_count()));
        let mut cells: Vec<Cell> = vec![item.name.as_str().into(), bounds.winner().into()];
        cells.extend([score.map(|score| score.p1).into(), score.map(|score| score.p2).into()]);
        cells.extend([bounds.lower.into(), bounds.upper.into()]);
        cells.extend([Verdict::Holds, Verdict::Refuted, Verdict::Undecided].map(|verdict| {
            let ids = report.claims.iter().map(|own| own.claim.id.as_str());
            let ids = ids.filter(|id| study.recorded(id, verdict).contains(&item.name.as_str()));
            Vec::from_iter(ids).join(", ").into()
        }));
        let mark =
            study.certified_bounds(&item.name).and_then(|sure| match implies(sure, bounds) {
                true => Some(MARK.to_owned()),
                false => sure.winner().map(|_| format!("{MARK} winner")),
            });
        cells.push(mark.into());
        cells
    });
    Ok(write_table(out, Format::Markdown, &columns, rows)?)
}
