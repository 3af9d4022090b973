//! A table with a column for each value of one parameter, and a row for each choice of the others.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use anyhow::{Error, Result, ensure};
use dotbox_core::text::brief;
use dotbox_graph::spec::Item;
use indexmap::{IndexMap, IndexSet};

use super::table::{Cell, Column, Format};
use super::writer::RowWriter;

const MAX_COLUMNS: usize = 1000;

/// The heading of the column that tells families apart.
const FAMILY: &str = "family";

/// A value of the pivot. Whole numbers sort as such.
type Heading = (Option<i64>, String);

/// The family and the other parameters of a row, each with its name.
type Choice = Vec<(String, String)>;

/// One value of each graph, set out by a parameter, the *pivot*. It holds them all until the end.
#[derive(Debug)]
pub struct Grid {
    pivot: String,
    /// What is in the cells.
    column: Column,
    headings: BTreeSet<Heading>,
    /// Each cell has the name of its graph.
    rows: IndexMap<Choice, BTreeMap<Heading, (String, Cell)>>,
}

impl Grid {
    /// An empty grid, whose cells are like those of `column`.
    pub fn new(pivot: &str, column: Column) -> Self {
        Self { pivot: pivot.to_owned(), column, headings: BTreeSet::new(), rows: IndexMap::new() }
    }

    /// The name of the pivot.
    pub fn pivot(&self) -> &str {
        &self.pivot
    }

    /// Fills the cell of a graph, unless it lacks the pivot or another graph has that cell.
    pub fn add(&mut self, graph: &Item, cell: Cell) -> Result<()> {
        let (pivot, value) = (&self.pivot, graph.parameter(&self.pivot).map_err(Error::msg)?);
        let (heading, (family, parameters)) = ((value.parse().ok(), value), graph.choice());
        self.headings.insert(heading.clone());
        ensure!(self.headings.len() <= MAX_COLUMNS, "a grid has at most {MAX_COLUMNS} columns");
        let others = parameters.iter().filter(|own| !own.0.eq_ignore_ascii_case(pivot)).cloned();
        let family = (!family.is_empty()).then(|| (FAMILY.to_owned(), family.to_owned()));
        let choice = family.into_iter().chain(others).collect();
        let old = self.rows.entry(choice).or_default().insert(heading, (graph.name.clone(), cell));
        let rival = old.map(|(name, _)| name).filter(|name| *name != graph.name);
        ensure!(
            rival.is_none(),
            "{} and {} would share a cell of the grid, since no parameter tells them apart",
            brief(&rival.unwrap_or_default()),
            brief(&graph.name)
        );
        Ok(())
    }

    /// Writes it. What all the rows have in common is left out, unless there is only one.
    pub fn write(&self, out: impl Write, format: Format) -> io::Result<()> {
        let values = |name| self.rows.keys().map(move |choice| value(choice, name));
        let mut names: IndexSet<_> = self.rows.keys().flatten().map(|own| &*own.0).collect();
        // A table needs a column, even with no graph.
        names.extend(self.rows.is_empty().then_some(FAMILY));
        if self.rows.len() > 1 {
            names.retain(|&name| values(name).zip(values(name).skip(1)).any(|(a, b)| a != b));
        }
        let labels = names.iter().map(|&name| {
            let is_text = values(name).any(|cell| matches!(cell, Cell::Text(_)));
            if is_text { Column::text("") } else { Column::number("") }.headed(name)
        });
        // Programs get the bare values, and people are told in the first what they are.
        let headings = self.headings.iter().enumerate().map(|(place, (_, value))| {
            match place == 0 && !format.is_data() {
                true => self.column.headed(&format!("{}={value}", self.pivot)),
                false => self.column.headed(value),
            }
        });
        let mut table = RowWriter::new(out, format, labels.chain(headings));
        for (choice, cells) in &self.rows {
            let cells = self.headings.iter().map(|it| cells.get(it).map(|it| it.1.clone()).into());
            table.row(names.iter().map(|name| value(choice, name)).chain(cells))?;
        }
        table.finish()
    }
}

/// The value of a parameter, or the values if several have its name.
fn value(choice: &Choice, name: &str) -> Cell {
    let values = choice.iter().filter(|own| own.0 == name).map(|own| own.1.clone());
    let text = values.reduce(|before, next| format!("{before}, {next}"));
    text.map(|text| text.parse::<i64>().map_or(text.into(), Cell::from)).into()
}
