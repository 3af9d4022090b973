//! The flags that settle what a file leaves open.

use clap::Args;
use dotbox_graph::formats::{Format, Header, ReadOptions, Separator, Times, Weights};
use dotbox_graph::spec::{SpecError, with_ranges};

/// For a command that takes a GRAPH.
#[derive(Clone, Debug, Default, Args)]
pub(crate) struct InputFlags {
    /// Fill in {k} or {2 * k - 1} in a GRAPH or --after, from a range such as k=3..9
    #[arg(long = "for", value_name = "NAME=RANGE", help_heading = "Input")]
    ranges: Vec<String>,

    #[arg(long, value_name = "NAME", help_heading = "Input", help = format_help())]
    input_format: Option<Format>,

    /// Whether a file counts a loop once, or at both of its ends
    #[arg(long, value_name = "once|twice", help_heading = "Input")]
    diagonal: Option<Times>,

    /// Whether a file gives each edge once, or from both ends
    #[arg(long, value_name = "once|twice", help_heading = "Input")]
    listed: Option<Times>,

    /// Whether the first row of a table is a header
    #[arg(long, value_name = "yes|no", help_heading = "Input")]
    header: Option<Header>,

    /// What separates the fields: tab, semicolon, comma, bar, space, dash or colon
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    separator: Option<Separator>,

    /// Whether a number beside an edge, or in a matrix, counts strings
    #[arg(long, value_name = "count|ignore", help_heading = "Input")]
    weights: Option<Weights>,

    /// Take labels as they stand, even if they look like a total, a missing value or a slip
    #[arg(long, help_heading = "Input")]
    literal: bool,

    /// Read each arc of a directed file as one string
    #[arg(long, help_heading = "Input")]
    undirected: bool,

    /// Report a bad line or file and go on; the exit status is still 2
    #[arg(long, help_heading = "Input")]
    pub(super) keep_going: bool,

    #[arg(skip)]
    omit_closed_note: bool,

    /// Whether `--after` has braces, so that every GRAPH takes the ranges.
    #[arg(skip)]
    pub(crate) fills_moves: bool,
}

fn format_help() -> String {
    format!("The format of files, in place of detection: {}", Format::NAMES.join(", "))
}

impl InputFlags {
    /// For a command that counts the closed boxes of a diagram, or that prints no margin.
    pub(crate) fn omitting_closed_note(&self) -> Self {
        Self { omit_closed_note: true, ..self.clone() }
    }

    /// The GRAPHs, each with the ranges of `--for` written after it if it has braces.
    pub(crate) fn filled(&self, graphs: &[String]) -> Result<Vec<String>, SpecError> {
        with_ranges(graphs, &self.ranges, self.fills_moves)
    }

    /// The flags for a GRAPH that has been [filled](Self::filled) already.
    pub(crate) fn without_ranges(&self) -> Self {
        Self { ranges: Vec::new(), ..self.clone() }
    }

    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.input_format,
            diagonal: self.diagonal,
            listed: self.listed,
            header: self.header,
            separator: self.separator,
            weights: self.weights,
            literal: self.literal,
            undirected: self.undirected,
            omit_closed_note: self.omit_closed_note,
        }
    }
}
