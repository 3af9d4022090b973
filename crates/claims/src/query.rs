//! Expressions for a sweep: which graphs to keep, and what to tabulate of each.

use std::str::FromStr;
use std::sync::Arc;

use anyhow::Result;
use dotbox_graph::spec::Item;
use dotbox_solver::{Goal, Outcome, Stop, Watch};

use crate::case::known::{FactId, Known};
use crate::case::margins::{Halt, Judgement, Margins};
use crate::check::settle::ask_nimstring;
use crate::error::ExpressionError;
use crate::expression::{Datum, Expression};
use crate::predicate::judge::judge;
use crate::solve::Solve;

/// An expression with a value of any type, such as `girth` or `margin / coins`.
#[derive(Clone, Debug)]
pub struct Quantity(Arc<Expression>);

impl FromStr for Quantity {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        Ok(Self(Arc::new(Expression::quantity(text)?)))
    }
}

impl Quantity {
    /// One that is true or false of a graph.
    pub fn condition(text: &str) -> Result<Self, ExpressionError> {
        Ok(Self(Arc::new(Expression::condition(text, None)?)))
    }

    /// Whether it speaks of any game, so that [`Evaluation::may_meet`] may fall short of settling it.
    pub fn needs_search(&self) -> bool {
        self.0.mentions.a_game
    }

    /// Whether it speaks of Nimstring on the graph itself.
    pub fn needs_nimstring(&self) -> bool {
        self.0.mentions.its_nimstring
    }

    /// Whether its values are numbers.
    pub fn is_number(&self) -> bool {
        self.0.is_number()
    }

    /// Whether it names the margin, the score or the winner of the graph itself.
    pub fn needs_outcome(&self) -> bool {
        self.0.mentions.its_game
    }

    /// Tests that a graph has the parameters that it names.
    pub fn vet(&self, graph: &Item) -> Result<(), ExpressionError> {
        self.0.vet(graph)
    }
}

/// A graph and the outcome of its search, on which expressions are worked out. They share whatever
/// else they have to compute.
#[derive(Debug)]
pub struct Evaluation(Known);

impl Evaluation {
    /// The watch bounds the work on invariants.
    pub fn new(graph: &Item, watch: &Watch) -> Self {
        Self(Known::new(graph.clone(), watch.clone()))
    }

    /// Takes in the graph's own outcome. If a limit stopped that search, it is not made again.
    #[must_use]
    pub fn knowing(mut self, outcome: &Outcome) -> Self {
        let met = Goal::AtLeast(outcome.bounds.lower);
        let goal = if outcome.stopped.is_some() { Goal::Score } else { met };
        self.0.learn(FactId::CASE, goal, Some(outcome.bounds));
        self
    }

    /// The limit that stopped the work on an invariant, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.0.stopped_invariant()
    }

    /// False if the parts that need no search rule the graph out, in whatever order they stand, or
    /// if there are no others and a limit stops the work.
    pub fn may_meet(&mut self, Quantity(test): &Quantity) -> Result<bool, ExpressionError> {
        test.vet(self.0.item(FactId::CASE))?;
        let margins = &mut Margins::new(&mut self.0);
        if test.mentions.a_game {
            return Ok(test.is_true_at_sight(margins) != Some(false));
        }
        match test.is_true(None, margins) {
            Err(Halt::Fault(fault)) => Err(*fault),
            truth => Ok(truth.unwrap_or(false)),
        }
    }

    /// Whether the condition is true, or `None` if a limit leaves that open.
    pub fn meets(&mut self, condition: &Quantity, solver: &mut dyn Solve) -> Result<Option<bool>> {
        condition.vet(self.0.item(FactId::CASE))?;
        let run = |margins: &mut Margins<'_>| {
            Ok(if condition.0.is_true(None, margins)? {
                Judgement::Holds
            } else {
                Judgement::Outside
            })
        };
        let judgement = self.work_out(solver, |known| judge(run, known, usize::MAX))?;
        Ok(judgement.map(|judgement| judgement == Judgement::Holds))
    }

    /// The value, or `None` if a limit leaves it open, or it needs more of the graph's own outcome
    /// than is proven.
    pub fn value(&mut self, quantity: &Quantity, solver: &mut dyn Solve) -> Result<Option<Datum>> {
        quantity.vet(self.0.item(FactId::CASE))?;
        self.work_out(solver, |known| {
            let mut margins = Margins::new(known);
            match quantity.0.datum(&mut margins) {
                _ if margins.has_supposed() => Ok(None),
                Err(Halt::Needs(FactId::CASE, _)) => Ok(None),
                datum => datum.map(Some),
            }
        })
    }

    fn work_out<T>(
        &mut self,
        solver: &mut dyn Solve,
        attempt: impl Fn(&mut Known) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>> {
        let known = &mut self.0;
        loop {
            match attempt(known) {
                Ok(result) => return Ok(result),
                Err(Halt::Open) => return Ok(None),
                Err(Halt::Fault(fault)) => return Err((*fault).into()),
                Err(Halt::NeedsNimstring(fact)) => ask_nimstring(solver, known, fact)?,
                Err(Halt::Needs(fact, goal)) => {
                    let bounds = solver.solve_trusting(goal, &[known.item(fact)])?.pop();
                    known.learn(fact, goal, bounds);
                }
            }
        }
    }
}
