//! `dotbox strategy`

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::slice;

use anyhow::{Context, Result, bail};
use dotbox_claims::strategy::{Attack, Line, Pairing};
use dotbox_core::text::brief;
use dotbox_game::Notation;
use dotbox_game::mirror::{self, Effort};
use dotbox_graph::decode::read_file;
use dotbox_graph::{Graph, StringId};
use dotbox_run::Session;
use dotbox_solver::Watch;

use crate::coverage::Coverage;
use crate::exit::{self, Exit};
use crate::flags::{FormatFlag, SolverFlags};
use crate::game::{GameArgs, GameState};
use crate::input::Graphs;
use crate::output::{self, Cell, Column, RowWriter};
use crate::{session, terminal};

const GRAPH_HELP: &str = "A graph of at most 128 strings, such as complete:8, or a range of them";

/// Find how a pairing strategy fares against best play, and a game in which it fares so
///
/// The follower is the player who is not to move. The follower takes every loose coin, and then cuts
/// the partner of the string that ended the other's turn. Once that string has no uncut partner, or
/// the other makes a loony move, the follower plays perfectly to the end. The margin is P1's.
#[derive(Debug, clap::Args)]
#[command(mut_arg("stats", |it| it.hide(true)), mut_arg("graph", |it| it.help(GRAPH_HELP)))]
pub(crate) struct Args {
    /// A file with two strings on each line, such as `0-1 6-7`; or `mirror`, for a symmetry of
    /// order two that moves every coin as far as can be
    #[arg(long, value_name = "FILE")]
    pairing: PathBuf,

    /// The follower takes every loose coin and keeps to the pairing even after a loony move, as in the paper
    #[arg(long)]
    greedy: bool,

    #[command(flatten)]
    output: FormatFlag,

    #[command(flatten)]
    setup: GameArgs,

    #[command(flatten)]
    solver: SolverFlags,
}

/// Strings of the present position.
type Pairs = Vec<[StringId; 2]>;

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let (GameArgs { graph, game, input }, format) = (&args.setup, args.output.format);
    let graphs = Graphs::open(slice::from_ref(graph), &game.reading(input))?;
    let (mut coverage, mut states) = (Coverage::new(&graphs), game.all(graphs)?.peekable());
    let mut states = std::iter::from_fn(|| Some((states.next()?, states.peek().is_none())));
    let file = (args.pairing.as_os_str() != "mirror").then(|| read_file(&args.pairing)).transpose();
    let file = file.with_context(|| args.pairing.display().to_string())?;
    // The search's own memory and the solver's table share the allowance, all of which must fit.
    let (mut flags, half) = (args.solver.clone(), args.solver.table_bytes() / 2);
    _ = flags.options()?;
    flags.memory = Some(half);
    let session = session::start(&flags)?;

    let mut columns =
        vec![Column::text("graph").width(brief(graph).len()), Column::number("margin")];
    columns.push(Column::text("line"));
    columns.extend(game.are_given().then_some(Column::text("follower")));
    let (mut rows, mut remark, mut is_alone) =
        (RowWriter::new(terminal::stdout(), format, columns), None, true);
    let run = states.try_for_each(|(state, is_last)| {
        let (state, stops, watch) =
            (state?.named_for(format), session.stops(), session.watch().started());
        let (name, position) = (&state.item.name, state.game.position());
        is_alone &= is_last;
        // A graph that is too large is refused before any search for a mirror.
        Pairing::new(position, [])?;
        let pairs = match &file {
            Some(text) => {
                Ok(listed(text, &state).with_context(|| args.pairing.display().to_string())?)
            }
            None => mirrored(&state, &session, &watch)?,
        };
        let Attack { best, stopped } = match pairs {
            Ok(pairs) => Pairing::new(position, pairs)?.greedy(args.greedy).attack(
                session.solver()?,
                &watch,
                half,
            ),
            Err(lack) if is_alone => bail!("{lack}; give the pairs in a file"),
            Err(lack) => {
                terminal::complain(format_args!("{}: {lack}", brief(name)));
                exit::reach(Exit::Failed);
                Attack { best: None, stopped: None }
            }
        };
        let margin = best.as_ref().map(|line| state.game.final_margin(line.margin));
        if let Some(stop) = stopped {
            let found =
                margin.map(|margin| format!(", whose best line so far has the margin {margin},"));
            session.report(
                &format!("the search of {name}{}", found.unwrap_or_default()),
                stop,
                None,
            );
        }
        let line = best
            .as_ref()
            .map(|line| Vec::from_iter(line.cuts.iter().map(|&cut| state.name(cut))).join(" "));
        let follower = state.game.to_move().other().to_string();
        remark = is_alone.then(|| words(&follower, args.greedy, best)).flatten();
        let mut row =
            vec![name.as_str().into(), margin.filter(|_| stopped.is_none()).into(), line.into()];
        row.extend(game.are_given().then(|| Cell::from(follower)));
        coverage.pass(&state.item, session.stops() > stops, || Ok(rows.row(row)?))?;
        Ok(rows.flush()?)
    });
    coverage.finish(run, &session, || {
        rows.finish()?;
        let mut out = terminal::stdout();
        if let Some(remark) = remark {
            format.gap(&mut out)?;
            output::remark(format, &mut out, &remark)?;
        }
        Ok(out.flush()?)
    })
}

/// Where the follower's play departs from the plain rule, if it does.
fn words(follower: &str, is_greedy: bool, best: Option<Line>) -> Option<String> {
    let left = best.filter(|line| line.paired < line.cuts.len()).map(|line| {
        let why = match line.is_after_loony {
            true => "was loony".to_owned(),
            false => format!("leaves {follower} no partner to cut"),
        };
        format!("Cut {} {why}, so {follower} plays perfectly from there.", line.paired)
    });
    let greedy =
        is_greedy.then(|| format!("{follower} declines no offer while the pairing lasts."));
    greedy.into_iter().chain(left).reduce(|a, b| format!("{a} {b}"))
}

/// The pairs of a symmetry, or why there is none.
fn mirrored(
    state: &GameState,
    session: &Session,
    watch: &Watch,
) -> Result<Result<Pairs, &'static str>> {
    let is_stopped = || watch.expired().is_some();
    let mut effort = Effort::ample().until(&is_stopped);
    let Some((pairs, distance)) = mirror::pairing(state.game.position(), &mut effort) else {
        return match (watch.expired(), effort.is_spent()) {
            (Some(stop), _) => {
                Err(session::give_up(session, "the search for a mirror", stop).into())
            }
            (_, true) => Ok(Err("the search gave up on finding a symmetry of order two")),
            _ => Ok(Err("the position has no symmetry of order two")),
        };
    };
    let listed: Vec<_> = pairs.iter().map(|pair| pair.map(|it| state.name(it)).join(" ")).collect();
    let moves = match distance {
        0 => "fixes some coins".to_owned(),
        _ => format!("moves every coin {distance} or more"),
    };
    let name = brief(&state.item.name);
    let listed = if listed.is_empty() { "no strings".to_owned() } else { listed.join(", ") };
    terminal::note(format_args!("on {name}, the mirror {moves}, and pairs {listed}"));
    Ok(Ok(pairs))
}

/// The pairs of a file, but for those of which a string is cut already.
fn listed(text: &str, state: &GameState) -> Result<Pairs> {
    let now = state.game.uncut().iter().zip(state.game.position().strings());
    let now: HashMap<_, _> = now.map(|(&before, (now, _))| (before, now)).collect();
    let pairs = read(text, &state.item.graph, &state.names)?.into_iter();
    Ok(pairs.filter_map(|[a, b]| Some([*now.get(&a)?, *now.get(&b)?])).collect())
}

/// The pairs of a file. Parallel strings share a name, and are taken in turn.
fn read(text: &str, graph: &Graph, names: &Notation) -> Result<Pairs> {
    let all: Vec<_> = graph.strings().map(|(string, _)| string).collect();
    let (mut free, mut pairs) = (all.clone(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let is_comment = line.trim_start().starts_with('#');
        let mut take = |name: &str| -> Result<StringId> {
            names.find(name, &all).with_context(|| format!("line {number}"))?;
            let Ok(string) = names.find(name, &free) else {
                bail!("line {number}: `{}` is already paired", brief(name));
            };
            free.retain(|&other| other != string);
            Ok(string)
        };
        match names.split(line)[..] {
            [] => {}
            [first, ..] if is_comment && names.find(first, &all).is_err() => {}
            [first, second] => pairs.push([take(first)?, take(second)?]),
            _ => bail!("line {number}: write two strings on a line, such as `0-1 6-7`"),
        }
    }
    Ok(pairs)
}
