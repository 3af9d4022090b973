//! What a claim says of a graph: an expression under a hypothesis, or a predicate with a name.

pub(crate) mod judge;
mod opening;

use dotbox_graph::spec::Item;
use dotbox_graph::{Bounds, Winner};

use crate::case::known::{FactId, Known, Origin};
use crate::case::margins::{Halt, Judgement, Margins};
use crate::case::subject::{Part, Quantifier, Subject};
use crate::error::ExpressionError;
use crate::expression::{Decision, Expression, Members};
use Conclusion::{InRust, Stated};
use opening::{beats, first_is_best};

/// What a claim says of one case.
#[derive(Debug)]
pub(crate) struct Predicate {
    /// It speaks only of the cases of which this is true.
    hypothesis: Option<Expression>,
    conclusion: Conclusion,
}

#[derive(Debug)]
enum Conclusion {
    Stated(Expression),
    Quantified(Box<Quantified>),
    /// One that needs more than an expression.
    InRust(fn(&Item, &mut Margins<'_>) -> Result<Judgement, Halt>),
}

impl Predicate {
    /// The expressions must have been read for the quantifier's part.
    pub(crate) fn stated(
        quantifier: Option<Quantifier>,
        hypothesis: Option<Expression>,
        expect: Expression,
    ) -> Self {
        let Some(quantifier) = quantifier else {
            return Self { hypothesis, conclusion: Stated(expect) };
        };
        let quantified = Quantified { quantifier, hypothesis, expect };
        Self { hypothesis: None, conclusion: Conclusion::Quantified(quantified.into()) }
    }

    /// One that a claims file calls by name.
    pub(crate) fn named(name: &str, hypothesis: Option<Expression>) -> Result<Self, String> {
        let Some((_, conclusion)) = NAMED.iter().find(|named| named.0 == name) else {
            let names = NAMED.map(|own| own.0).join(", ");
            return Err(format!("there is no predicate {name:?}; there are {names}"));
        };
        Ok(Self { hypothesis, conclusion: conclusion() })
    }

    /// Refuses a case that lacks a parameter that it needs.
    pub(crate) fn vet(&self, case: &Item) -> Result<(), ExpressionError> {
        let own = match &self.conclusion {
            Stated(expect) => [None, Some(expect)],
            Conclusion::Quantified(own) => [own.hypothesis.as_ref(), Some(&own.expect)],
            InRust(_) => [None, None],
        };
        self.hypothesis.iter().chain(own.into_iter().flatten()).try_for_each(|own| own.vet(case))
    }

    /// As [`judge::judge`].
    pub(crate) fn judge(
        &self,
        known: &mut Known,
        patience: usize,
    ) -> Result<Option<Judgement>, Halt> {
        self.vet(known.item(FactId::CASE)).map_err(|fault| Halt::Fault(Box::new(fault)))?;
        let run = |margins: &mut Margins<'_>| match (&self.hypothesis, &self.conclusion) {
            (Some(hypothesis), _) if !hypothesis.is_true(None, margins)? => Ok(Judgement::Outside),
            (_, Stated(expect)) => expect.judge_at(None, margins),
            (_, Conclusion::Quantified(quantified)) => quantified.judge(margins),
            (_, InRust(judge)) => judge(&margins.case().clone(), margins),
        };
        judge::judge(run, known, patience)
    }

    /// The same, with what `lookup` knows, and for other graphs only what their coins imply.
    pub(crate) fn judge_unsolved(
        &self,
        mut known: Known,
        lookup: impl Fn(&Item) -> Option<Bounds>,
        patience: usize,
    ) -> Result<Option<Judgement>, ExpressionError> {
        loop {
            match self.judge(&mut known, patience) {
                Ok(judgement) => return Ok(judgement),
                Err(Halt::Fault(fault)) => return Err(*fault),
                Err(Halt::NeedsNimstring(..) | Halt::Open) => return Ok(None),
                Err(Halt::Needs(fact, goal)) => known.learn(fact, goal, lookup(known.item(fact))),
            }
        }
    }

    /// Whether it is true of all the members of a family that meet its hypothesis.
    pub(crate) fn decide(&self, members: &Members<'_>) -> Decision {
        let Stated(expect) = &self.conclusion else { return Decision::default() };
        expect.decide(members, &Vec::from_iter(&self.hypothesis))
    }
}

/// An expression about each string or coin of a graph, or about some.
#[derive(Debug)]
struct Quantified {
    quantifier: Quantifier,
    /// Chooses among the subjects. A graph with none chosen is no case.
    hypothesis: Option<Expression>,
    expect: Expression,
}

impl Quantified {
    fn judge(&self, margins: &mut Margins<'_>) -> Result<Judgement, Halt> {
        let (part, mut passed) = (self.quantifier.part(), margins.known.passed);
        let is_each = matches!(self.quantifier, Quantifier::Each(_));
        for subject in Subject::all(part, &margins.case().graph).into_iter().skip(passed.all) {
            margins.heed_limits()?;
            let subject = Some(subject);
            if self.hypothesis.as_ref().map_or(Ok(true), |own| own.is_true(subject, margins))? {
                passed.chosen += 1;
                if !is_each && self.expect.is_true(subject, margins)? {
                    return Ok(Judgement::Holds);
                } else if is_each
                    && let fails @ Judgement::Fails { .. } =
                        self.expect.judge_at(subject, margins)?
                {
                    return Ok(fails);
                }
            }
            passed.all += 1;
            if !margins.has_supposed() {
                margins.known.passed = passed;
            }
        }
        let computed = match passed.chosen {
            0 => return Ok(Judgement::Outside),
            _ if is_each => return Ok(Judgement::Holds),
            1 => format!("false of the one {part} tried"),
            chosen => format!("false of all {chosen} {part}s tried"),
        };
        let predicted = format!("{} for some {part}", self.expect.text());
        Ok(Judgement::Fails { predicted, computed: Some(computed) })
    }
}

/// A hypothesis chooses among the parts, so it needs `each`.
fn restated(each: Option<Part>, hypothesis: Option<&str>, expect: &str) -> Conclusion {
    let parsed = |text| Expression::condition(text, each).expect("a test reads every predicate");
    Predicate::stated(each.map(Quantifier::Each), hypothesis.map(parsed), parsed(expect)).conclusion
}

const NIMSTRING_EMBEDDING: &str =
    "nimstring.winner == plus('cycle', coins + 1).winner == plus('cycle', coins + 2).winner";

type Maker = fn() -> Conclusion;

const NAMED: [(&str, Maker); 10] = [
    ("add-loop", || restated(Some(Part::Coin), Some("winner == P2"), "looped.winner == P1")),
    ("joined-copies", || InRust(joined_copies)),
    ("nimstring-embedding", || restated(None, None, NIMSTRING_EMBEDDING)),
    ("every-cut-is-best", || restated(Some(Part::String), None, opening::IS_BEST)),
    ("loop-is-best", || InRust(|_, it| first_is_best(|_, ends| ends.is_loop(), it))),
    ("outer-edge-is-best", || InRust(|_, it| first_is_best(opening::is_outer_edge, it))),
    ("looped-edge-is-best", || InRust(|_, it| first_is_best(opening::is_looped_edge, it))),
    ("loop-beats-edge", || InRust(|case, it| beats(&case.graph, |ends| ends.is_loop(), it))),
    ("edge-beats-loop", || InRust(|case, it| beats(&case.graph, |ends| !ends.is_loop(), it))),
    ("middle-edge-ties", || InRust(opening::middle_edge_ties)),
];

/// If every coin has two strings or more, then P1 at least ties on two copies and any one string
/// between them.
fn joined_copies(Item { graph, .. }: &Item, margins: &mut Margins<'_>) -> Result<Judgement, Halt> {
    if graph.coins().any(|coin| graph.degree(coin) < 2) {
        return Ok(Judgement::Outside);
    }
    for a in graph.coins() {
        for b in graph.coins().filter(|&b| a <= b) {
            margins.heed_limits()?;
            let Ok(joined) = margins.known.other(Origin::Twins(a, b)) else {
                return Ok(Judgement::Outside);
            };
            if margins.winner(joined)? == Winner::P2 {
                let name = &margins.known.item(joined).name;
                return Ok(Judgement::fails(format!("P1 or Tie on {name}")));
            }
        }
    }
    Ok(Judgement::Holds)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_predicate_can_be_made_by_its_name() {
        assert!(super::NAMED.iter().all(|(name, _)| super::Predicate::named(name, None).is_ok()));
    }
}
