//! Judges a batch of cases, solving in rounds whatever the predicate asks for.

use anyhow::Result;
use dotbox_graph::spec::Item;
use dotbox_solver::Goal;

use crate::case::known::{FactId, Known, Nimstring};
use crate::case::margins::{Halt, Judgement};
use crate::check::finding::Extent;
use crate::predicate::Predicate;
use crate::solve::Solve;

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) known: Known,
    /// `None` while it is open, and for good if a limit leaves it so.
    pub(crate) judgement: Option<Judgement>,
}

/// A case's place in its batch, one of its graphs, and what to find out about that.
type Question = (usize, FactId, Goal);

/// The graphs of a batch have the same number of strings, so only its first counterexample can be
/// the smallest.
pub(crate) fn settle(
    predicate: &Predicate,
    batch: Vec<Item>,
    solver: &mut dyn Solve,
    extent: Extent,
    trusts_records: bool,
) -> Result<Vec<Case>> {
    let case = |item| Case { known: Known::new(item, solver.watch()), judgement: None };
    let mut cases: Vec<Case> = batch.into_iter().map(case).collect();
    let mut open: Vec<usize> = (0..cases.len()).collect();
    while !open.is_empty() {
        let mut questions = Vec::new();
        for index in std::mem::take(&mut open) {
            let Case { known, judgement } = &mut cases[index];
            match predicate.judge(known, usize::MAX) {
                Ok(settled) => *judgement = settled,
                Err(Halt::Needs(fact, goal)) => questions.push((index, fact, goal)),
                Err(Halt::NeedsNimstring(fact)) => {
                    ask_nimstring(solver, known, fact)?;
                    open.push(index);
                }
                Err(Halt::Open) => {}
                Err(Halt::Fault(fault)) => return Err((*fault).into()),
            }
        }
        open.extend(questions.iter().map(|question| question.0));
        ask(solver, trusts_records, &mut cases, questions)?;
    }

    let fails = |case: &Case| matches!(case.judgement, Some(Judgement::Fails { .. }));
    let failures = cases.iter().enumerate().filter(|(_, case)| fails(case));
    let shown = failures.take(if extent == Extent::All { usize::MAX } else { 1 });
    let questions = shown.flat_map(|(index, case)| {
        case.known.still_to_show().map(move |(fact, goal)| (index, fact, goal))
    });
    let questions = questions.collect();
    ask(solver, trusts_records, &mut cases, questions)?;
    Ok(cases)
}

/// Puts the questions with the same goal together, so that their graphs are solved side by side.
fn ask(
    solver: &mut dyn Solve,
    trusts_records: bool,
    cases: &mut [Case],
    mut questions: Vec<Question>,
) -> Result<()> {
    let solve = if trusts_records { Solve::solve_trusting } else { Solve::solve };
    while let Some(&(_, _, goal)) = questions.first() {
        let alike: Vec<_> = questions.extract_if(.., |question| question.2 == goal).collect();
        let graphs = alike.iter().map(|&(index, fact, _)| cases[index].known.item(fact));
        let mut answers = solve(solver, goal, &graphs.collect::<Vec<_>>())?.into_iter();
        for (index, fact, _) in alike {
            cases[index].known.learn(fact, goal, answers.next());
        }
    }
    Ok(())
}

pub(crate) fn ask_nimstring(solver: &mut dyn Solve, known: &mut Known, fact: FactId) -> Result<()> {
    let value = solver.nimstring(known.item(fact))?;
    *known.nimstring(fact) = Some(Nimstring { value, is_value_read: false });
    Ok(())
}
