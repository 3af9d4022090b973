//! Decides expressions for every member that a law speaks of, if they are periodic or linear.
//!
//! The parameters are divided into arithmetic progressions until, along each, every number in the
//! expression is linear and every comparison comes out alike. Nothing is sampled.

mod affine;

use std::cmp::Ordering;

use dotbox_graph::Margin;

use super::interpret::{Interpreter, Operand};
use super::tree::{Field, Node, Operator, Span, Syntax};
use crate::theorems::{Law, Line};
use affine::{Affine, Result, Split};

/// The most progressions that are looked at.
const MAX_PROGRESSIONS: usize = 20_000;

/// What the members of a family make of a statement.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Decision {
    /// The least parameter at which it was found to meet its hypothesis.
    pub(crate) first_case: Option<i128>,
    /// The least at which it was found to be false.
    pub(crate) first_failure: Option<i128>,
    /// Whether it was decided at every parameter before that, or at all of them if there is none.
    pub(crate) is_whole: bool,
}

/// A family, as far as an expression can ask about it.
pub(crate) struct Members<'a> {
    pub(crate) law: &'a Law,
    /// The first parameter that is asked about. The law covers it.
    pub(crate) from: usize,
    /// Each parameter that is known to be linear, as it is at [`Law::from`].
    pub(crate) parameter: &'a dyn Fn(&str) -> Option<Line>,
}

impl Members<'_> {
    /// Whether `expect` is true wherever `given` is.
    pub(super) fn decide(&self, given: &[&Node], expect: &Node) -> Decision {
        let mut waiting = vec![Progression { first: self.from as i128, stride: 1, terms: None }];
        let mut decision = Decision { is_whole: true, ..Decision::default() };
        for _ in 0..MAX_PROGRESSIONS {
            let Some(along) = waiting.pop() else { return decision };
            if decision.first_failure.is_some_and(|least| least < along.first) {
                continue;
            }
            let mut decider = Decider { members: self, along };
            let is_outside = decider.any_is(false, given.iter().copied());
            let mut truth = |is_outside: bool| (!is_outside).then(|| decider.truth(expect));
            match is_outside.and_then(|is_outside| truth(is_outside).transpose()) {
                Ok(None) => {}
                Ok(Some(is_true)) => {
                    let first = decision.first_case.get_or_insert(along.first);
                    *first = along.first.min(*first);
                    if !is_true {
                        decision.first_failure = Some(along.first);
                    }
                }
                Err(split) => {
                    let room = MAX_PROGRESSIONS.saturating_sub(waiting.len());
                    match along.divided(&split, room) {
                        Some(parts) => waiting.extend(parts.into_iter().rev()),
                        None => decision.is_whole = false,
                    }
                }
            }
        }
        Decision { is_whole: false, ..decision }
    }
}

/// The parameters `first + stride * t`, for t below `terms`, or for every t if that is `None`.
#[derive(Clone, Copy, Debug)]
struct Progression {
    first: i128,
    stride: i128,
    terms: Option<i128>,
}

impl Progression {
    fn term(self, index: i128) -> Option<i128> {
        self.stride.checked_mul(index)?.checked_add(self.first)
    }

    /// At most `most` progressions that hold each of these terms once, as the split asks.
    fn divided(self, split: &Split, most: usize) -> Option<Vec<Self>> {
        match *split {
            Split::Cut(index) => {
                let terms = self.terms.map(|terms| terms - index);
                let rest = Self { first: self.term(index)?, terms, ..self };
                (most >= 2).then(|| vec![Self { terms: Some(index), ..self }, rest])
            }
            Split::Interleave(ways) => {
                let count = self.terms.map_or(ways, |terms| terms.min(ways));
                let part = |index: i128| {
                    let terms = self.terms.map(|terms| (terms - index - 1) / ways + 1);
                    Some(Self {
                        first: self.term(index)?,
                        stride: self.stride.checked_mul(ways)?,
                        terms,
                    })
                };
                (count <= most as i128).then(|| (0..count).map(part).collect())?
            }
            Split::Impossible => None,
        }
    }
}

struct Decider<'a> {
    members: &'a Members<'a>,
    along: Progression,
}

impl Decider<'_> {
    /// A function of the parameter that is linear along the progression.
    fn linear(&self, at: impl Fn(i128) -> Option<i128>) -> Result<Affine> {
        let second = self.along.term(i128::from(self.along.terms != Some(1)));
        let ends = at(self.along.first).zip(second.and_then(&at)).ok_or(Split::Impossible)?;
        Ok(Affine::through(ends.0, ends.1))
    }

    fn line(&self, line: Line) -> Result<Affine> {
        self.linear(|n| self.members.law.along(line, n))
    }

    /// Makes sure that the progression keeps to one place in the law's period.
    fn in_step(&self) -> Result<()> {
        let (period, Progression { stride, terms, .. }) =
            (self.members.law.period() as i128, self.along);
        match (1..=period).find(|ways| stride % period * ways % period == 0) {
            Some(ways) if ways > 1 && terms != Some(1) => Err(Split::Interleave(ways)),
            _ => Ok(()),
        }
    }

    fn margin(&self) -> Result<Affine> {
        self.in_step()?;
        self.linear(|n| self.members.law.margin(n))
    }

    fn field(&self, field: Field) -> Result<Operand<Affine>> {
        let (law, terms) = (self.members.law, self.along.terms);
        let share = |operator| {
            let doubled = self.line(law.coins)?.apply(operator, self.margin()?, terms)?;
            doubled.apply(Operator::Divide, Affine::through(2, 2), terms)
        };
        Ok(match (field, law.only_winner(self.along.first)) {
            (Field::Winner, Some(winner)) => self.in_step().map(|()| Operand::Winner(winner))?,
            (Field::Winner, _) => {
                Operand::Winner(Margin(self.margin()?.sign(terms)? as i32).winner())
            }
            (Field::Margin, _) => Operand::Number(self.margin()?),
            (Field::P1, _) => Operand::Number(share(Operator::Add)?),
            (Field::P2, _) => Operand::Number(share(Operator::Subtract)?),
            (Field::Score, _) => {
                Operand::Score([share(Operator::Add)?, share(Operator::Subtract)?])
            }
            (Field::Coins, _) => Operand::Number(self.line(law.coins)?),
            (Field::Strings, _) => Operand::Number(self.line(law.strings)?),
            _ => return Err(Split::Impossible),
        })
    }
}

impl Interpreter<Affine, Split> for Decider<'_> {
    fn leaf(&mut self, node: &Node) -> Result<Operand<Affine>> {
        match &node.syntax {
            Syntax::Number(number) => Affine::constant(*number.clone()).map(Operand::Number),
            Syntax::Parameter(name) => self
                .line((self.members.parameter)(name).ok_or(Split::Impossible)?)
                .map(Operand::Number),
            Syntax::Field(graph, field) if matches!(graph.syntax, Syntax::Case) => {
                self.field(*field)
            }
            _ => Err(Split::Impossible),
        }
    }

    fn negated(&mut self, _: Span, x: Affine) -> Result<Affine> {
        Ok(x.negated())
    }

    fn apply(&mut self, _: Span, a: Affine, operator: Operator, b: Affine) -> Result<Affine> {
        a.apply(operator, b, self.along.terms)
    }

    fn is(
        &mut self,
        _: Span,
        a: Operand<Affine>,
        order: Ordering,
        b: Operand<Affine>,
    ) -> Result<bool> {
        let is = |a: Affine, b: Affine| Ok(a.plus(b.negated()).sign(self.along.terms)? == order);
        match (a, b) {
            (Operand::Number(a), Operand::Number(b)) => is(a, b),
            (Operand::Score([a, b]), Operand::Score([c, d])) => Ok(is(a, c)? && is(b, d)?),
            (Operand::Truth(a), Operand::Truth(b)) => Ok(a == b),
            (Operand::Winner(a), Operand::Winner(b)) => Ok(a == b),
            _ => Err(Split::Impossible),
        }
    }
}
