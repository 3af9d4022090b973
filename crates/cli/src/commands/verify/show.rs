//! `dotbox verify --show`: proofs in words, set as text, Markdown or LaTeX.

use std::io::{self, Write};

use dotbox_core::text::plain;
use textwrap::{Options, WordSplitter};

use super::cases::Block;
use crate::output::{Format, escape};
use crate::terminal;

const WIDTH: usize = 100;

pub(super) fn print(proofs: impl Iterator<Item = Vec<Block>>, format: Format) -> io::Result<()> {
    let mut out = terminal::stdout();
    for (index, blocks) in proofs.enumerate() {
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
