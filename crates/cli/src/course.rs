//! The way of a command through its graphs, one at a time, until they or `--budget` end.

use anyhow::Result;
use dotbox_graph::spec::Item;

use crate::budget::{self, Coverage, Spent};
use crate::exit::{self, Exit};
use crate::input::Graphs;
use crate::terminal;

#[derive(Debug)]
pub(crate) struct Course {
    /// `None` if no range is open.
    coverage: Option<Coverage>,
    is_spent: bool,
}

impl Course {
    pub(crate) fn new(graphs: &Graphs, arguments: &[String]) -> Self {
        let coverage =
            graphs.open_spec().and_then(|spec| Coverage::new(spec, arguments.len() == 1));
        Self { coverage, is_spent: false }
    }

    /// The next case, if there is one and there is time for it.
    pub(crate) fn next<T>(
        &mut self,
        cases: &mut impl Iterator<Item = Result<T>>,
    ) -> Result<Option<T>> {
        let case = if self.is_spent { None } else { cases.next() };
        self.is_spent |= case.is_some() && budget::check().is_err();
        case.filter(|_| !self.is_spent).transpose()
    }

    /// Whether a range is open, so that the budget is its end.
    pub(crate) fn is_open(&self) -> bool {
        self.coverage.is_some()
    }

    /// Takes note of a graph's result, and fails if the budget stopped it.
    pub(crate) fn pass(&mut self, item: &Item, is_stopped: bool) -> Result<(), Spent> {
        self.is_spent = is_stopped && budget::check().is_err();
        match &mut self.coverage {
            Some(coverage) if self.is_spent => coverage.unfinished(item),
            Some(coverage) => coverage.finished(item),
            None => {}
        }
        if self.is_spent { Err(Spent) } else { Ok(()) }
    }

    /// As [`Course::pass`], but says whether to print the result. An open range ends before the
    /// graph that the budget stops.
    pub(crate) fn shows(&mut self, item: &Item, is_stopped: bool) -> bool {
        self.pass(item, is_stopped).is_ok() || !self.is_open()
    }

    /// The result of some work, or `None` if the budget ended it.
    pub(crate) fn unless_spent<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        self.is_spent = result.as_ref().is_err_and(anyhow::Error::is::<Spent>);
        if self.is_spent { Ok(None) } else { result.map(Some) }
    }

    /// Says how much of an open range was covered. Any other input is owed in full.
    pub(crate) fn finish(self) -> Result<Exit> {
        match self.coverage.and_then(|coverage| coverage.range()) {
            Some(range) => terminal::note(format_args!("the range that was covered is {range}")),
            None if self.is_spent => return Err(Spent.into()),
            None => {}
        }
        Ok(exit::reached())
    }
}
