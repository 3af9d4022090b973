//! `dotbox nimstring`

mod inside;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use dotbox_graph::Winner;
use dotbox_graph::spec::Item;
use dotbox_run::folder::Label;
use dotbox_run::{Session, Valuation};
use dotbox_solver::Stop;
use dotbox_solver::analysis::{Game, Player};
use dotbox_solver::nimstring::Value;

use crate::coverage::Coverage;
use crate::exit::Exit;
use crate::flags::{FormatFlag, RunFlags, ShardFlag, SolverFlags};
use crate::game::GameFlags;
use crate::input::{self, Graphs, InputFlags};
use crate::output::{Cell, Column, RowWriter, outcome};
use crate::{notes, session, terminal};

/// The longest that finished rows are held back while more follow.
const HOLD: Duration = Duration::from_millis(100);

/// A graph with this many strings may take long, so the rows before it are shown first.
const MAY_BE_SLOW: usize = 24;

/// Find Sprague–Grundy values in Nimstring, where whoever cannot complete a move loses
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("table", |table| table.hide(true)),
    mut_arg("to_move", |player| player.hide(true))
)]
pub(crate) struct Args {
    /// The graphs, such as wheel:3..12 or board:3x3
    #[arg(value_name = "GRAPH", required = true)]
    graphs: Vec<String>,

    /// Print the value after each move of one graph
    #[arg(long, conflicts_with_all = ["parts", "shard"])]
    moves: bool,

    /// Print the value of each region of one graph
    #[arg(long, conflicts_with = "shard")]
    parts: bool,

    #[command(flatten)]
    output: FormatFlag,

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
}

impl Args {
    /// These columns, and those of `--stats`.
    fn columns(&self, own: impl IntoIterator<Item = Column>) -> Vec<Column> {
        own.into_iter().chain(outcome::STATS.into_iter().filter(|_| self.solver.stats)).collect()
    }

    /// The cells of `--stats`.
    fn cost(&self, found: &Valuation) -> impl Iterator<Item = Cell> {
        outcome::stats(&found.stats).into_iter().filter(|_| self.solver.stats)
    }

    /// The moves of `--after` are not in the name of a run, but show in its journal's graphs.
    fn session(&self) -> Result<Session> {
        let words = [
            Some("nimstring"),
            self.moves.then_some("--moves"),
            self.parts.then_some("--parts"),
            self.game.are_given().then_some("--after"),
        ];
        let command = Vec::from_iter(words.into_iter().flatten()).join(" ");
        let label = Label::new(&command, self.game.reading(&self.input).filled(&self.graphs)?);
        let mut session = session::for_nimstring(&self.solver)?;
        session::resume(&mut session, &self.run, &label.in_shard(self.share.shard(), false))?;
        Ok(session)
    }
}

fn cell(value: Result<Value, Stop>) -> Cell {
    match value {
        Ok(Value::Nimber(heap)) => u64::from(heap).into(),
        Ok(Value::Loony) => Value::Loony.to_string().into(),
        Err(_) => Cell::Empty,
    }
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let input = args.game.reading(&args.input.omitting_closed_note());
    if args.moves || args.parts {
        let [graph] = &args.graphs[..] else { bail!("--moves and --parts take one GRAPH") };
        let state = args.game.one(graph, &input)?.named_for(args.output.format);
        let (write, session) =
            (if args.moves { inside::moves } else { inside::parts }, args.session()?);
        write(args, &session, &state)?;
        return session::finish(&session);
    }
    let graphs = Graphs::open(&args.graphs, &input)?.shard(args.share.shard());
    let (session, mut coverage) = (args.session()?, Coverage::new(&graphs));
    session.observer().expects(graphs.total());
    let name = Column::text("graph").width(graphs.name_width());
    let columns = args.columns([name, Column::number("value"), Column::text("winner")]);
    let mut rows = RowWriter::new(terminal::stdout(), args.output.format, columns);
    let mut shown = Instant::now();
    let mut print = |item: Item, game: Option<Game>| {
        if item.graph.string_count() >= MAY_BE_SLOW || shown.elapsed() > HOLD {
            rows.flush()?;
            shown = Instant::now();
        }
        notes::isolated_vertices(&item.name, &item.graph);
        let graph = game.as_ref().map_or(&item.graph, Game::position);
        let found = session.next_value(&item.name, &item.name, graph)?;
        coverage.pass(&item, found.value.is_err(), || {
            let mover = game.as_ref().map_or(Player::P1, Game::to_move);
            let winner = |of_rest| if of_rest == Winner::P1 { mover } else { mover.other() };
            let winner = found.value.ok().map(|value| winner(value.winner()).to_string());
            let row = [item.name.as_str().into(), cell(found.value), winner.into()];
            Ok(rows.row(row.into_iter().chain(args.cost(&found)))?)
        })?;
        Ok(if input::is_ready() { Ok(()) } else { rows.flush() }?)
    };
    let run = match args.game.are_given() {
        true => args
            .game
            .all(graphs)?
            .try_for_each(|state| state.and_then(|it| print(it.item, Some(it.game)))),
        false => graphs.items().try_for_each(|item| print(item?, None)),
    };
    if run.is_err() {
        rows.flush()?;
    }
    coverage.finish(run, &session, || Ok(rows.finish()?))
}
