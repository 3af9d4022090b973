//! The tree of an expression. Its types were checked as it was built.

use std::cmp::Ordering;
use std::fmt;

use dotbox_graph::Winner;
pub(super) use dotbox_graph::arithmetic::{Diagnostic, Operator, Span};

use super::real::Real;
use crate::case::invariant::Invariant;
use crate::case::subject::Change;

/// Goes one level deeper. Unoptimised, the deepest tree would overflow a thread's stack.
pub(super) fn with_room<T>(descend: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 17, 1 << 20, descend)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Truth,
    Winner,
    Score,
    MoveKind,
    Graph,
    /// A graph, as a game of Nimstring.
    Nimstring,
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Truth => "a condition, such as `margin > 0`",
            Self::Winner => "a winner: P1, P2 or Tie",
            Self::Score => "a score, such as (3, 1)",
            Self::MoveKind => "a kind of move: capture, safe, sacrifice or loony",
            Self::Nimstring => "a game, which has a `.value` and a `.winner`",
            Self::Graph => "a solved graph, as in `solve(\"wheel\", n).margin`",
        })
    }
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) syntax: Syntax,
    pub(super) of: Type,
    pub(super) at: Span,
}

impl Node {
    /// The field of the case itself that this node is, if it is one.
    pub(super) fn field_of_case(&self) -> Option<Field> {
        match &self.syntax {
            Syntax::Field(graph, field) if matches!(graph.syntax, Syntax::Case) => Some(*field),
            _ => None,
        }
    }
}

/// A run of like operators is one node, so that only parentheses make a tree deep.
#[derive(Debug)]
pub(super) enum Syntax {
    Number(Box<Real>),
    Infinity,
    Truth(bool),
    /// As a number, only the value `loony` of Nimstring.
    MoveKind(dotbox_game::Kind),
    Winner(Winner),
    Score(Box<[Node; 2]>),
    Parameter(String),
    /// The graph that is being checked. `margin` alone is a field of it.
    Case,
    /// A GRAPH, or a family and its parameters.
    Solve(String, Vec<Node>),
    /// Two graphs side by side.
    Plus(Box<[Node; 2]>),
    /// The case, with its subject changed.
    Changed(Change),
    Trait(Trait),
    Field(Box<Node>, Field),
    Negate(Box<Node>),
    Abs(Box<Node>),
    /// Worked out from the left.
    Arithmetic(Box<Node>, Vec<(Operator, Node)>),
    /// Each operand is compared with the next. After `in` or `not in` there are any number.
    Compare(Box<Node>, Vec<(Relation, Vec<Node>)>),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    /// Pairs of a condition and its value, and the value if none is met.
    If(Vec<(Node, Node)>, Box<Node>),
}

/// That the left side has this order to some operand on the right, or to none if `is_denied`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relation {
    pub(super) order: Ordering,
    pub(super) is_denied: bool,
}

/// What can be asked of the string or the coin that is the subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    Move,
    Kind,
    IsLoop,
    LowerEnd,
    HigherEnd,
    Coin,
    Degree,
}

/// What can be asked of any graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Margin,
    P1,
    P2,
    Score,
    Winner,
    Coins,
    Strings,
    Invariant(Invariant),
    NimstringValue,
    NimstringWinner,
}

pub(super) const FIELDS: [(&str, Field, Type); 19] = [
    ("margin", Field::Margin, Type::Number),
    ("p1", Field::P1, Type::Number),
    ("p2", Field::P2, Type::Number),
    ("score", Field::Score, Type::Score),
    ("winner", Field::Winner, Type::Winner),
    ("coins", Field::Coins, Type::Number),
    ("strings", Field::Strings, Type::Number),
    ("vertices", Field::Invariant(Invariant::Vertices), Type::Number),
    ("loops", Field::Invariant(Invariant::Loops), Type::Number),
    ("components", Field::Invariant(Invariant::Components), Type::Number),
    ("min_degree", Field::Invariant(Invariant::MinDegree), Type::Number),
    ("max_degree", Field::Invariant(Invariant::MaxDegree), Type::Number),
    ("girth", Field::Invariant(Invariant::Girth), Type::Number),
    ("diameter", Field::Invariant(Invariant::Diameter), Type::Number),
    ("triangles", Field::Invariant(Invariant::Triangles), Type::Number),
    ("bridges", Field::Invariant(Invariant::Bridges), Type::Number),
    ("regular", Field::Invariant(Invariant::Regular), Type::Truth),
    ("bipartite", Field::Invariant(Invariant::Bipartite), Type::Truth),
    ("connected", Field::Invariant(Invariant::Connected), Type::Truth),
];
