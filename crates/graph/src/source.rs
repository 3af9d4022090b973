//! Whatever may stand for graphs on a command line: the [GRAPH syntax](crate::spec), a line of
//! graph6 or sparse6, a file, or `-` for standard input.
//!
//! ```
//! use dotbox_graph::formats::ReadOptions;
//! use dotbox_graph::source::Source;
//!
//! let source: Source = "cycle:3..4".parse()?;
//! let items = source.items(&ReadOptions::default(), |note| eprintln!("{note}"));
//! assert_eq!(items.map(|item| item.unwrap().name).collect::<Vec<_>>(), ["cycle:3", "cycle:4"]);
//! # Ok::<(), dotbox_graph::source::SourceError>(())
//! ```

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fs, iter};

use dotbox_core::text::plain;

use crate::board::Board;
use crate::formats::{self, Note, ReadError, ReadOptions, Reader, parse_line};
use crate::spec::written::{looks_like_a_line, looks_like_a_path};
use crate::spec::{Files, Item, Spec, is_known};

/// A text is no GRAPH, no line of graph6 and no file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SourceError(String);

/// Where graphs come from. All is checked when it is parsed, but for what a file holds.
#[derive(Clone, Debug)]
pub struct Source {
    text: String,
    supply: Supply,
    /// How a text that could be two things was taken.
    note: Option<Note>,
}

#[derive(Clone, Debug)]
enum Supply {
    Spec(Spec),
    Line(Item),
    File,
    Stdin,
}

/// The graphs of a [`Source`]. They go on after a bad line of a stream.
pub type Graphs<T> = Box<dyn Iterator<Item = Result<T, ReadError>> + Send>;

/// A text is the GRAPH syntax if it can be, else a file if there is one, else a line.
impl FromStr for Source {
    type Err = SourceError;

    fn from_str(text: &str) -> Result<Self, SourceError> {
        Self::open(text, &ReadOptions::default())
    }
}

/// Whether a faulty text was plainly meant as the GRAPH syntax.
fn starts_as_syntax(text: &str) -> bool {
    let is_call = text.contains('(') && text.trim_end().ends_with(')');
    is_call
        || text.contains(['+', '='])
        || text.split_once([':', '(']).is_some_and(|(name, _)| is_known(name))
}

impl Source {
    /// Parses a text. The options are for the files that its operations name, which are read now.
    ///
    /// # Errors
    /// If the text stands for no graphs.
    pub fn open(text: &str, options: &ReadOptions) -> Result<Self, SourceError> {
        let source = |supply, note: Option<&str>| {
            Ok(Self { text: text.to_owned(), supply, note: note.map(|note| Note::on(text, note)) })
        };
        let files = Files::new(formats::only_graph, options.clone());
        let not_a_spec = match Spec::read(text, Some(files), None) {
            _ if text == "-" => return source(Supply::Stdin, None),
            Ok(spec) => {
                let note = format!("this is the family; the file is ./{text}");
                return source(Supply::Spec(spec), Path::new(text).is_file().then_some(&note));
            }
            Err(error) => error,
        };
        let (shown, has_drive) = (plain(text), text.get(1..3) == Some(":\\"));
        Err(SourceError(match (fs::metadata(text), parse_line(text)) {
            (Ok(about), Err(_)) if !about.is_dir() => return source(Supply::File, None),
            (Ok(about), Ok(_)) if !about.is_dir() => {
                let file =
                    source(Supply::File, Some("this is read as a file, not as a graph6 line"))?;
                return Ok(Self { text: format!("./{text}"), ..file });
            }
            (_, Ok(graph)) => {
                let note = formats::rival_meaning(text.trim(), &graph);
                return source(Supply::Line(Item::new(text.trim(), graph)), note);
            }
            (Ok(_), _) => format!("{shown} is a folder; name the files in it"),
            _ if starts_as_syntax(text) && !has_drive => not_a_spec.to_string(),
            (Err(error), _) if looks_like_a_path(text) || has_drive => {
                format!("cannot open {shown}: {error}; check the path")
            }
            (_, Err(error)) if looks_like_a_line(text) => format!(
                "{} is no family and no file; as a line of graph6 or sparse6, {error}",
                formats::quote(text)
            ),
            _ if text.contains(':') || text.trim().is_empty() => not_a_spec.to_string(),
            _ => format!("{not_a_spec} (and there is no file of that name)"),
        }))
    }

    /// The GRAPH syntax or a line, from someone who may name no file. It never looks for one.
    ///
    /// # Errors
    /// If the text is neither.
    pub fn without_files(text: &str) -> Result<Self, SourceError> {
        let supply = match (text.parse(), parse_line(text)) {
            (Ok(spec), _) => Supply::Spec(spec),
            (_, Ok(graph)) => Supply::Line(Item::new(text.trim(), graph)),
            _ if looks_like_a_path(text) && !starts_as_syntax(text) => {
                let cause = "no file is read here; name it on the command line";
                return Err(SourceError(cause.to_owned()));
            }
            (Err(error), _) => return Err(SourceError(error.to_string())),
        };
        Ok(Self { text: text.to_owned(), supply, note: None })
    }

    /// The GRAPH, unless this is a line, a file or standard input.
    pub fn spec(&self) -> Option<&Spec> {
        if let Supply::Spec(spec) = &self.supply { Some(spec) } else { None }
    }

    /// Every file that is known to be read, within an operation or a list of graphs too.
    pub fn paths(&self) -> Vec<PathBuf> {
        let within = self.spec().into_iter().flat_map(Spec::read_so_far);
        let within = within.map(|(path, _)| PathBuf::from(path));
        // A pipe can be read only once.
        let list = self.path().filter(|path| path.is_file());
        let list = list.and_then(|path| Reader::open(path, &ReadOptions::default()).ok());
        let named = within.chain(list.into_iter().flat_map(Reader::named_files));
        named.filter(|path| path.is_file()).chain(self.path().map(Path::to_owned)).collect()
    }

    /// The text, which for a file is its path.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file that will be read, if there is one.
    pub fn path(&self) -> Option<&Path> {
        matches!(self.supply, Supply::File).then(|| Path::new(&self.text))
    }

    /// The number of graphs, unless they are still to be read, or a range is open.
    pub fn count(&self) -> Option<usize> {
        match &self.supply {
            Supply::Spec(spec) => spec.open_axis().is_none().then(|| spec.count()),
            Supply::Line(_) => Some(1),
            Supply::File | Supply::Stdin => None,
        }
    }

    /// The graphs, as they are asked for. Each goes by a GRAPH that stands for it: its own line
    /// if it has one, else its file's name if it is alone there, else its strings written out.
    pub fn items(
        self,
        options: &ReadOptions,
        mut on_note: impl FnMut(Note) + Send + 'static,
    ) -> Graphs<Item> {
        let is_file = self.path().is_some_and(Path::is_file);
        self.note.into_iter().for_each(&mut on_note);
        let reader = match self.supply {
            Supply::Spec(spec) => {
                spec.read_so_far().into_iter().flat_map(|(_, notes)| notes).for_each(&mut on_note);
                let mut items = spec.into_iter();
                let items = iter::from_fn(move || items.try_next());
                return Box::new(items.map(|item| item.map_err(|why| ReadError::of_range(&why))));
            }
            Supply::Line(item) => return Box::new(iter::once(Ok(item))),
            Supply::File => Reader::open(&self.text, options),
            Supply::Stdin => Ok(Reader::stdin(options)),
        };
        let mut reader = match reader {
            Ok(reader) => reader.following_files(),
            Err(error) => return Box::new(iter::once(Err(error))),
        };
        let items = iter::from_fn(move || {
            let item = reader.next();
            reader.take_notes().into_iter().for_each(&mut on_note);
            Some((item?, reader.has_names()))
        });
        let (mut items, mut path) = (items.peekable(), is_file.then_some(self.text));
        Box::new(iter::from_fn(move || {
            let ((item, is_named), path) = (items.next()?, path.take());
            let path = path.filter(|_| !is_named && item.is_ok() && items.peek().is_none());
            Some(item.map(|item| Item { name: path.unwrap_or(item.name), ..item }))
        }))
    }

    /// As [`Source::items`], with the board of each that is a diagram, or a board's family.
    pub fn boards(
        self,
        options: &ReadOptions,
        on_note: impl FnMut(Note) + Send + 'static,
    ) -> Graphs<(Item, Option<Board>)> {
        Box::new(self.items(options, on_note).map(|item| item.map(Item::with_board)))
    }
}
