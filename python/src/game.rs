//! Games in progress, and their pictures.

use dotbox_draw::picture::Picture;
use dotbox_game::Notation;
use dotbox_graph::{Margin, StringId};
use dotbox_run::Job;
use dotbox_solver::Watch;
use dotbox_solver::analysis::Game;
use pyo3::prelude::*;

use crate::graph::Graph;
use crate::{background, refusal};

/// The moves that have been made.
#[derive(FromPyObject)]
pub(crate) enum After {
    /// A record, as `--after` takes it.
    Record(String),
    /// The numbers of strings.
    Strings(Vec<usize>),
}

impl After {
    pub(crate) fn play(&self, graph: &Graph) -> PyResult<Game> {
        let mut game = Game::new(graph.graph().clone());
        let cuts = match self {
            Self::Strings(numbers) => strings(graph, numbers.iter().copied()),
            Self::Record(text) => notation(graph)
                .read(text, game.uncut())
                .map_err(|error| refusal(format_args!("after: {error}")))?,
        };
        for string in cuts {
            game.cut(string).map_err(refusal)?;
        }
        Ok(game)
    }
}

pub(crate) fn notation(graph: &Graph) -> Notation {
    Notation::new(graph.graph(), graph.board())
}

fn strings(graph: &Graph, numbers: impl Iterator<Item = usize>) -> Vec<StringId> {
    let all: Vec<_> = graph.graph().strings().map(|(string, _)| string).collect();
    numbers.map(|number| all[number]).collect()
}

/// A picture, as SVG and as TikZ. `values` are the numbers of strings, each with its margin.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    graph: Graph,
    after: After,
    values: Vec<(usize, i32)>,
    labels: bool,
) -> PyResult<(String, String)> {
    background::wait(py, Watch::new(), move |_| {
        let game = after.play(&graph)?;
        let valued = strings(&graph, values.iter().map(|&(number, _)| number)).into_iter();
        let picture = (graph.board().map_or_else(|| Picture::of(graph.item()), Picture::of_board))
            .with_cuts(game.history().iter().map(|cut| cut.string))
            .with_values(valued.zip(values.iter().map(|&(_, margin)| Margin(margin))));
        let picture = if labels { picture } else { picture.without_labels() };
        Ok((picture.svg(), picture.tikz()))
    })
}
