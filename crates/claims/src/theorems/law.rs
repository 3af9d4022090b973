//! What a theorem says of every member of a family from some parameter on, or why it is silent.

use dotbox_graph::growth::Growth;
use dotbox_graph::{Margin, TooLarge, Winner};
use dotbox_proof::Flaw;

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("the members are not known to grow by one link, or by copies of one piece")]
    Shapeless,
    #[error("a proof needs a single GRAPH, with no limit on its strings")]
    Partial,
    #[error("the statement is not periodic or linear in the results, sizes and parameters")]
    Expression,
    #[error("no member of the range meets the hypothesis")]
    Vacuous,
    #[error("a member could not be matched with the shape that its GRAPH promises")]
    Mismatch,
    #[error("the proof needs a member that is too large")]
    TooLarge,
    #[error("the core or the piece has more than {0} strings")]
    Large(u32),
    #[error("there are more than {0} kinds of piece")]
    Kinds(usize),
    #[error("the core has more than {0} states")]
    CoreStates(usize),
    #[error("the parts are too regular to be sorted into kinds")]
    Unsorted,
    #[error("no box of its {kinds} kinds of piece repeats, and no closed set of claims was found")]
    NoRepetition { kinds: usize },
    #[error("its certificate would have more than {0} claims")]
    Claims(usize),
    #[error("the checker rejected the proof, which is a fault of dotbox: {0}")]
    Rejected(Flaw),
    #[error("a limit stopped the work on a proof")]
    Stopped,
}

impl From<TooLarge> for Obstacle {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// How much a proof must tell of each member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Winner,
    Margin,
}

/// A number that is `first` at the law's first parameter, and grows by `step` with each further one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) first: i64,
    pub(crate) step: i64,
}

/// The results of the members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outlook {
    /// The margins of one period. Each is greater by `drift` a period later.
    Margins { first: Vec<i64>, drift: i64 },
    /// The winners of one period, by margins that are not known.
    Winners(Vec<Winner>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Law {
    pub(crate) from: usize,
    pub(crate) coins: Line,
    pub(crate) strings: Line,
    pub(crate) outlook: Outlook,
}

impl Law {
    /// The size at `from` must be positive, so that every vertex of the shape is already in play.
    pub(crate) fn new(growth: &Growth, from: usize, outlook: Outlook) -> Result<Self, Obstacle> {
        let member = |n| growth.shape.graph(growth.size(n));
        let (first, next) = (member(from)?, member(from + 1)?);
        let line = |first, next| Line { first: first as i64, step: next as i64 - first as i64 };
        let coins = line(first.coin_count(), next.coin_count());
        Ok(Self { from, coins, strings: line(first.string_count(), next.string_count()), outlook })
    }

    /// The steps of the parameter after which the results repeat, but for their drift.
    pub(crate) fn period(&self) -> usize {
        match &self.outlook {
            Outlook::Margins { first, .. } => first.len(),
            Outlook::Winners(winners) => winners.len(),
        }
    }

    /// How many margins it was given, from which the others follow.
    pub(crate) fn known_margins(&self) -> usize {
        if matches!(self.outlook, Outlook::Winners(_)) { 0 } else { self.period() }
    }

    /// The value of a line at a parameter from [`Law::from`] on.
    pub(crate) fn along(&self, Line { first, step }: Line, n: i128) -> Option<i128> {
        (n - self.from as i128).checked_mul(step.into())?.checked_add(first.into())
    }

    /// The strings at such a parameter, or the most that can be counted.
    pub(crate) fn strings_at(&self, n: i128) -> usize {
        self.along(self.strings, n).and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX)
    }

    /// The result at such a parameter, in words.
    pub(crate) fn result_at(&self, n: i128) -> String {
        match (self.only_winner(n), self.margin(n).zip(self.along(self.coins, n))) {
            (Some(winner), _) => winner.to_string(),
            (_, Some((margin, coins))) => {
                let p1 = coins.midpoint(margin);
                format!("{} ({p1}, {})", Margin(margin.signum() as i32).winner(), coins - p1)
            }
            (_, None) => "a score too large to write".to_owned(),
        }
    }

    /// The winner at a parameter from [`Law::from`] on, if that is all that the law tells.
    pub(crate) fn only_winner(&self, n: i128) -> Option<Winner> {
        let Outlook::Winners(winners) = &self.outlook else { return None };
        Some(winners[((n - self.from as i128) % winners.len() as i128) as usize])
    }

    /// The margin at a parameter from [`Law::from`] on, if the law tells it.
    pub(crate) fn margin(&self, n: i128) -> Option<i128> {
        let Outlook::Margins { first, drift } = &self.outlook else { return None };
        let (steps, period) = (n - self.from as i128, first.len() as i128);
        let drift = (steps / period).checked_mul((*drift).into())?;
        drift.checked_add(first[(steps % period) as usize].into())
    }
}
