//! Graphs counted by their results.

use std::collections::BTreeMap;
use std::io::{self, Write};

use dotbox_core::text::counted;
use dotbox_graph::{Margin, Winner};
use dotbox_solver::{Outcome, Stats};

use super::outcome;
use super::table::{Cell, Column, Format};
use super::writer::RowWriter;
use crate::job::{Job, add_cost};

/// The winners in the order of their margins, and last the graphs that a limit left undecided.
const WINNERS: [Option<Winner>; 4] = [Some(Winner::P2), Some(Winner::Tie), Some(Winner::P1), None];

/// Graphs counted by their class, their winner and their margin. It does not depend on
/// the order in which they come.
#[derive(Debug)]
pub struct Summary<C>(BTreeMap<(Option<C>, usize, Option<Margin>), Group>);

#[derive(Debug, Default)]
struct Group {
    graphs: u64,
    stats: Stats,
    /// The strings and the name of the graph that is the least by these.
    example: (usize, String),
}

impl<C> Default for Summary<C> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<C: Clone + Ord + Into<Cell>> Summary<C> {
    /// Counts a graph. Those of different classes are counted apart.
    pub fn add(&mut self, class: Option<C>, job: &impl Job, outcome: &Outcome) {
        let place = WINNERS.iter().take_while(|&&other| other != outcome.winner()).count();
        let group = self.0.entry((class, place, outcome.margin())).or_default();
        let strings = job.graph().string_count();
        if group.graphs == 0 || (strings, job.name()) < (group.example.0, &group.example.1) {
            group.example = (strings, job.name().to_owned());
        }
        group.graphs += 1;
        add_cost(&mut group.stats, outcome.stats);
    }

    /// Writes a row for each result of each class. The classes are shown in the column `by`.
    pub fn write(
        &self,
        out: impl Write,
        format: Format,
        by: Option<Column>,
        stats: bool,
    ) -> io::Result<()> {
        let mut columns = Vec::from_iter(by.map(|by| by.width(0)));
        columns.extend([Column::text("winner"), Column::number("margin")]);
        columns.extend([Column::number("graphs"), Column::text("example")]);
        columns.extend(stats.then_some(outcome::STATS).into_iter().flatten());
        let mut rows = RowWriter::new(out, format, columns);
        for ((class, place, margin), group) in &self.0 {
            let mut cells = Vec::from_iter(by.map(|_| class.clone().into()));
            cells.extend([WINNERS[*place].into(), (*margin).into()]);
            cells.extend([group.graphs.into(), group.example.1.as_str().into()]);
            cells.extend(stats.then(|| outcome::stats(&group.stats)).into_iter().flatten());
            rows.row(cells)?;
        }
        rows.finish()
    }

    /// The count of wins and ties, and the extreme margins unless an unknown one might lie further out.
    pub fn sentences(&self) -> impl Iterator<Item = String> {
        let mut totals = [0; 4];
        self.0.iter().for_each(|(&(_, place, _), group)| totals[place] += group.graphs);
        let [p2, ties, p1, open] = totals;
        let mut parts = vec![counted(p1, "P1 win"), counted(p2, "P2 win"), counted(ties, "tie")];
        parts.extend((open > 0).then(|| format!("{open} undecided")));
        let totals = format!("{}: {}.", counted(p1 + p2 + ties + open, "graph"), parts.join(", "));
        [totals].into_iter().chain(self.extremes())
    }

    fn extremes(&self) -> Option<String> {
        let known = self.0.iter().map(|(&(.., margin), group)| Some((margin?, &group.example)));
        let known: Vec<_> = known.collect::<Option<_>>()?;
        let (lowest, (_, low)) = known.iter().min()?;
        let (highest, (_, high)) = known.iter().min_by_key(|(margin, least)| (-*margin, least))?;
        Some(format!(
            "The lowest margin is {lowest} ({low}), and the highest is {highest} ({high})."
        ))
    }
}
