//! The grammar around the arithmetic: conditions, comparisons, names and calls.
//!
//! Types are checked on the way. Left alone, `winner == 1` would be false of every graph, and pass
//! for a refutation.

use std::cmp::Ordering;

use dotbox_graph::arithmetic::{Grammar, Token, Tokens};

use super::names::{self, Meaning};
use super::real::Real;
use super::tree::{Diagnostic, Field, Node, Operator, Relation, Span, Syntax, Type, with_room};
use crate::case::subject::Part;

/// The most brackets that may be open at once. Nothing else makes the parser deep.
const MAX_NESTING: usize = 150;

/// Each with the fields of its [`Relation`]. `not` starts `not in`.
const RELATIONS: [(&str, Ordering, bool); 8] = [
    ("==", Ordering::Equal, false),
    ("!=", Ordering::Equal, true),
    ("<", Ordering::Less, false),
    (">=", Ordering::Less, true),
    (">", Ordering::Greater, false),
    ("<=", Ordering::Greater, true),
    ("in", Ordering::Equal, false),
    ("not", Ordering::Equal, true),
];
const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "if", "else"];
const STRAY_LIST: &str = "a list may only follow `in`; a score is written (3, 1)";

type Parsed<T = Node> = Result<T, Diagnostic>;

/// What an expression names.
#[derive(Debug, Default)]
pub(crate) struct Mentions {
    pub(super) parameters: Vec<Span>,
    /// The margin, the score or the winner of the case itself.
    pub(crate) its_game: bool,
    /// Nimstring on the case itself.
    pub(crate) its_nimstring: bool,
    /// Anything that takes a search.
    pub(crate) a_game: bool,
}

/// With a `part`, the expression speaks of one string or coin.
pub(super) fn parse(text: &str, part: Option<Part>) -> Parsed<(Node, Mentions)> {
    let (tokens, mentions) = (Tokens::new(text)?, Mentions::default());
    let mut parser = Parser { tokens, part, nesting: 0, mentions };
    let tree = parser.choice()?;
    match parser.tokens.peek() {
        Token::End => Ok((tree, parser.mentions)),
        _ => Err(parser.tokens.unexpected("an operator, such as `*`, `==` or `and`")),
    }
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    part: Option<Part>,
    nesting: usize,
    mentions: Mentions,
}

type Level<'a> = fn(&mut Parser<'a>) -> Parsed;

impl<'a> Grammar<'a, Node> for Parser<'a> {
    fn tokens(&mut self) -> &mut Tokens<'a> {
        &mut self.tokens
    }

    fn operand(&mut self) -> Parsed {
        self.atom().and_then(|atom| self.fields(atom))
    }

    fn signed(&self, start: usize, is_negated: bool, operand: Node) -> Parsed {
        let operand = operand.expect(Type::Number)?;
        let syntax = if is_negated { Syntax::Negate(Box::new(operand)) } else { operand.syntax };
        Ok(self.node(start, (syntax, Type::Number)))
    }

    fn operations(&self, first: Node, rest: Vec<(Operator, Node)>) -> Parsed {
        let (start, first) = (first.at.start, Box::new(first.expect(Type::Number)?));
        let rest = rest.into_iter().map(|(operator, x)| Ok((operator, x.expect(Type::Number)?)));
        Ok(self
            .node(start, (Syntax::Arithmetic(first, rest.collect::<Parsed<_>>()?), Type::Number)))
    }
}

impl<'a> Parser<'a> {
    /// The node that ends with the last token taken.
    fn node(&self, start: usize, (syntax, of): Meaning) -> Node {
        Node { syntax, of, at: self.tokens.since(start) }
    }

    fn choice(&mut self) -> Parsed {
        let mut last = self.disjunction()?;
        let (start, of, mut branches) = (last.at.start, last.of, Vec::new());
        while self.tokens.take("if") {
            branches.push((self.disjunction()?.expect(Type::Truth)?, last));
            if !self.tokens.take("else") {
                return Err((self.tokens.since(start), "this `if` needs an `else`".to_owned()));
            }
            last = self.disjunction()?.expect(of)?;
        }
        if branches.is_empty() {
            return Ok(last);
        }
        Ok(self.node(start, (Syntax::If(branches, Box::new(last)), of)))
    }

    fn disjunction(&mut self) -> Parsed {
        self.joined("or", Syntax::Any, |parser| parser.joined("and", Syntax::All, Self::negation))
    }

    fn joined(&mut self, word: &str, join: fn(Vec<Node>) -> Syntax, operand: Level<'a>) -> Parsed {
        let mut last = operand(self)?;
        let (start, mut operands) = (last.at.start, Vec::new());
        while self.tokens.take(word) {
            operands.push(last.expect(Type::Truth)?);
            last = operand(self)?;
        }
        if operands.is_empty() {
            return Ok(last);
        }
        operands.push(last.expect(Type::Truth)?);
        Ok(self.node(start, (join(operands), Type::Truth)))
    }

    fn negation(&mut self) -> Parsed {
        let start = self.tokens.at().start;
        let count = std::iter::from_fn(|| self.tokens.take("not").then_some(())).count();
        let operand = self.sum().and_then(|first| self.comparison(first))?;
        if count == 0 {
            return Ok(operand);
        }
        let operand = operand.expect(Type::Truth)?;
        let syntax = if count % 2 == 1 { Syntax::Not(Box::new(operand)) } else { operand.syntax };
        Ok(self.node(start, (syntax, Type::Truth)))
    }

    fn comparison(&mut self, mut first: Node) -> Parsed {
        let (mut of, mut relations, mut is_listed) = (first.of, Vec::new(), false);
        while !is_listed
            && let Some(&(sign, order, is_denied)) =
                RELATIONS.iter().find(|it| self.tokens.take(it.0))
        {
            if sign == "not" {
                self.tokens.require("in")?;
            }
            is_listed = matches!(sign, "in" | "not");
            first = first.comparable()?;
            if order != Ordering::Equal {
                first = first.expect(Type::Number)?;
            }
            let operands = if is_listed { self.list()? } else { vec![self.sum()?] };
            if operands.iter().any(|operand| operand.of != of) {
                // A misspelt name passes for a number, and `loony` may stand for one.
                first = first.reconciled(operands[0].of)?;
                of = first.of;
            }
            let operands = operands.into_iter().map(|operand| operand.expect(of));
            relations.push((Relation { order, is_denied }, operands.collect::<Parsed<_>>()?));
        }
        if relations.is_empty() {
            return Ok(first);
        }
        Ok(self.node(first.at.start, (Syntax::Compare(Box::new(first), relations), Type::Truth)))
    }

    fn list(&mut self) -> Parsed<Vec<Node>> {
        match self.tokens.take_one(&[("[", "]"), ("(", ")")]) {
            Some(close) => self.enclosed(close),
            None => Err(self.tokens.unexpected("a list, such as [1, 3]")),
        }
    }

    /// What stands between commas, up to a closing bracket.
    fn enclosed(&mut self, close: &str) -> Parsed<Vec<Node>> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err((self.tokens.at(), format!("brackets nest at most {MAX_NESTING} deep")));
        }
        let items = with_room(|| self.items(close, Self::choice));
        self.nesting -= 1;
        items
    }

    /// Takes a quoted text. As in Python, several in a row are one.
    fn text(&mut self) -> Option<String> {
        let mut text = None;
        while let &Token::Text(part) = self.tokens.peek() {
            text.get_or_insert_with(String::new).push_str(part);
            self.tokens.pop();
        }
        text
    }

    fn fields(&mut self, mut node: Node) -> Parsed {
        while self.tokens.take(".") {
            let (&Token::Name(name), at) = (self.tokens.peek(), self.tokens.at()) else {
                return Err(self.tokens.unexpected("a name, such as `margin`"));
            };
            self.tokens.pop();
            let start = node.at.start;
            let meaning = match name {
                "plus" => self.tokens.require("(").and_then(|()| self.plus(node, at))?,
                _ => names::field(node, name, at.clone()).inspect(|own| self.note(&own.0, at))?,
            };
            node = self.node(start, meaning);
        }
        Ok(node)
    }

    fn note(&mut self, syntax: &Syntax, at: Span) {
        match syntax {
            Syntax::Parameter(_) => self.mentions.parameters.push(at),
            Syntax::Field(_, Field::Coins | Field::Strings | Field::Invariant(_)) => {}
            Syntax::Field(graph, field) => {
                let is_scored = !matches!(field, Field::NimstringValue | Field::NimstringWinner);
                let is_own = matches!(graph.syntax, Syntax::Case);
                self.mentions.its_game |= is_own && is_scored;
                self.mentions.its_nimstring |= is_own && !is_scored;
                self.mentions.a_game = true;
            }
            _ => {}
        }
    }

    fn atom(&mut self) -> Parsed {
        let at = self.tokens.at();
        let start = at.start;
        let meaning = match *self.tokens.peek() {
            Token::Number(ref digits, radix, exponent) => {
                let number = Real::numeral(digits, radix, exponent);
                let number = number.map_err(|why| (at, why.to_string()))?;
                self.tokens.pop();
                Ok((Syntax::Number(Box::new(number)), Type::Number))
            }
            Token::Text(_) => self
                .text()
                .and_then(|text| names::word(&text))
                .ok_or((at, format!("this is neither {}, nor {}", Type::Winner, Type::MoveKind))),
            Token::Name(name) if !KEYWORDS.contains(&name) => self.named(name, at),
            Token::Sign("(") => self.bracketed(start),
            Token::Sign("[") => Err((at, STRAY_LIST.to_owned())),
            _ => Err(self.tokens.unexpected("a number or a name")),
        };
        meaning.map(|meaning| self.node(start, meaning))
    }

    fn bracketed(&mut self, start: usize) -> Parsed<Meaning> {
        let mut items = self.list()?.into_iter();
        match (items.next(), items.next(), items.next()) {
            (Some(only), None, _) => Ok((only.syntax, only.of)),
            (Some(p1), Some(p2), None) => {
                let shares = [p1.expect(Type::Number)?, p2.expect(Type::Number)?];
                Ok((Syntax::Score(Box::new(shares)), Type::Score))
            }
            _ => Err((self.tokens.since(start), STRAY_LIST.to_owned())),
        }
    }

    fn named(&mut self, name: &str, at: Span) -> Parsed<Meaning> {
        self.tokens.pop();
        if !self.tokens.take("(") {
            return names::name(name, self.part, at.clone()).inspect(|own| self.note(&own.0, at));
        }
        match name {
            "solve" => self.graph(name, at),
            "plus" => self.plus(names::case(at.clone()), at),
            _ => names::call(name, at, self.enclosed(")")?),
        }
    }

    fn plus(&mut self, graph: Node, at: Span) -> Parsed<Meaning> {
        let (start, other) = (at.start, self.graph("plus", at)?);
        let both = [graph.expect(Type::Graph)?, self.node(start, other)];
        Ok((Syntax::Plus(Box::new(both)), Type::Graph))
    }

    /// The arguments of a function that takes a graph, up to the closing bracket.
    fn graph(&mut self, function: &str, at: Span) -> Parsed<Meaning> {
        let start = self.tokens.at().start;
        let usage =
            || (at, format!("write {function}(\"FAMILY\", n, ...) or {function}(\"GRAPH\")"));
        let graph = self.text().ok_or_else(usage)?;
        let quoted = self.tokens.since(start);
        let values = match self.tokens.take(",") {
            true => self.enclosed(")")?,
            false => self.tokens.require(")").map(|()| Vec::new())?,
        };
        names::graph(graph, quoted, values)
    }
}
