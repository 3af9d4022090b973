//! Computes everything that the report shows.

use std::collections::BTreeMap;

use anyhow::Result;
use dotbox_claims::{
    Claim, Counterexample, Cover, Extent, Finding, Reason, Solve, certificate, rows,
};
use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};
use dotbox_solver::nimstring::Value;
use dotbox_solver::{Goal, Outcome, Stats, Watch};

use super::series::{SERIES, Series};
use super::survey::{self, Surveyed};
use crate::claims::{FOR_EVERY_N, finite};
use crate::tables::{Status, Table, TableRow};

/// The claim whose cases make the heat map, so that their scores are needed.
pub(super) const MAPPED_CLAIM: &str = "conjecture-10";

/// The most counterexamples that are named under a claim.
const MAX_NAMED: usize = 9;

/// The computed tables, and the verdict on each built-in claim.
#[derive(Debug)]
pub struct Report {
    pub(super) max_strings: Option<usize>,
    pub(super) tables: Vec<(&'static Table, Vec<TableRow>)>,
    /// The paper's, and then ours.
    pub(super) claims: Vec<Checked>,
    pub(super) survey: Vec<Surveyed>,
    /// The claims on open ranges.
    pub(super) proved: Vec<Checked>,
    /// What was proven about each member of a family.
    pub(super) computed: BTreeMap<String, Bounds>,
}

#[derive(Debug)]
pub(super) struct Checked {
    pub(super) claim: Claim,
    pub(super) finding: Finding,
    pub(super) failures: Vec<Counterexample>,
    /// Of a proof for every n, the certificate of those parts of it that have a small one.
    pub(super) certificate: Option<Vec<u8>>,
}

impl Checked {
    /// The theorems of its proof, if it has one.
    pub(super) fn covers(&self) -> &[Cover] {
        if let Some(Reason::Proved(proof)) = &self.finding.reason { proof.covers() } else { &[] }
    }

    /// The counterexamples that the page names, from the smallest.
    pub(super) fn named(&self) -> &[Counterexample] {
        &self.failures[..self.failures.len().min(MAX_NAMED)]
    }
}

/// A solver whose results on the members of families are kept.
struct Recording<'a> {
    solver: &'a mut dyn Solve,
    computed: BTreeMap<String, Bounds>,
    /// Whether a limit stopped any search.
    is_stopped: bool,
}

impl Solve for Recording<'_> {
    fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        let solved = self.solver.solve(goal, graphs)?;
        for (&item, &bounds) in graphs.iter().zip(&solved) {
            self.is_stopped |= !goal.is_met_by(bounds);
            if item.member.is_some() {
                let kept = self.computed.entry(item.name.clone()).or_insert(bounds);
                *kept = kept.intersect(bounds);
            }
        }
        Ok(solved)
    }

    fn nimstring(&mut self, graph: &Item) -> Result<Option<Value>> {
        let value = self.solver.nimstring(graph)?;
        self.is_stopped |= value.is_none();
        Ok(value)
    }

    fn watch(&self) -> Watch {
        self.solver.watch()
    }

    /// An unfinished report is never written, so after one stopped search the rest would be in vain.
    fn has_quit(&self) -> bool {
        self.is_stopped || self.solver.has_quit()
    }
}

impl Report {
    /// Solves the tables and the plotted families, and checks every built-in claim. Graphs with
    /// more than `max_strings` are left out. There is no report if a limit stops any search.
    pub fn compute(solver: &mut dyn Solve, max_strings: Option<usize>) -> Result<Option<Self>> {
        let mut solver = Recording { solver, computed: BTreeMap::new(), is_stopped: false };
        let fits = |item: &Item| max_strings.is_none_or(|most| item.graph.string_count() <= most);

        let mut tables = Vec::new();
        for table in Table::all() {
            let cases = table.cases(None).expect("the printed rows are within the limits");
            let cases: Vec<_> = cases.filter(|case| fits(&case.item)).collect();
            let graphs: Vec<_> = cases.iter().map(|case| &case.item).collect();
            let solved = solver.solve(Goal::Score, &graphs)?;
            let rows = cases.into_iter().zip(solved).map(|(case, bounds)| {
                let coins = case.item.graph.coin_count();
                TableRow::new(case, Outcome::new(coins, bounds, None, Stats::default()))
            });
            tables.push((table, rows.collect()));
        }

        let plotted = SERIES.iter().flat_map(Series::spec);
        let mapped = Claim::find(MAPPED_CLAIM, finite())?.cases()?;
        let shown: Vec<Item> = plotted.chain(mapped).filter(fits).collect();
        solver.solve(Goal::Score, &shown.iter().collect::<Vec<_>>())?;

        let within = |claim: &Claim| {
            max_strings.map_or_else(|| claim.clone(), |most| claim.within_strings(most))
        };
        let mut claims = Vec::new();
        for claim in finite() {
            if solver.has_quit() {
                break;
            }
            let claim = within(claim);
            let mut failures = Vec::new();
            let finding =
                claim.check(claim.cases()?.map(Ok), &mut solver, Extent::All, |failure| {
                    failures.push(failure.clone());
                    Ok(())
                })?;
            claims.push(Checked { claim, finding, failures, certificate: None });
        }
        let survey = survey::compute(&mut solver, fits)?;
        // What the proofs solve on their way is not plotted.
        let (computed, mut proved) = (std::mem::take(&mut solver.computed), Vec::new());
        for claim in FOR_EVERY_N.iter().map(within) {
            let spec: Spec = claim.graphs().unwrap_or_default().concat().parse()?;
            let cases = spec.items().map(Ok);
            let finding =
                claim.check_open(&spec, cases, &mut solver, Extent::Smallest, |_| Ok(()))?;
            let mut checked = Checked { claim, finding, failures: Vec::new(), certificate: None };
            let mut small = checked.covers().to_vec();
            small.retain(|cover| cover.theorem.has_small_certificate());
            if !small.is_empty() {
                let written = certificate(&small, &solver).map(Some);
                checked.certificate = if solver.has_quit() { None } else { written? };
            }
            proved.push(checked);
        }
        let is_whole = !solver.has_quit();
        Ok(is_whole.then_some(Self { max_strings, tables, claims, survey, proved, computed }))
    }

    /// Each result that differs from the paper or from a recorded verdict, in words.
    pub fn surprises(&self) -> Vec<String> {
        let mismatches = self.rows().filter(|row| row.status == Some(Status::Mismatch));
        let claims = self.claims.iter().chain(&self.proved).filter_map(
            |Checked { claim, finding, .. }| {
                Some(format!("{} was {}", claim.id, rows::surprise(claim, finding)?))
            },
        );
        mismatches.map(|row| format!("{} differs from the paper", row.name)).chain(claims).collect()
    }

    pub(super) fn checked(&self, id: &str) -> Option<&Checked> {
        self.claims.iter().chain(&self.proved).find(|own| own.claim.id == id)
    }

    /// The rows of all the tables.
    pub(super) fn rows(&self) -> impl Iterator<Item = &TableRow> {
        self.tables.iter().flat_map(|(_, rows)| rows)
    }
}
