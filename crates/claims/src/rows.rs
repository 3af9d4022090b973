//! Findings as the rows of a table, and in words.

use dotbox_run::rows::{Cell, Column, outcome};
use dotbox_solver::Stats;

use crate::case::known::Counterexample;
use crate::check::finding::{Finding, Reason, Verdict};
use crate::claim::Claim;

/// The columns of every row.
pub fn columns(with_stats: bool) -> Vec<Column> {
    let mut columns = vec![Column::wide("claim"), Column::text("verdict"), Column::number("cases")];
    columns.extend(
        ["range", "counterexample", "predicted", "computed", "reason"].map(Column::paragraph),
    );
    columns.extend(with_stats.then_some(outcome::STATS).into_iter().flatten());
    columns.extend(["given", "quantifier", "first"].map(Column::paragraph));
    columns
}

/// The row of a claim. With a counterexample, the cases are those up to it.
pub fn row(claim: &Claim, finding: &Finding, cost: Option<&Stats>) -> Vec<Cell> {
    let mut row = finding.smallest.as_ref().map_or_else(
        || {
            let (verdict, range) = (finding.verdict().to_string(), range(claim, finding));
            let cells = [(*claim.id).into(), verdict.into(), finding.cases.into(), range.into()];
            cells.into_iter().chain([const { Cell::Empty }; 3]).collect()
        },
        |smallest| failure_cells(claim, smallest),
    );
    row.push(finding.reason.as_ref().map(Reason::to_string).into());
    row.extend(cost.into_iter().flat_map(outcome::stats));
    row.extend(scope(claim));
    row.push(finding.first.as_deref().filter(|_| finding.smallest.is_none()).into());
    row
}

/// The row of one counterexample.
pub fn failure_row(claim: &Claim, failure: &Counterexample, with_stats: bool) -> Vec<Cell> {
    let no_reason_or_cost = vec![Cell::Empty; if with_stats { 3 } else { 1 }];
    [failure_cells(claim, failure), no_reason_or_cost, scope(claim).into(), vec![Cell::Empty]]
        .concat()
}

fn failure_cells(claim: &Claim, failure: &Counterexample) -> Vec<Cell> {
    let verdict = Verdict::Refuted.to_string();
    let cells = [(*claim.id).into(), verdict.into(), failure.number.into(), claim.range().into()];
    let texts = [&failure.graph, &failure.predicted, &failure.computed];
    cells.into_iter().chain(texts.map(|text| text.as_str().into())).collect()
}

fn scope(claim: &Claim) -> [Cell; 2] {
    [claim.given.as_deref().into(), claim.quantifier.map(|it| it.to_string()).into()]
}

/// The graphs that a finding is about.
pub fn range(claim: &Claim, finding: &Finding) -> String {
    finding.covered.clone().unwrap_or_else(|| claim.range())
}

/// The same, with the hypothesis and the first case that meets it, in words.
pub fn range_in_words(claim: &Claim, finding: &Finding) -> String {
    let mut words = range(claim, finding);
    words.extend(claim.quantifier.map(|quantifier| format!(", for {quantifier}")));
    if let Some(given) = &claim.given {
        words += &format!(" where {given}");
        let first = finding.first.as_ref().filter(|_| finding.smallest.is_none());
        words.extend(first.map(|first| format!("; the first is {first}")));
    }
    words
}

/// How a finding departs from the record, if it does, such as `expected to hold`.
pub fn surprise(claim: &Claim, finding: &Finding) -> Option<String> {
    finding.is_surprise.then(|| match (&claim.counterexample, claim.verdict) {
        (Some(graph), Verdict::Refuted) => format!("expected to be refuted first at {graph}"),
        (None, Verdict::Refuted) => "expected to be refuted".to_owned(),
        (_, Verdict::Proved) => "expected to be proved".to_owned(),
        _ => "expected to hold".to_owned(),
    })
}
