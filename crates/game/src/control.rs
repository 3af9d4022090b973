//! The theorem of control: the winner of Nimstring is offered every long link, and keeps all of each
//! but a fee. The manual has the proof.
//!
//! ```
//! use dotbox_game::control::Control;
//! use dotbox_graph::spec::Item;
//!
//! let rings = Item::only("cycle:8+cycle:9+cycle:10", None)?.graph;
//! assert_eq!(Control::of(&rings), Control { links: 3, held: 27, coins: 4 + 5 + 10 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashSet;

use dotbox_core::{Bounds, Graph, Margin, Winner};

use crate::position::{Link, Position};
use crate::structure::bridges;

/// Some long links and rings, and what the winner of Nimstring is sure to get of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control {
    /// How many they are.
    pub links: usize,
    /// The coins on them.
    pub held: usize,
    /// Those that are not handed back.
    pub coins: usize,
}

impl Control {
    /// The longest link alone.
    pub fn of_longest(graph: &Graph) -> Self {
        Self::longest(&Position::of(graph))
    }

    fn longest(position: &Position) -> Self {
        let held = position.links().filter(is_long).map(Link::coins).max();
        held.map_or_else(Self::default, |held| Self { links: 1, held, coins: held })
    }

    /// The choice that gets the most coins.
    pub fn of(graph: &Graph) -> Self {
        let (position, bridges) = (Position::of(graph), HashSet::<_>::from_iter(bridges(graph)));
        // The second string of a long link is no loop. Only a link on a cycle can become a ring.
        let fee = |link: Link<'_>| if bridges.contains(&link.strings()[1]) { 2 } else { 4 };
        let long: Vec<_> =
            position.links().filter(is_long).map(|it| (it.coins(), fee(it))).collect();
        let choice = |least_fee: usize| {
            let chosen = || long.iter().filter(|&&(coins, fee)| coins > fee && fee >= least_fee);
            let (held, fees) = chosen().fold((0, 0), |sum, link| (sum.0 + link.0, sum.1 + link.1));
            let last = chosen().map(|link| link.1).min().unwrap_or(0);
            Self { links: chosen().count(), held, coins: held - fees + last }
        };
        let choices = [choice(2), choice(4), Self::longest(&position)];
        choices.into_iter().max_by_key(|choice| choice.coins).unwrap_or_default()
    }

    /// Whether it gets more than half of so many coins.
    pub fn decides(self, coins: usize) -> bool {
        2 * self.coins > coins
    }

    /// The bounds on a position of so many coins, given who wins Nimstring there.
    pub fn bounds(self, coins: usize, winner: Winner) -> Bounds {
        let (any, lead) = (Bounds::of_coins(coins), Margin(2 * self.coins as i32 - coins as i32));
        match winner {
            Winner::P1 => Bounds { lower: lead, ..any },
            _ => Bounds { upper: -lead, ..any },
        }
    }
}

/// Whether only a loony move can open it.
fn is_long(link: &Link<'_>) -> bool {
    link.coins() >= if link.ends().is_some() { 3 } else { 4 }
}
