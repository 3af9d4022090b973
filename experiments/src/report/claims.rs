//! The page of the claims on finite ranges. Their words are our own, and may hold code spans.

use std::io::{self, Write};

use anyhow::Result;
use dotbox_claims::Verdict;
use dotbox_claims::rows::surprise;
use dotbox_core::text::counted;
use dotbox_run::rows::escape;

use super::certificates::{self, FOLDER, LIST, MARK, MAX_KEPT_MB};
use super::computation::Checked;
use super::findings::WORDS;
use super::study::Study;
use crate::claims::PAPER;

const INTRODUCTION: &str = "\
# Claims

*Holds* means true of every case in the range shown, which is evidence and no proof. *Refuted* means false of at
least one case, as the statement is worded here. A claim that is [proved](proofs.md) on a wider range is told there.";

pub(super) fn write(out: &mut Vec<u8>, study: &Study<'_>) -> Result<()> {
    let (paper, ours) = study.report.claims.split_at(PAPER.len());
    writeln!(out, "{INTRODUCTION}\n\n## The paper's claims")?;
    section(out, study, paper)?;
    writeln!(
        out,
        "\n## Further claims\n\nCorrected formulas, and the patterns that the data suggest."
    )?;
    section(out, study, ours)?;
    Ok(writeln!(
        out,
        "\n## Certificates\n\n\
         A result marked {MARK} has been proved by a certificate, which a checker accepted without \
         trusting the solver.\n`dotbox report --certify` proves and verifies them all, and lists \
         their graphs and bounds in `{LIST}`.\n\n\
         `{FOLDER}/` holds those of each smallest counterexample, and those of the other \
         counterexamples up to\n{MAX_KEPT_MB} MB each. `dotbox verify FILE --graph GRAPH` checks one, \
         and `dotbox prove GRAPH --out FILE` makes any that is\nnot there. A claim about a move \
         rests on the position that the move leaves, whose GRAPH is in the list."
    )?)
}

/// The proved claim that includes one that holds.
fn proof<'a>(study: &Study<'a>, Checked { claim, finding, .. }: &Checked) -> Option<&'a Checked> {
    let wider = study.report.checked(WORDS.proved.get(&claim.id)?)?;
    ((finding.verdict(), wider.finding.verdict()) == (Verdict::Holds, Verdict::Proved))
        .then_some(wider)
}

fn section(out: &mut Vec<u8>, study: &Study<'_>, claims: &[Checked]) -> io::Result<()> {
    writeln!(out, "\n| Claim | Source | Verdict | Range | Smallest counterexample |")?;
    writeln!(out, "| --- | --- | --- | --- | --- |")?;
    for checked @ Checked { claim, finding, .. } in claims {
        let smallest = finding.smallest.as_ref().map(|own| study.marked(own)).unwrap_or_default();
        let (page, told) =
            proof(study, checked).map_or(("", checked), |wider| ("proofs.md", wider));
        let verdict = match told.finding.verdict() {
            Verdict::Holds if !study.recorded(&claim.id, Verdict::Refuted).is_empty() => {
                "holds in this range; **refuted** by a record".to_owned()
            }
            verdict @ (Verdict::Refuted | Verdict::Proved) => format!("**{verdict}**"),
            verdict => verdict.to_string(),
        };
        let (link, range) =
            (format!("[{}]({page}#{})", claim.id, told.claim.id), told.claim.range());
        writeln!(out, "| {link} | {} | {verdict} | {range} | {smallest} |", claim.source)?;
    }
    claims
        .iter()
        .filter(|own| proof(study, own).is_none())
        .try_for_each(|own| claim(out, study, own))
}

fn claim(
    out: &mut Vec<u8>,
    study: &Study<'_>,
    own @ Checked { claim, finding, failures, .. }: &Checked,
) -> io::Result<()> {
    writeln!(
        out,
        "\n### {}\n\n*{}.* {}\n",
        claim.id,
        claim.source.trim_end_matches('.'),
        claim.statement
    )?;
    let cases = format!("{} of {}", counted(finding.cases, "case"), claim.range());
    match &finding.smallest {
        None => writeln!(out, "- **Holds** on {cases}.")?,
        Some(smallest) => {
            writeln!(out, "- **Refuted** by {} of the {cases}.", finding.failures)?;
            let [graph, predicted, computed] =
                [&smallest.graph, &smallest.predicted, &smallest.computed]
                    .map(|text| escape::markdown(text));
            writeln!(
                out,
                "- The smallest is {graph}: predicted {predicted}, computed {computed}."
            )?;
            if study.certified.has_counterexample(smallest) {
                let links = smallest.premises.iter().map(|own| {
                    format!("[{}]({})", escape::markdown(&own.name), certificates::path(&own.name))
                });
                writeln!(out, "- {MARK} Certified: {}.", links.collect::<Vec<_>>().join(", "))?;
            }
        }
    }
    if failures.len() > 1 {
        let others: Vec<_> = own.named()[1..].iter().map(|own| study.marked(own)).collect();
        let more = format!(", …; `dotbox check {} --all` lists them", claim.id);
        let more = if failures.len() > own.named().len() { &more } else { "" };
        writeln!(out, "- It also fails at {}{more}.", others.join(", "))?;
    }
    if let Some(surprise) = surprise(claim, finding) {
        writeln!(out, "- **This is a surprise: it was {surprise}.**")?;
    }
    for (verdict, words) in [
        (Verdict::Holds, "bear it out"),
        (Verdict::Refuted, "**contradict** it"),
        (Verdict::Undecided, "leave it undecided"),
    ] {
        let graphs = study.recorded(&claim.id, verdict);
        if !graphs.is_empty() {
            writeln!(
                out,
                "- The [records](records.md) {words} at {}.",
                escape::markdown(&graphs.join(", "))
            )?;
        }
    }
    if claim.note.is_empty() { Ok(()) } else { writeln!(out, "\n{}", claim.note) }
}
