//! The columns that `--columns` chooses.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use dotbox_claims::{Evaluation, Quantity};
use dotbox_graph::spec::Item;
use dotbox_run::Session;
use dotbox_solver::Outcome;

use crate::output::{Cell, Column, outcome};

#[derive(Debug)]
enum Source {
    Name,
    Lower,
    Upper,
    /// One of [`outcome::STATS`].
    Cost(usize),
    Expression(Quantity),
}

#[derive(Debug)]
pub(super) struct Columns(Vec<(Column, Source)>);

/// The column of an expression, under this heading.
pub(super) fn headed(heading: &str, quantity: &Quantity) -> Column {
    if quantity.is_number() { Column::number("").width(3) } else { Column::text("") }
        .headed(heading)
}

/// Splits at the commas that stand outside brackets and quotes. An apostrophe in a word is no quote.
fn split(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut before) = (0, None, ',');
    let parts = list.split(move |c| {
        let is_in_word = std::mem::replace(&mut before, c).is_alphanumeric();
        match quote {
            Some(open) => quote = Some(open).filter(|&open| open != c),
            None if "\"'".contains(c) && !is_in_word => quote = Some(c),
            None => depth += i32::from("([".contains(c)) - i32::from(")]".contains(c)),
        }
        c == ',' && depth == 0 && quote.is_none()
    });
    parts.map(str::trim)
}

/// What a column holds and its heading, from `margin`, `margin as W` or `margin as "W, in all"`.
fn name_and_heading(entry: &str) -> Result<(&str, &str)> {
    let (name, heading) = entry.split_once(" as ").unwrap_or((entry, entry));
    let heading = heading.trim();
    let quote = heading.chars().next().filter(|&c| name != entry && "\"'".contains(c));
    let bare = quote.map_or(Some(heading), |quote| heading[1..].strip_suffix(quote));
    Ok((
        name.trim(),
        bare.with_context(|| format!("in --columns, {heading} lacks its last quote"))?,
    ))
}

impl Columns {
    /// With `stats`, the columns of `--stats` follow, unless the list has placed them.
    pub(super) fn new(list: &str, stats: bool, name_width: usize) -> Result<Self> {
        let mut entries = split(list).map(name_and_heading).collect::<Result<Vec<_>>>()?;
        let costs = outcome::STATS.map(Column::name);
        for cost in costs.into_iter().filter(|_| stats) {
            entries.extend(entries.iter().all(|own| own.0 != cost).then_some((cost, cost)));
        }
        let mut headings = HashSet::new();
        let column = |(name, heading)| {
            ensure!(headings.insert(heading), "--columns names `{heading}` twice");
            let (column, source) = match (name, costs.iter().position(|&cost| cost == name)) {
                ("", _) => {
                    bail!("--columns has an empty name; write a list such as n,winner,girth")
                }
                ("graph", _) => (Column::text("").width(name_width), Source::Name),
                ("lower", _) => (Column::number(""), Source::Lower),
                ("upper", _) => (Column::number(""), Source::Upper),
                (_, Some(place)) => (outcome::STATS[place], Source::Cost(place)),
                _ => {
                    let quantity = name.parse().context("--columns")?;
                    let column = headed("", &quantity);
                    let column = if name == "score" { column.width(8) } else { column };
                    (column, Source::Expression(quantity))
                }
            };
            Ok((column.headed(heading), source))
        };
        entries.into_iter().map(column).collect::<Result<_>>().map(Self)
    }

    pub(super) fn headings(&self) -> impl Iterator<Item = Column> {
        self.0.iter().map(|column| column.0)
    }

    pub(super) fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        self.0.iter().filter_map(|(_, source)| match source {
            Source::Expression(quantity) => Some(quantity),
            _ => None,
        })
    }

    /// Whether any of them shows something of the graph's own search.
    pub(super) fn need_outcome(&self) -> bool {
        self.0.iter().any(|(_, source)| match source {
            Source::Name => false,
            Source::Expression(quantity) => quantity.needs_outcome(),
            _ => true,
        })
    }

    pub(super) fn row(
        &self,
        item: &Item,
        outcome: &Outcome,
        evaluation: &mut Evaluation,
        mut session: &Session,
    ) -> Result<Vec<Cell>> {
        let cells = self.0.iter().map(|(_, source)| {
            Ok(match source {
                Source::Name => item.name.as_str().into(),
                Source::Lower => outcome.bounds.lower.into(),
                Source::Upper => outcome.bounds.upper.into(),
                Source::Cost(place) => outcome::stats(&outcome.stats)[*place].clone(),
                Source::Expression(quantity) => evaluation.value(quantity, &mut session)?.into(),
            })
        });
        cells.collect()
    }
}
