//! Certificates for a whole family: a core with any number of copies of a piece.
//!
//! To audit their checker, read `parts.rs` (the game), `classes.rs`, `induction.rs` (the argument)
//! and this file (the bytes). Of `rules.rs` it uses the rule for loose coins, and `Offer`.

mod classes;
mod induction;
mod parts;

use dotbox_core::{Bounds, MAX_VERTICES, Margin, Winner};

use crate::error::{Checked, Flaw};
use crate::limits::{Budget, Limits};
use crate::read::Reader;
#[doc(hidden)]
pub use crate::rules::Offer;
use classes::Scheme;
#[doc(hidden)]
pub use classes::{Class, Tally};
use induction::UNKNOWN;
#[doc(hidden)]
pub use induction::{Induction, Start};
#[doc(hidden)]
pub use parts::Move;
pub use parts::Part;
use parts::{Game, Parts};

// The limits of the format.
const MAX_FAMILIES: usize = 100;
const MAX_STRINGS: usize = 64;
const MAX_CORES: usize = 4096;
const MAX_TALLIES: usize = 64;
const MAX_SYMMETRIES: usize = 720;
const MAX_COUNT: usize = 1000;

/// A core, and a piece of which it may have any number of copies. They meet only at the hubs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// The number of hubs.
    pub hubs: usize,
    /// The core.
    pub core: Part,
    /// The piece.
    pub piece: Part,
}

impl Family {
    /// The family whose copies share the vertices below `shared`. Those that the piece touches are
    /// its hubs, in order.
    pub fn new(shared: usize, core: &[(usize, usize)], piece: &[(usize, usize)]) -> Self {
        let is_hub = |&end: &usize| piece.iter().any(|&(a, b)| a == end || b == end);
        let hubs: Vec<_> = (0..shared).filter(is_hub).collect();
        let [core, piece] = [core, piece].map(|strings| Part::new(&hubs, strings.iter().copied()));
        Self { hubs: hubs.len(), core, piece }
    }

    /// Whether the other has the same hubs, and the same core and piece but for the names of their
    /// own coins.
    ///
    /// # Errors
    /// If that cannot be told within the limits.
    pub fn is_like(&self, other: &Self, limits: &Limits) -> Checked<bool> {
        let (hubs, budget) = (self.hubs, &mut Budget::new(limits));
        Ok(hubs == other.hubs
            && self.core.is_like(&other.core, hubs, budget)?
            && self.piece.is_like(&other.piece, hubs, budget)?)
    }
}

/// What is proved of one member of a family, and perhaps of endlessly many more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its copies of the piece.
    pub copies: usize,
    /// A lower bound on the first player's margin.
    pub lower: Option<Margin>,
    /// An upper bound on it.
    pub upper: Option<Margin>,
    /// If this is set, the bounds also hold with any number of [periods](FamilyStatement::period)
    /// of further copies, each of which raises both by so much.
    pub gain: Option<i32>,
}

impl Member {
    /// The margin, if the bounds meet.
    pub fn margin(&self) -> Option<Margin> {
        self.lower.filter(|_| self.lower == self.upper)
    }

    /// The winner, if the bounds give the same one for all the members that they hold for.
    pub fn winner(&self) -> Option<Winner> {
        let upper = self.upper.filter(|_| self.gain.is_none_or(|gain| gain == 0));
        let (lower, upper) = (self.lower.unwrap_or(UNKNOWN.lower), upper.unwrap_or(UNKNOWN.upper));
        Bounds { lower, upper }.winner()
    }
}

/// Bounds on the members of a family. Only [`verify_any`](crate::verify_any) makes one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FamilyStatement {
    /// What the certificate calls the family. This is not checked: anyone can write any name.
    pub claimed_name: String,
    /// The family.
    pub family: Family,
    /// The period, in copies.
    pub period: usize,
    /// What is proved, in the certificate's order.
    pub members: Vec<Member>,
    /// The number of claims in the proof.
    pub claims: usize,
}

/// Checks each family of a certificate, and hands it to `keep` with its proof.
pub(crate) fn check(
    input: &mut Reader<'_>,
    mut budget: Budget,
    mut keep: impl FnMut(FamilyStatement, Induction, Vec<Start>),
) -> Checked<()> {
    for _ in 0..positive(input, MAX_FAMILIES, "the number of families")? {
        let (claimed_name, hubs) =
            (input.name()?, input.at_most(2 * MAX_STRINGS, "the number of hubs")?);
        let family = Family { hubs, core: part(input, hubs)?, piece: part(input, hubs)? };
        let (mut induction, claims) = induction(input, hubs, budget)?;
        induction.check()?;

        let (mut members, mut starts) = (Vec::new(), Vec::new());
        for _ in 0..positive(input, MAX_COUNT, "the number of members")? {
            let copies = positive(input, MAX_COUNT, "a number of copies")?;
            let start = induction.start(&family.core, &family.piece, copies as i64)?;
            let is_real = |bound: &Margin| bound.0.abs() < UNKNOWN.upper.0 / 2;
            let [lower, upper] =
                [start.bounds.lower, start.bounds.upper].map(|it| Some(it).filter(is_real));
            lower.or(upper).ok_or(Flaw::Malformed("a member of which it proves nothing"))?;
            members.push(Member { copies, lower, upper, gain: start.gain });
            starts.push(start);
        }
        budget = induction.budget.clone();
        let period = induction.scheme.period as usize;
        keep(FamilyStatement { claimed_name, family, period, members, claims }, induction, starts);
    }
    input.close()
}

fn positive(input: &mut Reader<'_>, most: usize, what: &'static str) -> Checked<usize> {
    let count = Some(input.at_most(most, what)?).filter(|&count| count > 0);
    Ok(count.ok_or(Flaw::Malformed("a count of 0 where there must be at least one"))?)
}

fn part(input: &mut Reader<'_>, hubs: usize) -> Checked<Part> {
    let strings = input.at_most(MAX_STRINGS, "the number of strings of a part")?;
    let mut end = || input.at_most(MAX_VERTICES - 1, "the number of a vertex");
    let strings = (0..strings).map(|_| Ok((end()?, end()?))).collect::<Checked<Vec<_>>>()?;
    Ok(Part::new(&Vec::from_iter(0..hubs), strings))
}

fn parts(input: &mut Reader<'_>, hubs: usize, most: usize) -> Checked<Parts> {
    let count = input.at_most(most, "the number of parts")?;
    Ok(Parts::new((0..count).map(|_| part(input, hubs)).collect::<Checked<_>>()?))
}

fn signed(input: &mut Reader<'_>) -> Checked<i64> {
    let value = Some(input.margin()?.0.into()).filter(|it: &i64| it.abs() <= MAX_COUNT as i64);
    Ok(value.ok_or(Flaw::Oversized("a weight or a tally"))?)
}

/// Reads the parts, the classes and the claims, and counts the claims.
fn induction(
    input: &mut Reader<'_>,
    hubs: usize,
    mut budget: Budget,
) -> Checked<(Induction, usize)> {
    let (cores, kinds) = (parts(input, hubs, MAX_CORES)?, parts(input, hubs, MAX_TALLIES)?);
    let (count, mut game) = (kinds.listed.len(), Game { hubs, cores, kinds });
    budget.hold(game.cores.listed.len() * 4096)?;
    let (period, mut tallies) = (input.at_most(MAX_COUNT, "the period")? as i64, Vec::new());
    for at in 0..count + input.at_most(MAX_TALLIES - count, "the number of tallies")? {
        let weight = |kind| if at < count { Ok((kind == at).into()) } else { signed(input) };
        let weights = (0..count).map(weight).collect::<Checked<_>>()?;
        tallies.push(Tally { weights, threshold: input.at_most(MAX_COUNT, "a threshold")? as i64 });
    }
    let mut scheme = Scheme::new(&game, period, tallies)?;
    for _ in 0..input.at_most(MAX_SYMMETRIES, "the number of symmetries")? {
        let names = (0..hubs).map(|_| input.count()).collect::<Checked<Vec<_>>>()?;
        budget.hold(game.cores.listed.len() * size_of::<usize>())?;
        scheme.allow(&mut game, &names, &mut budget)?;
    }

    let (mut induction, claims) = (Induction::new(game, scheme, budget), input.count()?);
    for _ in 0..claims {
        let Induction { game, scheme, claims, budget, .. } = &mut induction;
        let (core, tallies) = (input.count()?, scheme.tallies.len());
        let values = (0..tallies).map(|_| signed(input)).collect::<Checked<_>>()?;
        let class = Class { core, values };
        if core >= game.cores.listed.len() || scheme.counts(&class).iter().any(|&count| count < 0) {
            return Err(Flaw::Malformed("a claim about no class").into());
        }
        let claim = match input.at_most(1, "the side of a claim")? {
            0 => Bounds { lower: input.margin()?, ..UNKNOWN },
            _ => Bounds { upper: input.margin()?, ..UNKNOWN },
        };
        budget.hold(96 + size_of_val(&*class.values))?;
        budget.has_read(input.bytes_read());
        budget.spend_time(tallies * (1 + scheme.symmetries()))?;
        let bounds = claims.entry(scheme.least_image(&class)).or_insert(UNKNOWN);
        *bounds = bounds.intersect(claim);
    }
    Ok((induction, claims))
}
