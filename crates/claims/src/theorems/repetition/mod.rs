//! The margins of n copies of a piece on a fixed core, for every n: by a box of counts in which the
//! margins repeat, or else by a closed set of claims.

mod attempts;
mod blueprint;
mod certificate;
mod classes;
mod closure;
mod game;
mod kinds;
mod start;
mod table;
#[cfg(test)]
mod tests;

use dotbox_graph::growth::{Edges, Growth};
use dotbox_proof::Limits;
use dotbox_proof::family::FamilyStatement;
use dotbox_proof::write::Draft;

use super::law::{Law, Need, Obstacle, Outlook};
use attempts::{Attempts, members};
use classes::Scheme;
use closure::{Claim, Closure, Halt, Side};
use start::{Member, Start};
use table::{Guesses, Repeat, Table, Trial};

/// The steps that each search for a closed set gets, round by round.
const ROUNDS: [usize; 5] = [1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18];

/// For each of those steps, the boxes get so many cells.
const CELLS_PER_STEP: usize = 1 << 9;

/// The most claims in the certificate of a box.
const MAX_CLAIMS: usize = 1 << 23;

/// A box of fewer positions has a small certificate.
const SMALL_BOX: usize = 100_000;

/// A proof about copies of a piece, with its constants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repetition(Evidence);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Evidence {
    /// A box with so many positions repeats.
    Box { growth: Growth, piece: Edges, repeat: Repeat, cores: usize, positions: usize },
    /// The checker has accepted this.
    ClosedSet(Draft),
}

/// The law of a shape whose growing part is copies of `piece`. The limits are for the checker.
pub(super) fn prove(
    growth: &Growth,
    piece: &Edges,
    need: Need,
    has_quit: &dyn Fn() -> bool,
    limits: &Limits,
) -> Result<(Law, Repetition), Obstacle> {
    let start = Start::new(&growth.shape, piece, has_quit)?;
    let (mut boxes, mut sets) =
        (Guesses::new(&start.game), Attempts::new(&start, growth, need, has_quit));
    for steps in ROUNDS {
        if let Some(table) = boxes.advance(steps * CELLS_PER_STEP, has_quit)? {
            let (growth, piece, repeat) = (growth.clone(), piece.clone(), table.guess.clone());
            let (law, cores) =
                (law_of_box(&growth, &start, &table)?, start.game.cores.samples.len());
            return Ok((
                law,
                Repetition(Evidence::Box {
                    growth,
                    piece,
                    repeat,
                    cores,
                    positions: table.positions,
                }),
            ));
        } else if let Some(draft) = sets.advance(steps).map_err(obstacle)? {
            let law = law_of_statement(growth, &certificate::checked(&draft, limits)?)?;
            return Ok((law, Repetition(Evidence::ClosedSet(draft))));
        }
    }
    Err(Obstacle::NoRepetition { kinds: start.game.kind_count() })
}

fn obstacle(halt: Halt) -> Obstacle {
    match halt {
        Halt::OutOfSteps => Obstacle::Claims(MAX_CLAIMS),
        Halt::Blocked(obstacle) => obstacle,
    }
}

fn law_of_box(growth: &Growth, start: &Start, table: &Table) -> Result<Law, Obstacle> {
    let Repeat { period, ref thresholds } = table.guess;
    let from = growth.reaching(start.reaching(thresholds.iter().copied()));
    let margin = |n: usize| {
        let Member { loose, core, counts } = start.member(growth.size(n));
        loose.worth(table.margin(core, &counts))
    };
    let first = (from..from + period).map(margin).collect();
    let drift = start.loose_each * (growth.step * period) as i64;
    Law::new(growth, from, Outlook::Margins { first, drift })
}

/// The law of the members that the checker has found to repeat.
fn law_of_statement(growth: &Growth, proved: &FamilyStatement) -> Result<Law, Obstacle> {
    let period = proved.period;
    let repeating = || proved.members.iter().filter(|member| member.gain.is_some());
    let least = repeating().map(|member| member.copies).min().ok_or(Obstacle::Mismatch)?;
    let from = growth.reaching(least);
    let at = |n: usize| {
        repeating().find_map(|member| {
            let more =
                growth.size(n).checked_sub(member.copies).filter(|more| more % period == 0)?;
            Some((member, i64::from(member.gain?), (more / period) as i64))
        })
    };
    let members: Vec<_> =
        (from..from + period).map(at).collect::<Option<_>>().ok_or(Obstacle::Mismatch)?;
    let margins = members
        .iter()
        .map(|(member, gain, periods)| Some(i64::from(member.margin()?.0) + gain * periods));
    let drift = members[0].1 * growth.step as i64;
    let margins = margins.collect::<Option<_>>().map(|first| Outlook::Margins { first, drift });
    let winners = members.iter().map(|it| it.0.winner()).collect::<Option<_>>();
    Law::new(growth, from, margins.or(winners.map(Outlook::Winners)).ok_or(Obstacle::Mismatch)?)
}

impl Repetition {
    pub(super) fn name(&self) -> &'static str {
        if matches!(self.0, Evidence::Box { .. }) { "repetition" } else { "closed-set" }
    }

    /// The thresholds are those of the kinds, from the one with the most strings.
    pub(super) fn constants(&self) -> Vec<(&'static str, Option<String>)> {
        let (cores, period, thresholds, positions, differences, claims) = match &self.0 {
            Evidence::Box { repeat, cores, positions, .. } => {
                (*cores, repeat.period, repeat.thresholds.clone(), Some(*positions), None, None)
            }
            Evidence::ClosedSet(Draft { cores, kinds, period, tallies, claims, .. }) => {
                let (counts, others) = tallies.split_at(kinds.len());
                let thresholds = counts.iter().map(|count| count.threshold as usize).collect();
                (cores.len(), *period, thresholds, None, Some(others.len()), Some(claims.len()))
            }
        };
        let listed = Vec::from_iter(thresholds.iter().rev().map(usize::to_string)).join(" ");
        let text = |number: Option<usize>| number.map(|number| number.to_string());
        vec![
            ("kinds of piece", text(Some(thresholds.len()))),
            ("states of the core", text(Some(cores))),
            ("period", text(Some(period))),
            ("thresholds", Some(format!("[{listed}]"))),
            ("positions checked", text(positions)),
            ("differences", text(differences)),
            ("claims", text(claims)),
        ]
    }

    pub(super) fn is_small(&self) -> bool {
        !matches!(self.0, Evidence::Box { positions: SMALL_BOX.., .. })
    }

    /// The proof as a closed set that the checker accepts. That of a box follows the table's moves.
    pub(crate) fn draft(
        &self,
        has_quit: &dyn Fn() -> bool,
        limits: &Limits,
    ) -> Result<Draft, Obstacle> {
        let (growth, piece, repeat) = match &self.0 {
            Evidence::ClosedSet(draft) => return Ok(draft.clone()),
            Evidence::Box { growth, piece, repeat, .. } => (growth, piece, repeat),
        };
        let start = Start::new(&growth.shape, piece, has_quit)?;
        let Trial::Repeats(table) = Table::fill(&start.game, repeat.clone(), has_quit)? else {
            unreachable!("the same box is filled in the same way");
        };
        let scheme = Scheme::new(&start.game, repeat.period, repeat.thresholds.clone(), vec![]);
        let from = start.reaching(repeat.thresholds.iter().map(|threshold| threshold + 1));
        let (early, later) = members(growth, from, repeat.period);
        let copies = [early, later].concat();
        let roots = copies.iter().flat_map(|&copies| {
            let Member { core, counts, .. } = start.member(copies);
            let (class, margin) = (scheme.class(core, &counts), table.margin(core, &counts) as i32);
            [(Side::Mover, margin), (Side::Other, -margin)].map(|(side, target)| Claim {
                class,
                side,
                target,
            })
        });
        let roots: Vec<_> = roots.collect();
        let mut closure = Closure::new(scheme, MAX_CLAIMS, has_quit);
        closure.table = Some(&table);
        assert!(closure.close(&roots).map_err(obstacle)?, "a box that repeats is a closed set");
        let draft = certificate::draft(&closure, copies);
        certificate::checked(&draft, limits).map(|_| draft)
    }
}
