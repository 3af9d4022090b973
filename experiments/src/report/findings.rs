//! The findings page: what was found, in sentences, and how sure each is.

use std::collections::BTreeMap;
use std::io::Write;
use std::slice;
use std::sync::LazyLock;

use anyhow::Result;
use dotbox_claims::{Claim, Verdict};
use dotbox_core::text::counted;
use dotbox_graph::spec::Item;
use serde::Deserialize;

use super::certificates::MARK;
use super::computation::Checked;
use super::study::Study;
use super::{plots, proofs};
use crate::claims::PAPER;
use crate::tables::Status;

const INTRODUCTION: &str = "\
# Findings

What exact computation says of the tables and statements of *Dots and Boxes on Certain Families of Graphs*
([arXiv:2407.15198](https://arxiv.org/abs/2407.15198)). `dotbox report` writes this page and those beside it.
The *margin* is the first player's coins (P1's) less the second's. Each result has one of three standings:

- **Proved**: true of every member of an endless range, by a [theorem](../docs/theorems.md) and a finite computation.
- **Certified**: a checker that does not trust the solver has accepted a [certificate](../docs/certificates.md) of it.
- **Computed**: it rests on the solver, and says nothing of larger graphs.";

const INDEX: &str = "
## The details

| Page | Holds |
| --- | --- |
| [Claims](claims.md) | Every statement that is checked on a finite range, with its counterexamples; also as [CSV](claims.csv) |
| [Proofs](proofs.md) | Every claim that is proved for all n, with its constants and its certificate |
| [Tables](tables.md) | The paper's tables beside ours, and the errata; also as [CSV](tables) |
| [Records](records.md) | The results of longer runs, which the report cites and does not repeat |
| [Survey](survey.md) | Families that the paper does not treat. The [census](../docs/sweeps.md) counts all small connected graphs |";

pub(super) static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let words = toml::from_str(include_str!("../../data/findings.toml"));
    words.expect("the compiled-in data are well formed")
});

#[derive(Debug, Deserialize)]
pub(super) struct Words {
    pub(super) finding: Vec<Finding>,
    failures: Vec<Failures>,
    /// For a claim on a finite range, one for every n that includes it.
    pub(super) proved: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Finding {
    title: String,
    text: String,
    command: String,
    /// The slugs of the families that its plot overlays.
    #[serde(default)]
    pub(super) plot: Vec<String>,
    #[serde(default)]
    evidence: Vec<Evidence>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Evidence {
    Claim { of: String, claim: String },
    Results { of: String, on: String, given: Option<String>, expect: String },
}

/// Statements of the paper whose counterexamples matter about equally, each with its gist.
#[derive(Debug, Deserialize)]
struct Failures {
    title: String,
    text: String,
    claims: Vec<(String, String)>,
}

impl Evidence {
    /// What it is about, and its standing, unless the study does not bear it out.
    fn standing(&self, study: &Study<'_>) -> Result<Option<(String, String)>> {
        let (of, on, given, expect) = match self {
            Self::Results { of, on, given, expect } => (of, on, given.as_deref(), expect),
            Self::Claim { of, claim } => {
                let is_as_recorded = |own: &&Checked| own.finding.verdict() == own.claim.verdict;
                let checked = study.report.checked(claim).filter(is_as_recorded);
                return Ok(checked.map(|checked| (link(of, checked), standing(study, checked))));
            }
        };
        let claim = Claim::conjecture(slice::from_ref(on), given, expect)?;
        let (mut cases, mut certified) = (0, 0);
        for case in claim.cases()? {
            match claim.bearing(&case, |it: &Item| study.known.get(&it.name).copied())? {
                Some(Verdict::Holds) => cases += 1,
                Some(_) => return Ok(None),
                None => continue,
            }
            let by_certificates = claim.bearing(&case, |it| study.certified_bounds(&it.name))?;
            certified += usize::from(by_certificates == Some(Verdict::Holds));
        }
        let standing = match certified {
            0 => "**computed**".to_owned(),
            all if all == cases => "**certified**".to_owned(),
            some => format!("**computed**, and certified in {some} of the {cases} cases"),
        };
        Ok(Some((of.clone(), standing)))
    }
}

fn link(words: &str, Checked { claim, .. }: &Checked) -> String {
    let page = if claim.verdict == Verdict::Proved { "proofs" } else { "claims" };
    format!("[{words}]({page}.md#{})", claim.id)
}

fn standing(study: &Study<'_>, checked @ Checked { finding, .. }: &Checked) -> String {
    match &finding.smallest {
        _ if finding.verdict() == Verdict::Proved => proofs::standing(checked).to_owned(),
        Some(failure) if study.certified.has_counterexample(failure) => "**certified**".to_owned(),
        Some(_) => "**computed**".to_owned(),
        None => format!("**computed**, in {}", counted(finding.cases, "case")),
    }
}

pub(super) fn write(out: &mut Vec<u8>, study: &Study<'_>) -> Result<()> {
    writeln!(out, "{INTRODUCTION}")?;
    if let Some(most) = study.report.max_strings {
        let omitted = "and each finding that it cannot then bear out";
        writeln!(
            out,
            "\n**This report leaves out every graph with more than {most} strings, {omitted}.**"
        )?;
    }
    for surprise in study.report.surprises() {
        writeln!(out, "\n**A surprise: {surprise}.**")?;
    }
    WORDS.finding.iter().try_for_each(|it| finding(out, study, it))?;
    paper(out, study)?;
    Ok(writeln!(out, "{INDEX}")?)
}

fn finding(out: &mut Vec<u8>, study: &Study<'_>, finding: &Finding) -> Result<()> {
    let standings = finding.evidence.iter().map(|evidence| evidence.standing(study));
    let Some(standings) = standings.collect::<Result<Option<Vec<_>>>>()? else { return Ok(()) };
    let Finding { title, text, command, plot, .. } = finding;
    writeln!(out, "\n## {title}\n\n{text}\n")?;
    for alike in standings.chunk_by(|a, b| a.1 == b.1) {
        let parts = Vec::from_iter(alike.iter().map(|part| &*part.0));
        writeln!(out, "- {}: {}.", parts.join(", "), alike[0].1)?;
    }
    if standings.is_empty() {
        writeln!(out, "- It is **computed** by this command, and not by the report.")?;
    }
    writeln!(out, "\n```sh\n{command}\n```")?;
    if !plot.is_empty() {
        writeln!(out, "![The margins]({})", plots::path(plot))?;
    }
    Ok(())
}

/// How the paper's tables and statements fare.
fn paper(out: &mut Vec<u8>, study @ Study { report, certified, .. }: &Study<'_>) -> Result<()> {
    let with = |status| report.rows().filter(|row| row.status == Some(status)).count();
    let (rows, sure) =
        (report.rows().count(), report.rows().filter(|it| certified.has_row(it)).count());
    let claims = &report.claims[..PAPER.len()];
    let refuted = claims.iter().filter(|own| own.finding.verdict() == Verdict::Refuted).count();
    writeln!(
        out,
        "\n## Where the paper is wrong\n\nOf the {rows} rows of its [tables](tables.md), {} match ours, \
         an [erratum](tables.md#errata) explains {}, and {sure} are certified.\nWe drew {} statements \
         from it, informal remarks among them, and check them as we word them, not their proofs.\n{} \
         hold as far as they are checked. The other {refuted} differ much in weight. {MARK} marks a \
         counterexample that is certified.",
        with(Status::Match),
        with(Status::Erratum),
        claims.len(),
        claims.len() - refuted
    )?;
    for Failures { title, text, claims } in &WORDS.failures {
        let row = |(id, gist): &(String, String)| {
            let checked @ Checked { claim, finding, .. } = report.checked(id)?;
            let failure = study.marked(finding.smallest.as_ref()?);
            Some(format!("| {} | {failure} | {gist} |", link(&claim.source, checked)))
        };
        let rows: Vec<_> = claims.iter().filter_map(row).collect();
        if !rows.is_empty() {
            writeln!(out, "\n**{title}: {}.** {text}\n", rows.len())?;
            writeln!(
                out,
                "| Statement | Fails first at | How |\n| --- | --- | --- |\n{}",
                rows.join("\n")
            )?;
        }
    }
    Ok(())
}
