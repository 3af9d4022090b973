//! The move that the computer makes, or recommends.

use std::time::Duration;

use dotbox_graph::{Margin, StringId};
use dotbox_solver::analysis::{Game, best_move, sensible_move};
use dotbox_solver::{Solver, Watch};

/// The time to think about one position, unless `--timeout` gives another.
pub(crate) const THINKING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Advice {
    /// As numbered at the start of the game. `None` when the game is over.
    pub(crate) string: Option<StringId>,
    /// What the player to move gets on the coins that are left, unless the move is a rule of thumb.
    pub(crate) margin: Option<Margin>,
}

impl Advice {
    /// The best move, or a sensible one if the watch stops the search.
    pub(crate) fn on(game: &Game, solver: &Solver, watch: &Watch) -> Self {
        let (string, margin) = match best_move(solver, game.position(), watch) {
            Ok(Some((string, margin))) => (Some(string), Some(margin)),
            Ok(None) => (None, Some(Margin(0))),
            Err(_) => (sensible_move(game.position()), None),
        };
        Self { string: string.map(|string| game.uncut()[string.index()]), margin }
    }
}
