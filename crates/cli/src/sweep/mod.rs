//! Shows the results of many graphs: as rows, as a grid, as a summary, or as the graphs themselves.

mod columns;
mod flags;

use std::io::{BufWriter, Write};

use anyhow::{Context, Result, bail};
use dotbox_claims::{Datum, Evaluation, Quantity};
use dotbox_core::text::brief;
use dotbox_graph::formats::{to_graph6, to_sparse6};
use dotbox_graph::spec::Item;
use dotbox_run::rows::{Grid, Summary};
use dotbox_run::{Expired, Question, Session};
use dotbox_solver::{Outcome, Winner};

use crate::exit::{self, Exit};
use crate::output::{self, Cell, Column, Format, RowWriter, outcome};
use crate::terminal::{self, Stdout};
use columns::Columns;
pub(crate) use flags::SweepFlags;
use flags::SweepFormat;

/// Where the results of `solve` and `merge` go.
#[derive(Debug)]
pub(crate) struct Sweep {
    /// Empty for all.
    only: Vec<Winner>,
    /// What `--where` asks.
    pub(crate) condition: Option<Quantity>,
    /// If it is about a bound, that should be true of every graph that is kept.
    question: Question,
    stats: bool,
    /// `None` for the usual ones.
    columns: Option<Columns>,
    view: View,
}

#[derive(Debug)]
enum View {
    Rows(RowWriter<BufWriter<Stdout>>),
    Grid(Grid, Format),
    Summary(Summary<Datum>, Format, Option<(Column, Quantity)>),
    Graphs(SweepFormat, BufWriter<Stdout>),
}

impl Sweep {
    /// Writes nothing yet.
    pub(crate) fn new(
        flags: &SweepFlags,
        question: Question,
        stats: bool,
        name_width: usize,
    ) -> Result<Self> {
        let (format, out) = (flags.format.unwrap_or_default(), terminal::stdout());
        let cell = if matches!(question, Question::Winner) { "winner" } else { "margin" };
        let list = flags.columns.as_deref().or(flags.pivot.as_ref().map(|_| cell));
        let columns = list.map(|list| Columns::new(list, stats, name_width)).transpose()?;
        let usual = || outcome::columns(name_width, stats);
        let headings = columns.as_ref().map_or_else(usual, |own| own.headings().collect());
        let view = match format.of_rows() {
            Some(format) if flags.summary => {
                let by = flags
                    .grouping()
                    .map(|by| by.parse().map(|own| (columns::headed(by, &own), own)));
                View::Summary(Summary::default(), format, by.transpose().context("--by")?)
            }
            Some(format) => match (&flags.pivot, &headings[..]) {
                (None, _) => View::Rows(RowWriter::new(out, format, headings).steady()),
                (Some(pivot), &[only]) => View::Grid(Grid::new(pivot.trim(), only), format),
                _ => bail!("a cell of --pivot holds one value; give one column, and no --stats"),
            },
            None if flags.summary || stats || columns.is_some() => bail!(
                "graph6 and sparse6 hold only graphs, no --summary or --stats or --columns or \
                 --pivot; choose another --format"
            ),
            None => View::Graphs(format, out),
        };
        let condition =
            flags.condition.as_deref().map(Quantity::condition).transpose().context("--where")?;
        Ok(Self { only: flags.only.clone(), condition, question, stats, columns, view })
    }

    /// All the expressions of the flags.
    pub(crate) fn quantities(&self) -> impl Iterator<Item = &Quantity> {
        let by = if let View::Summary(_, _, Some((_, by))) = &self.view { Some(by) } else { None };
        self.condition.iter().chain(self.columns.iter().flat_map(Columns::quantities)).chain(by)
    }

    /// Tests that a graph has every parameter that the flags name. It may run on any thread.
    pub(crate) fn vetter(&self) -> impl Fn(&Item) -> Result<()> + Send + use<> {
        let quantities = Vec::from_iter(self.quantities().cloned());
        let pivot =
            if let View::Grid(grid, _) = &self.view { Some(grid.pivot().to_owned()) } else { None };
        move |item| {
            if let Some(Err(lack)) = pivot.as_ref().map(|pivot| item.parameter(pivot)) {
                bail!("--pivot: {lack}");
            }
            Ok(quantities.iter().try_for_each(|quantity| quantity.vet(item))?)
        }
    }

    /// Whether `--where` speaks of the result of the graphs themselves.
    pub(crate) fn tests_outcomes(&self) -> bool {
        self.condition.as_ref().is_some_and(Quantity::needs_outcome)
    }

    /// Whether anything that it shows or tests comes from the search of the graphs themselves.
    pub(crate) fn needs_outcomes(&self) -> bool {
        let shows_some = self.columns.as_ref().is_none_or(Columns::need_outcome);
        shows_some || self.tests_outcomes() || !self.only.is_empty() || self.question.is_bound()
    }

    /// It fails, and shows nothing, if the session ends while the cells are being worked out.
    pub(crate) fn add(
        &mut self,
        item: &Item,
        outcome: &Outcome,
        mut session: &Session,
    ) -> Result<()> {
        let is_winner = |&side: &Winner| Some(side) == outcome.winner();
        if !self.only.is_empty() && !self.only.iter().any(is_winner) {
            return Ok(());
        }
        let stops = session.stops();
        let evaluation = move || Evaluation::new(item, session.watch()).knowing(outcome);
        let heed_limits = move |evaluation: &Evaluation| {
            let what = || format!("an invariant of {}", item.name);
            evaluation.stopped().inspect(|&stop| session.report(&what(), stop, None));
            if session.stops() > stops { Expired::check(session.watch()) } else { Ok(()) }
        };
        let mut tested = None;
        if let Some(condition) = &self.condition {
            let tested = tested.insert(evaluation());
            if tested.meets(condition, &mut session)? != Some(true) {
                return Ok(heed_limits(tested)?);
            }
        }
        if self.question.holds(outcome.bounds) == Some(false) {
            exit::reach(Exit::Surprise);
        }
        let mut row = || -> Result<Vec<Cell>> {
            let Some(chosen) = &self.columns else {
                return Ok(outcome::row(item, outcome, self.stats));
            };
            let evaluation = tested.get_or_insert_with(evaluation);
            let row = chosen.row(item, outcome, evaluation, session)?;
            Ok(heed_limits(evaluation).map(|()| row)?)
        };
        match &mut self.view {
            View::Rows(rows) => rows.row(row()?)?,
            View::Grid(grid, _) => grid.add(item, row()?.remove(0))?,
            View::Summary(summary, _, None) => summary.add(None, item, outcome),
            View::Summary(summary, _, Some((_, by))) => {
                let evaluation = tested.get_or_insert_with(evaluation);
                let class = evaluation.value(by, &mut session)?;
                heed_limits(evaluation)?;
                summary.add(class, item, outcome);
            }
            View::Graphs(format, out) => {
                let line = match format {
                    SweepFormat::Graph6 => to_graph6(&item.graph)
                        .with_context(|| format!("cannot write {}", brief(&item.name)))?,
                    _ => to_sparse6(&item.graph),
                };
                out.write_all((line + "\n").as_bytes())?;
            }
        }
        Ok(())
    }

    /// Makes the results so far visible. Call it before a wait.
    pub(crate) fn flush(&mut self) -> Result<()> {
        match &mut self.view {
            View::Rows(rows) => rows.flush()?,
            View::Grid(..) | View::Summary(..) => {}
            View::Graphs(_, out) => out.flush()?,
        }
        Ok(())
    }

    /// Only this prints a grid or a summary, so that one of half the input is never taken for the whole.
    pub(crate) fn finish(self) -> Result<()> {
        match self.view {
            View::Rows(rows) => rows.finish()?,
            View::Grid(grid, format) => grid.write(terminal::stdout(), format)?,
            View::Summary(summary, format, by) => {
                let mut out = terminal::stdout();
                summary.write(&mut out, format, by.map(|by| by.0), self.stats)?;
                format.gap(&mut out)?;
                summary.sentences().try_for_each(|it| output::remark(format, &mut out, &it))?;
                out.flush()?;
            }
            View::Graphs(_, mut out) => out.flush()?,
        }
        Ok(())
    }
}
