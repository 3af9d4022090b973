//! A closed set as a certificate, and what the checker makes of that.

use dotbox_graph::Margin;
use dotbox_proof::family::{Class, Family, FamilyStatement, Part, Tally};
use dotbox_proof::write::{self, Draft};
use dotbox_proof::{Limits, Proved, VerifyError, verify_any};

use super::blueprint::members;
use super::classes::Scheme;
use super::closure::{Claim, Closure, Side};
use super::kinds::Kinds;
use crate::theorems::Obstacle;

/// The certificate of the set that a search has just closed, as a proof of these members.
pub(super) fn draft(closure: &Closure<'_>, copies: Vec<usize>) -> Draft {
    let Scheme { game, period, thresholds, differences, symmetries } = &closure.scheme;
    let (blueprint, kinds) = (&game.blueprint, game.kind_count());
    let parts = |kinds: &Kinds, edges: &[(usize, usize)]| {
        let part = |&strings| Part::new(&blueprint.hubs, members(strings).map(|at| edges[at]));
        kinds.samples.iter().map(part).collect()
    };
    let counts = (0..kinds).map(|kind| (0..kinds).map(|other| (other == kind).into()).collect());
    let weights = differences.iter().map(|weights| weights.iter().map(|&it| it.into()).collect());
    let tally = |(weights, &threshold)| Tally { weights, threshold: threshold as i64 };
    let claim = |Claim { class, side, target }| {
        let values = class.tallies[..thresholds.len()].iter().map(|&it| it.into()).collect();
        let is_upper = side == Side::Other;
        (
            Class { core: class.core.into(), values },
            is_upper,
            Margin(if is_upper { -target } else { target }),
        )
    };
    Draft {
        name: String::new(),
        family: Family::new(blueprint.shared, &blueprint.core, &blueprint.piece),
        cores: parts(&game.cores, &blueprint.core),
        kinds: parts(&game.kinds, &blueprint.piece),
        period: *period,
        tallies: counts.chain(weights).zip(thresholds).map(tally).collect(),
        // They form a group, so it does not matter whether each is read forward or backward.
        symmetries: symmetries.iter().map(|symmetry| symmetry.hubs.clone()).collect(),
        claims: closure.claims().into_iter().map(claim).collect(),
        members: copies,
    }
}

/// What the checker finds that a draft proves.
pub(super) fn checked(draft: &Draft, limits: &Limits) -> Result<FamilyStatement, Obstacle> {
    match verify_any(&write::families(std::slice::from_ref(draft))[..], limits) {
        Ok(Proved::Families(mut only)) => Ok(only.remove(0)),
        Err(VerifyError::Rejected(flaw)) => Err(Obstacle::Rejected(flaw)),
        _ => Err(Obstacle::Stopped),
    }
}
