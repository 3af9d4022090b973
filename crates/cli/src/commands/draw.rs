//! `dotbox draw`

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, bail};
use dotbox_run::Shard;
use dotbox_solver::Goal;

use crate::exit::Exit;
use crate::flags::SolverFlags;
use crate::game::{GameArgs, MoveValues};
use crate::input::InputFlags;
use crate::{files, session};

/// Draw a graph or a board, as SVG or TikZ
#[derive(Debug, clap::Args)]
#[command(mut_arg("stats", |stats| stats.hide(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    setup: GameArgs,

    /// Colour each string by the margin that its cut gets
    #[arg(long)]
    moves: bool,

    /// Leave out the names of coins, or of a board's rows and columns
    #[arg(long)]
    no_labels: bool,

    #[command(flatten)]
    output: PictureFlags,

    #[command(flatten)]
    solver: SolverFlags,
}

/// For a command that writes a picture.
#[derive(Debug, clap::Args)]
pub(super) struct PictureFlags {
    /// The language of the picture [default: svg, or tikz for a FILE that ends in .tex or .tikz]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Language>,

    /// Write to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Language {
    Svg,
    Tikz,
}

impl PictureFlags {
    /// The language to write in. A path that is bad or is an input must not waste a long search.
    pub(super) fn vet(&self, graphs: &[String], input: &InputFlags) -> Result<Language> {
        let out = self.out.as_deref();
        let extension = out.and_then(Path::extension).unwrap_or_default();
        let language = match (self.format, &*extension.to_string_lossy().to_lowercase()) {
            (Some(language), _) => language,
            (_, "tex" | "tikz") => Language::Tikz,
            (_, other @ ("png" | "pdf" | "eps" | "jpg" | "jpeg")) => {
                bail!("cannot write {other}; write a .svg or .tex file, and convert that")
            }
            _ => Language::Svg,
        };
        files::spare_graphs(out, graphs, input)?;
        out.map_or(Ok(()), files::prepare)?;
        Ok(language)
    }
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let GameArgs { graph, game, input } = &args.setup;
    let language = args.output.vet(slice::from_ref(graph), input)?;
    game.spare(args.output.out.as_deref())?;
    let state =
        game.one(graph, &if args.moves { input.clone() } else { input.omitting_closed_note() })?;
    let (game, mut picture) = (&state.game, state.picture());
    let session = args.moves.then(|| session::start(&args.solver)).transpose()?;
    if let Some(session) = &session {
        let valued =
            MoveValues::solve(&state, &state.moves(session)?, Goal::Score, session, Shard::WHOLE)?;
        picture =
            picture.with_values(valued.values.iter().filter_map(|value| {
                Some((game.uncut()[value.cut.string.index()], value.margin()?))
            }));
    }
    if args.no_labels {
        picture = picture.without_labels();
    }
    let text = match language {
        Language::Svg => picture.svg(),
        Language::Tikz => picture.tikz(),
    };
    files::write(args.output.out.as_deref(), &text)?;
    session.as_ref().map_or(Ok(Exit::Done), session::finish)
}
