//! Pictures of positions, as SVG or TikZ.
//!
//! ```
//! use dotbox_draw::picture::Picture;
//! use dotbox_graph::spec::Spec;
//!
//! let wheel = "wheel:5".parse::<Spec>()?.items().next().unwrap();
//! let picture = Picture::of(&wheel);
//! assert_eq!(picture.svg().matches("<circle").count(), 6);
//! assert!(picture.tikz().contains(r"\begin{tikzpicture}"));
//! # Ok::<(), dotbox_graph::spec::SpecError>(())
//! ```

mod layout;
mod plan;
mod position;
mod routing;
mod spots;
mod stress;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use dotbox_graph::board::Board;
use dotbox_graph::spec::Item;
use dotbox_graph::{Graph, Margin, StringId};

use crate::geometry::Point;
use crate::scene::Scene;
use crate::{svg, tikz};
#[doc(hidden)]
pub use plan::Plan;
use position::{Mark, Painter};

/// A position, laid out. The same position always gives the same bytes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture {
    subject: Subject,
    /// By the number of the string.
    marks: BTreeMap<usize, Mark>,
    has_labels: bool,
}

#[derive(Clone, Debug)]
enum Subject {
    Graph(Graph, Vec<Point>),
    Board(Board),
}

impl Picture {
    /// A graph in the natural layout of its family, or of each family in a union. A board is drawn
    /// as a board, and any other graph gets a general layout.
    pub fn of(item: &Item) -> Self {
        match item.board() {
            Some(board) => Self::of_board(&board),
            None => Self::new(Subject::Graph(item.graph.clone(), layout::places(item))),
        }
    }

    /// A position of the classic game. Its strings are those of [`Board::graph`].
    pub fn of_board(board: &Board) -> Self {
        Self::new(Subject::Board(board.clone()))
    }

    fn new(subject: Subject) -> Self {
        Self { subject, marks: BTreeMap::new(), has_labels: true }
    }

    /// Colours strings by their values, with a key. The best are the boldest.
    pub fn with_values(mut self, values: impl IntoIterator<Item = (StringId, Margin)>) -> Self {
        let marks = values.into_iter().map(|(string, value)| (string.index(), Mark::Value(value)));
        self.marks.extend(marks);
        self
    }

    /// Shows these strings as cut: faint in a graph, and drawn on a board. Nothing moves.
    pub fn with_cuts(mut self, cuts: impl IntoIterator<Item = StringId>) -> Self {
        self.marks.extend(cuts.into_iter().map(|string| (string.index(), Mark::Cut)));
        self
    }

    /// Leaves out the names of coins, or of a board's rows and columns.
    pub fn without_labels(mut self) -> Self {
        self.has_labels = false;
        self
    }

    /// An SVG document.
    pub fn svg(&self) -> String {
        svg::write(&self.scene())
    }

    /// A `tikzpicture`, which needs only `\usepackage{tikz}`. It shrinks to fit a page of `article`.
    pub fn tikz(&self) -> String {
        tikz::write(&self.scene())
    }

    /// Where its coins, strings and values stand. That depends on no cut and no value.
    #[doc(hidden)]
    pub fn plan(&self) -> Plan {
        match &self.subject {
            Subject::Graph(graph, places) => Plan::of_graph(graph, places),
            Subject::Board(board) => Plan::of_board(board),
        }
    }

    fn scene(&self) -> Scene {
        let painter = Painter::new(&self.marks, self.has_labels);
        match &self.subject {
            Subject::Graph(graph, places) => painter.graph(graph, places),
            Subject::Board(board) => painter.board(board),
        }
    }
}
