//! `dotbox solve`

use std::path::PathBuf;

use anyhow::Result;
use dotbox_graph::spec::{Item, Spec};
use dotbox_graph::{Bounds, Graph};
use dotbox_run::folder::Label;
use dotbox_run::records::{Recorder, Setting};
use dotbox_run::{Job, Shard};
use dotbox_solver::{Goal, Outcome, Stats, Stop};

use super::moves::GameFlags;
use super::whole;
use crate::course::Course;
use crate::exit::{self, Exit};
use crate::flags::{BoundFlags, RunFlags, ShardFlag, SolverFlags};
use crate::input::{self, Graphs, InputFlags};
use crate::searcher::Searcher;
use crate::session::Session;
use crate::signal::{self, Trap};
use crate::sweep::{Sweep, SweepFlags};
use crate::{budget, files, terminal};

/// The flags that speak of a graph's own result, which that of a game in progress is not.
const OF_GRAPHS_ONLY: [&str; 4] = ["record", "condition", "columns", "by"];

/// Find the score of each graph under best play
#[derive(Debug, clap::Args)]
#[command(
    after_help = input::HELP,
    mut_arg("after", |after| after.conflicts_with_all(OF_GRAPHS_ONLY)),
    mut_arg("to_move", |player| player.conflicts_with_all(OF_GRAPHS_ONLY))
)]
pub(crate) struct Args {
    /// The graphs, such as wheel:3..12, board:3x3 or graphs.g6
    #[arg(value_name = "GRAPH", required = true)]
    graphs: Vec<String>,

    /// Settle only who wins, which is quicker where the margin is far from 0
    #[arg(long)]
    winner: bool,

    #[command(flatten)]
    bound: BoundFlags,

    /// Keep the best that is proven about each graph in this CSV file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    #[command(flatten)]
    sweep: SweepFlags,

    #[command(flatten)]
    game: GameFlags,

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
            self.winner.then(|| "--winner".to_owned()),
            sweep.bound.map(|bound| bound.to_string()),
        ];
        let mut flags = self.sweep.clone();
        flags.condition.take_if(|_| sweep.condition.is_none());
        Label::new(&Vec::from_iter(words.into_iter().flatten()).join(" "), graphs)
            .in_shard(self.share.shard(), self.presplit)
            .with_view(flags.to_view())
            .with_view(view)
    }
}

/// A graph, which is not searched if nothing would come of that.
struct Task {
    item: Item,
    is_searched: bool,
}

impl Job for Task {
    fn graph(&self) -> &Graph {
        &self.item.graph
    }

    fn name(&self) -> &str {
        &self.item.name
    }

    fn known(&self) -> Option<Outcome> {
        let coins = (!self.is_searched).then(|| self.item.graph.coin_count())?;
        Some(Outcome::new(coins, Bounds::of_coins(coins), None, Stats::default()))
    }
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    files::spare_graphs(args.record.as_deref(), &args.graphs, &args.input)?;
    let shard = if args.presplit { Shard::WHOLE } else { args.share.shard() };
    let graphs = Graphs::open(&args.graphs, &args.game.reading(&args.input))?.shard(shard);
    let mut sweep = Sweep::new(&args.sweep, args.solver.stats, graphs.name_width())?;
    let vet = sweep.vetter();
    graphs.specs().flat_map(|spec| spec.items().next()).try_for_each(|first| vet(&first))?;
    let sieve = sweep.condition.clone();
    sweep.condition.take_if(|condition| !condition.needs_search());
    sweep.bound = args.bound.bound();
    let goal = if args.winner { Goal::Winner } else { Goal::Score };
    let goal = sweep.bound.map_or(goal, |bound| bound.goal());

    let mut session = Session::start(&args.solver)?;
    let label = args.label(&args.input.filled(&args.graphs)?, graphs.name_width(), &sweep);
    session.resume(&args.run, &label)?;
    let mut course = Course::new(&graphs, &args.graphs);
    if args.game.are_given() {
        return whole::run(args.game.all(graphs)?, course, goal, sweep, session);
    }
    let graphs = graphs.reporting_to(session.fingerprint());
    let recorder = args.record.as_deref().map(|path| {
        let setting = Setting::new(command(), session.solver.threads(), args.solver.table_bytes());
        Recorder::open(path, setting, &session.watch, |note| terminal::note(note))
    });
    let recorder = recorder.transpose()?;
    if course.is_open() {
        session.allot(1);
    }
    let total = graphs.total().filter(|_| sieve.is_none());
    let items = graphs.items_where(total.is_none(), move |item| {
        vet(item)?;
        Ok(sieve.as_ref().map_or(Ok(true), |condition| condition.may_hold(item))?)
    });
    let is_searched = sweep.needs_outcomes() || recorder.is_some();
    let tasks = items.map(|item| item.map(|item| Task { item, is_searched }));

    // A signal must not end the process while results are still on their way to the file.
    let _trap = Trap::set(&session.watch);
    let mut searcher = Searcher::of(&session);
    let run = session.run_to_the_last(goal, total, tasks, |solved| {
        let (item, outcome) = (&solved.job.item, &solved.outcome);
        if let Some(recorder) = &recorder {
            recorder.add(&item.standing_alone(), outcome);
        }
        let is_late = outcome.stopped.is_some() && budget::check().is_err();
        if outcome.stopped != Some(Stop::Cancelled) && !(is_late && course.is_open()) {
            sweep.add(item, outcome, &mut searcher)?;
        }
        course.pass(item, is_late || searcher.is_stopped)?;
        if solved.next_is_ready { Ok(()) } else { sweep.flush() }
    });
    signal::saving(|| recorder.map_or(Ok(()), Recorder::finish))?;
    if let Some(tally) = course.unless_spent(run)? {
        exit::reach(tally.into());
        session.finish()?;
    }
    sweep.finish()?;
    course.finish()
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
