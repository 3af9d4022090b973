//! The graphs that the page can name, and the ways from one to the next.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use dotbox_core::text::{brief, plain};
use dotbox_game::Notation;
use dotbox_graph::board::Style;
use dotbox_graph::source::Source;
use dotbox_graph::spec::{self, Spec};
use serde::Deserialize;
use serde_json::{Value, json};

use super::position;
use crate::game::{GameArgs, GameState};

/// The most strings, and the most vertices, that can be told apart on a screen.
const MAX_DRAWN: usize = 300;

/// The most parameters of one GRAPH that can be stepped.
const MAX_STEPPED: usize = 6;

/// The graph of the command line, which was read once, and any other that needs no file.
pub(super) struct Graphs {
    /// With no move made.
    given: GameState,
    /// The moves of `--after`.
    record: String,
    style: Style,
}

impl Graphs {
    pub(super) fn new(setup: &GameArgs) -> Result<Self> {
        let mut given = drawable(setup.open()?)?;
        let record = position::record(&given);
        while given.game.undo().is_some() {}
        Ok(Self { given, record, style: setup.game.notation.into() })
    }

    pub(super) fn start(&self) -> Value {
        json!({ "graph": self.given.item.name, "record": self.record, "families": spec::listing() })
    }

    pub(super) fn open(&self, text: &str) -> Result<GameState> {
        if text == self.given.item.name {
            return Ok(self.given.clone());
        }
        let mut state = typed(text)?;
        state.restyle(self.style);
        // The page goes on by the graph's name, which must always mean the same.
        Ok(if state.item.name == self.given.item.name { self.given.clone() } else { state })
    }

    /// The `moves` command for a position. A file is read with the flags that it had here.
    pub(super) fn command(&self, state: &GameState) -> Option<String> {
        let (name, mut words) = (&state.item.name, vec!["dotbox".to_owned(), "moves".to_owned()]);
        if *name == self.given.item.name && (state.p1.is_some() || alike(state).is_none()) {
            words.extend(shared_arguments());
        } else {
            words.push(name.clone());
            words.extend((state.style == Style::Golem).then(|| "--notation=golem".to_owned()));
        }
        let moves = Some(position::record(state)).filter(|moves| !moves.is_empty());
        words.extend(moves.into_iter().flat_map(|moves| ["--after".to_owned(), moves]));
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}

/// The arguments of this command, less its moves and the flags that only it takes.
fn shared_arguments() -> Vec<String> {
    let words = crate::WORDS.get().into_iter().flatten().map(|word| word.to_string_lossy());
    let (mut words, mut kept) = (words.skip(1).skip_while(|it| it != "explore").skip(1), vec![]);
    while let Some(word) = words.next() {
        match word.split('=').next() {
            Some("--after" | "--port") if !word.contains('=') => drop(words.next()),
            Some("--after" | "--port" | "--no-open") => {}
            _ => kept.push(word.into_owned()),
        }
    }
    kept
}

fn drawable(state: GameState) -> Result<GameState> {
    let (name, graph) = (brief(&state.item.name), &state.item.graph);
    let (strings, vertices) = (graph.string_count(), graph.vertex_count());
    ensure!(
        strings.max(vertices) <= MAX_DRAWN,
        "{name} is too large to draw usefully: it has {strings} strings and {vertices} vertices, \
         and the explorer shows up to {MAX_DRAWN} of each. `dotbox moves` takes larger graphs"
    );
    Ok(state)
}

fn typed(text: &str) -> Result<GameState> {
    const ONE: &str = "the explorer shows one graph at a time; give one, with no range";
    // Merely to check a range may build a million graphs.
    ensure!(!text.contains(".."), ONE);
    let source = Source::without_files(text.trim())?;
    ensure!(source.count() == Some(1), ONE);
    let (item, board) = source.boards(&Default::default(), drop).next().context(ONE)??;
    drawable(GameState::new(item, board, None)?)
}

/// The same game from its name alone, if that is a GRAPH which needs no file.
fn alike(state: &GameState) -> Option<GameState> {
    let names = |of: &GameState| {
        let names = Notation::new(&of.item.graph, of.board.as_ref());
        Vec::from_iter(of.item.graph.strings().map(|(string, _)| names.of(string).to_owned()))
    };
    typed(&state.item.name).ok().filter(|other| names(other) == names(state))
}

pub(super) fn describe(state: &GameState) -> Value {
    let (name, graph) = (&state.item.name, &state.item.graph);
    let mut steps = Vec::new();
    let mut start = 0;
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() && steps.len() < MAX_STEPPED {
            steps.extend(step(name, start..start + run.len()));
        }
        start += run.len();
    }
    json!({
        "name": name,
        "labels": Vec::from_iter(graph.vertices().map(|coin| plain(&graph.label(coin)))),
        "names": Vec::from_iter(graph.strings().map(|(string, _)| state.names.of(string))),
        "plan": state.picture().plan(),
        "steps": steps,
    })
}

/// The GRAPHs on either side of a number, if it is a parameter: one that could be a range.
fn step(name: &str, digits: Range<usize>) -> Option<Value> {
    let value: usize = name[digits.clone()].parse().ok()?;
    let (before, after) = name.split_at(digits.end);
    let spec: Spec = format!("{before}..{value}{after}").parse().ok()?;
    let at = |value: Option<usize>| Some(spec.at(value?).ok()?.name);
    let (less, more) = (at(value.checked_sub(1)), at(value.checked_add(1)));
    Some(json!({ "name": spec.running().pop()?.name, "value": value, "less": less, "more": more }))
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Edit {
    /// A string between the coins of these numbers.
    Add(usize, usize),
    /// The string of this number.
    Remove(usize),
}

/// The new GRAPH, and the moves so far as they are named there.
pub(super) fn edit(state: &GameState, edit: Edit) -> Result<Value> {
    // An operation can name no file here, so one is written out. Its strings keep their order.
    let base = alike(state).map(Ok).unwrap_or_else(|| match &state.board {
        Some(board) => {
            let drawn = board.lines().filter(|&it| board.is_drawn(it)).map(|it| it.to_string());
            let (rows, columns, drawn) = (board.rows(), board.columns(), Vec::from_iter(drawn));
            typed(&format!("after(board:{rows}x{columns}; {})", drawn.join(",")))
        }
        None => typed(&state.item.standing_alone().name),
    })?;
    let (name, graph) = (&base.item.name, &base.item.graph);
    let label = |coin: usize| {
        let ends = state.item.graph.edges().zip(graph.strings());
        let mut pairs = ends.flat_map(|((a, b), (_, ends))| [(a, ends.0), (b, ends.1)]);
        pairs.find(|pair| pair.0 == coin).map(|pair| graph.label(pair.1)).context("no such coin")
    };
    let (operation, names, string) = match edit {
        Edit::Add(a, b) => ("add", Notation::new(graph, None), [label(a)?, label(b)?].join("-")),
        Edit::Remove(number) => {
            let (string, _) = graph.strings().nth(number).context("there is no such string")?;
            ("after", base.names.clone(), base.names.of(string).to_owned())
        }
    };
    // Like edits share one operation, since operations nest only so deep.
    let is_like = name.starts_with(&format!("{operation}(")) && !name.contains('+');
    let edited = match name.strip_suffix(')').filter(|_| is_like) {
        Some(open) => format!("{open},{string})"),
        None => format!("{operation}({name}; {string})"),
    };
    let kept = state.game.history().iter().map(|cut| cut.string);
    let kept = kept.filter(|string| !matches!(edit, Edit::Remove(gone) if gone == string.index()));
    Ok(json!({ "graph": edited, "kept": Vec::from_iter(kept.map(|string| names.of(string))) }))
}
