//! Statements about families of graphs, and their check case by case.
//!
//! A range that has been checked is evidence, and no proof. A counterexample is a refutation. On an
//! open range, [`Claim::check_open`] proves what the [`theorems`] reach.
//!
//! ```
//! use dotbox_claims::{Claim, Extent, Verdict};
//! use dotbox_run::Session;
//! use dotbox_solver::{Options, Watch};
//!
//! let claim = Claim::conjecture(&["ferris:3..12".into()], None, "winner != Tie")?;
//! let mut solver = &Session::new(Options::default(), Watch::new());
//! let finding = claim.check(claim.cases()?.map(Ok), &mut solver, Extent::Smallest, |_| Ok(()))?;
//! assert_eq!(finding.verdict(), Verdict::Refuted);
//! assert_eq!(finding.smallest.unwrap().graph, "ferris:8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod check;
mod claim;
mod error;
mod expression;
mod guess;
mod predicate;
mod query;
pub mod rows;
mod solve;
pub mod strategy;
pub mod theorems;

pub use case::known::{Counterexample, Premise};
pub use case::subject::{Part, Quantifier};
pub use check::account::{Cover, Proof, certificate};
pub use check::finding::{Extent, Finding, Reason, Verdict};
pub use claim::Claim;
pub use error::ExpressionError;
pub use expression::Datum;
pub use guess::Guess;
pub use guess::pattern::Pattern;
pub use query::{Evaluation, Quantity};
pub use solve::Solve;
