//! What a search can be for, and the reports that it gives on the way.

use std::iter;
use std::time::{Duration, Instant};

use dotbox_graph::{Bounds, Graph};
use dotbox_solver::analysis::{self, Game, MoveValue, Review, Step};
use dotbox_solver::nimstring::{self, Nimstring};
use dotbox_solver::{Goal, Outcome, Solver, Stop, Watch};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::flags::SolverFlags;
use crate::game::{Advice, GameState, MoveValues, THINKING_TIME, unsearched, words};

/// Nimstring's memo has one part in so many of `--memory`, and the table has the rest.
const NIMSTRING_SHARE: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Task {
    /// The values of the position and of its moves.
    Values,
    /// The move that `play` would make.
    Move,
    /// The line of best play.
    Line,
    Review,
}

/// The tables, which all the searches share.
pub(super) struct Engines {
    solver: Solver,
    nimstring: Nimstring,
    flags: SolverFlags,
}

/// Times that double. Work that is tried for each in turn shows its easy results first, and loses
/// little, since the table keeps what it has proven.
fn slices() -> impl Iterator<Item = Duration> {
    iter::successors(Some(Duration::from_millis(10)), |slice| slice.checked_mul(2))
}

/// Whether a search needs nothing but more time.
fn is_pending(stop: Option<Stop>) -> bool {
    stop.is_some_and(|stop| stop != Stop::Memory)
}

impl Engines {
    pub(super) fn new(flags: &SolverFlags) -> anyhow::Result<Self> {
        let (options, bytes) = (flags.options()?, flags.table_bytes());
        let nimstring = Nimstring::new(&options.clone().memory(bytes / NIMSTRING_SHARE))?;
        let solver = Solver::new(&options.memory(bytes - bytes / NIMSTRING_SHARE))?;
        Ok(Self { solver, nimstring, flags: flags.clone() })
    }

    /// A watch under which `--timeout` holds for a whole task.
    pub(super) fn watch(&self, task: Task) -> Watch {
        match (task, self.flags.timeout) {
            (Task::Move, None) => Watch::with_timeout(THINKING_TIME).started(),
            _ => self.flags.watch().started(),
        }
    }

    pub(super) fn work(
        &self,
        task: Task,
        state: &GameState,
        watch: &Watch,
        tell: &dyn Fn(Value),
    ) -> Result<(), Stop> {
        match task {
            Task::Values => return self.values(state, watch, tell),
            Task::Review => return self.review(state, watch, tell),
            Task::Move => {
                let Advice { string, margin } = Advice::on(&state.game, &self.solver, watch);
                let cuts = Vec::from_iter(string.map(|string| string.index()));
                tell(json!({ "cuts": cuts, "proven": margin.is_some() }));
            }
            Task::Line => {
                let mut game = state.game.clone();
                game.play_out(&self.solver, watch)?;
                let line = game.history()[state.game.history().len()..].iter();
                let cuts = Vec::from_iter(line.map(|cut| cut.string.index()));
                tell(json!({ "cuts": cuts, "proven": true }));
            }
        }
        Ok(())
    }

    fn values(&self, state: &GameState, watch: &Watch, tell: &dyn Fn(Value)) -> Result<(), Stop> {
        let (game, position) = (&state.game, state.game.position());
        let moves = analysis::moves(position, watch)?;
        // The position itself has as much time as all its moves, since its value is often far
        // cheaper than theirs.
        let rests = moves.classes().iter().map(|first| state.after(first).graph);
        let graphs: Vec<Graph> = iter::once(position.clone()).chain(rests).collect();
        let mut known = Vec::from_iter(graphs.iter().map(Graph::coin_count).map(unsearched));
        let mut nimstring = Err(Stop::Timeout);
        let report = |known: &[Outcome], nimstring: Result<nimstring::Value, Stop>| {
            let valued =
                MoveValues::new(state, &moves, known[1..].iter().copied().map(Some).collect());
            tell(json!({
                "position": worth(game, valued.best.intersect(known[0].bounds)),
                "moves": Vec::from_iter(valued.values.iter().map(|value| valued_move(game, value))),
                "nimstring": nimstring.ok().map(|value| nimstring_value(game, value)),
            }));
        };
        report(&known, nimstring);
        for slice in slices() {
            let sliced = |shares: usize| watch.deadline(Instant::now() + slice * shares as u32);
            for (index, graph) in graphs.iter().enumerate() {
                let old = known[index];
                if is_pending(old.stopped) {
                    watch.check()?;
                    let watch = sliced(if index == 0 { moves.classes().len() } else { 1 });
                    let found = self.solver.solve_watched(graph, Goal::Score, &watch);
                    let bounds = found.bounds.intersect(old.bounds);
                    let stopped = found.stopped.filter(|_| bounds.margin().is_none());
                    known[index] = Outcome::new(old.coins, bounds, stopped, found.stats);
                    (bounds != old.bounds).then(|| report(&known, nimstring));
                }
            }
            if is_pending(nimstring.err()) {
                watch.check()?;
                nimstring = self.nimstring.value(position, &sliced(1));
                nimstring.is_ok().then(|| report(&known, nimstring));
            }
            if !known.iter().map(|it| it.stopped).chain([nimstring.err()]).any(is_pending) {
                break;
            }
        }
        known.iter().find_map(|outcome| outcome.stopped).map_or(nimstring.map(drop), Err)
    }

    fn review(&self, state: &GameState, watch: &Watch, tell: &dyn Fn(Value)) -> Result<(), Stop> {
        let judged = |step: &Step| {
            json!({
                "margin": step.after.map(|margin| margin.0),
                "lost": step.lost().map(|margin| margin.0),
                "best": step.best.map(|best| state.names.of(best)),
                "upset": step.upset().is_some(),
            })
        };
        let (mut furthest, mut stopped) = (0, Some(Stop::Timeout));
        for slice in slices() {
            watch.check()?;
            let sliced = watch.deadline(Instant::now() + slice);
            let review = Review::of(&state.game, &self.solver, &sliced, |_| {});
            let reach = review.steps.iter().filter(|step| step.before.is_some()).count();
            if reach >= furthest.max(1) {
                let story = words::story(&state.names, &state.game, &review);
                let steps = Vec::from_iter(review.steps.iter().map(judged));
                tell(json!({ "steps": steps, "story": story }));
            }
            (furthest, stopped) = (furthest.max(reach), review.stopped);
            if !is_pending(stopped) {
                break;
            }
        }
        stopped.map_or(Ok(()), Err)
    }
}

/// Bounds on what the player to move gets of the coins in play, and what they mean for the game.
fn worth(game: &Game, bounds: Bounds) -> Value {
    json!({
        "lower": bounds.lower.0,
        "upper": bounds.upper.0,
        "winner": game.final_bounds(bounds).winner().map(|winner| winner.to_string()),
        "result": bounds.margin().map(|margin| words::prospect(game, margin)),
    })
}

fn valued_move(game: &Game, &MoveValue { cut, bounds, optimal }: &MoveValue) -> Value {
    json!({
        "string": game.uncut()[cut.string.index()].index(),
        "class": cut.class,
        "kind": cut.kind.to_string(),
        "optimal": optimal,
        "worth": worth(game, bounds),
    })
}

fn nimstring_value(game: &Game, value: nimstring::Value) -> Value {
    let mover = game.to_move();
    let winner = if value == nimstring::Value::Nimber(0) { mover.other() } else { mover };
    json!({ "value": value.to_string(), "winner": winner.to_string() })
}
