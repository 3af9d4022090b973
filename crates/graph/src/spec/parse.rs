//! From the text of a GRAPH to its tree and its ranges.

use dotbox_core::text::brief;

use super::formula::{Formula, Template, braced, is_name};
use super::ranges::{Axis, Last};
use super::tree::{Call, Node, Term};
use super::written::{self, Files, is_known, unknown};
use crate::family::{Family, name_in};
use crate::formats::parse_line;
use crate::item::{Item, is_our_name};
use crate::operations::{OPERATIONS, Operation};
use crate::problem::Problem;
use crate::{TooLarge, enumerate};

/// The deepest nesting of operations.
pub(super) const MAX_DEPTH: usize = 32;

pub(super) fn parse(
    text: &str,
    files: Option<&Files>,
    this: Option<&Item>,
) -> Result<(Node, Vec<Axis>), Problem> {
    let (body, clauses) = clauses(text);
    let mut parser = Parser { text, files, this, axes: Vec::new(), has_for: !clauses.is_empty() };
    // Alone, a line or a file is the business of a `Source`.
    let is_alone = !parser.has_for && !body.contains(['+', '(', ')']);
    let name = body.split(':').next().unwrap_or_default().trim();
    if is_alone && !body.is_empty() && !is_known(name) && (body != "this" || this.is_none()) {
        return Err(unknown("family", if name.is_empty() { body } else { name }).at(0));
    }
    clauses.into_iter().try_for_each(|clause| parser.declare(clause))?;
    Ok((parser.union(body, 0)?, parser.axes))
}

struct Parser<'a> {
    /// Every part that is parsed is a slice of this.
    text: &'a str,
    files: Option<&'a Files>,
    this: Option<&'a Item>,
    axes: Vec<Axis>,
    has_for: bool,
}

impl Parser<'_> {
    fn at(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault<T>(&self, part: &str, cause: impl ToString) -> Result<T, Problem> {
        Err(Problem::mistake(cause).at(self.at(part)))
    }

    fn declare(&mut self, clause: &str) -> Result<(), Problem> {
        let parts = clause.split_once('=').map(|(name, range)| (name.trim(), range.trim()));
        let Some((name, range)) = parts.filter(|(name, _)| is_name(name)) else {
            return self.fault(clause, "give a name and its range, as in --for n=3..9");
        };
        if is_our_name(name) {
            return self.fault(name, format!("{name} already has a meaning; use a name such as n"));
        } else if self.axes.iter().any(|axis| axis.name.eq_ignore_ascii_case(name)) {
            return self.fault(name, format!("{name} has two ranges; give it one"));
        }
        let is_plain = range.chars().all(|c| c.is_ascii_digit() || "-. ".contains(c));
        if is_plain && range.contains(['-', '.']) && !range.contains("..") {
            return self.fault(range, "write a range of whole numbers with two dots, as in 3..9");
        }
        self.range(name, range, true).map(drop)
    }

    /// One end of a range. In a `for`, a formula needs no braces.
    fn bound(&self, text: &str, whole: &str, is_declared: bool) -> Result<Formula, Problem> {
        let inner = braced(text).filter(|inner| inner.len() + 2 == text.len());
        let formula = if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let value = text.parse::<usize>().map_err(|_| TooLarge::Strings.into());
            value.map(|value| Formula::Constant(value as i128))
        } else if text.starts_with('{') && !self.has_for {
            Err(Problem::mistake("braces need a range to fill them, as in --for n=3..9"))
        } else if inner.is_some() || is_declared {
            Formula::parse(inner.unwrap_or(text), &|name| self.declared(name))
        } else if is_name(text) && self.has_for {
            Err(Problem::mistake(format!("a name goes in braces, as in {{{}}}", brief(text))))
        } else {
            let whole = brief(whole);
            Err(Problem::mistake(format!(
                "{whole:?} is neither a whole number nor a range such as 3..8"
            )))
        };
        formula.map_err(|problem| problem.at(self.at(text)))
    }

    fn range(&mut self, name: &str, text: &str, is_declared: bool) -> Result<Formula, Problem> {
        let (first, last) =
            text.split_once("..").map_or((text, None), |(a, b)| (a, Some(b.trim())));
        let first = self.bound(first.trim(), text, is_declared)?;
        let last = match last {
            None if !is_declared => return Ok(first),
            None => Last::First,
            Some("") if self.axes.iter().any(|axis| matches!(axis.last, Last::Open)) => {
                return self.fault(text, "only one range may be open; give this one an end");
            }
            Some("") if !matches!(first, Formula::Constant(_)) => {
                return self.fault(text, "an open range must start at a plain number");
            }
            Some("") => Last::Open,
            Some(last) => Last::At(self.bound(last, text, is_declared)?),
        };
        if let (&Formula::Constant(a), &Last::At(Formula::Constant(b))) = (&first, &last)
            && a > b
        {
            return self.fault(text, format!("the range {a}..{b} is reversed; write {b}..{a}"));
        }
        let at = self.at(text)..self.at(text) + text.len();
        self.axes.push(Axis { name: name.to_owned(), is_declared, at, first, last });
        Ok(Formula::Axis(self.axes.len() - 1))
    }

    fn declared(&self, name: &str) -> Option<usize> {
        self.axes.iter().position(|axis| axis.is_declared && axis.name.eq_ignore_ascii_case(name))
    }

    fn template(&self, text: &str) -> Result<Template, Problem> {
        let names = |name: &str| self.declared(name);
        let template = Template::parse(text, if self.has_for { Some(&names) } else { None });
        template.map_err(|problem| problem.at(self.at(text)))
    }

    fn union(&mut self, text: &str, depth: usize) -> Result<Node, Problem> {
        let parts = split(text, &['+'], usize::MAX, self.has_for).into_iter();
        let terms = parts.map(|part| Ok(Node { at: self.at(part), term: self.term(part, depth)? }));
        Ok(match <[Node; 1]>::try_from(terms.collect::<Result<Vec<_>, Problem>>()?) {
            Ok([only]) => only,
            Err(terms) => Node { at: self.at(text), term: Term::Union(terms) },
        })
    }

    fn term(&mut self, text: &str, depth: usize) -> Result<Term, Problem> {
        let at = self.at(text);
        let (name, list) = text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b)));
        if text.is_empty() {
            self.fault(
                text,
                "a graph is missing; write one such as wheel:5, cycle:8+cycle:9 or edges:0-1,1-1",
            )
        } else if let ("this", Some(this)) = (text, self.this) {
            Ok(Term::Fixed(this.clone().into()))
        } else if let Some((name, arguments)) = call(text, at, self.has_for)? {
            self.operation(name, arguments, depth)
        } else if let Some(family) = Family::find(name) {
            let parts = list.map(|list| split(list, &[',', family.separator()], usize::MAX, true));
            let given = parts.into_iter().flatten().enumerate().map(|(index, part)| {
                self.range(family.parameter(index).unwrap_or_default(), part, false)
            });
            Ok(Term::Family(family, given.collect::<Result<_, _>>()?))
        } else if let ("multigraphs", Some(list)) = (name, list) {
            self.multigraphs(list.trim())
        } else {
            match self.template(text) {
                Ok(template) if !template.is_fixed() => Ok(Term::Written(template)),
                Err(fault) if parse_line(text).is_err() => Err(fault),
                _ => Ok(Term::Fixed(
                    written::graph(text, self.files).map_err(|it| it.at(at))?.into(),
                )),
            }
        }
    }

    fn multigraphs(&mut self, text: &str) -> Result<Term, Problem> {
        let strings = self.range("n", text, false)?;
        // The smaller sizes take seconds to list, so a range that is too long is refused first.
        if let Formula::Axis(axis) = strings
            && let Last::At(Formula::Constant(last)) = self.axes[axis].last
        {
            enumerate::check_listed(last as usize).map_err(|problem| problem.at(self.at(text)))?;
        }
        self.axes.push(Axis {
            name: "multigraph".to_owned(),
            is_declared: false,
            at: self.at(text)..self.at(text),
            first: Formula::Constant(0),
            last: Last::Multigraphs(strings.clone()),
        });
        Ok(Term::Multigraphs(strings, self.axes.len() - 1))
    }

    fn operation(&mut self, name: &str, arguments: &str, depth: usize) -> Result<Term, Problem> {
        if depth == MAX_DEPTH {
            return self.fault(name, format!("operations nest at most {MAX_DEPTH} deep"));
        }
        let Some(&(operation, usage, ..)) = OPERATIONS.iter().find(|it| name_in(it.1) == name)
        else {
            return Err(unknown("operation", name).at(self.at(name)));
        };
        // A list of moves may itself be parted by semicolons.
        let most = if operation == Operation::After { 2 } else { usize::MAX };
        let parts = split(arguments, &[';'], most, self.has_for);
        let slots = Vec::from_iter(usage[name.len()..].split(';'));
        if parts.len() > slots.len() || parts.len() + usage.matches('[').count() < slots.len() {
            return self.fault(name, format!("write {usage}"));
        }
        let (mut operands, mut number, mut list) = (Vec::new(), None, Template::default());
        for (slot, part) in slots.into_iter().zip(parts) {
            match slot.trim_matches(['(', '[', ' ', ']', ')']) {
                "G" | "H" => operands.push(self.union(part, depth + 1)?),
                letter @ ("k" | "n") => number = Some(self.range(letter, part, false)?),
                _ => list = self.template(part)?,
            }
        }
        Ok(Term::Call(Call { operation, name: name_in(usage), operands, number, list }))
    }
}

/// The bytes of a text that are enclosed by nothing. An outermost `(` or `)` counts as such.
///
/// Braces enclose only `with_braces`, since graph6 uses them unpaired.
fn outside(text: &str, with_braces: bool) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut resume) = (0_usize, 0);
    text.char_indices().filter(move |&(at, c)| {
        let enclosed = match c {
            _ if at < resume => return false,
            '"' => text[at + 1..].find('"'),
            '{' if with_braces => braced(&text[at..]).map(str::len),
            _ => None,
        };
        if let Some(length) = enclosed {
            resume = at + length + 2;
            return false;
        }
        let before = depth;
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        before.min(depth) == 0
    })
}

/// The trimmed parts between the signs, of which the last holds all that is past the `most`th.
fn split<'a>(text: &'a str, signs: &[char], most: usize, with_braces: bool) -> Vec<&'a str> {
    let cuts = outside(text, with_braces).filter(|(_, c)| signs.contains(c)).take(most - 1);
    let mut start = 0;
    let ends = cuts.map(|(at, _)| at).chain([text.len()]);
    ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim()).collect()
}

/// The text before the first `for`, and each clause after one, such as `n=3..9`.
pub(super) fn clauses(text: &str) -> (&str, Vec<&str>) {
    let starts_clause = |&at: &usize| text[at..].starts_with(" for ");
    let cuts = outside(text, true).map(|(at, _)| at).filter(starts_clause).chain([text.len()]);
    let mut start = 0;
    let mut parts = cuts.map(|end| text[std::mem::replace(&mut start, end + 4)..end].trim());
    (parts.next().unwrap_or_default(), parts.collect())
}

/// The name and the arguments of `name(arguments)`. Problems count their bytes from `at`.
fn call(text: &str, at: usize, with_braces: bool) -> Result<Option<(&str, &str)>, Problem> {
    let mut brackets = outside(text, with_braces).filter(|&(_, c)| c == '(' || c == ')');
    let fault = |byte, cause: &str| Err(Problem::mistake(cause).at(at + byte));
    match (brackets.next(), brackets.next()) {
        (None, _) => Ok(None),
        (Some((byte, ')')), _) => fault(byte, "this ) closes nothing; remove it"),
        (Some((open, _)), None) => fault(open, "this ( is never closed; add a )"),
        (Some((open, _)), Some((close, _))) => {
            let (name, rest) = (text[..open].trim(), text[close + 1..].trim_start());
            match rest {
                "" => Ok(Some((name, &text[open + 1..close]))),
                // A file's name may hold parentheses.
                _ if OPERATIONS.iter().all(|it| name_in(it.1) != name) => Ok(None),
                _ if rest.starts_with(')') => {
                    fault(text.len() - rest.len(), "this ) closes nothing; remove it")
                }
                _ => fault(
                    text.len() - rest.len(),
                    "the operation has ended; only + or for may follow",
                ),
            }
        }
    }
}
