//! Nimstring: the same moves as Strings and Coins, but no score. Whoever cannot complete a move
//! loses, and that is the player who takes the last coin and must cut again.
//!
//! ```
//! use dotbox_graph::family::Family;
//! use dotbox_solver::nimstring::{Nimstring, Value};
//! use dotbox_solver::{Options, Watch, Winner};
//!
//! let corner = Family::named("icelandic")?.member(&[2, 2])?.graph();
//! let value = Nimstring::new(&Options::default())?.value(&corner, &Watch::new());
//! assert_eq!(value, Ok(Value::Nimber(2)));
//! assert_eq!(value.map(Value::winner), Ok(Winner::P1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod memo;
mod parts;
mod search;

use std::fmt;

use dotbox_core::{Graph, Winner};
use dotbox_game::contract;
use dotbox_game::contracted::Skeleton;

use crate::options::start_threads;
use crate::simd::with_widest;
use crate::snapshot::{Snapshot, Store};
use crate::technique::Techniques;
use crate::{Options, SetupError, Stop, Watch};
use memo::{Memo, Origin};
use search::Valuing;

/// The Sprague–Grundy value of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The position plays as a Nim heap of this size.
    Nimber(u32),
    /// The player to move may take the loose coins or decline them, and so wins whatever lies beside.
    Loony,
}

impl Value {
    /// Who wins. There are no ties.
    pub fn winner(self) -> Winner {
        if self == Self::Nimber(0) { Winner::P2 } else { Winner::P1 }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nimber(heap) => heap.fmt(f),
            Self::Loony => f.pad("loony"),
        }
    }
}

/// A memo of values with lossless keys, and a pool of threads. Use one for many graphs.
pub struct Nimstring {
    memo: Memo,
    techniques: Techniques,
    pool: rayon::ThreadPool,
}

impl Nimstring {
    /// Starts the threads. Of the options, all but the kind of table apply.
    ///
    /// # Errors
    /// If the threads cannot be had.
    pub fn new(options: &Options) -> Result<Self, SetupError> {
        let (memo, pool) = (Memo::new(options.memory), start_threads(options.threads)?);
        Ok(Self { memo, techniques: options.techniques, pool })
    }

    /// The value of a graph.
    ///
    /// # Errors
    /// If the watch stops the search, or this graph alone fills the memory.
    pub fn value(&self, graph: &Graph, watch: &Watch) -> Result<Value, Stop> {
        let (loose, rest) = contract(graph);
        if loose.is_loony() {
            return Ok(Value::Loony);
        }
        let (watch, origin) = (&watch.started(), Origin::of(graph));
        let has_leftovers = self.memo.admit(origin) != origin;
        let attempt = || {
            let valuing =
                Valuing { position: &rest, memo: &self.memo, watch, techniques: self.techniques };
            self.pool.install(|| with_widest(self.techniques, valuing)).map(Value::Nimber)
        };
        match attempt() {
            Err(Stop::Memory) if has_leftovers => {
                self.memo.forget(origin, watch)?;
                attempt()
            }
            result => result,
        }
    }
}

/// Who wins a position with no loose coin, if a memo of so many bytes is enough to tell.
pub(crate) fn winner(
    position: &Skeleton,
    bytes: u64,
    techniques: Techniques,
    watch: &Watch,
) -> Option<Winner> {
    let valuing = Valuing { position, memo: &Memo::new(bytes), watch, techniques };
    with_widest(techniques, valuing).ok().map(|heap| Value::Nimber(heap).winner())
}

impl Store for Nimstring {
    fn snapshot(&self) -> &dyn Snapshot {
        &self.memo
    }
}

impl fmt::Debug for Nimstring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nimstring").finish_non_exhaustive()
    }
}
