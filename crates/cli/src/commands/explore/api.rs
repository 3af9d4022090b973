//! What the page may ask. `explorer/page/server.js` has the types of the answers.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use dotbox_game::Notation;
use dotbox_graph::board::Style;
use dotbox_graph::{Margin, StringId};
use serde::Deserialize;
use serde_json::{Value, json};

use super::graphs::{self, Edit, Graphs};
use super::position;
use super::searches::Searches;
use super::tasks::{Engines, Task};
use crate::flags::SolverFlags;
use crate::game::{GameArgs, GameState};

#[derive(Debug, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(super) enum Request {
    /// The position of the command line, and the families.
    Start,
    /// Nothing, but that the server is there.
    Ping,
    /// What no move changes.
    Graph {
        graph: String,
    },
    Position {
        at: Line,
    },
    /// A GRAPH with one string more or less.
    Edit {
        at: Line,
        edit: Edit,
    },
    /// What `draw` writes, with these values of strings.
    Picture {
        at: Line,
        values: Vec<(usize, i32)>,
        tikz: bool,
    },
    /// News of a search, which starts if it is not running.
    Search {
        id: String,
        at: Line,
        task: Task,
    },
    Stop {
        id: String,
    },
}

/// A position: a GRAPH, and moves in any of three forms, which are made in this order.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Line {
    graph: String,
    /// The numbers of strings, which tell parallel ones apart.
    cuts: Vec<usize>,
    /// A game record. Unlike `--after`, it never names a file.
    record: String,
    /// Names of moves from another graph. Those that cannot be made here are passed over.
    kept: Vec<String>,
}

pub(super) struct Explorer {
    graphs: Graphs,
    engines: Arc<Engines>,
    pub(super) searches: Searches,
}

impl Explorer {
    pub(super) fn new(setup: &GameArgs, flags: &SolverFlags) -> Result<Self> {
        let (graphs, engines) = (Graphs::new(setup)?, Arc::new(Engines::new(flags)?));
        Ok(Self { graphs, engines, searches: Searches::default() })
    }

    pub(super) fn answer(&self, request: Request) -> Result<Value> {
        Ok(match request {
            Request::Start => self.graphs.start(),
            Request::Ping => Value::Null,
            Request::Graph { graph } => graphs::describe(&self.graphs.open(&graph)?),
            Request::Position { at } => {
                let state = self.reach(&at)?;
                position::describe(&state, self.graphs.command(&state))
            }
            Request::Edit { at, edit } => graphs::edit(&self.reach(&at)?, edit)?,
            Request::Picture { at, values, tikz } => {
                let state = self.reach(&at)?;
                let valued = |&(number, margin)| Ok((string(&state, number)?, Margin(margin)));
                let values = values.iter().map(valued).collect::<Result<Vec<_>>>()?;
                let picture = state.picture().with_values(values);
                json!(if tikz { picture.tikz() } else { picture.svg() })
            }
            Request::Search { id, at, task } => {
                let (state, engines) = (self.reach(&at)?, Arc::clone(&self.engines));
                self.searches.follow(&id, self.engines.watch(task), move |watch, tell| {
                    engines.work(task, &state, watch, tell)
                })?
            }
            Request::Stop { id } => json!(self.searches.stop(&id)),
        })
    }

    fn reach(&self, line: &Line) -> Result<GameState> {
        let mut state = self.graphs.open(&line.graph)?;
        for &number in &line.cuts {
            state.game.cut(string(&state, number)?)?;
        }
        for string in read(&state, &line.record)? {
            state.game.cut(string)?;
        }
        for name in &line.kept {
            if let Ok(string) = state.names.find(name, state.game.uncut()) {
                state.game.cut(string)?;
            }
        }
        Ok(state)
    }
}

fn string(state: &GameState, number: usize) -> Result<StringId> {
    Ok(state.item.graph.strings().nth(number).context("there is no such string")?.0)
}

/// On a board, a record may be in either notation, since no move in one is a move in the other.
fn read(state: &GameState, record: &str) -> Result<Vec<StringId>> {
    let read = |names: &Notation| names.read(record, state.game.uncut());
    let other = if state.style == Style::Dots { Style::Golem } else { Style::Dots };
    read(&state.names).or_else(|error| {
        match state.board.as_ref().map(|board| read(&Notation::of_board(board, other))) {
            Some(Ok(cuts)) => Ok(cuts),
            Some(Err(later)) if later.step > error.step => Err(anyhow!(later)),
            _ => Err(anyhow!(error)),
        }
    })
}
