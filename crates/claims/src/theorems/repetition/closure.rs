//! The search for a closed set: claims about classes, each of which follows from others by one move.
//!
//! A claim is assumed while it is being proved. One that fails even so is given up for good, but
//! others may have used it, so the search makes *passes* until one ends with no failure.

use foldhash::HashMap;

use super::classes::{Class, Scheme};
use super::game::Move;
use super::table::Table;
use crate::theorems::Obstacle;

/// The steps between two looks at whether the work must stop.
const POLL: usize = 1 << 8;

/// One of the two players of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Side {
    Mover,
    Other,
}

/// That a player leads by `target` or more in each position of a class. It has the class's parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim {
    pub(super) class: Class,
    pub(super) side: Side,
    pub(super) target: i32,
}

/// What is known of a claim, from the most welcome to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Assumed,
    /// It was assumed in an earlier pass.
    Likely,
    Untried,
    Failed,
}

/// The claims about one class and side: the least target that failed, and the last that is assumed.
#[derive(Clone, Copy, Debug)]
struct Entry {
    failed: i32,
    assumed: i32,
    pass: u32,
}

/// How the player who is to be proved right chooses among moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tactic {
    /// Whether that player must finish a piece that is begun, before beginning another.
    pub(super) is_tidy: bool,
    /// Whether that player adds to the rarest kind, and not to the commonest.
    pub(super) spreads: bool,
}

/// Why a search ended with no answer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    OutOfSteps,
    Blocked(Obstacle),
}

pub(super) struct Closure<'a> {
    pub(super) scheme: Scheme<'a>,
    pub(super) tactic: Tactic,
    /// The lowest target of a class that is not finite. So the claims are finitely many.
    pub(super) floor: i32,
    /// A box that repeats, with the scheme's thresholds. It tells which claims are true.
    pub(super) table: Option<&'a Table>,
    /// How many more claims may be looked into.
    pub(super) steps: usize,
    has_quit: &'a dyn Fn() -> bool,
    entries: HashMap<(Class, Side), Entry>,
    pass: u32,
    has_failed: bool,
}

impl<'a> Closure<'a> {
    pub(super) fn new(scheme: Scheme<'a>, steps: usize, has_quit: &'a dyn Fn() -> bool) -> Self {
        let (tactic, entries) = (Tactic { is_tidy: false, spreads: false }, HashMap::default());
        let (floor, table, pass, has_failed) = (i32::MIN, None, 1, false);
        Self { scheme, tactic, floor, table, steps, has_quit, entries, pass, has_failed }
    }

    /// Whether a closed set is found that holds these claims. If so, it is [`Closure::claims`].
    pub(super) fn close(&mut self, roots: &[Claim]) -> Result<bool, Halt> {
        loop {
            (self.pass, self.has_failed) = (self.pass + 1, false);
            for &root in roots {
                if !self.holds(root)? {
                    return Ok(false);
                }
            }
            if !self.has_failed {
                return Ok(true);
            }
        }
    }

    /// The claims that the last pass assumed, in order.
    pub(super) fn claims(&self) -> Vec<Claim> {
        let assumed = self.entries.iter().filter(|(_, entry)| entry.pass == self.pass);
        let claim =
            |(&(class, side), entry): (_, &Entry)| Claim { class, side, target: entry.assumed };
        let mut claims: Vec<_> = assumed.map(claim).collect();
        claims.sort_unstable();
        claims
    }

    /// Whether a claim follows from those assumed. Among finite classes, that is whether it is true.
    pub(super) fn holds(&mut self, claim: Claim) -> Result<bool, Halt> {
        let status = self.status(&claim);
        if matches!(status, Status::Assumed | Status::Failed) {
            return Ok(status == Status::Assumed);
        }
        self.steps = self.steps.checked_sub(1).ok_or(Halt::OutOfSteps)?;
        if self.steps.is_multiple_of(POLL) && (self.has_quit)() {
            return Err(Halt::Blocked(Obstacle::Stopped));
        }
        let (key, new) =
            ((claim.class, claim.side), Entry { failed: i32::MAX, assumed: i32::MIN, pass: 0 });
        let entry = self.entries.entry(key).or_insert(new);
        let before = *entry;
        (entry.assumed, entry.pass) = (claim.target, self.pass);
        let follows = stacker::maybe_grow(128 << 10, 4 << 20, || self.follows(claim));
        if !matches!(follows, Ok(true)) {
            let entry = self.entries.entry(key).or_insert(new);
            let failed =
                if follows.is_ok() { entry.failed.min(claim.target) } else { entry.failed };
            (*entry, self.has_failed) = (Entry { failed, ..before }, true);
        }
        follows
    }

    fn status(&self, claim: &Claim) -> Status {
        match self.entries.get(&(claim.class, claim.side)) {
            Some(entry) if claim.target >= entry.failed => Status::Failed,
            Some(entry) if claim.target > entry.assumed => Status::Untried,
            Some(entry) if entry.pass == self.pass => Status::Assumed,
            Some(_) => Status::Likely,
            None => Status::Untried,
        }
    }

    /// The claim to prove in place of this one, or else its answer. The class has so many coins if
    /// it is finite.
    fn need(&self, class: Class, side: Side, mut target: i32, coins: i32) -> Result<Claim, bool> {
        let is_finite = self.scheme.is_finite(&class);
        if target > coins || (is_finite && target <= -coins) {
            return Err(target <= coins);
        } else if let Some(table) = self.table {
            let margin = table.margin(class.core.into(), &self.scheme.counts(&class)) as i32;
            let lead = if side == Side::Mover { margin } else { -margin };
            target = Some(lead).filter(|&lead| lead >= target).ok_or(false)?;
        } else if !is_finite && target < self.floor {
            target = self.floor - ((target - self.floor) & 1);
        }
        let claim = Claim { class, side, target };
        match self.status(&claim) {
            status @ (Status::Assumed | Status::Failed) => Err(status == Status::Assumed),
            _ => Ok(claim),
        }
    }

    fn follows(&mut self, claim: Claim) -> Result<bool, Halt> {
        let (game, counts) = (self.scheme.game, self.scheme.counts(&claim.class));
        let (weak, coins) = game.survey(claim.class.core.into(), &counts);
        let moves = game.moves(claim.class.core.into(), weak, &counts).map_err(Halt::Blocked)?;
        let moves = moves.iter().filter(|cut| cut.kind.is_none_or(|kind| counts[kind] > 0));
        if coins == 0 {
            return Ok(claim.target <= 0);
        }
        match claim.side {
            Side::Mover => self.some_move(claim, moves, &counts, coins),
            Side::Other => self.every_move(claim, moves, coins),
        }
    }

    /// The mover needs one move that is good enough, whether its offer is taken or declined.
    fn some_move<'m>(
        &mut self,
        Claim { class, target, .. }: Claim,
        moves: impl Iterator<Item = &'m Move>,
        counts: &[usize],
        coins: i32,
    ) -> Result<bool, Halt> {
        let (game, mut classes, mut options) = (self.scheme.game, Vec::new(), Vec::new());
        let begun: usize =
            (0..counts.len()).filter(|&it| game.is_begun[it]).map(|it| counts[it]).sum();
        'moves: for cut in moves {
            let (given, fee) = (cut.loose.coins as i32, cut.loose.fee.map(|fee| fee as i32));
            let begins: isize =
                cut.changes.iter().filter(|it| game.is_begun[it.0]).map(|it| it.1).sum();
            let is_untidy = begun as isize + begins > 1 && begins + isize::from(given > 0) > 0;
            if fee.is_some_and(|fee| target > fee - given) || (self.tactic.is_tidy && is_untidy) {
                continue;
            }
            self.scheme.after(&class, cut, &mut classes);
            let declined = fee.map(|fee| (Side::Mover, target + given - 2 * fee));
            let mut needs = Vec::new();
            for (side, target) in [(Side::Other, target + given)].into_iter().chain(declined) {
                for &class in &classes {
                    match self.need(class, side, target, coins - given) {
                        Ok(claim) => needs.push(claim),
                        Err(true) => {}
                        Err(false) => continue 'moves,
                    }
                }
            }
            if needs.is_empty() {
                return Ok(true);
            }
            let is_new = needs.iter().any(|claim| self.status(claim) == Status::Untried);
            options.push(((is_new, begins, given, self.scatter(cut, counts)), needs));
        }
        options.sort_by_key(|option| option.0);
        'options: for (_, needs) in options {
            if needs.iter().all(|claim| self.status(claim) != Status::Failed) {
                for claim in needs {
                    if !self.holds(claim)? {
                        continue 'options;
                    }
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How badly a move suits the tactic's wish to keep few kinds in play, or to keep them level.
    fn scatter(&self, cut: &Move, counts: &[usize]) -> (isize, isize) {
        let (mut kinds, mut joined) = (0, 0);
        for &(kind, change) in &cut.changes {
            let count = counts[kind] as isize;
            kinds += isize::from(count == 0) - isize::from(count + change == 0);
            joined += if change > 0 { count } else { 0 };
        }
        if self.tactic.spreads { (0, joined) } else { (kinds, -joined) }
    }

    /// The other player needs an answer to every move: to take its offer, or else to decline it.
    fn every_move<'m>(
        &mut self,
        Claim { class, target, .. }: Claim,
        moves: impl Iterator<Item = &'m Move>,
        coins: i32,
    ) -> Result<bool, Halt> {
        let (mut classes, mut needs) = (Vec::new(), Vec::new());
        for cut in moves {
            let (given, fee) = (cut.loose.coins as i32, cut.loose.fee.map(|fee| fee as i32));
            // The loony bound, raised to the target's parity.
            if fee.is_some_and(|fee| target <= given - fee + 1) {
                continue;
            }
            self.scheme.after(&class, cut, &mut classes);
            for &class in &classes {
                let need = |side, target| self.need(class, side, target, coins - given);
                let declined =
                    fee.map_or(Err(false), |fee| need(Side::Other, target - given + 2 * fee));
                match [declined, need(Side::Mover, target - given)] {
                    [Err(true), _] | [_, Err(true)] => {}
                    [Err(false), Err(false)] => return Ok(false),
                    either => needs.push(either.map(Result::ok)),
                }
            }
        }
        'needs: for mut either in needs {
            either.sort_by_key(|claim| claim.map(|claim| self.status(&claim)));
            for claim in either.into_iter().flatten() {
                if self.holds(claim)? {
                    continue 'needs;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
