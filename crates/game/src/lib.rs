//! The rules of Strings and Coins, for whoever reasons about a position: its loose coins, joints and
//! links, its moves and their symmetries, and what the moves are called. Nothing here searches.
//!
//! ```
//! use dotbox_game::{Kind, Moves, Position};
//! use dotbox_core::Graph;
//!
//! // Two coins, tied to each other directly, through one coin, and through three.
//! let theta = Graph::from_edges([(0, 1), (0, 2), (2, 1), (0, 3), (3, 4), (4, 5), (5, 1)])?;
//! let position = Position::of(&theta);
//! let mut coins: Vec<_> = position.links().map(|link| link.coins()).collect();
//! coins.sort();
//! assert_eq!((position.joints().len(), coins), (2, vec![0, 1, 3]));
//! assert_eq!(Moves::of(&theta).all()[0].kind, Kind::Safe);
//! # Ok::<(), dotbox_core::TooLarge>(())
//! ```

#![forbid(unsafe_code)]

mod moves;
mod position;
mod structure;

pub mod control;
pub mod cut;
pub mod mirror;

// For the solver and the theorems. These are not stable.
#[doc(hidden)]
pub mod contracted;
#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod symmetry;

// The GRAPH syntax names moves too, so the code stands below this crate.
#[doc(inline)]
pub use dotbox_core::notation::{Notation, NotationError, RecordError};
pub use moves::{Kind, Move, MoveValue, Moves};
#[doc(hidden)]
pub use position::contract;
pub use position::{Anchor, Link, Position};
pub use structure::{Region, Structure, bridges};
