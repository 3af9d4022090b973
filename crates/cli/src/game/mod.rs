//! A game in progress, as the commands that analyse one hold it.

mod advice;
mod flags;
mod values;
pub(crate) mod words;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use dotbox_draw::picture::Picture;
use dotbox_game::{Notation, cut};
use dotbox_graph::StringId;
use dotbox_graph::board::{Board, Style};
use dotbox_graph::spec::Item;
use dotbox_run::{Expired, Session};
use dotbox_solver::analysis::{Game, Move, Moves, moves};

use crate::output::Format;
use crate::session;
pub(crate) use advice::{Advice, THINKING_TIME};
pub(crate) use flags::{GameArgs, GameFlags, StyleName};
pub(crate) use values::{MoveValues, solve_rest, unsearched};

/// A game in progress, with the user's names for its strings.
#[derive(Clone, Debug)]
pub(crate) struct GameState {
    /// The graph before any move.
    pub(crate) item: Item,
    /// The board before any move, if the graph is one.
    pub(crate) board: Option<Board>,
    /// P1's initials in the diagram. With them, the closed boxes are part of the game.
    pub(crate) p1: Option<String>,
    pub(crate) style: Style,
    pub(crate) names: Notation,
    pub(crate) game: Game,
}

impl GameState {
    pub(crate) fn new(item: Item, board: Option<Board>, p1: Option<String>) -> Result<Self> {
        const NO_BOARD: &str = "--to-move names a player of a diagram, and this is no board";
        let game = match &p1 {
            Some(p1) => {
                Game::resumed(item.graph.clone(), board.as_ref().context(NO_BOARD)?.score(p1)?)
            }
            None => Game::new(item.graph.clone()),
        };
        let names = Notation::new(&item.graph, board.as_ref());
        Ok(Self { item, board, p1, style: Style::Dots, names, game })
    }

    pub(crate) fn restyle(&mut self, style: Style) {
        if let Some(board) = self.board.as_ref().filter(|_| style != self.style) {
            (self.style, self.names) = (style, Notation::of_board(board, style));
        }
    }

    /// Programs get one kind of name, whatever notation the moves came in.
    pub(crate) fn named_for(mut self, format: Format) -> Self {
        if format.is_data() {
            self.restyle(Style::Dots);
        }
        self
    }

    /// Whether the whole game is more than what is left of it.
    pub(crate) fn is_under_way(&self) -> bool {
        !self.game.history().is_empty() || self.p1.is_some()
    }

    /// The moves of the present position, by class. Without them the command must end.
    pub(crate) fn moves(&self, session: &Session) -> Result<Moves, Expired> {
        let moves = moves(self.game.position(), session.watch());
        moves.map_err(|stop| session::give_up(session, "the search for symmetries", stop))
    }

    /// The name of a string of the present position.
    pub(crate) fn name(&self, string: StringId) -> &str {
        self.names.of(self.game.uncut()[string.index()])
    }

    /// What a move leaves. Taken coins are dropped, since they are no isolated vertices of the user's.
    pub(crate) fn after(&self, cut: &Move) -> Item {
        let graph = cut::rest(self.game.position(), cut.string);
        // A journal knows a graph by this name, so it must not depend on the notation.
        let line = self
            .board
            .as_ref()
            .and_then(|board| board.undrawn().nth(self.game.uncut()[cut.string.index()].index()));
        let name = line.map_or_else(|| self.name(cut.string).to_owned(), |line| line.to_string());
        Item::new(format!("the position after {name}"), graph)
    }

    /// The position, with its cuts and no values.
    pub(crate) fn picture(&self) -> Picture {
        let bare = self.board.as_ref().map_or_else(|| Picture::of(&self.item), Picture::of_board);
        bare.with_cuts(self.game.history().iter().map(|cut| cut.string))
    }

    /// The board as it stands, with the players' names in the boxes that they have closed.
    pub(crate) fn board_now(&self) -> Option<Board> {
        let mut board = self.board.clone()?;
        let lines: Vec<_> = board.undrawn().collect();
        for cut in self.game.history() {
            board.draw(lines[cut.string.index()], &cut.player.to_string());
        }
        Some(board)
    }

    /// The diagram of a board, with a text in the place of some strings of the present position.
    pub(crate) fn diagram(
        &self,
        notes: impl Iterator<Item = (StringId, String)>,
    ) -> Option<String> {
        let board = self.board_now()?;
        let lines: Vec<_> = board.undrawn().collect();
        let mut notes: BTreeMap<_, _> =
            notes.map(|(string, text)| (lines[string.index()], text)).collect();
        Some(board.diagram(self.style, |line| notes.remove(&line), |_, _| None))
    }
}
