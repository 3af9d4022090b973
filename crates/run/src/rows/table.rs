//! What a table is made of: a format, columns and cells.

use std::fmt::Write as _;
use std::io::{self, Write};

use dotbox_core::text::plain;
use dotbox_graph::{Margin, Winner};

use super::escape;

/// The form of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    #[default]
    Text,
    /// Comma-separated values, with a header
    Csv,
    /// One object a line
    Json,
    /// A pipe table
    Markdown,
    /// A booktabs tabular
    Latex,
}

impl Format {
    /// Whether programs read it, so that it holds one table and none of the prose below.
    pub fn is_data(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }

    /// Writes a title, to stand above a table.
    pub fn heading(self, out: &mut impl Write, text: &str) -> io::Result<()> {
        match self {
            Self::Markdown => writeln!(out, "## {}\n", escape::markdown(text)),
            _ => self.prose(out, text),
        }
    }

    /// Writes a line of prose, which in LaTeX is a comment.
    pub fn prose(self, out: &mut impl Write, text: &str) -> io::Result<()> {
        match self {
            Self::Text => writeln!(out, "{}", plain(text)),
            Self::Markdown => writeln!(out, "{}", escape::markdown(text)),
            Self::Latex => writeln!(out, "% {}", plain(text)),
            Self::Csv | Self::Json => Ok(()),
        }
    }

    /// Writes the blank line that parts tables and prose.
    pub fn gap(self, out: &mut impl Write) -> io::Result<()> {
        if self.is_data() { Ok(()) } else { writeln!(out) }
    }
}

/// A column of a table.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub(super) name: &'static str,
    pub(super) numeric: bool,
    /// Its share of the line, if LaTeX must fit the table to the page. A paragraph has none.
    pub(super) shares: usize,
    pub(super) width: usize,
}

impl Column {
    /// A column of text, set flush left.
    pub const fn text(name: &'static str) -> Self {
        Self { name, numeric: false, shares: 1, width: 0 }
    }

    /// A column of numbers, set flush right.
    pub const fn number(name: &'static str) -> Self {
        Self { numeric: true, ..Self::text(name) }
    }

    /// A column of long text. LaTeX fits its table to the page, and breaks its lines.
    pub const fn wide(name: &'static str) -> Self {
        Self { shares: 2, ..Self::text(name) }
    }

    /// The same, but LaTeX sets the text beneath its row, across the page.
    pub const fn paragraph(name: &'static str) -> Self {
        Self { shares: 0, ..Self::text(name) }
    }

    /// Its heading.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The same under a user's heading, which is kept until the program ends.
    #[must_use]
    pub fn headed(self, heading: &str) -> Self {
        Self { name: heading.to_owned().leak(), ..self }
    }

    /// Keeps room in the text format for cells that come after the first rows are printed.
    #[must_use]
    pub const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }
}

/// A value with its type, so that text is escaped and a negative number is not.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Not proven, or not applicable: empty, or `null` in JSON.
    Empty,
    /// A whole number.
    Integer(i128),
    /// A number, and how many decimal places to give.
    Decimal(f64, usize),
    /// `true` or `false`.
    Boolean(bool),
    /// Any text, which stays text in every format.
    Text(String),
}

impl Cell {
    pub(crate) fn render(&self, format: Format) -> String {
        let mut text = String::new();
        self.render_into(&mut text, format);
        text
    }

    /// `out` must be empty.
    pub(super) fn render_into(&self, out: &mut String, format: Format) {
        // Writing to a string cannot fail.
        let _ = match self {
            Self::Integer(value) => out.write_str(itoa::Buffer::new().format(*value)),
            Self::Decimal(value, places) if value.is_finite() => write!(out, "{value:.places$}"),
            Self::Empty | Self::Decimal(..) if format == Format::Json => out.write_str("null"),
            Self::Empty | Self::Decimal(..) => Ok(()),
            Self::Boolean(value) => write!(out, "{value}"),
            Self::Text(text) => {
                *out = match format {
                    Format::Text => plain(text),
                    Format::Csv => escape::csv(text),
                    Format::Json => escape::json(text),
                    Format::Markdown => escape::markdown(text),
                    Format::Latex => escape::latex(text),
                };
                return;
            }
        };
        // Outside mathematics, LaTeX would set the minus sign as a hyphen.
        if format == Format::Latex && out.starts_with('-') {
            *out = format!("${out}$");
        }
    }
}

macro_rules! cell_from {
    ($($from:ty => |$value:ident| $cell:expr;)*) => {$(
        impl From<$from> for Cell {
            fn from($value: $from) -> Self {
                $cell
            }
        }
    )*};
}

cell_from! {
    usize => |value| Self::Integer(value as i128);
    u64 => |value| Self::Integer(value.into());
    i64 => |value| Self::Integer(value.into());
    Margin => |value| Self::Integer(value.0.into());
    bool => |value| Self::Boolean(value);
    String => |value| Self::Text(value);
    &str => |value| Self::Text(value.to_owned());
    Winner => |value| Self::Text(value.to_string());
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
