//! The solver, held to the reference solver and to values from elsewhere.

mod agreement;
mod analysis;
mod control;
mod games;
mod graphs;
mod keys;
mod limits;
mod mirror;
mod nimstring;
mod prover;
mod tables;
