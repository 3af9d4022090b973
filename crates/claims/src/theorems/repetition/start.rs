//! The members of a family, as positions of the game on counts.

use dotbox_graph::growth::{Edges, Shape};

use super::blueprint::{self, Blueprint, Loose, Strings};
use super::game::CountGame;
use crate::theorems::Obstacle;

/// From so many copies on, the same coins of the core and of each copy are loose, at the same fee.
pub(super) const SETTLED: usize = 3;

/// A member of the family: its loose coins, and the position that they leave.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) loose: Loose,
    pub(super) core: usize,
    pub(super) counts: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Start {
    pub(super) game: CountGame,
    /// The members with from one copy to [`SETTLED`].
    first: Vec<Member>,
    /// What each further copy adds to the count of each kind, and to the loose coins.
    pub(super) each: Vec<usize>,
    pub(super) loose_each: i64,
}

impl Start {
    pub(super) fn new(
        shape: &Shape,
        piece: &Edges,
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Self, Obstacle> {
        let blueprint = Blueprint::new(shape.vertices, shape.core.clone(), piece.clone());
        let all = |count| blueprint::first(count).ok_or(Obstacle::Large(Strings::BITS));
        let (core, piece) = (all(blueprint.core.len())?, all(blueprint.piece.len())?);
        all(blueprint.hubs.len())?;
        let with = |copies| blueprint.assemble(core, &vec![piece; copies], 0).after(None);
        let (built, (more, _)) = (Vec::from_iter((1..=SETTLED).map(with)), with(SETTLED + 1));
        let (loose, left) = &built[SETTLED - 1];
        let (loose_each, game) =
            (more.coins - loose.coins, CountGame::new(blueprint, [left[0], left[1]], has_quit)?);
        let member = |(loose, left): &(Loose, Vec<Strings>)| {
            let mut counts = vec![0; game.kind_count()];
            for &strings in &left[1..] {
                game.kinds
                    .sort(&game.blueprint, strings)?
                    .into_iter()
                    .for_each(|it| counts[it] += 1);
            }
            Ok(Member {
                loose: *loose,
                core: game.cores.sort(&game.blueprint, left[0])?[0],
                counts,
            })
        };
        let first = built.iter().map(member).collect::<Result<Vec<_>, Obstacle>>()?;
        let each = first[SETTLED - 1].counts.iter().map(|count| count / SETTLED).collect();
        Ok(Self { game, first, each, loose_each })
    }

    /// The member with so many copies, which are at least one.
    pub(super) fn member(&self, copies: usize) -> Member {
        let mut member = self.first[copies.min(SETTLED) - 1].clone();
        let more = copies.saturating_sub(SETTLED);
        member.loose.coins += self.loose_each * more as i64;
        member.counts.iter_mut().zip(&self.each).for_each(|(count, each)| *count += each * more);
        member
    }

    /// The fewest copies, and at least [`SETTLED`], with which each of their kinds has these counts.
    pub(super) fn reaching(&self, counts: impl IntoIterator<Item = usize>) -> usize {
        let counts = counts.into_iter().zip(&self.each).filter(|&(_, &each)| each > 0);
        counts.map(|(count, &each)| count.div_ceil(each)).fold(SETTLED, usize::max)
    }
}
