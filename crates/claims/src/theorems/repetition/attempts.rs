//! Finding a closed set for a family: which results to claim, and which classes to try.

use std::collections::BTreeSet;

use dotbox_graph::growth::Growth;
use dotbox_proof::write::Draft;

use super::certificate;
use super::classes::{Difference, MAX_THRESHOLD, Scheme};
use super::closure::{Claim, Closure, Halt, Side, Tactic};
use super::game::CountGame;
use super::start::{Member, SETTLED, Start};
use crate::theorems::Need;

/// The periods that are tried.
const PERIODS: [usize; 3] = [2, 4, 6];

/// The thresholds that are tried for the kinds that cuts make, and for the differences.
const LEVELS: [usize; 7] = [2, 3, 4, 6, 8, 12, 16];

/// The most copies whose margin is worked out, for a guess at all the others.
const MAX_SCOUTED: usize = 40;

const TACTICS: [Tactic; 3] = [
    Tactic { is_tidy: true, spreads: false },
    Tactic { is_tidy: false, spreads: false },
    Tactic { is_tidy: false, spreads: true },
];

/// What must be proved of a member's rest: leads for the player to move and for the other.
type Goal = [Option<i32>; 2];

/// That the goals repeat with a period from so many copies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Conjecture {
    period: usize,
    from: usize,
}

/// A way to look for a closed set, with the first level at which it has not yet failed.
#[derive(Clone, Debug)]
struct Attempt {
    differences: Vec<Difference>,
    tactic: Tactic,
    /// It gets so many times fewer steps than one with no difference.
    rivals: usize,
    level: usize,
}

/// The search for a closed set, which can be carried on with more steps.
pub(super) struct Attempts<'a> {
    start: &'a Start,
    growth: &'a Growth,
    need: Need,
    has_quit: &'a dyn Fn() -> bool,
    /// It solves members exactly, since no count of theirs comes near its thresholds.
    scout: Closure<'a>,
    /// The margin of the rest of each member that it has solved, from one copy on.
    margins: Vec<i32>,
    conjecture: Conjecture,
    attempts: Vec<Attempt>,
}

impl<'a> Attempts<'a> {
    pub(super) fn new(
        start: &'a Start,
        growth: &'a Growth,
        need: Need,
        has_quit: &'a dyn Fn() -> bool,
    ) -> Self {
        let thresholds = vec![MAX_THRESHOLD; start.game.kind_count()];
        let scout = Closure::new(Scheme::new(&start.game, 2, thresholds, vec![]), 0, has_quit);
        let (margins, conjecture, attempts) = Default::default();
        Self { start, growth, need, has_quit, scout, margins, conjecture, attempts }
    }

    /// Gives each way of searching so many steps. The set that is found is about one period of
    /// members that repeat, and about as many as can be of those before them.
    pub(super) fn advance(&mut self, steps: usize) -> Result<Option<Draft>, Halt> {
        self.scout.steps = 2 * steps;
        unless_out_of_steps(self.scout())?;
        let Some(conjecture) = self.conjecture() else { return Ok(None) };
        if std::mem::replace(&mut self.conjecture, conjecture) != conjecture {
            self.attempts = attempts(&self.start.game);
        }
        for at in 0..self.attempts.len() {
            let found = unless_out_of_steps(self.attempt(at, steps / self.attempts[at].rivals))?;
            if let Some(draft) = found.flatten() {
                return Ok(Some(draft));
            }
        }
        Ok(None)
    }

    fn scout(&mut self) -> Result<(), Halt> {
        let most = self.start.each.iter().max().map_or(0, |&each| MAX_THRESHOLD / each.max(1));
        for copies in self.margins.len() + 1..=MAX_SCOUTED.min(most / 2) {
            let Member { core, counts, .. } = self.start.member(copies);
            let (class, (_, coins)) =
                (self.scout.scheme.class(core, &counts), self.start.game.survey(core, &counts));
            let guess = copies.checked_sub(3).map_or(0, |earlier| self.margins[earlier]);
            let mut margin = guess + ((guess + coins) & 1);
            let mut reaches = |target| self.scout.holds(Claim { class, side: Side::Mover, target });
            while !reaches(margin)? {
                margin -= 2;
            }
            while reaches(margin + 2)? {
                margin += 2;
            }
            self.margins.push(margin);
        }
        Ok(())
    }

    /// The weakest bounds on the rest of a member that tell what is needed of the member.
    fn goal(&self, copies: usize) -> Goal {
        let (margin, loose) =
            (i64::from(self.margins[copies - 1]), self.start.member(copies).loose);
        let winner = loose.worth(margin).signum();
        // Where each copy adds loose coins, only the loony bound tells a winner that lasts.
        let is_lasting = match self.start.loose_each {
            0 => winner != 0,
            _ => loose.fee.is_some_and(|fee| loose.coins > fee),
        };
        let reach = |way: i64| {
            let further = (1..2 * MAX_THRESHOLD as i64).map(|steps| margin + 2 * way * steps);
            let differs = |&rest: &i64| {
                self.need == Need::Margin || !is_lasting || loose.worth(rest).signum() != winner
            };
            further.into_iter().find(differs).map(|rest| (2 - way * rest) as i32)
        };
        [reach(-1), reach(1)]
    }

    /// The shortest period with which the members that are solved end, and its earliest start.
    fn conjecture(&self) -> Option<Conjecture> {
        let goals: Vec<_> = (1..=self.margins.len()).map(|copies| self.goal(copies)).collect();
        PERIODS.into_iter().find_map(|period| {
            let last = goals.len().checked_sub(period)?;
            let repeats = |&copies: &usize| goals[copies - 1] == goals[copies - 1 + period];
            let from = (SETTLED..=last).rev().take_while(repeats).last()?;
            (last + 1 - from >= period).then_some(Conjecture { period, from })
        })
    }

    /// The claims about a member, as the conjecture has it if it has not been solved.
    fn roots(&self, scheme: &Scheme<'_>, copies: usize) -> impl Iterator<Item = Claim> + use<> {
        let (Conjecture { period, from }, member) = (self.conjecture, self.start.member(copies));
        let goal = self.goal(copies.min(from + copies.saturating_sub(from) % period));
        let class = scheme.class(member.core, &member.counts);
        let sides = [Side::Mover, Side::Other].into_iter().zip(goal);
        sides.filter_map(move |(side, target)| Some(Claim { class, side, target: target? }))
    }

    /// Raises the level of an attempt until a set closes, or there is no higher one.
    fn attempt(&mut self, at: usize, mut steps: usize) -> Result<Option<Draft>, Halt> {
        let (start, growth, allowed) = (self.start, self.growth, steps);
        while let Attempt { ref differences, tactic, level, .. } = self.attempts[at]
            && let Some(&level) = LEVELS.get(level)
        {
            let Conjecture { period, from } = self.conjecture;
            let from = from.max(level + 1);
            let of_kind = |(least, &each): (usize, _)| match each {
                0 => least + level - 2,
                _ => each * from - 1,
            };
            let least = start.game.least_thresholds().into_iter().zip(&start.each);
            let thresholds = least.map(of_kind).chain(differences.iter().map(|_| level));
            let scheme =
                Scheme::new(&start.game, period, thresholds.collect(), differences.clone());
            if scheme.thresholds.iter().any(|&threshold| threshold > MAX_THRESHOLD) {
                break;
            }
            let (mut early, mut copies) = members(growth, from, period);
            let mut roots: Vec<_> = copies.iter().flat_map(|&it| self.roots(&scheme, it)).collect();
            let mut closure = Closure::new(scheme, steps, self.has_quit);
            (closure.tactic, closure.floor) = (tactic, -2 * level as i32 - 2);
            if closure.close(&roots)? {
                let mut draft = certificate::draft(&closure, copies.clone());
                (closure.steps, closure.tactic.is_tidy) = (4 * allowed, false);
                while let Some(earlier) = early.pop() {
                    roots.extend(self.roots(&closure.scheme, earlier));
                    copies.insert(0, earlier);
                    if unless_out_of_steps(closure.close(&roots))? != Some(true) {
                        break;
                    }
                    draft = certificate::draft(&closure, copies.clone());
                }
                return Ok(Some(draft));
            }
            (steps, self.attempts[at].level) = (closure.steps, self.attempts[at].level + 1);
        }
        Ok(None)
    }
}

fn unless_out_of_steps<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    if matches!(result, Err(Halt::OutOfSteps)) { Ok(None) } else { result.map(Some) }
}

/// The copies of the members that have fewer than `from`, and the least from there on of each
/// residue that any member has.
pub(super) fn members(growth: &Growth, from: usize, period: usize) -> (Vec<usize>, Vec<usize>) {
    let first = growth.reaching(from);
    let least = |n| from + (growth.size(n) - from) % period;
    let later: BTreeSet<_> = (first..first + period).map(least).collect();
    ((growth.from..first).map(|n| growth.size(n)).collect(), later.into_iter().collect())
}

/// Each tactic with no difference; with the lead of one kind over another; and, for the three
/// smallest kinds that may race, with the lead of two over the third, or with all three leads.
fn attempts(game: &CountGame) -> Vec<Attempt> {
    let least = game.least_thresholds();
    let may_race = |&kind: &usize| least[kind] > 0 && game.yields[kind] == 1 << kind;
    let racers: Vec<u32> = (0..least.len()).filter(may_race).map(|kind| 1 << kind).collect();
    // A piece counts toward each side that safe cuts can make it join.
    let lead = |ahead: u32, behind: u32| -> Difference {
        game.yields
            .iter()
            .map(|it| i8::from(it & ahead != 0) - i8::from(it & behind != 0))
            .collect()
    };
    let pairs = (0..racers.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut leads: Vec<_> = pairs.map(|(a, b)| lead(racers[a], racers[b])).collect();
    if let [a, b, c, ..] = racers[..] {
        leads.extend([lead(a | b, c), lead(a | c, b), lead(b | c, a)]);
    }
    let sets: Vec<_> = leads.chunks(1).chain(leads.get(..3)).collect();
    let sets = [(&[][..], 1)].into_iter().chain(sets.iter().map(|&set| (set, sets.len())));
    let each = |(set, rivals): (&[Difference], _)| {
        TACTICS.map(|tactic| Attempt { differences: set.to_vec(), tactic, rivals, level: 0 })
    };
    sets.flat_map(each).collect()
}
