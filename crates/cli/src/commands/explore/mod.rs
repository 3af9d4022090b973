//! `dotbox explore`
//!
//! The page, in `explorer/page`, keeps the lines of play and names a whole position in each
//! request. So the server keeps only its tables and the searches that are running.

mod api;
mod graphs;
mod position;
mod searches;
mod server;
mod tasks;

use std::io::Write;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::exit::Exit;
use crate::flags::SolverFlags;
use crate::game::GameArgs;
use crate::terminal;
use api::Explorer;

/// Click through a game in the browser, with the value of every move
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("graph", |graph| graph.required(false).default_value("wheel:5")),
    mut_arg("stats", |stats| stats.hide(true))
)]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameArgs,

    /// Listen on this port of 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    solver: SolverFlags,
}

/// It sets no trap, so a signal or `--budget` ends the process, which has nothing to save.
pub(crate) fn run(args: &Args) -> Result<Exit> {
    let explorer = Arc::new(Explorer::new(&args.setup, &args.solver)?);
    let address = server::start(args.port.unwrap_or(0), Arc::clone(&explorer))?;
    writeln!(terminal::Stdout, "{address}")?;
    terminal::note("the explorer runs until Ctrl-C");
    if !args.no_open && open::that_detached(&address).is_err() {
        terminal::note("no browser could be started; open that address in one");
    }
    loop {
        thread::sleep(Duration::from_secs(1));
        explorer.searches.stop_forsaken();
    }
}
