//! The stream of graphs in a file or a pipe.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::detect::Opening;
use super::error::{Fault, Note, Parsed, ReadError, refuse};
use super::graph_list::List;
use super::input::Input;
use super::listing::Listing;
use super::options::{Format, Origin, ReadOptions};
use super::planar_code::PlanarCode;
use super::{
    detect, diagram, dimacs, dot, gml, graphml, matrix_market, nauty_text, node_link, rules, table,
};
use crate::item::Item;

/// An iterator over the graphs of one input, which holds one graph at a time. Each is named by its
/// own line or GRAPH if it has one, and else by its strings.
///
/// It goes on after a bad line of a format with a graph on each line, and ends after any other error.
///
/// ```
/// use dotbox_graph::formats::{Origin, ReadOptions, Reader};
///
/// let input = "Bw\nB!\nC~\n".as_bytes();
/// let reader = Reader::new("geng", input, Origin::Pipe, &ReadOptions::default());
/// let strings: Vec<_> = reader
///     .map(|item| item.map(|item| item.graph.string_count()).map_err(|error| error.line()))
///     .collect();
/// assert_eq!(strings, [Ok(3), Err(Some(2)), Ok(6)]);
/// ```
pub struct Reader<'a> {
    input: Input<'a>,
    format: Option<Format>,
    list: List,
    planar_code: PlanarCode,
    /// The graphs of a GraphML document that are still to be handed out.
    queue: VecDeque<Listing>,
    started: bool,
    done: bool,
}

impl Reader<'static> {
    /// Opens a file, or a named pipe.
    ///
    /// # Errors
    /// If the path cannot be opened, or is a directory.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let name = path.as_ref().display().to_string();
        let opened = File::open(path).and_then(|file| match file.metadata()? {
            about if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            about => Ok((file, if about.is_file() { Origin::File } else { Origin::Pipe })),
        });
        match opened {
            Ok((file, origin)) => Ok(Self::new(&name, file, origin, options)),
            Err(error) => {
                let fault = Fault::new(format!("cannot open: {error}"), "check the path");
                Err(ReadError { file: name, fault })
            }
        }
    }

    /// Reads standard input, as a pipe.
    pub fn stdin(options: &ReadOptions) -> Self {
        Self::new("standard input", io::stdin(), Origin::Pipe, options)
    }
}

impl<'a> Reader<'a> {
    /// Reads any source. `name` stands in messages, and its extension helps detection.
    pub fn new(
        name: &str,
        source: impl Read + Send + 'a,
        origin: Origin,
        options: &ReadOptions,
    ) -> Self {
        Self {
            input: Input::new(name, Box::new(source), origin, options.clone()),
            format: None,
            list: List::default(),
            planar_code: PlanarCode::default(),
            queue: VecDeque::new(),
            started: false,
            done: false,
        }
    }

    /// The notes that have arisen since the last call. Cheap enough to call after every graph.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.input.take_notes()
    }

    /// Lets a table of graphs name files. Those that it opens may name no more.
    pub(crate) fn following_files(mut self) -> Self {
        self.list.open = Some(only_graph);
        self
    }

    /// The files that the input names, if it is a list or a table of graphs.
    pub(crate) fn named_files(self) -> Vec<PathBuf> {
        let (mut reader, mut files) = (self.following_files(), Vec::new());
        while reader.next().is_some() && reader.format == Some(Format::Graphs) {
            files.append(&mut reader.list.named_files);
        }
        files
    }

    /// Whether the input gives its graphs names of their own.
    pub(crate) fn has_names(&self) -> bool {
        matches!(self.format, Some(Format::Graph6 | Format::Sparse6 | Format::Graphs))
    }

    fn read(&mut self) -> Parsed<Option<Item>> {
        let input = &mut self.input;
        input.start_graph();
        if self.started {
            return self.read_graph();
        }
        self.format = match detect::format(input, self.list.open.is_some())? {
            Opening::Empty if input.origin == Origin::Pipe => return Ok(None),
            Opening::Empty => return refuse(1, "the file is empty", "give it a graph"),
            Opening::Format(format) => Some(format),
            Opening::Table => None,
        };
        self.started = true;
        let item = self.read_graph()?;
        if item.is_none() && !self.list.may_be_empty && self.format != Some(Format::PlanarCode) {
            self.done = true;
            return refuse(1, "there is no graph, only a header or comments", "give it a graph");
        }
        Ok(item)
    }

    fn read_graph(&mut self) -> Parsed<Option<Item>> {
        let input = &mut self.input;
        let listing = match self.format {
            Some(Format::Graph6 | Format::Sparse6) => return self.list.read(input, false),
            Some(Format::Graphs) => return self.list.read(input, true),
            Some(Format::Board) => return diagram::read(input),
            Some(format @ (Format::Multig | Format::Vcolg)) => {
                nauty_text::read_line(input, format)?
            }
            Some(Format::Listg) => nauty_text::read_listg(input)?,
            Some(Format::Dimacs) => dimacs::read(input)?,
            Some(Format::Dot) => dot::read(input)?,
            Some(Format::Gml) => gml::read(input)?,
            Some(Format::NodeLink) => node_link::read(input)?,
            Some(Format::MatrixMarket) => matrix_market::read(input)?,
            Some(Format::PlanarCode) => self.planar_code.read(input)?,
            Some(Format::GraphMl) => {
                self.queue.extend(graphml::read(input)?);
                self.queue.pop_front()
            }
            Some(Format::EdgeList | Format::AdjacencyList | Format::Matrix) | None => {
                table::read(input, &mut self.format)?
            }
        };
        listing.map(|listing| rules::graph(listing, input).map(Item::written_out)).transpose()
    }
}

/// The graph of a file that a list or an operation names, under that name, and the notes on it.
pub(crate) fn only_graph(
    path: &str,
    options: &ReadOptions,
) -> Result<(Item, Vec<Note>), ReadError> {
    let mut reader = Reader::open(path, options)?;
    let (Some(item), None) = (reader.next().transpose()?, reader.next().transpose()?) else {
        let fault = Fault::new("it must hold exactly one graph here", "list its graphs");
        return Err(ReadError { file: path.to_owned(), fault });
    };
    Ok((Item { position: item.position, ..Item::new(path, item.graph) }, reader.take_notes()))
}

impl Iterator for Reader<'_> {
    type Item = Result<Item, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        match self.read() {
            Ok(item) => {
                self.done = item.is_none();
                item.map(Ok)
            }
            Err(fault) => {
                use Format::{Graph6, Graphs, Multig, Sparse6, Vcolg};
                let by_line =
                    matches!(self.format, Some(Graph6 | Sparse6 | Graphs | Multig | Vcolg));
                self.done |= !by_line || !self.started || self.input.is_broken();
                Some(Err(ReadError { file: self.input.name.clone(), fault }))
            }
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("name", &self.input.name).field("format", &self.format).finish_non_exhaustive()
    }
}
