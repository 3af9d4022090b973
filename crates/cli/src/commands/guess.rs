//! `dotbox guess`

use std::io::Write;

use anyhow::{Result, bail};
use dotbox_claims::Guess;
use dotbox_core::text::brief;
use dotbox_run::folder::Label;

use crate::exit::{self, Exit};
use crate::flags::{FormatFlag, KnownFlag, RunFlags, SolverFlags};
use crate::input::{self, Graphs, InputFlags};
use crate::output::{self, RowWriter, outcome};
use crate::{session, terminal};

const HELP: &str = "\
Examples:
  dotbox guess bipartite:3,1..30
  dotbox guess 'subdivide(wheel:{n})' --for n=3.. --budget 10s

A pattern repeats, perhaps with a linear trend. It must predict two more periods, and outlast every
pattern that broke before it. `dotbox check --expect` takes the expression that is printed.";

/// Find the pattern of the margin in a family
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// Families in which one parameter runs, such as wheel:3..20, or wheel:3.. with --budget
    #[arg(value_name = "GRAPH", required = true)]
    graphs: Vec<String>,

    #[command(flatten)]
    output: FormatFlag,

    #[command(flatten)]
    known: KnownFlag,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    solver: SolverFlags,

    #[command(flatten)]
    run: RunFlags,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let texts = args.input.filled(&args.graphs)?;
    let mut specs = Vec::new();
    for text in &texts {
        let graphs = Graphs::open(std::slice::from_ref(text), &args.input.without_ranges())?;
        let Some(spec) = graphs.specs().next() else {
            bail!("{} is no family; give one with a range, as in wheel:3..20", brief(text));
        };
        Guess::parameter(text, spec)?;
        specs.push(spec.clone());
    }

    let mut session = session::trusting(&args.solver, &args.known)?;
    session::resume(&mut session, &args.run, &Label::new("guess", &texts))?;
    let (format, stats) = (args.output.format, args.solver.stats);
    let costs = stats.then_some(outcome::STATS).into_iter().flatten();
    let mut rows =
        RowWriter::new(terminal::stdout(), format, Guess::COLUMNS.iter().copied().chain(costs));
    let mut evidence = Vec::new();
    for (place, (text, spec)) in texts.iter().zip(&specs).enumerate() {
        let is_open = spec.open().is_some();
        session.allot(if is_open { specs.len() - place } else { 1 });
        let guess = Guess::of(text, spec, &mut &session)?;
        let has_its_end = is_open && guess.solved > 0 && session.watch().expired().is_some();
        if guess.is_cut_short && !has_its_end {
            exit::reach(Exit::Stopped);
        }
        let costs = stats.then(|| outcome::stats(&session.take_cost())).into_iter().flatten();
        rows.row(guess.row().into_iter().chain(costs))?;
        evidence.push(guess.evidence());
        if session.watch().is_cancelled() {
            break;
        }
    }
    rows.finish()?;
    let mut out = terminal::stdout();
    format.gap(&mut out)?;
    evidence.iter().try_for_each(|sentence| output::remark(format, &mut out, sentence))?;
    out.flush()?;
    session.finish(input::skipped())?;
    Ok(exit::reached())
}
