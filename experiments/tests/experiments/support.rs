//! A solver for the tests to share, and stand-ins for it.

use std::sync::LazyLock;

use anyhow::Result;
use dotbox_claims::{Claim, Counterexample, Extent, Finding, Solve};
use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};
use dotbox_solver::nimstring::{Nimstring, Value};
use dotbox_solver::{Goal, Options, Solver, Watch};

pub(crate) static SOLVER: LazyLock<Solver> =
    LazyLock::new(|| Solver::new(&Options::default().threads(1).memory(32 << 20)).unwrap());

/// A function that serves as a solver.
pub(crate) struct With<F>(pub(crate) F);

impl<F: FnMut(Goal, &Item) -> Bounds> Solve for With<F> {
    fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        Ok(graphs.iter().map(|item| self.0(goal, item)).collect())
    }

    fn nimstring(&mut self, graph: &Item) -> Result<Option<Value>> {
        static MEMO: LazyLock<Nimstring> =
            LazyLock::new(|| Nimstring::new(&Options::default().threads(1)).unwrap());
        Ok(MEMO.value(&graph.graph, &Watch::new()).ok())
    }
}

pub(crate) fn solved(goal: Goal, item: &Item) -> Bounds {
    SOLVER.solve(&item.graph, goal).bounds
}

pub(crate) fn item(graph: &str) -> Item {
    graph.parse::<Spec>().unwrap().items().next().unwrap()
}

pub(crate) fn built_in(id: &str) -> &'static Claim {
    Claim::find(id, dotbox_experiments::claims::built_in()).unwrap()
}

pub(crate) fn check_with(claim: &Claim, solve: impl FnMut(Goal, &Item) -> Bounds) -> Finding {
    let cases = claim.cases().unwrap().map(Ok);
    claim.check(cases, &mut With(solve), Extent::Smallest, |_| Ok(())).unwrap()
}

pub(crate) fn check(claim: &Claim) -> Finding {
    check_with(claim, solved)
}

pub(crate) fn check_one(claim: &Claim, case: Item) -> Finding {
    claim.check([Ok(case)], &mut With(solved), Extent::All, |_| Ok(())).unwrap()
}

pub(crate) fn failures(claim: &Claim) -> Vec<Counterexample> {
    let mut failures = Vec::new();
    let found = |failure: &Counterexample| {
        failures.push(failure.clone());
        Ok(())
    };
    claim.check(claim.cases().unwrap().map(Ok), &mut With(solved), Extent::All, found).unwrap();
    failures
}
