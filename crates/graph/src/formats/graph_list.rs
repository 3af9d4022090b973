//! Graphs that take a line each: graph6, sparse6, the GRAPH syntax, or a row of a table with a
//! column of these.

use std::iter;
use std::path::{Path, PathBuf};

use dotbox_core::text::plain;

use super::error::{Parsed, ReadError, refuse};
use super::input::{Input, Line};
use super::options::{Header, Origin, ReadOptions, Separator};
use super::six::{self, parse_line};
use super::table::{MAX_TITLES, Row, SEPARATORS, is_rule, named_ends, split};
use crate::item::{Item, is_our_name};
use crate::spec::{Files, Open, Spec, is_known};

/// The names of a column of graphs.
const GRAPH_COLUMNS: [&str; 4] = ["graph", "graph6", "g6", "sparse6"];

fn names_graphs(column: &str) -> bool {
    GRAPH_COLUMNS.iter().any(|name| name.eq_ignore_ascii_case(column))
}

/// Whether the text is a graph, or is plainly meant as one.
pub(super) fn is_graph(text: &str) -> bool {
    let family =
        text.split_once([':', '(']).filter(|(_, rest)| !rest.starts_with(char::is_whitespace));
    parse_line(text).is_ok()
        || family.is_some_and(|(name, _)| is_known(name))
        || text.parse::<Spec>().is_ok()
}

/// A spreadsheet takes a leading apostrophe to mean that a cell is no formula.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// The next row. In graph6 a bracket is a character like any other.
fn next_row(input: &mut Input, separator: Separator) -> Parsed<Option<Row>> {
    while let Some(line) = input.next_data()? {
        let row = split(line, separator, "", &mut || input.next())?;
        if !is_rule(&row) {
            return Ok(Some(row));
        }
    }
    Ok(None)
}

struct Table {
    separator: Separator,
    header: Row,
    column: usize,
}

impl Table {
    /// Reads the titles and the header, if a table of graphs comes next.
    fn open(input: &mut Input, follows_files: bool) -> Option<Self> {
        // A pipe cannot wait for lines that may never be needed.
        let titles = if input.origin == Origin::File { MAX_TITLES } else { 0 };
        let separators = input.options.separator.map_or(SEPARATORS[..5].to_vec(), |one| vec![one]);
        for _ in 0..=titles {
            let line = input.next_data().ok()??;
            if is_graph(line.text.trim()) || input.options.header == Some(Header::Absent) {
                return None;
            }
            for &separator in &separators {
                let Ok(header) = split(line.clone(), separator, "", &mut || Ok(None)) else {
                    continue;
                };
                let column = header.texts().position(names_graphs);
                let Some(column) = column.filter(|_| named_ends(&header).is_none()) else {
                    continue;
                };
                let is_listed = |row: Row| {
                    let cell = unguarded(row.text(column));
                    is_graph(cell) || (follows_files && Path::new(cell).is_file())
                };
                // Between spaces the name may be a word of a title, and `graph` may be a label.
                let is_cell = separator != Separator::Space;
                let is_plain = is_cell && header.text(column).ends_with('6') && header.width() > 1;
                let is_table = input.look(|input| {
                    let mut rows = iter::from_fn(|| next_row(input, separator).ok()?).peekable();
                    let is_empty = rows.peek().is_none() && is_cell;
                    is_empty || is_plain || rows.take(if is_cell { 10 } else { 1 }).any(is_listed)
                });
                if is_table {
                    return Some(Self { separator, header, column });
                }
            }
        }
        None
    }

    fn parameters(&self, row: &Row) -> Parsed<Vec<(String, String)>> {
        let (found, named) = (row.width(), self.header.len());
        // Runs of spaces cannot show an empty cell, so there every row must be full.
        if found > named || (found < named && self.separator == Separator::Space) {
            let cause = format!("the row has {found} fields, and the header has {named}");
            return refuse(row.line, cause, "put a cell that holds the separator in quotes");
        }
        let is_free = |name: &str| !name.is_empty() && !names_graphs(name) && !is_our_name(name);
        let columns = self.header.texts().enumerate().filter(|(_, name)| is_free(name));
        Ok(columns.map(|(at, name)| (name.to_owned(), row.text(at).to_owned())).collect())
    }
}

pub(super) fn is_table_next(input: &mut Input, follows_files: bool) -> bool {
    input.look(|input| Table::open(input, follows_files)).is_some()
}

/// What one line of a stream needs from those before it.
#[derive(Default)]
pub(super) struct List {
    /// The last graph's own line. It is empty after a bad line, which no increment can follow.
    previous: String,
    /// What a program writes when it finds no graph: nauty's header, or a table's in a pipe.
    pub(super) may_be_empty: bool,
    /// Reads a file that a line names, if it may name one.
    pub(super) open: Option<Open>,
    /// The files that the latest line names.
    pub(super) named_files: Vec<PathBuf>,
    started: bool,
    table: Option<Table>,
    /// The rest of the graphs of the latest line.
    pending: Option<Box<dyn Iterator<Item = Item> + Send>>,
}

impl List {
    /// The next graph. Unless `any_graph`, it must be graph6 or sparse6.
    pub(super) fn read(&mut self, input: &mut Input, any_graph: bool) -> Parsed<Option<Item>> {
        if !std::mem::replace(&mut self.started, true) {
            let follows_files = self.open.is_some();
            self.table =
                input.attempt(|input| any_graph.then(|| Table::open(input, follows_files))?);
            if self.table.is_some() {
                self.may_be_empty = input.origin == Origin::Pipe;
            } else if input.options.header == Some(Header::Present) {
                let first = input.peek(1).pop().filter(|line| !is_graph(line.text.trim()));
                first.map_or(Ok(None), |_| input.next_data())?;
            }
        }
        match self.pending.as_mut().and_then(Iterator::next) {
            Some(item) => Ok(Some(item)),
            None => self.next(input, any_graph).inspect_err(|_| self.previous.clear()),
        }
    }

    fn next(&mut self, input: &mut Input, any_graph: bool) -> Parsed<Option<Item>> {
        if let Some(table) = &mut self.table {
            let Some(row) = next_row(input, table.separator)? else { return Ok(None) };
            let parameters = table.parameters(&row)?;
            let cell =
                Line { number: row.line, text: unguarded(row.text(table.column)).to_owned() };
            return self.graphs(cell, parameters, input).map(Some);
        }
        while let Some(line) = input.next()? {
            let text = six::without_header(line.text.trim());
            self.may_be_empty |= text.len() < line.text.trim().len();
            if text.is_empty() || text.starts_with('#') || (line.is_comment() && any_graph) {
                continue;
            } else if any_graph
                && (text.starts_with(|c: char| c.is_ascii_lowercase()) || text.contains('+'))
            {
                return self.graphs(line, Vec::new(), input).map(Some);
            }
            return self.six(&line, input).map(Some);
        }
        Ok(None)
    }

    fn six(&mut self, line: &Line, input: &mut Input) -> Parsed<Item> {
        six::read(line, &self.previous, input).inspect(|item| self.previous.clone_from(&item.name))
    }

    /// The first graph of a GRAPH. The others of its ranges are left pending.
    fn graphs(
        &mut self,
        line: Line,
        parameters: Vec<(String, String)>,
        input: &mut Input,
    ) -> Parsed<Item> {
        let (at, text) = (line.number, line.text.trim());
        let options = ReadOptions { format: None, separator: None, ..input.options.clone() };
        let files = self.open.map(|open| Files::new(open, options.clone()));
        self.named_files.clear();
        let items: Box<dyn Iterator<Item = Item> + Send> = match Spec::read(text, files, None) {
            Ok(spec) if spec.open_axis().is_some() => {
                return refuse(at, "a range in a list cannot be open", "give it an end");
            }
            Ok(spec) => {
                self.named_files = spec.read_so_far().into_iter().map(|it| it.0.into()).collect();
                Box::new(spec.into_iter())
            }
            Err(_)
                if let Some(open) = self.open
                    && parse_line(text).is_err()
                    && Path::new(text).is_file() =>
            {
                self.named_files.push(text.into());
                let (item, _) = open(text, &options).or_else(|ReadError { fault, .. }| {
                    refuse(at, format!("in {}, {}", plain(text), fault.cause), fault.cure)
                })?;
                Box::new(iter::once(Item::new(text, item.graph)))
            }
            Err(error)
                if text.is_empty() || text.rfind([':', '(', '+']).is_some_and(|at| at > 0) =>
            {
                return refuse(at, plain(&error.to_string()), "mend or remove the line");
            }
            Err(_) => return Ok(self.six(&line, input)?.under(parameters)),
        };
        let listed = move |item: Item| Item { position: None, ..item.under(parameters.clone()) };
        self.previous.clear();
        let first = self.pending.insert(Box::new(items.map(listed))).next();
        Ok(first.expect("a GRAPH has at least one graph"))
    }
}
