//! Theorems that a computer can apply: bounds on one graph of any size, and the result of every
//! member of a family. They see coins and strings, and never a name. The manual has the proofs.

mod explain;
mod law;
mod long_link;
mod repetition;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use dotbox_game::contract;
use dotbox_graph::Graph;
use dotbox_graph::growth::{Growing, Growth};
use dotbox_proof::Limits;

use crate::solve::Solve;
pub use explain::Explanation;
pub(crate) use law::{Law, Line, Need, Obstacle, Outlook};
pub use long_link::LongLink;
pub use repetition::Repetition;

/// The theorem that gives the result of every large member of a family, with its constants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// One link grows.
    LongLink(LongLink),
    /// Copies of a piece are added.
    Repetition(Box<Repetition>),
}

impl Theorem {
    /// `long-link`, `repetition` for a box that repeats, or `closed-set`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::LongLink(_) => "long-link",
            Self::Repetition(proof) => proof.name(),
        }
    }

    /// The name and the value of each constant. Which they are depends only on the family's shape.
    pub fn constants(&self) -> Vec<(&'static str, Option<String>)> {
        match self {
            Self::LongLink(link) => link.constants(),
            Self::Repetition(proof) => proof.constants(),
        }
    }

    /// Whether it has a certificate that is written and checked in a second or two.
    pub fn has_small_certificate(&self) -> bool {
        matches!(self, Self::Repetition(proof) if proof.is_small())
    }
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::LongLink(link) = self {
            return write!(f, "{}: {link}", self.name());
        }
        let told =
            self.constants().into_iter().filter_map(|(name, it)| Some(format!("{name} {}", it?)));
        write!(f, "{}: {}", self.name(), Vec::from_iter(told).join(", "))
    }
}

pub(crate) type Attempt = Result<(Law, Theorem), Obstacle>;

/// The law of a family. `member` builds its real graphs, to which the promise is held.
pub(crate) fn prove(
    growth: &Growth,
    member: impl Fn(usize) -> Option<Graph>,
    need: Need,
    solver: &mut dyn Solve,
) -> Result<Attempt> {
    let attempt = match &growth.shape.part {
        Growing::Link(..) => long_link::prove(growth, need, solver)?
            .map(|(law, constants)| (law, Theorem::LongLink(constants))),
        Growing::Copies { piece, .. } => {
            repetition::prove(growth, piece, need, &|| solver.has_quit(), &limits(solver))
                .map(|(law, constants)| (law, Theorem::Repetition(constants.into())))
        }
    };
    Ok(attempt.and_then(|(law, theorem)| {
        for n in [0, 1, 2, 3, 7].map(|steps| law.from + steps) {
            let real = member(n).ok_or(Obstacle::TooLarge)?;
            if !is_same_game(&real, &growth.shape.graph(growth.size(n))?) {
                return Err(Obstacle::Mismatch);
            }
        }
        Ok((law, theorem))
    }))
}

/// The limits on the checker, which takes as long as the solver may.
pub(crate) fn limits(solver: &dyn Solve) -> Limits {
    let watch = solver.watch();
    Limits::default().timeout(Duration::MAX).until(move || watch.expired().is_some())
}

/// Whether two graphs have the same size, offer the same loose coins, and are then contracted alike.
fn is_same_game(a: &Graph, b: &Graph) -> bool {
    let [a, b] = [a, b].map(|graph| {
        let (offer, rest) = contract(graph);
        (graph.coin_count(), graph.string_count(), offer, rest.labelled(&rest.canonical_order()))
    });
    a == b
}
