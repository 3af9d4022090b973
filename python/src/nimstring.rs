//! The values of Nimstring.

use std::sync::Arc;
use std::thread;

use dotbox_run::Job;
use dotbox_solver::nimstring::{Nimstring as Search, Value};
use dotbox_solver::{Options, Winner};
use pyo3::prelude::*;

use crate::background;
use crate::game::After;
use crate::graph::Graph;
use crate::local::ProcessLocal;
use crate::question::{Question, limit};
use crate::solver::{options, unavailable};

/// The memo is kept beside the solver's table, and the two defaults must fit in memory together.
const DEFAULT_SHARES: u64 = 2;

/// A memo and its threads.
#[pyclass(frozen, module = "dotbox._native")]
pub(crate) struct Nimstring {
    kept: ProcessLocal<Arc<Memo>>,
    options: Options,
}

/// A search whose memo is freed on another thread, because a full one takes seconds. It is `None`
/// only while it is dropped.
struct Memo(Option<Search>);

impl Memo {
    fn new(options: &Options) -> PyResult<Arc<Self>> {
        Ok(Arc::new(Self(Some(Search::new(options).map_err(unavailable)?))))
    }
}

impl Drop for Memo {
    fn drop(&mut self) {
        let search = self.0.take();
        let _ = thread::Builder::new().spawn(move || drop(search));
    }
}

#[derive(IntoPyObject)]
enum Number {
    Nimber(u32),
    Loony(String),
}

/// The columns of `dotbox nimstring`, as a dictionary.
#[derive(IntoPyObject)]
struct NimRow {
    graph: String,
    value: Option<Number>,
    winner: Option<String>,
    stopped: Option<&'static str>,
}

#[pymethods]
impl Nimstring {
    #[new]
    fn new(threads: Option<usize>, memory: Option<&str>) -> PyResult<Self> {
        let options = options(threads, memory, DEFAULT_SHARES)?;
        Ok(Self { kept: ProcessLocal::new(Memo::new(&options)?), options })
    }

    fn value(
        &self,
        py: Python<'_>,
        graph: Graph,
        after: After,
        question: Question,
    ) -> PyResult<NimRow> {
        // A search takes all the threads of its memo, so a second would wait past its timeout.
        let kept = self.kept.get()?;
        let is_free = Arc::strong_count(kept) == 1;
        let memo = if is_free { Arc::clone(kept) } else { Memo::new(&self.options)? };
        background::wait(py, question.watch(), move |watch| {
            let search = memo.0.as_ref().expect("the memo is not being dropped");
            let game = after.play(&graph)?;
            let (found, mover) = (search.value(game.position(), watch), game.to_move());
            let winner =
                |value: Value| if value.winner() == Winner::P1 { mover } else { mover.other() };
            Ok(NimRow {
                graph: graph.name().to_owned(),
                value: found.ok().map(|value| match value {
                    Value::Nimber(heap) => Number::Nimber(heap),
                    Value::Loony => Number::Loony(value.to_string()),
                }),
                winner: found.ok().map(|value| winner(value).to_string()),
                stopped: found.err().map(limit),
            })
        })
    }
}
