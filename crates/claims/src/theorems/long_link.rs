//! The two theorems on a long link: who wins, and that the winner gets each further coin.

use std::fmt;

use anyhow::Result;
use dotbox_game::Position;
use dotbox_graph::growth::Growth;
use dotbox_graph::spec::Item;
use dotbox_graph::{Graph, Margin, Winner};
use dotbox_solver::Goal;

use super::{Law, Need, Obstacle, Outlook};
use crate::solve::Solve;

/// From this length on, the length of a run changes no fee, be it on a link, on a ring or loose.
const LONG: usize = 4;

/// The most coins that a player who declines an offer hands back.
const HIGHEST_FEE: usize = 4;

/// The constants of a proof by a long link, which are those of one member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongLink {
    /// The coins on the link.
    pub length: usize,
    /// The other coins, which are the same in every member.
    pub others: usize,
    /// The winner, there and from there on.
    pub winner: Winner,
    /// The margin there, or `None` if only Nimstring was solved.
    pub margin: Option<Margin>,
}

impl LongLink {
    pub(super) fn constants(&self) -> Vec<(&'static str, Option<String>)> {
        vec![
            ("coins on the link", Some(self.length.to_string())),
            ("other coins", Some(self.others.to_string())),
            ("winner", Some(self.winner.to_string())),
            ("margin", self.margin.map(|margin| margin.to_string())),
        ]
    }
}

impl fmt::Display for LongLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { length, others, winner, margin } = self;
        write!(f, "with {length} coins on the link and {others} off it, ")?;
        match margin {
            Some(margin) => {
                write!(f, "the margin is {margin}, and {winner} gets each further coin")
            }
            None => write!(f, "{winner} wins Nimstring"),
        }
    }
}

/// The law of a shape whose growing part is a link.
pub(super) fn prove(
    growth: &Growth,
    need: Need,
    solver: &mut dyn Solve,
) -> Result<Result<(Law, LongLink), Obstacle>> {
    let lead = if need == Need::Winner { 1 } else { HIGHEST_FEE + 1 };
    let (from, graph, length) = match first_with_lead(growth, lead) {
        Ok(base) => base,
        Err(obstacle) => return Ok(Err(obstacle)),
    };
    let others = graph.coin_count() - length;
    let base = Item::from_graph(graph);
    let (winner, margin, outlook) = if need == Need::Winner {
        let Some(value) = solver.nimstring(&base)? else { return Ok(Err(Obstacle::Stopped)) };
        (value.winner(), None, Outlook::Winners(vec![value.winner()]))
    } else {
        let margin = solver.solve(Goal::Score, &[&base])?.first().and_then(|it| it.margin());
        let Some(margin) = margin else { return Ok(Err(Obstacle::Stopped)) };
        // The winner has all the link's worth of coins, and so more than the others and a fee.
        assert!(margin.0.unsigned_abs() as usize >= length - others, "the link is not long");
        let drift = i64::from(margin.0.signum()) * growth.step as i64;
        (margin.winner(), Some(margin), Outlook::Margins { first: vec![margin.0.into()], drift })
    };
    Ok(Law::new(growth, from, outlook)
        .map(|law| (law, LongLink { length, others, winner, margin })))
}

/// The first member whose growing run is long, and leads all other coins by so many; and its length.
fn first_with_lead(growth: &Growth, lead: usize) -> Result<(usize, Graph, usize), Obstacle> {
    let size = growth.size(growth.reaching(LONG));
    let graph = growth.shape.graph(size)?;
    // The run may be part of a longer link. If it is on none, it is loose.
    let is_last = |string: &dotbox_graph::StringId| string.index() + 1 == graph.string_count();
    let position = Position::of(&graph);
    let link = position.links().find(|link| link.strings().iter().any(is_last));
    let beside = link.map_or(0, |link| link.coins() - size);
    let others = graph.coin_count() - size - beside;
    let from = growth.reaching((others + lead).saturating_sub(beside).max(LONG));
    Ok((from, growth.shape.graph(growth.size(from))?, growth.size(from) + beside))
}
