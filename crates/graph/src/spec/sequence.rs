//! What a GRAPH with an open range promises about its members. See [`crate::growth`].
//!
//! There is a promise only where just one number of the tree varies, by a formula that is linear as
//! it is written, and every family and operation around that number keeps the shape.

use std::cmp::Reverse;

use super::Spec;
use super::formula::Formula;
use super::ranges::Last;
use super::tree::{Call, Node, Term, coins};
use crate::growth::{Grown, Growth, Linear, Shape};
use crate::item::Item;
use crate::operations::{self, Operation};
use crate::{Graph, edges};

/// The most ways to choose the values of the other ranges beside an open one.
const MAX_SEQUENCES: usize = 100;

/// The members of an open range for one choice of the other ranges: one for each n from
/// [`Sequence::first`] on. Every parameter of theirs is linear in n.
#[derive(Clone, Debug)]
pub struct Sequence {
    spec: Spec,
    /// The first n.
    pub first: usize,
    /// How the members grow.
    pub growth: Growth,
}

impl Sequence {
    /// The member at n, which may lie before the first, unless it cannot be built.
    pub fn member(&self, n: usize) -> Option<Item> {
        self.spec.at(n).ok()
    }

    /// A GRAPH for the member at n, even if that is too large to build.
    pub fn name(&self, n: i128) -> String {
        if let Some(member) = usize::try_from(n).ok().and_then(|n| self.member(n)) {
            return member.name;
        }
        self.written(&n.to_string())
    }

    /// A GRAPH for this sequence alone.
    pub fn text(&self) -> String {
        self.written(&format!("{}..", self.first))
    }

    /// The name of the parameter that is n.
    pub fn parameter(&self) -> String {
        self.spec.open().map(|open| open.name).unwrap_or_default()
    }

    /// The GRAPH with this in place of the open range, and each other range at its value.
    fn written(&self, open: &str) -> String {
        let (mut text, mut axes) = (self.spec.text.clone(), Vec::from_iter(&self.spec.axes));
        axes.sort_by_key(|axis| Reverse(axis.at.start));
        for axis in axes {
            match (&axis.last, &axis.first) {
                (Last::Open, _) => text.replace_range(axis.at.clone(), open),
                (_, Formula::Constant(k)) => text.replace_range(axis.at.clone(), &k.to_string()),
                _ => {}
            }
        }
        text
    }

    /// The sequence of a name that is not trusted, such as a certificate's, if it has just one.
    pub fn claimed(name: &str) -> Option<Self> {
        let is_open = name.split_once("..").is_some_and(|(_, after)| {
            let is_ended = after.is_empty() || after.starts_with([',', ';', ')', '+']);
            !after.contains("..") && (is_ended || after.starts_with(" for "))
        });
        let spec: Spec = (is_open && super::is_cheap(name)).then(|| name.parse().ok())??;
        spec.sequences()?.pop()
    }
}

impl Spec {
    /// The sequences that together hold every member of an open range, in its order. There are none
    /// unless it is known how they all grow.
    pub fn sequences(&self) -> Option<Vec<Sequence>> {
        self.open_axis()?;
        let mut choices: Vec<Vec<Linear>> = vec![Vec::new()];
        for axis in &self.axes {
            let mut longer = Vec::new();
            for before in choices {
                let values = match &axis.last {
                    Last::Open => vec![Linear { start: 0, slope: 1 }],
                    // One that falls would turn negative, and so end the range.
                    Last::First => vec![axis.first.linear(&before).filter(|it| it.slope >= 0)?],
                    Last::At(last) => {
                        let [first, last] =
                            [&axis.first, last].map(|end| end.linear(&before)?.constant());
                        let values = (first?..=last?).take(MAX_SEQUENCES + 1);
                        values.map(|value| Linear { start: value as i128, slope: 0 }).collect()
                    }
                    Last::Multigraphs(_) => return None,
                };
                longer.extend(values.into_iter().map(|value| [&before[..], &[value]].concat()));
            }
            choices = Some(longer).filter(|choices| choices.len() <= MAX_SEQUENCES)?;
        }
        let sequence = |values: Vec<Linear>| {
            let mut spec = self.clone();
            for (axis, value) in spec.axes.iter_mut().zip(&values) {
                if let Last::At(_) = axis.last {
                    (axis.first, axis.last) = (Formula::Constant(value.start), Last::First);
                }
            }
            let first = spec.open()?.first;
            Some(Sequence { growth: spec.growth(values, first)?, spec, first })
        };
        choices.into_iter().map(sequence).collect()
    }

    fn growth(&self, axes: Vec<Linear>, first: usize) -> Option<Growth> {
        let value = |axis: &Linear| usize::try_from(axis.at(first as i128)?).ok();
        let point = axes.iter().map(value).collect::<Option<_>>()?;
        let Grown { shape, size, .. } = Reading { spec: self, axes, point }.grown(&self.tree)?;
        let step = usize::try_from(size.slope).ok().filter(|&step| step > 0)?;
        let from = usize::try_from(1_i128.checked_sub(size.start)?.max(0)).ok()?.div_ceil(step);
        let first = usize::try_from(size.at(from as i128)?).ok()?;
        // This keeps the provers' arithmetic on parameters and sizes far from overflow.
        let is_moderate = [from, first, step].iter().all(|&number| number <= u32::MAX as usize);
        is_moderate.then_some(Growth { shape, from, first, step })
    }
}

struct Reading<'a> {
    spec: &'a Spec,
    axes: Vec<Linear>,
    /// Any point of the range, at which to build what does not vary.
    point: Vec<usize>,
}

impl Reading<'_> {
    fn constant(&self, formula: &Formula) -> Option<usize> {
        formula.linear(&self.axes)?.constant()
    }

    fn is_fixed(&self, node: &Node) -> bool {
        let is_constant = |formula| self.constant(formula).is_some();
        match &node.term {
            Term::Fixed(_) => true,
            Term::Multigraphs(..) => false,
            Term::Written(text) => text.is_fixed(),
            Term::Family(_, given) => given.iter().all(is_constant),
            Term::Union(terms) => terms.iter().all(|term| self.is_fixed(term)),
            Term::Call(Call { operands, number, list, .. }) => {
                let has_fixed_operands = operands.iter().all(|operand| self.is_fixed(operand));
                has_fixed_operands && number.iter().all(is_constant) && list.is_fixed()
            }
        }
    }

    fn fixed(&self, node: &Node) -> Option<Graph> {
        let built =
            self.is_fixed(node).then(|| node.build(&self.point, self.spec.files.as_deref()));
        Some(built?.ok()?.graph)
    }

    /// The operand that grows, and the one that is fixed.
    fn operands(&self, g: &Node, h: &Node) -> Option<(Grown, Graph)> {
        let (growing, fixed) = if self.is_fixed(g) { (h, g) } else { (g, h) };
        Some((self.grown(growing)?, self.fixed(fixed)?))
    }

    fn grown(&self, node: &Node) -> Option<Grown> {
        match &node.term {
            Term::Family(family, given) => {
                let running = given.iter().position(|formula| self.constant(formula).is_none())?;
                let value =
                    |(at, formula)| if at == running { Some(0) } else { self.constant(formula) };
                let values: Vec<_> = given.iter().enumerate().map(value).collect::<Option<_>>()?;
                family.grown(&values, running, given[running].linear(&self.axes)?)
            }
            Term::Union(terms) => {
                let running = terms.iter().position(|term| !self.is_fixed(term))?;
                let mut others = terms[..running].iter().chain(&terms[running + 1..]);
                let beside = |grown: Grown, term| Some(grown.beside(&self.fixed(term)?));
                others.try_fold(self.grown(&terms[running])?, beside)
            }
            Term::Call(call) if call.list.is_fixed() => self.call(call),
            _ => None,
        }
    }

    fn call(&self, call: &Call) -> Option<Grown> {
        let number = call.number.as_ref().unwrap_or(&Formula::Constant(1)).linear(&self.axes)?;
        let list = call.list.fill(&self.point).ok()?;
        let same = |one: &Graph| Vec::from_iter(0..one.vertex_count());
        match (call.operation, &call.operands[..]) {
            (Operation::Copies, [g]) => {
                let graph = self.fixed(g)?;
                let shared = coins(&graph, &list).ok()?;
                let shape = Shape::split(&graph, |vertex| !shared.contains(&vertex));
                Some(Grown { shape, size: number, is_numbered: false })
            }
            (Operation::Loops, [g]) if self.is_fixed(g) => {
                let graph = self.fixed(g)?;
                let piece = (0..graph.vertex_count()).map(|v| (v, v)).collect();
                Some(Grown::repeating(&graph, piece, number))
            }
            // Up to the numbers of the coins, neither operation depends on the order of its operands.
            (Operation::Join, [g, h]) => {
                let (grown, fixed) = self.operands(g, h)?;
                grown.through(|one| Some((operations::join(one, &fixed).ok()?, same(one))))
            }
            (Operation::Cartesian, [g, h]) => {
                let (grown, fixed) = self.operands(g, h)?;
                grown.through(|one| {
                    let graph = operations::cartesian(one, &fixed).ok()?;
                    let origins = (0..graph.vertex_count()).map(|v| v / fixed.vertex_count());
                    Some((graph, origins.collect()))
                })
            }
            (Operation::Loops, [g]) => self
                .grown(g)?
                .through(|one| Some((operations::loops(one, number.constant()?).ok()?, same(one)))),
            (Operation::Subdivide, [g]) => self.grown(g)?.through(|one| {
                let k = number.constant()?;
                let graph = operations::subdivide(one, k).ok()?;
                let edges = one.edges().filter(|(a, b)| a != b);
                let new = edges.flat_map(|(a, b)| std::iter::repeat_n(a.max(b), k));
                Some((graph, (0..one.vertex_count()).chain(new).collect()))
            }),
            (Operation::Add, [g]) => self.grown(g)?.with(&edges::strings(&list).ok()?),
            _ => None,
        }
    }
}
