//! Many graphs through one solver, with results in input order and in bounded memory.
//!
//! Easy graphs are solved side by side, a thread each. A hard one waits for its turn, and then has
//! all the threads. A run can be kept in a [`folder`] and resumed, and its results can go to
//! [`rows`], to a [`Summary`] or to a file of [`records`].
//!
//! ```
//! use dotbox_graph::spec::Spec;
//! use dotbox_run::Runner;
//! use dotbox_solver::{Goal, Margin, Options, Solver};
//!
//! let solver = Solver::new(&Options::default())?;
//! let wheels: Spec = "wheel:3..5".parse()?;
//! let mut margins = Vec::new();
//! Runner::new(&solver).run(Goal::Score, wheels.items().map(Ok), |solved| {
//!     margins.extend(solved.outcome.margin());
//!     Ok::<(), std::io::Error>(())
//! })?;
//! assert_eq!(margins, [Margin(-4), Margin(3), Margin(-2)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod files;
pub mod folder;
mod job;
pub mod machine;
pub mod records;
pub mod rows;
mod runner;
mod shard;
mod summary;
mod valuation;
mod window;

pub use job::{Job, Observer, Solved, Tally};
pub use runner::Runner;
pub use shard::{Shard, ShardError};
pub use summary::{Group, Summary};
pub use valuation::Valuation;
