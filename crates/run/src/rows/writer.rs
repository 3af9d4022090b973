//! Writes one table, a row at a time.

use std::io::{self, Write};
use std::{iter, mem};

use unicode_width::UnicodeWidthStr;

use super::escape;
use super::table::{Cell, Column, Format};

/// The most rows that the text format holds back in order to align them.
const MAX_HELD: usize = 1000;

/// In the text format, a longer cell juts out and does not widen its column.
const MAX_WIDTH: usize = 48;

/// Streams a table in bounded memory. Give it a buffered `out`, and end with [`RowWriter::finish`].
///
/// If an error drops it first, it still writes the rows that it has, and closes their table.
#[derive(Debug)]
pub struct RowWriter<W: Write> {
    out: W,
    format: Format,
    columns: Vec<Column>,
    /// The headings as JSON.
    keys: Vec<String>,
    /// Whether rows may be held back, so that later ones widen their columns.
    holds: bool,
    /// Whether it is LaTeX with long text, and so is laid out to the width of the page.
    fills_page: bool,
    /// Rendered rows that are not yet written.
    held: Vec<Vec<String>>,
    /// The buffers of the last row and line, since a sweep writes millions.
    cells: Vec<String>,
    line: String,
    started: bool,
    finished: bool,
}

impl<W: Write> RowWriter<W> {
    /// Writes nothing until there is a row, or the table is finished.
    pub fn new(out: W, format: Format, columns: impl IntoIterator<Item = Column>) -> Self {
        let fit =
            |column: Column| column.width(column.width.min(MAX_WIDTH).max(width(column.name)));
        let columns: Vec<_> = columns.into_iter().map(fit).collect();
        let keys = columns.iter().map(|column| escape::json(column.name)).collect();
        let (held, cells, line) = Default::default();
        let holds = format == Format::Text;
        let fills_page = format == Format::Latex && columns.iter().any(|it| it.shares != 1);
        Self {
            out,
            format,
            columns,
            keys,
            holds,
            fills_page,
            held,
            cells,
            line,
            started: false,
            finished: false,
        }
    }

    /// Lets a row widen only those after it, so that the bytes do not depend on when it is flushed.
    #[must_use]
    pub fn steady(mut self) -> Self {
        self.holds = false;
        self
    }

    /// Adds a row, with a cell for each column.
    ///
    /// # Panics
    /// If a cell is missing.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        let (mut texts, mut cells) = (mem::take(&mut self.cells), cells.into_iter());
        texts.resize(self.columns.len(), String::new());
        for (column, text) in self.columns.iter_mut().zip(&mut texts) {
            text.clear();
            cells.next().expect("a cell for each column").render_into(text, self.format);
            if self.format == Format::Text && width(text) <= MAX_WIDTH {
                column.width = column.width.max(width(text));
            }
        }
        debug_assert_eq!(cells.next(), None);
        if self.holds && self.held.len() < MAX_HELD && texts.iter().all(|text| text.len() <= 1000) {
            self.held.push(texts);
            return Ok(());
        }
        self.release()?;
        self.write(&texts)?;
        self.cells = texts;
        Ok(())
    }

    /// Makes the rows so far visible. Call it before a wait.
    pub fn flush(&mut self) -> io::Result<()> {
        if !self.held.is_empty() {
            self.release()?;
        }
        self.out.flush()
    }

    /// Ends the table and flushes it.
    pub fn finish(mut self) -> io::Result<()> {
        self.close()
    }

    fn close(&mut self) -> io::Result<()> {
        self.finished = true;
        self.release()?;
        if self.fills_page {
            self.out.write_all(b"\\hrule height\\heavyrulewidth}\n")?;
        } else if self.format == Format::Latex {
            self.out.write_all(b"\\bottomrule\n\\end{tabular}\n")?;
        }
        self.out.flush()
    }

    fn release(&mut self) -> io::Result<()> {
        if !mem::replace(&mut self.started, true) {
            self.head()?;
        }
        mem::take(&mut self.held).iter().try_for_each(|cells| self.write(cells))
    }

    fn head(&mut self) -> io::Result<()> {
        let names = self.columns.iter().map(|column| Cell::from(column.name).render(self.format));
        let names: Vec<_> = names.collect();
        let sides = |left, right| -> String {
            self.columns.iter().map(|column| if column.numeric { right } else { left }).collect()
        };
        let (above, below) = match self.format {
            Format::Json => return Ok(()),
            Format::Text | Format::Csv => Default::default(),
            Format::Markdown => (String::new(), format!("|{}\n", sides(" --- |", " ---: |"))),
            Format::Latex if self.fills_page => {
                let above = r"\par\medskip{\footnotesize\tabcolsep=2.5pt \hrule height\heavyrulewidth\smallskip";
                let names = latex_block(&self.columns, &names, false);
                return writeln!(
                    self.out,
                    "{above}\n{names}\\hrule height\\lightrulewidth\\smallskip"
                );
            }
            Format::Latex => {
                let above = format!("\\begin{{tabular}}{{{}}}\n\\toprule\n", sides("l", "r"));
                (above, "\\midrule\n".to_owned())
            }
        };
        self.out.write_all(above.as_bytes())?;
        self.write(&names)?;
        self.out.write_all(below.as_bytes())
    }

    /// A line goes in one write, so that a buffer never parts with half of it.
    fn write(&mut self, cells: &[String]) -> io::Result<()> {
        if self.fills_page {
            return self.out.write_all(latex_block(&self.columns, cells, true).as_bytes());
        }
        let (open, between, close) = match self.format {
            Format::Text => ("", "  ", "\n"),
            Format::Csv => ("", ",", "\n"),
            Format::Json => ("{", ",", "}\n"),
            Format::Markdown => ("| ", " | ", " |\n"),
            Format::Latex => ("", " & ", " \\\\\n"),
        };
        // Setting up a CSV writer costs more than most rows do, and most need no quotes.
        let needs_quotes =
            |cell: &String| cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'"'));
        if self.format == Format::Csv && (cells.len() == 1 || cells.iter().any(needs_quotes)) {
            return self.out.write_all(&quoted_csv(cells));
        }
        let line = &mut self.line;
        line.clear();
        for (index, (column, cell)) in self.columns.iter().zip(cells).enumerate() {
            line.push_str(if index == 0 { open } else { between });
            match self.format {
                Format::Text => {
                    let room = iter::repeat_n(" ", column.width.saturating_sub(width(cell)));
                    let cell = iter::once(cell.as_str());
                    if column.numeric {
                        line.extend(room.chain(cell));
                    } else {
                        line.extend(cell.chain(room));
                    }
                }
                Format::Json => line.extend([&self.keys[index], ":", cell]),
                _ => line.push_str(cell),
            }
        }
        if self.format == Format::Text {
            line.truncate(line.trim_end().len());
        }
        line.push_str(close);
        self.out.write_all(line.as_bytes())
    }
}

impl<W: Write> Drop for RowWriter<W> {
    fn drop(&mut self) {
        if !self.finished && (self.started || !self.held.is_empty()) {
            // The error that dropped the writer is the one to report.
            let _ = self.close();
        }
    }
}

/// One row as a `tabular` of its own, so that a page can end after it. The paragraphs run together
/// beneath the other cells.
fn latex_block(columns: &[Column], cells: &[String], with_paragraphs: bool) -> String {
    // A GRAPH has no space at which its line could break.
    let cells = cells.iter().map(|cell| cell.replace(',', r",\allowbreak{}"));
    let (paragraphs, plain): (Vec<_>, Vec<_>) =
        columns.iter().zip(cells).partition(|(column, _)| column.shares == 0);
    let all: usize = columns.iter().map(|column| column.shares).sum();
    let share = |own| format!(r"p{{\dimexpr\linewidth*{own}/{all}-2\tabcolsep\relax}}");
    let widths: String = plain.iter().map(|(column, _)| share(column.shares)).collect();
    let row = Vec::from_iter(plain.iter().map(|(_, cell)| format!(r"\raggedright {cell}")));
    let mut rows = format!("{} \\tabularnewline\n", row.join(" & "));
    let paragraphs = paragraphs.iter().filter(|it| with_paragraphs && !it.1.is_empty());
    let paragraphs = paragraphs
        .map(|(column, text)| format!(r"\emph{{{}:}} {text}", escape::latex(column.name)));
    if let Some(text) = paragraphs.reduce(|before, next| format!(r"{before}\quad {next}")) {
        let (count, whole) = (row.len(), share(all));
        let text = format!(r"\raggedright\leftskip=1em {text}");
        rows += &format!("\\multicolumn{{{count}}}{{{whole}}}{{{text}}} \\tabularnewline\n");
    }
    format!("\\noindent\\begin{{tabular}}{{{widths}}}\n{rows}\\end{{tabular}}\\par\\smallskip\n")
}

/// The columns that a rendered cell takes on a terminal.
fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// Quotes a field with a semicolon too, as the `csv` crate does one with its comment character.
pub(crate) fn csv_writer<W: Write>(separator: u8, out: W) -> csv::Writer<W> {
    let mut csv = csv::WriterBuilder::new();
    csv.delimiter(separator)
        .comment(Some(b';'))
        .flexible(true)
        .buffer_capacity(256)
        .from_writer(out)
}

fn quoted_csv(cells: &[String]) -> Vec<u8> {
    let mut writer = csv_writer(b',', Vec::new());
    let later = cells.iter().skip(1).map(|cell| escape::past_semicolons(cell));
    let written = writer.write_record(cells.first().cloned().into_iter().chain(later));
    written.ok().and_then(|()| writer.into_inner().ok()).expect("writing to memory cannot fail")
}
