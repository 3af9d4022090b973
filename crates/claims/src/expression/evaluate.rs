//! Works out a tree on one case: its parameters, its graphs and their fields, and its subject.

use std::cmp::Ordering;

use dotbox_core::text::brief;
use dotbox_game::cut;
use dotbox_graph::StringId;
use dotbox_graph::spec::Item;
use dotbox_solver::nimstring;

use super::interpret::{Interpreter, Operand};
use super::number::{Failure, Linear, Number};
use super::real::Real;
use super::tree::{Field, Node, Operator, Span, Syntax, Trait, Type};
use crate::case::invariant::Measure;
use crate::case::known::{FactId, Origin};
use crate::case::margins::{Halt, Margins};
use crate::case::subject::{Change, Subject, number};
use crate::error::ExpressionError;

pub(super) type Result<T = Operand<Number>> = std::result::Result<T, Halt>;

#[derive(Debug)]
pub(super) struct Evaluator<'a, 'b> {
    text: &'a str,
    subject: Option<Subject>,
    pub(super) margins: &'a mut Margins<'b>,
    read: Read<'a>,
}

/// What has been read so far, to say why an expression is false.
#[derive(Debug, Default)]
struct Read<'a> {
    /// The sizes, the invariants and the parameters.
    measures: Vec<(&'a str, Measure)>,
    kind: Option<dotbox_game::Kind>,
    /// The one whose value as a move was read.
    string: Option<StringId>,
    its_game: bool,
    another_game: bool,
}

impl Interpreter<Number, Halt> for Evaluator<'_, '_> {
    fn leaf(&mut self, node: &Node) -> Result {
        match &node.syntax {
            Syntax::Number(number) => Ok(Operand::Number(Real::clone(number).into())),
            Syntax::Infinity => Ok(Operand::Number(Number::INFINITY)),
            Syntax::MoveKind(_) if node.of == Type::Number => Ok(Operand::Number(Number::Loony)),
            Syntax::MoveKind(kind) => Ok(Operand::MoveKind(*kind)),
            Syntax::Parameter(name) => self.parameter(name, &node.at),
            Syntax::Field(graph, field) => self.field(graph, *field, &node.at),
            Syntax::Trait(which) => self.trait_of_subject(*which, &node.at),
            other => unreachable!("{other:?} has no value"),
        }
    }

    fn negated(&mut self, at: Span, x: Number) -> Result<Number> {
        self.step(at, |_| x.negated())
    }

    fn apply(&mut self, at: Span, a: Number, operator: Operator, b: Number) -> Result<Number> {
        self.step(at, |margins| a.apply(operator, b, margins))
    }

    fn is(
        &mut self,
        at: Span,
        a: Operand<Number>,
        order: Ordering,
        b: Operand<Number>,
    ) -> Result<bool> {
        self.step(at, |margins| match (a, b) {
            (Operand::Number(a), Operand::Number(b)) => match order {
                Ordering::Equal => a.equals(b, margins),
                Ordering::Less => a.less_than(b, margins),
                Ordering::Greater => b.less_than(a, margins),
            },
            (Operand::Truth(a), Operand::Truth(b)) => Ok(a == b),
            (Operand::MoveKind(a), Operand::MoveKind(b)) => Ok(a == b),
            (Operand::Winner(a), Operand::Winner(b)) => Ok(a == b),
            (Operand::WinnerOf(fact), Operand::Winner(winner))
            | (Operand::Winner(winner), Operand::WinnerOf(fact)) => {
                Ok(margins.is_won_by(fact, winner)?)
            }
            (Operand::WinnerOf(a), Operand::WinnerOf(b)) => {
                let winner = margins.winner(a)?;
                Ok(margins.is_won_by(b, winner)?)
            }
            (Operand::Score([a, b]), Operand::Score([c, d])) => {
                Ok(a.equals(c, margins)? && b.equals(d, margins)?)
            }
            other => unreachable!("{other:?} differ in type"),
        })
    }
}

impl<'a, 'b> Evaluator<'a, 'b> {
    pub(super) fn new(
        text: &'a str,
        subject: Option<Subject>,
        margins: &'a mut Margins<'b>,
    ) -> Self {
        Self { text, subject, margins, read: Read::default() }
    }

    fn fault(&self, at: Span, problem: impl std::fmt::Display) -> Halt {
        let name = brief(&self.margins.case().name);
        Halt::Fault(Box::new(ExpressionError::new(self.text, at, format!("on {name}, {problem}"))))
    }

    /// Does a step of arithmetic, and places its fault.
    pub(super) fn step<T>(
        &mut self,
        at: Span,
        step: impl FnOnce(&mut Margins<'_>) -> std::result::Result<T, Failure>,
    ) -> Result<T> {
        step(self.margins).map_err(|failure| match failure {
            Failure::Halt(halt) => halt,
            Failure::Undefined(why) => self.fault(at, why),
        })
    }

    /// As [`Self::truth`], from the operands of `and` and `or` that need no search.
    pub(super) fn at_sight(&mut self, node: &Node) -> Option<bool> {
        let (operands, decisive) = match &node.syntax {
            Syntax::Not(operand) => return self.at_sight(operand).map(|truth| !truth),
            Syntax::All(operands) => (operands, false),
            Syntax::Any(operands) => (operands, true),
            _ => return self.truth(node).ok(),
        };
        let mut truth = Some(!decisive);
        for operand in operands {
            match self.at_sight(operand) {
                Some(own) if own == decisive => return Some(decisive),
                own => truth = truth.and(own),
            }
        }
        truth
    }

    /// The value of a node, as text.
    pub(super) fn written(&mut self, node: &Node) -> Result<String> {
        let value = self.value(node)?;
        self.step(node.at.clone(), |margins| {
            Ok(match value {
                Operand::Number(number) => number.written(margins)?,
                Operand::MoveKind(kind) => kind.to_string(),
                Operand::Truth(truth) => truth.to_string(),
                Operand::Winner(winner) => winner.to_string(),
                Operand::WinnerOf(fact) => margins.winner(fact)?.to_string(),
                Operand::Score([a, b]) => {
                    format!("({}, {})", a.written(margins)?, b.written(margins)?)
                }
            })
        })
    }

    /// Notes a value that took no search.
    fn noted(&mut self, at: &Span, measure: Measure) -> Operand<Number> {
        let read = (&self.text[at.clone()], measure);
        if self.read.measures.iter().all(|own| own.0 != read.0) {
            self.read.measures.push(read);
        }
        match measure {
            Measure::Count(count) => Operand::Number(Real::whole(count).into()),
            Measure::Infinite => Operand::Number(Number::INFINITY),
            Measure::Truth(truth) => Operand::Truth(truth),
        }
    }

    fn parameter(&mut self, name: &str, at: &Span) -> Result {
        let text =
            self.margins.case().parameter(name).map_err(|why| self.fault(at.clone(), why))?;
        if let Ok(count) = text.parse() {
            return Ok(self.noted(at, Measure::Count(count)));
        }
        let problem = || self.fault(at.clone(), format!("this is {text:?}, which is no number"));
        Ok(Operand::Number(Real::in_cell(&text).ok_or_else(problem)?.into()))
    }

    fn other(&mut self, origin: Origin, at: &Span) -> Result<FactId> {
        self.margins.known.other(origin).map_err(|problem| self.fault(at.clone(), problem))
    }

    fn changed(&mut self, change: Change, at: &Span) -> Result<FactId> {
        let subject = self.subject.expect("only a claim on each or some subject has this name");
        self.other(Origin::Changed(change, subject), at)
    }

    fn graph(&mut self, node: &Node) -> Result<FactId> {
        let node = self.chosen(node)?;
        let origin = match &node.syntax {
            Syntax::Solve(name, values) if values.is_empty() => Origin::Named(name.clone()),
            Syntax::Solve(family, values) => {
                // `n / 2` may be whole. What is not is left for the GRAPH syntax to refuse.
                let values = values.iter().map(|value| self.written(value));
                let values = values.collect::<Result<Vec<_>>>()?.join(",");
                Origin::Named(format!("{family}:{values}"))
            }
            Syntax::Plus(both) => Origin::Beside(self.graph(&both[0])?, self.graph(&both[1])?),
            Syntax::Changed(change) => return self.changed(*change, &node.at),
            _ => return Ok(FactId::CASE),
        };
        self.other(origin, &node.at)
    }

    fn field(&mut self, graph: &Node, field: Field, at: &Span) -> Result {
        let fact = self.graph(graph)?;
        let graph = &self.margins.known.item(fact).graph;
        let measure = match field {
            Field::Coins => Measure::Count(graph.coin_count()),
            Field::Strings => Measure::Count(graph.string_count()),
            Field::Invariant(invariant) => self.margins.invariant(fact, invariant)?,
            _ => return self.result(fact, field, at),
        };
        Ok(self.noted(at, measure))
    }

    /// A field that takes a search.
    fn result(&mut self, fact: FactId, field: Field, at: &Span) -> Result {
        let is_nimstring = matches!(field, Field::NimstringValue | Field::NimstringWinner);
        self.read.its_game |= fact == FactId::CASE && !is_nimstring;
        self.read.another_game |= fact != FactId::CASE || is_nimstring;
        self.step(at.clone(), |margins| {
            let mut share = |operator| {
                let all = Number::from(Real::whole(margins.known.item(fact).graph.coin_count()));
                let margin = Number::Finite(Linear::margin(fact, margins));
                let doubled = all.apply(operator, margin, margins)?;
                doubled.apply(Operator::Divide, Real::whole(2).into(), margins)
            };
            Ok(match field {
                Field::P1 => Operand::Number(share(Operator::Add)?),
                Field::P2 => Operand::Number(share(Operator::Subtract)?),
                Field::Score => Operand::Score([share(Operator::Add)?, share(Operator::Subtract)?]),
                Field::Winner => Operand::WinnerOf(fact),
                Field::NimstringWinner => Operand::Winner(margins.nimstring_winner(fact)?),
                Field::NimstringValue => Operand::Number(match margins.nimstring_value(fact)? {
                    nimstring::Value::Nimber(heap) => Real::whole(heap).into(),
                    nimstring::Value::Loony => Number::Loony,
                }),
                _ => Operand::Number(Number::Finite(Linear::margin(fact, margins))),
            })
        })
    }

    fn trait_of_subject(&mut self, which: Trait, at: &Span) -> Result {
        let (Item { graph, parameters, .. }, name) = (self.margins.case(), &self.text[at.clone()]);
        let name = name.trim_matches(|c: char| !c.is_alphabetic());
        let is_hidden = || parameters.iter().any(|own| own.0.eq_ignore_ascii_case(name));
        let ends = |string| graph.ends(string).coins().map(|coin| number(graph, coin));
        let measure = match (which, self.subject) {
            (Trait::LowerEnd | Trait::HigherEnd | Trait::Coin, _) if is_hidden() => {
                return self.parameter(name, at);
            }
            (Trait::LowerEnd, Some(Subject::String(own))) => {
                Measure::Count(ends(own).fold(usize::MAX, usize::min))
            }
            (Trait::HigherEnd, Some(Subject::String(own))) => {
                Measure::Count(ends(own).fold(0, usize::max))
            }
            (Trait::Coin, Some(Subject::Coin(coin))) => Measure::Count(number(graph, coin)),
            (Trait::Degree, Some(Subject::Coin(coin))) => Measure::Count(graph.degree(coin)),
            (Trait::IsLoop, Some(Subject::String(own))) => {
                Measure::Truth(graph.ends(own).is_loop())
            }
            (Trait::Kind, Some(Subject::String(string))) => {
                let kind = dotbox_game::Kind::of(graph, string);
                self.read.kind = Some(kind);
                return Ok(Operand::MoveKind(kind));
            }
            (Trait::Move, Some(Subject::String(string))) => {
                self.read.string = Some(string);
                return self.value_of_move(string, at).map(Operand::Number);
            }
            other => unreachable!("{other:?} do not go together"),
        };
        Ok(self.noted(at, measure))
    }

    /// As [`cut::value`], of a margin that may not be known yet.
    fn value_of_move(&mut self, string: StringId, at: &Span) -> Result<Number> {
        let rest = self.changed(Change::Cut, at)?;
        let taken = cut::taken(&self.margins.case().graph, string);
        self.step(at.clone(), |margins| {
            let rest = Number::Finite(Linear::margin(rest, margins));
            match taken {
                0 => rest.negated(),
                _ => rest.apply(Operator::Add, Real::whole(taken).into(), margins),
            }
        })
    }

    /// What a false expression rests on, such as `coins 3`, unless the results of the games that
    /// it read say it.
    pub(super) fn grounds(&mut self) -> Result<Option<String>> {
        if self.read.another_game {
            return Ok(None);
        } else if let Some(string) = self.read.string {
            let value = self.value_of_move(string, &(0..0))?;
            let value = self.step(0..0, |margins| value.written(margins))?;
            let name = self.margins.known.name_of(Subject::String(string));
            let best = self.read.its_game.then(|| self.margins.exact(FactId::CASE));
            let best = best.transpose()?.map(|best| format!(", and {best} at best"));
            return Ok(Some(format!("margin {value} by {name}{}", best.unwrap_or_default())));
        }
        let read = self.read.measures.iter().map(|(name, measure)| match measure {
            Measure::Count(count) => format!("{name} {count}"),
            Measure::Infinite => format!("{name} inf"),
            Measure::Truth(truth) => format!("{name} {truth}"),
        });
        let read = read.chain(self.read.kind.map(|kind| format!("kind {kind}")));
        let grounds = read.reduce(|before, next| format!("{before}, {next}"));
        Ok((!self.read.its_game).then(|| grounds.unwrap_or_else(|| "false".to_owned())))
    }
}
