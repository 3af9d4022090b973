//! The search for an isomorphism, by individualisation and refinement.
//!
//! A partition of each graph is refined side by side, and each step chooses the image of one coin.
//! Every image that the cells allow is tried, but for those that a symmetry of the second graph
//! exchanges with one that has failed. So the search is complete unless its effort runs out. Like
//! cells prove nothing: a map is given only once it has been checked against every string.

use std::fmt;

use dotbox_core::petgraph::unionfind::UnionFind;

use super::partition::{Adjacency, Partition, pair};
use crate::hash::sort_by_word;

/// The steps between two looks at whether the work is stopped: a few milliseconds' worth.
const POLL_INTERVAL: u64 = 1 << 16;

/// The work that a search for a symmetry may still do. It is counted, not timed, so runs repeat.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    steps: Option<u64>,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Effort<'_> {
    /// As much as it takes.
    pub fn unlimited() -> Self {
        Self { steps: Some(u64::MAX), is_stopped: &|| false }
    }

    /// At most some seconds' work.
    pub fn ample() -> Self {
        Self { steps: Some(1 << 26), ..Self::unlimited() }
    }

    /// At most some milliseconds' work.
    pub fn slight() -> Self {
        Self { steps: Some(1 << 17), ..Self::unlimited() }
    }

    /// The same effort, which also runs out once `is_stopped` says so. That is asked after every few
    /// milliseconds' work, so the search of a small graph is never stopped.
    pub fn until(self, is_stopped: &(dyn Fn() -> bool + Sync)) -> Effort<'_> {
        Effort { steps: self.steps, is_stopped }
    }

    /// Whether it has run out, so that a search which found nothing shows nothing.
    pub fn is_spent(self) -> bool {
        self.steps.is_none()
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Option<()> {
        let before = self.steps?;
        let is_due = |after: u64| after.div_ceil(POLL_INTERVAL) < before.div_ceil(POLL_INTERVAL);
        let after = before.checked_sub(steps as u64);
        self.steps = after.filter(|&after| !(is_due(after) && (self.is_stopped)()));
        self.steps.map(drop)
    }
}

impl fmt::Debug for Effort<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Effort").field(&self.steps).finish()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sought {
    Isomorphism,
    /// An isomorphism of a graph with itself.
    Symmetry,
    /// A symmetry that is its own inverse, and moves every coin at least this distance. Each coin
    /// is moved as far as can be, so the identity comes only if there is no other.
    Involution(usize),
}

/// A partition of each graph. Each cell of the first must go to the like cell of the second.
type Cells = [Partition; 2];

/// A coin, its image, and the images that failed before that.
struct Choice {
    coin: usize,
    image: usize,
    failed: Vec<usize>,
}

const UNSEEN: usize = usize::MAX;

/// The image of each vertex under a map that turns the one partition into the other.
pub(super) fn search(
    [from, to]: [&Adjacency; 2],
    root: Cells,
    sought: Sought,
    effort: &mut Effort,
) -> Option<Vec<usize>> {
    let away = vec![UNSEEN; from.arms.len()];
    root[0].is_like(&root[1]).then(|| Search { from, to, sought, effort, away }.run(root))?
}

struct Search<'a, 'e> {
    from: &'a Adjacency,
    to: &'a Adjacency,
    sought: Sought,
    effort: &'a mut Effort<'e>,
    /// [`UNSEEN`] throughout, except during a walk.
    away: Vec<usize>,
}

impl Search<'_, '_> {
    fn run(&mut self, root: Cells) -> Option<Vec<usize>> {
        // Only the choices are kept, since cells for each would take memory quadratic in the coins.
        let mut trail: Vec<Choice> = Vec::new();
        let (mut at, mut failed) = (root.clone(), Vec::new());
        loop {
            let coin = self.open_coin(&at);
            // An early guess settles like coins all at once, but costs more than a step.
            let is_due = self.sought != Sought::Isomorphism || (trail.len() + 1).is_power_of_two();
            if failed.is_empty()
                && (is_due || coin.is_none())
                && let Some(images) = self.guess(&at)
            {
                return Some(images);
            }
            if let Some((choice, next)) = coin.and_then(|coin| self.choose(&at, coin, failed)) {
                trail.push(choice);
                (at, failed) = (next, Vec::new());
            } else {
                let last = trail.pop()?;
                failed = [last.failed, vec![last.image]].concat();
                at = trail.iter().try_fold(root.clone(), |[from, to], choice| {
                    self.narrowed(&from.singling_out(self.from, &[choice.coin]), &to, choice)
                })?;
            }
        }
    }

    /// A coin of the smallest cell whose images are open. One that must move goes first.
    fn open_coin(&self, [from, to]: &Cells) -> Option<usize> {
        let is_open = |coins: &&[usize]| coins.len() > 1 && !self.from.arms[coins[0]].is_empty();
        from.cells().filter(is_open).flatten().copied().min_by_key(|&coin| {
            let can_stay = self.sought == Sought::Symmetry && from.cell[coin] == to.cell[coin];
            (can_stay, from.coins(from.cell[coin]).len())
        })
    }

    /// The cells that follow from a choice, whose coin is singled out in `from` already.
    fn narrowed(&mut self, from: &Partition, to: &Partition, choice: &Choice) -> Option<Cells> {
        self.effort.spend(2 * self.from.size)?;
        let (coin, image) = (&[choice.coin], &[choice.image]);
        let to = to.singling_out(self.to, image);
        Some(match self.sought {
            Sought::Involution(_) => {
                [from.singling_out(self.from, image), to.singling_out(self.to, coin)]
            }
            _ => [from.clone(), to],
        })
    }

    /// Gives a coin its next image that is not plainly wrong, and the cells that follow.
    fn choose(&mut self, at: &Cells, coin: usize, failed: Vec<usize>) -> Option<(Choice, Cells)> {
        let [from, to] = at;
        let mut images = to.coins(from.cell[coin]).to_vec();
        if let Sought::Involution(distance) = self.sought {
            let mut away = vec![UNSEEN; self.away.len()];
            self.around(coin, UNSEEN)?.into_iter().for_each(|(near, steps)| away[near] = steps);
            images.retain(|&image| away[image] >= distance);
            sort_by_word(&mut images, &|image| !(away[image] as u64));
        }
        let tried = images.iter().position(|image| failed.last() == Some(image));
        let singled = from.singling_out(self.from, &[coin]);
        let mut orbits = UnionFind::new(to.cell.len());
        let mut choice = Choice { coin, image: coin, failed };
        for &image in &images[tried.map_or(0, |last| last + 1)..] {
            if choice.failed.iter().any(|&failed| orbits.equiv(failed, image)) {
                continue;
            }
            choice.image = image;
            let next = self.narrowed(&singled, to, &choice)?;
            if !next[0].is_like(&next[1]) {
                continue;
            } else if let Sought::Involution(_) = self.sought {
                if self.forces_only_far_images(from, &next) {
                    return Some((choice, next));
                }
            } else if let Some(symmetry) = self.symmetry_from(&choice.failed, to, &next[1]) {
                (0..).zip(symmetry).for_each(|(coin, image)| _ = orbits.union(coin, image));
            } else {
                return Some((choice, next));
            }
        }
        None
    }

    /// A symmetry of the second graph that takes an image that has failed to the one in `next`.
    fn symmetry_from(
        &mut self,
        failed: &[usize],
        to: &Partition,
        next: &Partition,
    ) -> Option<Vec<usize>> {
        failed.iter().find_map(|&failed| {
            self.effort.spend(self.to.size)?;
            let cells = [to.singling_out(self.to, &[failed]), next.clone()];
            let itself = || search([self.to; 2], cells, Sought::Symmetry, self.effort);
            stacker::maybe_grow(1 << 16, 1 << 20, itself)
        })
    }

    /// Matches the coins of like cells in a way that often works, and gives the images if it does.
    fn guess(&mut self, cells @ [from, to]: &Cells) -> Option<Vec<usize>> {
        let by_number = |sources: &mut [usize], targets: &mut [usize]| {
            sources.sort_unstable();
            targets.sort_unstable();
        };
        match self.sought {
            Sought::Isomorphism => self.matched(cells, &|_, _| ()),
            Sought::Symmetry => self.matched(cells, &by_number).or_else(|| {
                // The coins that can stay in place come last on both sides.
                let key =
                    |coin: usize| u64::from(from.cell[coin] == to.cell[coin]) << 32 | coin as u64;
                self.matched(cells, &|sources, targets| {
                    sort_by_word(sources, &key);
                    sort_by_word(targets, &key);
                })
            }),
            Sought::Involution(_) => {
                let images = self.matched(cells, &|sources, targets| {
                    by_number(sources, targets);
                    targets.rotate_left(if sources == targets { sources.len() / 2 } else { 0 });
                })?;
                let mut coins = (0..images.len()).filter(|&coin| !self.from.arms[coin].is_empty());
                let swaps = |coin| images[images[coin]] == coin && self.is_far(coin, images[coin]);
                coins.all(swaps).then_some(images)
            }
        }
    }

    /// The map that pairs off the coins of like cells once they are arranged, if it is an isomorphism.
    fn matched(&self, [from, to]: &Cells, arrange: &Arrange) -> Option<Vec<usize>> {
        let (mut sources, mut targets, mut start) = (from.order.clone(), to.order.clone(), 0);
        for cell in from.cells() {
            arrange(&mut sources[start..][..cell.len()], &mut targets[start..][..cell.len()]);
            start += cell.len();
        }
        let mut images = vec![0; sources.len()];
        sources.into_iter().zip(targets).for_each(|(source, target)| images[source] = target);
        let is_kept = |(&(a, b), weight): (&(usize, usize), &u64)| {
            let image = self.to.index(pair(images[a], images[b]));
            image.is_some_and(|image| self.to.weights[image] == *weight)
        };
        let is_onto = self.from.pairs.len() == self.to.pairs.len();
        (is_onto && self.from.pairs.iter().zip(&self.from.weights).all(is_kept)).then_some(images)
    }

    fn forces_only_far_images(&mut self, before: &Partition, [from, to]: &Cells) -> bool {
        let was_open = |coin: usize| before.coins(before.cell[coin]).len() > 1;
        let forced = from.cells().filter(|coins| coins.len() == 1 && was_open(coins[0]));
        forced.flatten().all(|&coin| self.is_far(coin, to.coins(from.cell[coin])[0]))
    }

    fn is_far(&mut self, coin: usize, image: usize) -> bool {
        let Sought::Involution(distance @ 1..) = self.sought else { return true };
        self.around(coin, distance).is_some_and(|near| near.iter().all(|near| near.0 != image))
    }

    /// The coins at a distance of less than `limit` from one, each with its distance.
    fn around(&mut self, coin: usize, limit: usize) -> Option<Vec<(usize, usize)>> {
        let (mut found, mut next, mut steps) = (vec![(coin, 0)], 0, 0);
        self.away[coin] = 0;
        while let Some(&(near, away)) = found.get(next).filter(|found| found.1 + 1 < limit) {
            for &(far, _) in &self.from.arms[near] {
                if self.away[far] == UNSEEN {
                    self.away[far] = away + 1;
                    found.push((far, away + 1));
                }
            }
            (next, steps) = (next + 1, steps + self.from.arms[near].len());
        }
        found.iter().for_each(|&(coin, _)| self.away[coin] = UNSEEN);
        // A step of a walk is far quicker than one of a refinement.
        self.effort.spend(steps / 16).map(|()| found)
    }
}

type Arrange<'a> = dyn Fn(&mut [usize], &mut [usize]) + 'a;
