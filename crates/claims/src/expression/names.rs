//! What the names and the functions of an expression stand for, and which types they may have.

use dotbox_core::text::did_you_mean;
use dotbox_game::Kind as MoveKind;
use dotbox_graph::Winner;
use dotbox_graph::family::Family;
use dotbox_graph::spec::{Item, Spec};

use super::tree::{Diagnostic, FIELDS, Field, Node, Operator, Span, Syntax, Trait, Type};
use crate::case::subject::{Change, Part};

pub(super) type Meaning = (Syntax, Type);

const WINNERS: [(&str, Winner); 3] = [("P1", Winner::P1), ("P2", Winner::P2), ("Tie", Winner::Tie)];
const MOVE_KINDS: [MoveKind; 4] =
    [MoveKind::Capture, MoveKind::Safe, MoveKind::Sacrifice, MoveKind::Loony];

const NIMSTRING_FIELDS: [(&str, Field, Type); 2] = [
    ("value", Field::NimstringValue, Type::Number),
    ("winner", Field::NimstringWinner, Type::Winner),
];

/// The names that a claim on each string or coin, or on some, has too.
const OF_SUBJECTS: [(&str, Part, Syntax, Type); 12] = [
    ("move", Part::String, Syntax::Trait(Trait::Move), Type::Number),
    ("kind", Part::String, Syntax::Trait(Trait::Kind), Type::MoveKind),
    ("is_loop", Part::String, Syntax::Trait(Trait::IsLoop), Type::Truth),
    ("u", Part::String, Syntax::Trait(Trait::LowerEnd), Type::Number),
    ("v", Part::String, Syntax::Trait(Trait::HigherEnd), Type::Number),
    ("deleted", Part::String, Syntax::Changed(Change::Deleted), Type::Graph),
    ("subdivided", Part::String, Syntax::Changed(Change::Subdivided), Type::Graph),
    ("doubled", Part::String, Syntax::Changed(Change::Added), Type::Graph),
    ("coin", Part::Coin, Syntax::Trait(Trait::Coin), Type::Number),
    ("degree", Part::Coin, Syntax::Trait(Trait::Degree), Type::Number),
    ("looped", Part::Coin, Syntax::Changed(Change::Added), Type::Graph),
    ("removed", Part::Coin, Syntax::Changed(Change::Deleted), Type::Graph),
];

impl Node {
    fn refuse<T>(&self, problem: impl ToString) -> Result<T, Diagnostic> {
        Err((self.at.clone(), problem.to_string()))
    }

    /// This node, if it has the wanted type.
    pub(super) fn expect(self, wanted: Type) -> Result<Self, Diagnostic> {
        match (&self.syntax, self.of) {
            (_, found) if found == wanted => Ok(self),
            (Syntax::MoveKind(dotbox_game::Kind::Loony), _) if wanted == Type::Number => {
                Ok(Self { of: wanted, ..self })
            }
            (Syntax::Parameter(name), _) if !is_usual_parameter(name) => {
                self.refuse(stranger(name, &[]))
            }
            (_, found) => self.refuse(format!("this is {found}; it should be {wanted}")),
        }
    }

    /// As [`Node::expect`], if this node is the one to blame or to adapt, and else as it is.
    pub(super) fn reconciled(self, other: Type) -> Result<Self, Diagnostic> {
        match &self.syntax {
            Syntax::Parameter(name) if !is_usual_parameter(name) => self.expect(other),
            Syntax::MoveKind(_) => self.expect(other),
            _ => Ok(self),
        }
    }

    /// This node, if it has a value that can be compared or written down.
    pub(super) fn comparable(self) -> Result<Self, Diagnostic> {
        match self.of {
            Type::Graph => self.refuse("take one of its values, such as `.score` or `.winner`"),
            Type::Nimstring => self.refuse("take its `.value` or its `.winner`"),
            _ => Ok(self),
        }
    }
}

/// A winner or a kind of move, which may be written with or without quotes.
pub(super) fn word(name: &str) -> Option<Meaning> {
    let winner = WINNERS.iter().find(|own| own.0 == name);
    let kind = || MOVE_KINDS.into_iter().find(|kind| kind.to_string() == name);
    let winner = winner.map(|own| (Syntax::Winner(own.1), Type::Winner));
    winner.or_else(|| Some((Syntax::MoveKind(kind()?), Type::MoveKind)))
}

pub(super) fn case(at: Span) -> Node {
    Node { syntax: Syntax::Case, of: Type::Graph, at }
}

/// A name that stands alone. Any that is not ours may be a parameter.
pub(super) fn name(name: &str, part: Option<Part>, at: Span) -> Result<Meaning, Diagnostic> {
    let mut of_subjects = OF_SUBJECTS.into_iter();
    if name == "nimstring" || FIELDS.iter().any(|field| field.0 == name) {
        return field(case(at.clone()), name, at);
    } else if let Some((.., syntax, of)) =
        of_subjects.find(|own| (own.0, Some(own.1)) == (name, part))
    {
        return Ok((syntax, of));
    }
    Ok(word(name).unwrap_or_else(|| match name {
        "true" | "True" => (Syntax::Truth(true), Type::Truth),
        "false" | "False" => (Syntax::Truth(false), Type::Truth),
        "inf" => (Syntax::Infinity, Type::Number),
        _ => (Syntax::Parameter(name.to_owned()), Type::Number),
    }))
}

/// A name after a graph and a dot.
pub(super) fn field(graph: Node, name: &str, at: Span) -> Result<Meaning, Diagnostic> {
    let (graph, fields, more) = match graph.of {
        Type::Nimstring => (graph, &NIMSTRING_FIELDS[..], &[][..]),
        _ if name == "nimstring" => {
            return Ok((graph.expect(Type::Graph)?.syntax, Type::Nimstring));
        }
        _ => (graph.expect(Type::Graph)?, &FIELDS[..], &["nimstring", "plus"][..]),
    };
    match fields.iter().find(|field| field.0 == name) {
        Some(&(_, field, of)) => Ok((Syntax::Field(Box::new(graph), field), of)),
        None => {
            let known = fields.iter().map(|field| field.0).chain(more.iter().copied());
            let known = Vec::from_iter(known);
            Err((at, format!("{}; the names are {}", unknown(name, &known), known.join(", "))))
        }
    }
}

/// Whether some family has a parameter of this name.
pub(super) fn is_usual_parameter(name: &str) -> bool {
    let mut parameters = Family::all().iter().flat_map(Family::parameters);
    parameters.any(|parameter| parameter.eq_ignore_ascii_case(name))
}

/// Why a name means nothing, on a graph with these parameters.
pub(super) fn stranger(name: &str, parameters: &[&str]) -> String {
    if let Some((_, part, ..)) = OF_SUBJECTS.iter().find(|own| own.0 == name) {
        return format!(
            "`{name}` speaks of a {part}, so it needs `check --each {part}` or `--some {part}`"
        );
    }
    let fields = Vec::from_iter(FIELDS.iter().map(|field| field.0).chain(["nimstring"]));
    let (kinds, subjects) = (MOVE_KINDS.map(|kind| kind.to_string()), OF_SUBJECTS.map(|own| own.0));
    let (kinds, winners) = (kinds.each_ref().map(String::as_str), WINNERS.map(|own| own.0));
    let known = [parameters, &fields, &subjects, &winners, &kinds].concat();
    format!("{}; the names are {} and the parameters", unknown(name, &known), fields.join(", "))
}

fn unknown(name: &str, known: &[&str]) -> String {
    let guess = did_you_mean(name, known.iter().map(|own| (*own, format!("`{own}`"))));
    let guess = guess.map(|guess| format!(" ({guess})")).unwrap_or_default();
    format!("`{name}` is unknown{guess}")
}

fn numbers(nodes: Vec<Node>) -> Result<Vec<Node>, Diagnostic> {
    nodes.into_iter().map(|node| node.expect(Type::Number)).collect()
}

/// A call of a function of numbers.
pub(super) fn call(name: &str, at: Span, arguments: Vec<Node>) -> Result<Meaning, Diagnostic> {
    let operator = match (name, arguments.len()) {
        ("abs", 1) => None,
        ("min", 2..) => Some(Operator::Min),
        ("max", 2..) => Some(Operator::Max),
        _ => {
            return Err((
                at,
                "the functions are abs(x), min(x, y), max(x, y), solve and plus".into(),
            ));
        }
    };
    let mut rest = numbers(arguments)?;
    let first = Box::new(rest.remove(0));
    let syntax = match operator {
        Some(operator) => {
            Syntax::Arithmetic(first, rest.into_iter().map(|x| (operator, x)).collect())
        }
        None => Syntax::Abs(first),
    };
    Ok((syntax, Type::Number))
}

/// The arguments of `solve("wheel", n)`, or of `plus("cycle:3+cycle:4")`.
pub(super) fn graph(graph: String, at: Span, values: Vec<Node>) -> Result<Meaning, Diagnostic> {
    let exists = match values[..] {
        [] if graph.contains("this") => Spec::check_syntax(&graph).map_err(|it| it.to_string()),
        [] => Item::only(&graph, None).map(drop).map_err(|error| error.to_string()),
        _ => Family::named(&graph).map(drop).map_err(|error| error.to_string()),
    };
    exists.map_err(|problem| (at, problem))?;
    Ok((Syntax::Solve(graph, numbers(values)?), Type::Graph))
}
