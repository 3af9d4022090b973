//! The commands, a file each. Each has its own `Args` and a `run`.

mod bench;
mod check;
mod draw;
mod explain;
mod explore;
mod export;
mod families;
mod guess;
mod merge;
mod moves;
mod nimstring;
mod play;
mod plot;
mod prove;
mod report;
mod review;
mod solve;
mod strategy;
mod tables;
mod verify;

use crate::exit::Exit;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Tables(tables::Args),
    Solve(solve::Args),
    Check(check::Args),
    Guess(guess::Args),
    Explain(explain::Args),
    Strategy(strategy::Args),
    Report(report::Args),
    Explore(explore::Args),
    Moves(moves::Args),
    Review(review::Args),
    Draw(draw::Args),
    Plot(plot::Args),
    Play(play::Args),
    Nimstring(nimstring::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Export(export::Args),
    Merge(merge::Args),
    Bench(bench::Args),
    Families(families::Args),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Tables(args) => tables::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Guess(args) => guess::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Strategy(args) => strategy::run(&args),
            Self::Report(args) => report::run(&args),
            Self::Explore(args) => explore::run(&args),
            Self::Moves(args) => moves::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Draw(args) => draw::run(&args),
            Self::Plot(args) => plot::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Nimstring(args) => nimstring::run(&args),
            Self::Prove(args) => prove::run(&args),
            Self::Verify(args) => verify::run(&args),
            Self::Export(args) => export::run(&args),
            Self::Merge(args) => merge::run(&args),
            Self::Bench(args) => bench::run(&args),
            Self::Families(args) => families::run(&args),
        }
    }
}
