//! `dotbox verify --show`

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use dotbox_core::text::plain;
use dotbox_game::Notation;
use dotbox_graph::spec::Item;
use dotbox_proof::outline::{Outline, Outlined, outline};
use dotbox_proof::{Limits, Statement, VerifyError};
use textwrap::{Options, WordSplitter};

use super::cases::{Block, Subject, analysis};
use super::{Match, Results, Verified, with_file};
use crate::output::{Format, escape};
use crate::terminal;

/// The most of a pipe that is held in memory, since the certificate is read twice.
const MOST_PIPED: u64 = 32 << 20;

const WIDTH: usize = 100;

/// Verifies a certificate, and reads the top of its proof.
pub(super) fn read(path: &Path, limits: &Limits) -> Result<Outlined, VerifyError> {
    let pipe: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin().lock())
    } else if path.is_file() {
        return with_file(path, |file| outline(file, limits));
    } else {
        Box::new(File::open(path).map_err(VerifyError::Read)?)
    };
    let mut bytes = Vec::new();
    if pipe.take(MOST_PIPED).read_to_end(&mut bytes).map_err(VerifyError::Read)? as u64
        == MOST_PIPED
    {
        let cause = format!("--show takes under {}M from a pipe; use a file", MOST_PIPED >> 20);
        return Err(VerifyError::Read(io::Error::other(cause)));
    }
    outline(Cursor::new(bytes), limits)
}

/// The case analysis of a graph, in the names of `--graph`, or else in the certificate's own.
pub(super) fn graph(
    statement: &Statement,
    matched: Option<Match<'_>>,
    outline: &Outline,
    most_cases: usize,
) -> Vec<Block> {
    let ((item, board), numbers) = match matched {
        Some(Match { meant, numbers, .. }) => (meant.clone(), numbers),
        None => {
            let item = Item::claimed(statement.claimed_name(), statement.graph());
            let (board, numbers) = (item.board(), (0..item.graph.vertex_count()).collect());
            ((item, board), numbers)
        }
    };
    let notation = Notation::new(&item.graph, board.as_ref());
    let subject = Subject { graph: &item.graph, notation: &notation, numbers: &numbers };
    analysis(&item.name, statement, outline, subject, most_cases)
}

pub(super) fn print(results: Results<'_, '_>, format: Format) -> io::Result<()> {
    let mut out = terminal::stdout();
    for (index, verified) in results.filter_map(|(_, result)| result.ok()).enumerate() {
        let Verified::Shown(blocks) = verified else { continue };
        let gap = if index > 0 { "\n" } else { "" };
        let write = match format {
            Format::Latex => latex,
            Format::Markdown => markdown,
            _ => text,
        };
        writeln!(out, "{gap}{}", write(&blocks).trim())?;
        out.flush()?;
    }
    Ok(())
}

fn text(blocks: &[Block]) -> String {
    let filled = |text: &str, first, later| {
        let options = Options::new(WIDTH).initial_indent(first).subsequent_indent(later);
        let options = options.word_splitter(WordSplitter::NoHyphenation).break_words(false);
        textwrap::fill(&plain(text), options) + "\n"
    };
    let block = |block: &Block| match block {
        Block::Headed(head, text) => format!("\n{}", filled(&format!("{head} {text}"), "", "")),
        Block::Plain(text) => format!("\n{}", filled(text, "", "")),
        Block::List(items) => items.iter().map(|item| filled(item, "  - ", "    ")).collect(),
    };
    blocks.iter().map(block).collect()
}

fn markdown(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Headed(head, text) => format!("**{head}** {}\n", escape::markdown(text)),
        Block::Plain(text) => escape::markdown(text) + "\n",
        Block::List(items) => {
            items.iter().map(|i| format!("- {}\n", escape::markdown(i))).collect()
        }
    };
    Vec::from_iter(blocks.iter().map(block)).join("\n")
}

/// A fragment for `\input`, which needs no package. No line breaks within the name of a string.
fn latex(blocks: &[Block]) -> String {
    let escape = |text: &str| dotbox_draw::latex::escape(&plain(text));
    let block = |block: &Block| match block {
        Block::Headed(head, text) => {
            format!(
                "\n\\medskip\\noindent\\textbf{{\\boldmath {}}} {}\n",
                escape(head),
                escape(text)
            )
        }
        Block::Plain(text) => format!("\n\\smallskip\\noindent {}\n", escape(text)),
        Block::List(items) => {
            let items: String = items.iter().map(|i| format!("\\item {}\n", escape(i))).collect();
            let tight = r"\topsep=2pt \partopsep=0pt \itemsep=0pt \parsep=0pt";
            format!("\\nopagebreak\\begin{{list}}{{--}}{{{tight}}}\n{items}\\end{{list}}\n")
        }
    };
    let body: String = blocks.iter().map(block).collect();
    format!("\\begingroup\\raggedright\\exhyphenpenalty=10000\n{body}\\par\\endgroup\n")
}
