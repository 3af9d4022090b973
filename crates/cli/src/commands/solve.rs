//! `dotbox solve`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use dotbox_claims::{Evaluation, Quantity};
use dotbox_game::cut;
use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};
use dotbox_run::folder::Label;
use dotbox_run::records::{Provenance, Recorder};
use dotbox_run::{Expired, Session, Shard, Solved};
use dotbox_solver::{Goal, Outcome, Stats, Watch};

use crate::coverage::Coverage;
use crate::exit::Exit;
use crate::flags::{KnownFlag, QuestionFlags, RunFlags, ShardFlag, SolverFlags};
use crate::game::{GameFlags, GameState, solve_rest};
use crate::input::{Graphs, InputFlags};
use crate::sweep::{Sweep, SweepFlags};
use crate::{files, interrupt, notes, session, terminal};

/// Find the score of each graph under best play
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("after", |after| after.conflicts_with("record")),
    mut_arg("to_move", |it| it.conflicts_with_all(["record", "condition", "columns", "by", "pivot"]))
)]
pub(crate) struct Args {
    /// The graphs, such as wheel:3..12, board:3x3 or graphs.g6
    #[arg(value_name = "GRAPH", required = true)]
    graphs: Vec<String>,

    #[command(flatten)]
    asked: QuestionFlags,

    /// Keep the best that is proven about each graph in this CSV file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    sweep: SweepFlags,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    known: KnownFlag,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    solver: SolverFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    share: ShardFlag,

    /// The input holds only this shard's graphs already, as after geng's res/mod
    #[arg(long, requires = "shard", help_heading = "Long runs")]
    presplit: bool,
}

impl Args {
    /// The run's name in a run folder, with what `merge` needs to print as this command does.
    /// `graphs` are the GRAPHs, with their ranges of `--for`.
    fn label(&self, graphs: &[String], name_width: usize, sweep: &Sweep) -> Label {
        let is_named = |text: &String| !text.contains('{') && text.parse::<Spec>().is_ok();
        let parameters = if graphs.iter().all(is_named) { "named" } else { "" };
        let view = [
            ("stats", self.solver.stats.to_string()),
            ("width", name_width.to_string()),
            ("parameters", parameters.to_owned()),
        ];
        // The graphs that `--where` rules out at sight are no part of the run.
        let words = [
            Some("solve".to_owned()),
            self.sweep.condition.as_ref().map(|condition| format!("--where '{condition}'")),
            self.game.are_given().then(|| "--after".to_owned()),
            Some(self.asked.question().to_string()).filter(|flag| !flag.is_empty()),
        ];
        let mut flags = self.sweep.clone();
        flags.condition.take_if(|_| sweep.condition.is_none());
        Label::new(&Vec::from_iter(words.into_iter().flatten()).join(" "), graphs)
            .in_shard(self.share.shard(), self.presplit)
            .with_view(flags.to_view())
            .with_view(view)
    }
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    ensure!(
        args.known.known.is_none() || args.run.folder.is_none() || args.share.shard().count() == 1,
        "a run folder keeps no result from --known, so its shards could not be merged"
    );
    let input = args.game.reading(&args.input);
    files::spare_graphs(args.record.as_deref(), &args.graphs, &input)?;
    let shard = if args.presplit { Shard::WHOLE } else { args.share.shard() };
    let graphs = Graphs::open(&args.graphs, &input)?.shard(shard);
    let question = args.asked.question();
    let mut sweep = Sweep::new(&args.sweep, question, args.solver.stats, graphs.name_width())?;
    ensure!(
        !args.game.are_given() || !sweep.quantities().any(Quantity::needs_nimstring),
        "with --after, `nimstring` could be before the moves or after them; use `dotbox nimstring \
         --after`, or solve(\"this\").nimstring"
    );
    let vet = sweep.vetter();
    graphs.specs().flat_map(|spec| spec.items().next()).try_for_each(|first| vet(&first))?;
    let sieve = sweep.condition.clone();
    sweep.condition.take_if(|condition| !condition.needs_search());

    let mut session = session::trusting(&args.solver, &args.known)?;
    let label = args.label(&input.filled(&args.graphs)?, graphs.name_width(), &sweep);
    session::resume(&mut session, &args.run, &label)?;
    let (mut coverage, watch) = (Coverage::new(&graphs), session.watch().clone());
    let graphs = graphs.tested(sieve.is_some(), move |item| {
        vet(item)?;
        sieve.as_ref().map_or(Ok(true), |condition| may_meet(item, condition, &watch))
    });
    session.observer().expects(graphs.total());
    if args.game.are_given() {
        // Left short of the score, `--where` would search on in the graph, and not in the game.
        let goal = if sweep.tests_outcomes() { Goal::Score } else { question.goal() };
        let run = args.game.all(graphs)?.try_for_each(|state| {
            let state = state?;
            let outcome = solve_game(&state, goal, &session)?;
            let show = || sweep.add(&state.item, &outcome, &session);
            coverage.pass(&state.item, outcome.stopped.is_some(), show)?;
            sweep.flush()
        });
        return coverage.finish(run, &session, || sweep.finish());
    }

    let recorder = args.record.as_deref().map(|path| {
        let setting =
            Provenance::new(command(), args.solver.thread_count(), args.solver.table_bytes());
        Recorder::open(path, setting, session.watch(), |note| terminal::note(note))
    });
    let (recorder, goal) = (recorder.transpose()?, question.goal());
    let is_searched = sweep.needs_outcomes() || recorder.is_some() || args.run.folder.is_some();
    let job = |item: Item| {
        let coins = item.graph.coin_count();
        let nothing = Outcome::new(coins, Bounds::of_coins(coins), None, Stats::default());
        if is_searched { session.trusted.answer(goal, item) } else { (item, Some(nothing)) }
    };
    let jobs = graphs.reporting_to(session.fingerprint()).items().map(|item| item.map(job));
    let run = session.run(goal, jobs, |Solved { job, outcome, next_is_ready }| {
        let (item, given) = &job;
        if let Some(recorder) = recorder.as_ref().filter(|_| given.is_none()) {
            recorder.add(&item.standing_alone(), &outcome);
        }
        let outcome = if is_searched { session.trusted.narrow(&job, outcome)? } else { outcome };
        coverage.pass(item, outcome.stopped.is_some(), || sweep.add(item, &outcome, &session))?;
        if next_is_ready { Ok(()) } else { sweep.flush() }
    });
    interrupt::saving(|| recorder.map_or(Ok(()), Recorder::finish))?;
    coverage.finish(run, &session, || sweep.finish())
}

/// The outcome of a whole game, with the coins that are taken already.
fn solve_game(
    GameState { item, game, .. }: &GameState,
    goal: Goal,
    session: &Session,
) -> Result<Outcome> {
    let rest = Item::new(format!("what is left of {}", item.name), cut::in_play(game.position()));
    Ok(game.final_outcome(&solve_rest(game, &rest, goal, session)?))
}

/// Whether a graph is worth a search, for all that `--where` can tell without one.
fn may_meet(item: &Item, condition: &Quantity, watch: &Watch) -> Result<bool> {
    let mut evaluation = Evaluation::new(item, watch);
    let may = evaluation.may_meet(condition)?;
    if let Some(stop) = evaluation.stopped() {
        Expired::check(watch)?;
        notes::stopped(&format!("an invariant of {}", item.name), stop, None);
    }
    Ok(may)
}

/// This command, as a shell would take it.
pub(super) fn command() -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,:/=+@%".contains(c);
    let words = crate::WORDS.get().into_iter().flatten().skip(1);
    let words = words.map(|word| match word.to_string_lossy() {
        word if !word.is_empty() && word.chars().all(is_plain) => format!(" {word}"),
        word => format!(" '{}'", word.replace('\'', r"'\''")),
    });
    format!("dotbox{}", words.collect::<String>())
}
