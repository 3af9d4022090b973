//! Tests of the crate through its public API.

mod bench;
mod claims;
mod comparison;
mod support;
mod tables;
