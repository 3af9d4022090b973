//! `dotbox play`

mod host;

use std::io::{self, BufRead, IsTerminal, Read, Write};

use anyhow::{Context, Result, bail};
use dotbox_core::text::brief;
use dotbox_solver::Solver;
use dotbox_solver::analysis::Player;

use crate::exit::Exit;
use crate::flags::SolverFlags;
use crate::game::{GameArgs, THINKING_TIME};
use crate::terminal;
use host::Host;

/// The most bytes of a typed line that are kept.
const MAX_LINE: u64 = 1 << 16;

/// Play a game in the terminal, against perfect play or between two people
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("stats", |stats| stats.hide(true)),
    mut_arg("timeout", |time| time.help_heading(None).help("The time to think about each position [default: 5s]"))
)]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameArgs,

    /// The side that you play, or both for a game between two people
    #[arg(long = "as", alias = "side", value_enum, default_value_t, ignore_case = true)]
    side: Side,

    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Side {
    #[default]
    #[value(alias = "first")]
    P1,
    #[value(alias = "second")]
    P2,
    Both,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    if args.setup.graph == "-" {
        bail!("play reads your moves from standard input; give the graph as a file");
    }
    let state = args.setup.open()?;
    let computer = match args.side {
        Side::P1 => Some(Player::P2),
        Side::P2 => Some(Player::P1),
        Side::Both => None,
    };
    let (solver, time) = (Solver::new(&args.solver.options()?)?, args.solver.timeout);
    let mut host =
        Host::new(state, computer, solver, time.unwrap_or(THINKING_TIME), terminal::stdout());

    host.welcome()?;
    while host.prompt()? {
        let Some(line) = read_line().context("cannot read standard input")? else {
            writeln!(host.out)?;
            break;
        };
        if !io::stdin().is_terminal() {
            // A terminal has shown what was typed; a script's transcript should show it too.
            writeln!(host.out, "{}", brief(&line))?;
        }
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => break,
            "hint" | "h" => host.hint()?,
            "undo" | "u" => host.undo()?,
            "show" | "s" | "board" | "moves" => host.show()?,
            "help" | "?" => host.help()?,
            _ => host.try_move(&line)?,
        }
    }
    host.farewell()?;
    Ok(Exit::Done)
}

/// The next line, trimmed, or `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    stdin.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == MAX_LINE && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).trim().to_owned()))
}
