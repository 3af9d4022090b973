//! Solving the classes of moves of one position.

use anyhow::Result;
use dotbox_graph::Bounds;
use dotbox_graph::spec::Item;
use dotbox_run::{Session, Shard};
use dotbox_solver::analysis::{Game, Move, MoveValue, Moves};
use dotbox_solver::{Goal, Outcome, Stats, Stop};

use super::GameState;

/// What is known of the moves of a position.
pub(crate) struct MoveValues {
    /// The moves of the classes that were searched, in input order.
    pub(crate) values: Vec<MoveValue>,
    /// By class, of the positions that the moves leave.
    pub(crate) outcomes: Vec<Option<Outcome>>,
    /// The position's own margin.
    pub(crate) best: Bounds,
    pub(crate) is_stopped: bool,
}

impl MoveValues {
    pub(crate) fn new(state: &GameState, moves: &Moves, outcomes: Vec<Option<Outcome>>) -> Self {
        let coins = state.game.position().coin_count();
        let unknown = |first: &Move| Bounds::of_coins(coins - first.taken);
        let mut values =
            moves.values(|first| outcomes[first.class].map_or(unknown(first), |o| o.bounds));
        let best = Bounds {
            lower: values.iter().map(|value| value.bounds.lower).max().unwrap_or_default(),
            upper: values.iter().map(|value| value.bounds.upper).max().unwrap_or_default(),
        };
        values.retain(|value| outcomes[value.cut.class].is_some());
        let is_stopped = outcomes.iter().flatten().any(|outcome| outcome.stopped.is_some());
        Self { values, outcomes, best, is_stopped }
    }

    /// Finds the value of each class of moves in a share, or with [`Goal::Winner`] only who wins
    /// the whole game after it. It fails after a signal.
    pub(crate) fn solve(
        state: &GameState,
        moves: &Moves,
        goal: Goal,
        session: &Session,
        shard: Shard,
    ) -> Result<Self> {
        let ours = || moves.classes().iter().filter(|first| shard.holds(first.class as u64));
        session.observer().expects(Some(ours().count()));
        let winner = |first: &Move| {
            let mut game = state.game.clone();
            game.cut(game.uncut()[first.string.index()])?;
            solve_rest(&game, &state.after(first), goal, session)
        };
        let solved = match goal {
            Goal::Winner => ours().take_while(|_| session.has_time()).map(winner).collect(),
            _ => session.solve_all(goal, ours().map(|first| state.after(first))),
        };
        let (mut solved, mut outcomes) = (solved?.into_iter(), vec![None; moves.classes().len()]);
        session.check_cancelled()?;
        for first in ours() {
            let coins = state.game.position().coin_count() - first.taken;
            outcomes[first.class] = solved.next().or(Some(unsearched(coins)));
        }
        Ok(Self::new(state, moves, outcomes))
    }
}

/// The outcome of a position that the budget did not reach.
pub(crate) fn unsearched(coins: usize) -> Outcome {
    Outcome::new(coins, Bounds::of_coins(coins), Some(Stop::Timeout), Stats::default())
}

/// As [`Game::solve_rest`], with the session's progress, notes and journal. `rest` is what is left.
pub(crate) fn solve_rest(
    game: &Game,
    rest: &Item,
    goal: Goal,
    session: &Session,
) -> Result<Outcome> {
    game.solve_rest(goal, |goal| {
        let solved = session.solve_all_trusting(goal, &[rest])?.pop();
        Ok(solved.unwrap_or(unsearched(rest.graph.coin_count())))
    })
}
