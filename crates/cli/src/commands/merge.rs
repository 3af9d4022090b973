//! `dotbox merge`

use std::path::PathBuf;

use anyhow::{Context, Result};
use dotbox_graph::spec::Spec;
use dotbox_run::Question;
use dotbox_run::folder::Merge;

use super::moves;
use crate::exit::{self, Exit};
use crate::sweep::{Sweep, SweepFlags};
use crate::{input, notes, session};

const HELP: &str = "The output flags default to those that shard 0 was first run with.";

/// Join the folders of `solve` or `moves` with `--shard I/N --run DIR` into the output of one run
#[derive(Debug, clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The folders of all the shards, in any order
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    #[command(flatten)]
    sweep: SweepFlags,

    /// Take no --only, --where, --columns, --pivot or --summary from the shards
    #[arg(long)]
    all: bool,

    /// Also print the positions searched and the time taken
    #[arg(long)]
    stats: bool,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let merge = Merge::open(&args.folders)?;
    let label = merge.label();
    let flags = args.sweep.clone().or_view(label, args.all);
    let had_stats = label.view("stats") == Some("true");
    let stats = args.stats || (had_stats && !flags.writes_graphs());
    if label.command() == moves::shards::COMMAND {
        return moves::shards::merge(merge, &flags, stats);
    }
    let width = label.view("width").and_then(|width| width.parse().ok());
    let mut sweep =
        Sweep::new(&flags, Question::of_command(label.command()), stats, width.unwrap_or(0))?;
    let (names_hold_parameters, session) =
        (label.view("parameters") == Some("named"), session::with_defaults());
    let vet = sweep.vetter();
    input::add_skipped(merge.skipped());

    for result in merge {
        let (mut item, outcome) = result?;
        if names_hold_parameters && vet(&item).is_err() {
            item =
                item.name.parse::<Spec>().ok().and_then(|spec| spec.items().next()).unwrap_or(item);
        }
        vet(&item).context("a run folder keeps no parameter from --for or a table; try --all")?;
        notes::isolated_vertices(&item.name, &item.graph);
        outcome.stopped.inspect(|&stop| notes::stopped(&item.name, stop, Some(outcome.bounds)));
        session.check_cancelled()?;
        sweep.add(&item, &outcome, &session)?;
    }
    sweep.finish()?;
    Ok(exit::reached())
}
