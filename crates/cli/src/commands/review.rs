//! `dotbox review`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use dotbox_solver::analysis::Review;

use crate::exit::{self, Exit};
use crate::flags::{FormatFlag, SolverFlags};
use crate::game::{GameArgs, GameState, words};
use crate::output::{self, Cell, Column, Format, RowWriter, outcome};
use crate::{session, terminal};

/// Find what each move of a game threw away, working back from its end
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("after", |after| after.required(true).help("The game, such as '1. a1b1 2. b1b2', or @FILE"))
)]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    output: FormatFlag,

    #[command(flatten)]
    solver: SolverFlags,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let format = args.output.format;
    let state = args.setup.open()?.named_for(format);
    ensure!(!state.game.history().is_empty(), "--after holds no move; give the game to review");
    let session = session::start(&args.solver)?;
    let (watch, observer) = (session.watch(), session.observer());
    observer.expects(Some(1));
    let show = |step| observer.searching(&format!("move {step}"));
    let review = Review::of(&state.game, session.solver()?, watch, show);
    // To go back as far as the budget allows is all that was asked.
    if review.stopped.is_some() && watch.expired().is_none() {
        exit::reach(Exit::Stopped);
    }

    let mut out = terminal::stdout();
    write_steps(&mut out, format, &state, &review, args.solver.stats)?;
    format.gap(&mut out)?;
    for sentence in words::story(&state.names, &state.game, &review) {
        output::remark(format, &mut out, &sentence)?;
    }
    out.flush()?;
    Ok(exit::reached())
}

fn write_steps(
    out: impl Write,
    format: Format,
    GameState { names, .. }: &GameState,
    review: &Review,
    with_stats: bool,
) -> io::Result<()> {
    let mut columns = vec![Column::number("step"), Column::text("player"), Column::text("move")];
    columns.extend([Column::number("margin"), Column::number("lost"), Column::text("best")]);
    columns.extend(with_stats.then_some(outcome::STATS).into_iter().flatten());
    let mut rows = RowWriter::new(out, format, columns);
    for (step, number) in review.steps.iter().zip(1_usize..) {
        // The mistakes stand out if only they have a better move beside them.
        let best = step.best.filter(|&best| format != Format::Text || best != step.cut.string);
        let mut row: Vec<Cell> = vec![number.into(), step.cut.player.to_string().into()];
        row.extend([names.of(step.cut.string).into(), step.after.into(), step.lost().into()]);
        row.push(best.map(|best| names.of(best)).into());
        row.extend(with_stats.then(|| outcome::stats(&step.stats)).into_iter().flatten());
        rows.row(row)?;
    }
    rows.finish()
}
