//! What a word of a GRAPH stands for: a name of ours, strings written out, a line or a file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use dotbox_core::text::brief;

use crate::edges;
use crate::enumerate::MAX_LISTED;
use crate::family::{self, Family, name_in};
use crate::formats::{Note, ReadError, ReadOptions, parse_line, rival_meaning};
use crate::item::Item;
use crate::operations::OPERATIONS;
use crate::problem::Problem;

const MULTIGRAPHS: &str = "multigraphs:n";

/// The usage, the domain and the description of each family, and then of each operation.
pub fn listing() -> Vec<[String; 3]> {
    let domain = format!("1 <= n <= {MAX_LISTED}");
    let multigraphs = [MULTIGRAPHS, &domain, "every multigraph of exactly n strings"];
    let operations = OPERATIONS.map(|(_, usage, domain, what)| [usage, domain, what]);
    let others = [multigraphs].into_iter().chain(operations).map(|row| row.map(str::to_owned));
    Family::all().iter().map(Family::listing).chain(others).collect()
}

fn usages() -> impl Iterator<Item = &'static str> {
    Family::all().iter().map(Family::usage).chain([MULTIGRAPHS]).chain(OPERATIONS.map(|it| it.1))
}

fn usage(name: &str) -> Option<&'static str> {
    usages().find(|usage| usage.starts_with(name) && name_in(usage) == name)
}

/// Whether a GRAPH may start with this word.
pub(crate) fn is_known(name: &str) -> bool {
    name == "edges" || usage(name).is_some()
}

/// Why a name stands for no graph where it should be a `noun`: a family or an operation.
pub(super) fn unknown(noun: &str, name: &str) -> Problem {
    let misused = usage(name).map(|usage| format!("write {usage}"));
    Problem::mistake(misused.unwrap_or_else(|| family::unknown(noun, name, usages())))
}

/// Reads a file of one graph, and gives its notes too.
pub(crate) type Open = fn(&str, &ReadOptions) -> Result<(Item, Vec<Note>), ReadError>;

/// The means to open files, and a record of what was read.
#[derive(Debug)]
pub(crate) struct Files {
    open: Open,
    options: ReadOptions,
    /// The notes on each file or line.
    read: Mutex<BTreeMap<String, Vec<Note>>>,
}

impl Files {
    pub(crate) fn new(open: Open, options: ReadOptions) -> Self {
        Self { open, options, read: Mutex::default() }
    }

    pub(super) fn read(&self) -> MutexGuard<'_, BTreeMap<String, Vec<Note>>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The graph of a text that names no family.
pub(super) fn graph(text: &str, files: Option<&Files>) -> Result<Item, Problem> {
    let (name, list) = text.split_once(':').unwrap_or((text, ""));
    if name.trim() == "edges" {
        let strings = edges::strings(list)?;
        let name = format!("edges:{}", edges::list(&strings));
        return Ok(Item::new(name, edges::graph(&strings)?));
    }
    let path = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    if let Some(files) = files.filter(|_| Path::new(path).is_file()) {
        let (item, notes) = (files.open)(path, &files.options).map_err(Problem::mistake)?;
        files.read().insert(path.to_owned(), notes);
        return Ok(Item { name: text.to_owned(), ..item });
    }
    let error = match parse_line(text) {
        Ok(graph) => {
            if let Some((files, note)) = files.zip(rival_meaning(text, &graph)) {
                files.read().insert(text.to_owned(), vec![Note::on(text, note)]);
            }
            return Ok(Item::new(text, graph));
        }
        Err(error) => error,
    };
    let shown = brief(path);
    Err(match text {
        "-" => Problem::mistake("standard input cannot be part of a GRAPH; save it to a file"),
        _ if looks_like_a_path(text) && files.is_none() => {
            Problem::mistake(format!("no file, such as {shown:?}, is read here"))
        }
        _ if looks_like_a_path(text) => {
            Problem::mistake(format!("there is no file {shown:?}; check the path"))
        }
        _ if looks_like_a_line(text) => Problem::mistake(format!(
            "{shown:?} is no family and no file; as a line of graph6 or sparse6, {error}"
        )),
        _ => unknown("family", name.trim()),
    })
}

pub(crate) fn looks_like_a_path(text: &str) -> bool {
    !text.contains('{') && (text.contains('/') || (text.contains('.') && !text.contains(':')))
}

/// A family's name starts with a small letter, and a line of a small graph does not.
pub(crate) fn looks_like_a_line(text: &str) -> bool {
    let has_word = text.len() > 4 && text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let starts_well = text.starts_with(|c| matches!(c, '?'..='Z' | '~' | '&' | ';'));
    text.starts_with(':') || (starts_well && !has_word && !text.contains(':'))
}
