//! A board of the classic game, typed as a diagram. [`crate::board`] knows the notation.

use super::error::{Fault, Parsed, refuse};
use super::input::Input;
use super::six::parse_line;
use crate::board;
use crate::item::Item;

/// The most lines of titles above a diagram that detection looks past.
const MAX_TITLES: usize = 4;

/// The most lines in a diagram, which bounds its memory.
const MAX_LINES: usize = 4 * crate::MAX_VERTICES;

pub(super) fn is_next(input: &mut Input) -> bool {
    let mut titles = 0;
    let top = input.scan(|line| {
        // A pipe of graph6 must not wait for a second line.
        let is_title = parse_line(&line.text).is_err() && board::is_caption(&line.text);
        titles += usize::from(line.is_data());
        (line.is_data() && (!is_title || titles > MAX_TITLES)).then_some(line)
    });
    top.is_some_and(|top| {
        let next = || input.scan(|line| (line.number > top.number).then_some(line.text));
        parse_line(&top.text).is_err() && board::opens_diagram(&top.text, next)
    })
}

pub(super) fn read(input: &mut Input) -> Parsed<Option<Item>> {
    let mut lines = Vec::new();
    while let Some(line) = input.next()? {
        if lines.len() == MAX_LINES {
            let cause = format!("the diagram has over {MAX_LINES} lines, the limit");
            return refuse(line.number, cause, "give one board");
        }
        // The board tells whether a line that starts with `#` is a comment.
        let is_marked = line.text.trim_start().starts_with('#');
        lines.extend(Some(line).filter(|line| is_marked || !line.is_comment()));
    }
    let Some(first) = lines.iter().find(|line| line.is_data()) else { return Ok(None) };
    match board::parse(lines.iter().map(|line| (line.number, line.text.as_str()))) {
        Ok(board) => {
            let has_closed = board.boxes().any(|(row, column)| board.is_closed(row, column));
            if has_closed && !input.options.omit_closed_note {
                let text = "the closed boxes are out of play, and do not count in the margin; \
                            `solve --to-move INITIALS` counts them";
                input.note(first.number, text);
            }
            let numbered = lines.iter().filter_map(|it| Some((it, board::row_number(&it.text)?)));
            if let Some(((line, _), _)) = numbered.zip(1..).find(|((_, shown), row)| shown != row) {
                let text = "moves are named with the rows of dots counted from 1 at the top, \
                            and not by the numbers in the margin";
                input.note(line.number, text);
            }
            let item = Item::written_out(board.graph());
            Ok(Some(Item { position: Some(board.into()), ..item }))
        }
        Err(error) => {
            let fault = Fault::new(&error.cause, error.cure).at(error.line());
            Err(Fault { column: Some(error.column()), ..fault })
        }
    }
}
