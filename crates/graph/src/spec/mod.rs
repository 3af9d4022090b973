//! The GRAPH syntax of the command line: families, ranges, operations and strings written out.
//!
//! A [`Spec`] is checked as a whole when it is parsed, and builds its graphs one at a time.
//!
//! ```
//! use dotbox_graph::spec::Spec;
//!
//! let spec: Spec = "cycle:3..4+edges:0-1,1-1".parse()?;
//! let names: Vec<String> = spec.items().map(|item| item.name).collect();
//! assert_eq!(names, ["cycle:3+edges:0-1,1-1", "cycle:4+edges:0-1,1-1"]);
//!
//! let fans: Spec = "join(path:{2 * n}; complete:1) for n=1..".parse()?;
//! assert_eq!(fans.at(3)?.name, "join(path:6; complete:1)");
//! # Ok::<(), dotbox_graph::spec::SpecError>(())
//! ```

mod formula;
mod parse;
mod ranges;
mod sequence;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
pub(crate) mod written;

use std::str::FromStr;
use std::sync::Arc;

use dotbox_core::text::brief;

use crate::Graph;
use crate::formats::{Note, parse_line};
pub use crate::item::Item;
use crate::problem::{Class, Problem};
use formula::Template;
use ranges::{Axis, Last, Points};
pub use sequence::Sequence;
use tree::Node;
pub use written::listing;
pub(crate) use written::{Files, Open, is_known};

/// The most operations in a name that is not trusted. Each may build a graph of the largest size.
const MAX_CLAIMED_OPERATIONS: usize = 8;

/// A text is not a GRAPH.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// `values` are those of the `for`, in words.
    fn new(text: &str, problem: Problem, values: &str) -> Self {
        let column = |at| 1 + text.char_indices().take_while(|&(byte, _)| byte < at).count();
        let place = problem.byte.map(|at| format!(", at column {}", column(at)));
        let mut place = place.unwrap_or_default();
        if !values.is_empty() && problem.class != Class::TooMany {
            place += &format!(", where {values}");
        }
        Self(format!("in the graph {:?}{place}: {problem}", brief(text)))
    }
}

/// A GRAPH, all of whose graphs are within their domains and the size limits. Of an open range,
/// only the start is checked.
///
/// Parsing opens no file. A [`Source`](crate::source::Source) does, for an operation that names one.
#[derive(Clone, Debug)]
pub struct Spec {
    text: String,
    tree: Node,
    /// The ranges: those of each `for`, and then the others as they are written.
    axes: Vec<Axis>,
    files: Option<Arc<Files>>,
    count: usize,
}

/// A range of a [`Spec`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Running {
    /// The parameter that runs. Others may have the same name, as in `cycle:3..9+cycle:5`.
    pub name: String,
    /// Its value in the first graph.
    pub first: usize,
    /// Whether it has no end.
    pub is_open: bool,
}

impl Spec {
    /// Parses a GRAPH. Only with `files` may its operations name any.
    pub(crate) fn read(
        text: &str,
        files: Option<Files>,
        this: Option<&Item>,
    ) -> Result<Self, SpecError> {
        let files = files.map(Arc::new);
        let (tree, axes) = parse::parse(text, files.as_deref(), this)
            .map_err(|problem| SpecError::new(text, problem, ""))?;
        let mut spec = Self { text: text.to_owned(), tree, axes, files, count: usize::MAX };
        spec.count = spec.survey()?;
        Ok(spec)
    }

    /// Finds the mistakes in a GRAPH that do not depend on which graph `this` is.
    pub fn check_syntax(text: &str) -> Result<(), SpecError> {
        let parsed = parse::parse(text, None, Some(&Item::default()));
        parsed.map(drop).map_err(|problem| SpecError::new(text, problem, ""))
    }

    /// The number of graphs, which is at least 1. For an open range it is `usize::MAX`.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The graphs, with the last range running fastest, and an open one slowest.
    pub fn items(&self) -> Items {
        self.clone().into_iter()
    }

    /// The ranges: those of each `for`, and then the others as they are written.
    pub fn running(&self) -> Vec<Running> {
        let first = self.items().next().map(|item| item.point).unwrap_or_default();
        let running = |((_, axis), first): ((usize, &Axis), usize)| Running {
            name: axis.name.clone(),
            first,
            is_open: matches!(axis.last, Last::Open),
        };
        self.running_axes().zip(first).map(running).collect()
    }

    /// The range that has no end, if there is one.
    pub fn open(&self) -> Option<Running> {
        self.open_axis()?;
        self.running().into_iter().find(|running| running.is_open)
    }

    /// The text of the GRAPH, with its open range, if it has one, ended at `last`.
    pub fn closed_at(&self, last: usize) -> String {
        let Some(axis) = self.open_axis() else { return self.text.clone() };
        let (before, after) = self.text.split_at(self.axes[axis].at.end);
        format!("{before}{last}{after}")
    }

    /// The graph where the one range has this value, which may lie outside it.
    ///
    /// # Errors
    /// If there is not exactly one range, or no such graph.
    pub fn at(&self, value: usize) -> Result<Item, SpecError> {
        let mut point = vec![0; self.axes.len()];
        let mut build = || -> Result<Item, Problem> {
            if self.running_axes().count() != 1 {
                return Err(Problem::mistake("exactly one parameter must run"));
            }
            for (index, axis) in self.axes.iter().enumerate() {
                let is_fixed = matches!(axis.last, Last::First);
                point[index] = if is_fixed { axis.first.value(&point)? } else { value };
            }
            self.built(&point)
        };
        build().map_err(|problem| self.error(problem, &point))
    }

    /// The files that have been read, and the lines that have notes, each with its notes.
    pub(crate) fn read_so_far(&self) -> Vec<(String, Vec<Note>)> {
        self.files.iter().flat_map(|files| files.read().clone()).collect()
    }

    fn running_axes(&self) -> impl Iterator<Item = (usize, &Axis)> {
        self.axes.iter().enumerate().filter(|(_, axis)| !matches!(axis.last, Last::First))
    }

    pub(crate) fn open_axis(&self) -> Option<usize> {
        self.axes.iter().position(|axis| matches!(axis.last, Last::Open))
    }

    fn declared(&self, point: &[usize]) -> impl Iterator<Item = (String, String)> {
        let declared = self.axes.iter().zip(point).filter(|(axis, _)| axis.is_declared);
        declared.map(|(axis, value)| (axis.name.clone(), value.to_string()))
    }

    fn built(&self, point: &[usize]) -> Result<Item, Problem> {
        let item = self.tree.build(point, self.files.as_deref())?;
        let mut item = item.under(self.declared(point).collect());
        item.open_value = self.open_axis().map(|axis| point[axis]);
        item.point = self.running_axes().map(|(index, _)| point[index]).collect();
        let has_for = self.axes.iter().any(|axis| axis.is_declared);
        if has_for || (item.member.is_none() && !item.point.is_empty()) {
            let values =
                self.axes.iter().zip(point).map(|(it, x)| (it.name.clone(), x.to_string()));
            item.template = Some((parse::clauses(&self.text).0.to_owned(), values.collect()));
        }
        Ok(item)
    }

    fn error(&self, problem: Problem, point: &[usize]) -> SpecError {
        let values = self.declared(point).map(|(name, value)| format!("{name} = {value}"));
        SpecError::new(&self.text, problem, &Vec::from_iter(values).join(", "))
    }

    /// Checks every graph and counts them. Of an open range it checks only the first value that
    /// has a graph, and the count is `usize::MAX`.
    fn survey(&self) -> Result<usize, SpecError> {
        let open = self.open_axis();
        if open.is_none() {
            self.check_ends()?;
        }
        let (mut points, mut count, mut skipped, mut start) =
            (Points::new(&self.axes), 0, None, None);
        loop {
            match points.advance(&self.axes) {
                Ok(true) if start.is_none() || start == open.map(|axis| points.point[axis]) => {}
                Err(problem) if count > 0 || skipped.is_none() => {
                    return Err(self.error(problem, &points.point));
                }
                _ => break,
            }
            match self.tree.measure(&points.point, self.files.as_deref()) {
                Ok(_) => (count, start) = (count + 1, open.map(|axis| points.point[axis])),
                Err(problem) if problem.class == Class::Skipped => skipped = Some(problem),
                Err(problem) => return Err(self.error(problem, &points.point)),
            }
        }
        if count == 0 {
            let empty = || Problem::mistake("the ranges are empty");
            return Err(self.error(skipped.unwrap_or_else(empty), &[]));
        }
        Ok(if open.is_some() { usize::MAX } else { count })
    }

    /// Refuses at once what is too many, or too large at its end, as most that is too large is.
    fn check_ends(&self) -> Result<(), SpecError> {
        let (mut points, mut first, mut last) = (Points::new(&self.axes), None, Vec::new());
        while points.advance(&self.axes).map_err(|problem| self.error(problem, &points.point))? {
            first.get_or_insert_with(|| points.point.clone());
            last.clone_from(&points.point);
        }
        let ends = first.filter(|first| *first != last).map(|first| [first, last]);
        for point in ends.into_iter().flatten() {
            let problem = self.tree.measure(&point, self.files.as_deref()).err();
            if let Some(problem) = problem.filter(|problem| problem.class != Class::Skipped) {
                return Err(self.error(problem, &point));
            }
        }
        Ok(())
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Self::read(text, None, None)
    }
}

/// The graphs of a [`Spec`], built as they are asked for.
#[derive(Clone, Debug)]
pub struct Items {
    spec: Spec,
    /// `None` once a problem has ended an open range.
    points: Option<Points>,
}

impl Items {
    /// An open range ends with no error at a graph that is too large, or when it has run out of
    /// members, as `petersen:9,1..` does.
    pub(crate) fn try_next(&mut self) -> Option<Result<Item, SpecError>> {
        let (spec, points) = (&self.spec, self.points.as_mut()?);
        points.steps = 0;
        let problem = loop {
            let found = points.advance(&spec.axes);
            match found.and_then(|found| found.then(|| spec.built(&points.point)).transpose()) {
                Ok(item) => return item.map(Ok),
                Err(problem) if problem.class == Class::Skipped => {}
                Err(problem) => break problem,
            }
        };
        let point = self.points.take()?.point;
        (problem.class == Class::Mistake).then(|| Err(spec.error(problem, &point)))
    }
}

impl Iterator for Items {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.try_next()?.ok()
    }
}

impl IntoIterator for Spec {
    type Item = Item;
    type IntoIter = Items;

    fn into_iter(self) -> Items {
        Items { points: Some(Points::new(&self.axes)), spec: self }
    }
}

/// Whether each graph of a name is soon built. Parsing opens no file, and holds each step to the
/// size limits.
fn is_cheap(name: &str) -> bool {
    !name.contains("multigraphs") && name.matches('(').count() <= MAX_CLAIMED_OPERATIONS
}

impl Item {
    /// The one graph of a GRAPH, in which `this` may stand for a given graph. It opens no file.
    pub fn only(text: &str, this: Option<&Self>) -> Result<Self, SpecError> {
        let spec = Spec::read(text, None, this)?;
        let only = (spec.count == 1).then(|| spec.into_iter().next()).flatten();
        only.ok_or_else(|| SpecError(format!("{} is a range; give one graph", brief(text))))
    }

    /// A text such as `0-{n - 1}`, with its braces filled in from the parameters.
    pub fn fill(&self, text: &str) -> Result<String, SpecError> {
        let whole = |(name, _): &(String, _)| self.parameter(name).ok()?.parse::<usize>().ok();
        let numbers = self.parameters.iter().filter_map(|own| Some((&own.0, whole(own)?)));
        let (names, point): (Vec<_>, Vec<_>) = numbers.unzip();
        let place = |name: &str| names.iter().position(|own| own.eq_ignore_ascii_case(name));
        let filled = Template::parse(text, Some(&place)).and_then(|text| text.fill(&point));
        filled.map_err(|problem| SpecError(problem.to_string()))
    }

    /// A graph under a name that is not trusted, such as a certificate's. The name stands only if
    /// it is a GRAPH with these very strings, and else the graph is named by its strings.
    pub fn claimed(name: &str, graph: &Graph) -> Self {
        // To parse a range may build a million graphs.
        let is_one = !name.contains("..") && is_cheap(name);
        let named = is_one.then(|| Self::only(name, None).ok()).flatten();
        named
            .filter(|item| item.graph.has_same_strings(graph))
            .unwrap_or_else(|| Self::from_graph(graph.clone()))
    }

    /// The item under a name that needs no file, since a file may change.
    #[must_use]
    pub fn standing_alone(&self) -> Self {
        if parse_line(&self.name).is_ok() || self.name.parse::<Spec>().is_ok() {
            self.clone()
        } else {
            Self { parameters: self.parameters.clone(), ..Self::written_out(self.graph.clone()) }
        }
    }
}

/// Whether a text has something between braces.
pub fn has_braces(text: &str) -> bool {
    text.split_once('{').is_some_and(|(_, rest)| rest.contains('}'))
}

/// Gives ranges, such as `n=3..9`, to the GRAPHs that have no `for` of their own: to all of them,
/// or only to those with braces.
///
/// # Errors
/// If there are ranges, and no GRAPH takes them.
pub fn with_ranges(
    graphs: &[String],
    ranges: &[String],
    to_all: bool,
) -> Result<Vec<String>, SpecError> {
    let takes_them = |graph: &String| to_all || has_braces(graph);
    if !ranges.is_empty() && !graphs.iter().any(takes_them) {
        let cause =
            "there are no braces for the range to fill; write the parameter as in wheel:{n}";
        let first = graphs.first().map_or("", String::as_str);
        return Err(SpecError::new(first, Problem::mistake(cause), ""));
    }
    let clauses: String = ranges.iter().map(|range| format!(" for {}", range.trim())).collect();
    let is_waiting = |graph| takes_them(graph) && parse::clauses(graph).1.is_empty();
    Ok(graphs.iter().map(|it| it.clone() + if is_waiting(it) { &clauses } else { "" }).collect())
}
