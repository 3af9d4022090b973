//! End-to-end tests of the real binary, a module for each command.

mod bench;
mod budget;
mod check;
mod draw;
mod explain;
mod explore;
mod export;
mod families;
mod files;
mod games;
mod guess;
mod known;
#[cfg(unix)]
mod limits;
mod merge;
mod moves;
mod nimstring;
mod outputs;
mod play;
mod plot;
mod prove;
mod proving;
mod replay;
mod report;
mod results;
mod resume;
mod solve;
mod strategy;
mod support;
mod tables;
mod usage;
mod verify;
