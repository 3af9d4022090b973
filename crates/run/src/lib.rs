//! Many graphs through one solver, with results in input order and in bounded memory.
//!
//! Easy graphs are solved side by side, a thread each. A hard one waits for its turn, and then has
//! all the threads. A run can be kept in a [`folder`] and resumed, and its results can go to
//! [`rows`] or to a file of [`records`]. A [`Session`] ties these together for one command.

pub mod certificate;
pub mod files;
pub mod folder;
mod job;
pub mod machine;
mod question;
pub mod records;
pub mod rows;
mod runner;
mod session;
mod shard;

pub use job::{Job, Observer, Solved, Valuation};
pub use question::{Question, parse_duration, parse_memory};
pub use runner::{Runner, finish_search};
pub use session::{Expired, Session};
pub use shard::Shard;
