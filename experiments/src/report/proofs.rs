//! The page of the claims that are proved for every n.

use std::io::Write;

use anyhow::Result;
use dotbox_claims::Cover;
use dotbox_run::rows::{Column, Format};

use super::certificates::MARK;
use super::computation::Checked;
use super::study::Study;
use crate::csv_files::write_table;

const INTRODUCTION: &str = "\
# Proved for every n

Each of these is true of *every* member of its range. A [theorem](../docs/theorems.md) covers the members from
the one in the table on, and the solver checks those before it. The rows marked ✓ are in a
[certificate](../docs/certificates.md#certificates-for-a-family), which `dotbox verify FILE` checks, and
`--show` tells in words. `dotbox check --certificate` writes those of the larger boxes, which are not kept here.";

pub(super) const FOLDER: &str = "proofs";

/// Where the certificate of a claim is kept, within the report's folder.
pub(super) fn path(id: &str) -> String {
    format!("{FOLDER}/{id}.cert")
}

pub(super) fn standing(checked: &Checked) -> &'static str {
    match checked.covers().iter().filter(|cover| cover.theorem.has_small_certificate()).count() {
        0 => "**proved**",
        all if all == checked.covers().len() => "**proved**, with a certificate",
        _ => "**proved**, in part with a certificate",
    }
}

pub(super) fn write(out: &mut Vec<u8>, study: &Study<'_>) -> Result<()> {
    writeln!(out, "{INTRODUCTION}")?;
    for checked @ Checked { claim, finding, certificate, .. } in &study.report.proved {
        let (source, range) = (claim.source.trim_end_matches('.'), claim.range());
        writeln!(out, "\n## {}\n\n*{source}.* {}", claim.id, claim.statement)?;
        if !claim.note.is_empty() {
            writeln!(out, "{}", claim.note)?;
        }
        if checked.covers().is_empty() {
            writeln!(
                out,
                "\n**Not proved in this report.** On `{range}` its verdict is: {}.",
                finding.verdict()
            )?;
            continue;
        }
        let file = certificate.as_ref().map(|_| format!(" [Certificate]({}).", path(&claim.id)));
        writeln!(out, "\n**Proved** on `{range}`.{}\n", file.unwrap_or_default())?;
        let row = |Cover { from, theorem, .. }: &Cover| {
            let by = [("from", Some(from.clone())), ("by", Some(theorem.name().to_owned()))];
            let mark = ("certified", theorem.has_small_certificate().then(|| MARK.to_owned()));
            Vec::from_iter(by.into_iter().chain(theorem.constants()).chain([mark]))
        };
        let rows: Vec<_> = checked.covers().iter().map(row).collect();
        let used = Vec::from_iter(
            (0..rows[0].len()).filter(|&at| rows.iter().any(|it| it[at].1.is_some())),
        );
        let columns = Vec::from_iter(used.iter().map(|&at| Column::text(rows[0][at].0)));
        let cells =
            rows.iter().map(|row| used.iter().map(|&at| row[at].1.clone().into()).collect());
        write_table(&mut *out, Format::Markdown, &columns, cells)?;
    }
    Ok(())
}
