//! Certificates for Strings and Coins, and a checker that does not trust the solver.
//!
//! The checker makes no search of the game, no canonical labelling and no hash. To audit it, read
//! `rules.rs` (the game), `check.rs` (the argument), `lemmas.rs` and `read.rs` (the bytes), in that
//! order, and for a whole family the module [`family`]. The manual gives the format.
//!
//! ```
//! use dotbox_core::{Graph, Score};
//! use dotbox_proof::{Limits, verify};
//!
//! # let file = &include_bytes!("../tests/proof/fixtures/v1-complete-4.cert")[..];
//! let statement = verify(file, &Limits::default())?;
//! let k4 = Graph::from_edges([(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)])?;
//! assert!(statement.is_about(&k4));
//! assert_eq!(statement.score(), Some(Score { p1: 0, p2: 4 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod error;
mod format;
mod lemmas;
mod limits;
mod read;
mod rules;
mod statement;

pub mod family;
#[doc(hidden)]
pub mod outline;
#[doc(hidden)]
pub mod write;

pub use check::{Proved, verify, verify_any};
pub use error::{Flaw, VerifyError};
pub use limits::Limits;
pub use statement::Statement;
