//! The flags that set up a game in progress.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use dotbox_core::text::brief;
use dotbox_game::{Notation, RecordError};
use dotbox_graph::board::{Board, Style};
use dotbox_graph::decode::read_file;
use dotbox_graph::spec::{Item, has_braces};

use super::GameState;
use crate::input::{self, Graphs, InputFlags};
use crate::{files, notes, terminal};

/// For a command that takes one game.
#[derive(Debug, clap::Args)]
pub(crate) struct GameArgs {
    /// One graph, such as wheel:5, board:3x3 or a file with a diagram
    #[arg(value_name = "GRAPH")]
    pub(crate) graph: String,

    #[command(flatten)]
    pub(crate) game: GameFlags,

    #[command(flatten)]
    pub(crate) input: InputFlags,
}

impl GameArgs {
    pub(crate) fn open(&self) -> Result<GameState> {
        self.game.one(&self.graph, &self.input)
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct GameFlags {
    /// Make these moves first, such as 0-4,1-2 or '0-{k}', or '1. a1b1' on a board, or those in @FILE
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, help_heading = "Game")]
    after: Vec<String>,

    /// Name the lines of a board by their dots, as in a1-b1, or as Little Golem does
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Game")]
    pub(crate) notation: StyleName,

    /// Who is to move in a diagram. That player is P1, and the closed boxes count
    #[arg(long, value_name = "INITIALS", help_heading = "Game")]
    to_move: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum StyleName {
    #[default]
    Dots,
    Golem,
}

impl From<StyleName> for Style {
    fn from(name: StyleName) -> Self {
        if name == StyleName::Golem { Self::Golem } else { Self::Dots }
    }
}

const AFTER: &str = "--after";

/// One value of `--after`.
struct Record {
    /// The flag, or the file's name.
    origin: String,
    text: String,
}

/// A label may start with `@` too, so a value that names no file is left to be read as moves.
fn file_of(value: &str) -> Option<&Path> {
    value.strip_prefix('@').map(Path::new).filter(|path| path.exists())
}

impl GameFlags {
    /// Whether the game may be past its start.
    pub(crate) fn are_given(&self) -> bool {
        !self.after.is_empty() || self.to_move.is_some()
    }

    /// Refuses an output that is the file of a record.
    pub(crate) fn spare(&self, out: Option<&Path>) -> Result<()> {
        let mut paths = self.after.iter().filter_map(|value| file_of(value));
        paths.try_for_each(|path| files::spare(out, path, "the moves"))
    }

    /// The game on a GRAPH that must hold exactly one graph.
    pub(crate) fn one(&self, argument: &str, input: &InputFlags) -> Result<GameState> {
        let (item, board) = input::one(argument, &self.reading(input))?;
        self.set_up(item, board, &self.records()?)
    }

    /// The game on each of these graphs, which were opened for [reading](GameFlags::reading).
    pub(crate) fn all(&self, graphs: Graphs) -> Result<impl Iterator<Item = Result<GameState>>> {
        let records = self.records()?;
        Ok(graphs.boards().map(move |found| {
            let (item, board) = found?;
            let name = brief(&item.name);
            self.set_up(item, board, &records).context(name)
        }))
    }

    /// The flags to read the graphs with.
    pub(crate) fn reading(&self, input: &InputFlags) -> InputFlags {
        let mut input =
            self.to_move.as_ref().map_or(input.clone(), |_| input.omitting_closed_note());
        input.fills_moves = self.after.iter().any(|moves| has_braces(moves));
        input
    }

    fn records(&self) -> Result<Vec<Record>> {
        let record = |value: &String| {
            let Some(path) = file_of(value) else {
                return Ok(Record { origin: AFTER.to_owned(), text: value.clone() });
            };
            let origin = brief(&value[1..]);
            let text = read_file(path).with_context(|| format!("cannot read {origin}"))?;
            ensure!(!text.trim().is_empty(), "{origin} is empty; give the file of a game");
            Ok(Record { origin, text })
        };
        self.after.iter().map(record).collect()
    }

    fn set_up(&self, item: Item, board: Option<Board>, records: &[Record]) -> Result<GameState> {
        notes::isolated_vertices(&item.name, &item.graph);
        ensure!(
            board.is_some() || self.notation == StyleName::Dots,
            "--notation golem names the lines of a board; give a diagram, or such as board:5x5"
        );
        let mut state = GameState::new(item, board, self.to_move.clone())?;
        state.restyle(self.notation.into());
        let held = state.game.score();
        if let Some(p1) = self.to_move.as_ref().filter(|_| held.p1 == 0 && held.p2 > 0) {
            let p1 = brief(p1);
            terminal::note(format_args!("no box is {p1}'s, so all the closed ones count for P2"));
        }
        for record in records {
            let read = |moves: &str| state.names.read(moves, state.game.uncut());
            // Braces may be part of a label or of a remark, so the moves are first read as they stand.
            let mut cuts = read(&record.text);
            if cuts.is_err() && record.origin == AFTER && has_braces(&record.text) {
                cuts = read(&state.item.fill(&record.text).context(AFTER)?);
            }
            for string in cuts.map_err(|error| record.refusal(&error, &state))? {
                state.game.cut(string)?;
            }
        }
        Ok(state)
    }
}

impl Record {
    fn refusal(&self, error: &RecordError, state: &GameState) -> anyhow::Error {
        let is_at_start = error.step == state.game.history().len() + 1;
        if let Some(path) = self.text.strip_prefix('@').filter(|_| is_at_start) {
            return anyhow!("cannot read {}: there is no such file", brief(path));
        }
        let gets_further = |board| {
            let cuts = Notation::of_board(board, Style::Golem).read(&self.text, state.game.uncut());
            cuts.err().is_none_or(|other| other.step > error.step)
        };
        let is_golem = state.board.as_ref().is_some_and(gets_further);
        let hint =
            if is_golem { " (or, for Little Golem's names, add --notation golem)" } else { "" };
        anyhow!("{} of {}: {}{hint}", error.place(), self.origin, error.cause)
    }
}
