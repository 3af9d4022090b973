//! Classes: finitely many sets that between them hold every position of a family.

use super::parts::{Game, Move, Part};
use crate::error::{Checked, Flaw};
use crate::limits::Budget;

/// The most classes that one move may lead to.
const MAX_SUCCESSORS: usize = 4096;

/// Stands for no limit. No sum of finite values comes near it.
const ENDLESS: i64 = 1 << 40;

/// A sum of the counts of the kinds, each with a weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// One for each kind.
    pub weights: Vec<i64>,
    /// A value further than this from 0 is *large*. It also stands for every value that lies whole
    /// periods further out.
    pub threshold: i64,
}

impl Tally {
    fn of(&self, counts: &[i64]) -> i64 {
        self.weights.iter().zip(counts).map(|(weight, count)| weight * count).sum()
    }

    /// The least and the greatest that a value stands for.
    fn span(&self, value: i64) -> [i64; 2] {
        let least = if value < -self.threshold { -ENDLESS } else { value };
        [least, if value > self.threshold { ENDLESS } else { value }]
    }
}

/// The positions with one state of the core, and with tallies that these values stand for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class {
    /// The state of the core.
    pub core: usize,
    /// One for each tally.
    pub values: Vec<i64>,
}

/// A renaming of the hubs, by what it does to a class.
#[derive(Debug)]
struct Symmetry {
    /// What each state of the core becomes.
    cores: Vec<usize>,
    /// For each tally, the one that had its value before.
    sources: Vec<usize>,
}

/// A way to sort positions into classes.
#[derive(Debug)]
pub struct Scheme {
    /// It is even, so that the positions of a class all have one parity.
    pub period: i64,
    /// The count of each kind, in order, and then any others.
    pub tallies: Vec<Tally>,
    kinds: usize,
    symmetries: Vec<Symmetry>,
}

impl Scheme {
    pub(super) fn new(game: &Game, period: i64, tallies: Vec<Tally>) -> Checked<Self> {
        let kinds = &game.kinds.listed;
        // With that, the least position of a class has the moves of them all.
        if kinds.iter().zip(&tallies).any(|(kind, it)| it.threshold + 1 < kind.enough(game.hubs)) {
            return Err(Flaw::Malformed("a threshold below 2 for a kind that touches a hub").into());
        } else if period == 0 || period % 2 == 1 {
            return Err(Flaw::Malformed("a period that is 0 or odd").into());
        }
        Ok(Self { period, tallies, kinds: kinds.len(), symmetries: Vec::new() })
    }

    /// Takes in the renaming that calls the hub `hubs[i]` i.
    pub(super) fn allow(
        &mut self,
        game: &mut Game,
        hubs: &[usize],
        budget: &mut Budget,
    ) -> Checked<()> {
        if !(0..game.hubs).all(|hub| hubs.contains(&hub)) {
            return Err(Flaw::Malformed("a symmetry that gives two hubs one name").into());
        }
        let [cores, kinds] = [&mut game.cores, &mut game.kinds].map(|parts| {
            let listed = parts.listed.clone();
            let image = |part: Part| parts.find(Part::new(hubs, part.strings), hubs.len(), budget);
            listed.into_iter().map(image).collect::<Checked<Vec<_>>>()
        });
        let (cores, kinds) = (cores?, kinds?);
        let source = |Tally { weights, threshold }: &Tally| {
            let weights = kinds.iter().map(|&image| weights[image]).collect();
            let source = Tally { weights, threshold: *threshold };
            self.tallies.iter().position(|tally| *tally == source)
        };
        let sources = self.tallies.iter().map(source).collect::<Option<Vec<_>>>();
        // Counts must stay counts, which they need not if two kinds are alike.
        let sources = sources.filter(|it| it[..self.kinds].iter().all(|&at| at < self.kinds));
        let sources =
            sources.ok_or(Flaw::Malformed("a symmetry that does not keep the tallies"))?;
        self.symmetries.push(Symmetry { cores, sources });
        Ok(())
    }

    /// How many renamings of the hubs are in use.
    pub fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    /// The least of a class and its images, whose positions have the same margins.
    pub(super) fn least_image(&self, class: &Class) -> Class {
        let mut least = class.clone();
        for Symmetry { cores, sources } in &self.symmetries {
            let (core, values) = (cores[class.core], sources.iter().map(|&at| class.values[at]));
            let order = || values.clone().cmp(least.values.iter().copied());
            if core.cmp(&least.core).then_with(order).is_lt() {
                least = Class { core, values: values.collect() };
            }
        }
        least
    }

    /// The counts of a class, which no position of it falls below.
    pub(super) fn counts<'a>(&self, class: &'a Class) -> &'a [i64] {
        &class.values[..self.kinds]
    }

    /// Whether the class has at most one position.
    pub fn is_finite(&self, class: &Class) -> bool {
        self.counts(class).iter().zip(&self.tallies).all(|(count, it)| *count <= it.threshold)
    }

    /// The value nearest to 0 that stands for this one.
    fn reduced(&self, tally: &Tally, value: i64) -> i64 {
        let periods = (value.abs() - tally.threshold - 1).max(0) / self.period;
        value - value.signum() * periods * self.period
    }

    /// The class of one position.
    pub(super) fn class(&self, core: usize, counts: &[i64]) -> Class {
        let values = self.tallies.iter().map(|tally| self.reduced(tally, tally.of(counts)));
        Class { core, values: values.collect() }
    }

    /// Classes that hold every position to which the move leads from one of this class, or their
    /// least images.
    pub(super) fn after(
        &self,
        class: &Class,
        cut: &Move,
        budget: &mut Budget,
    ) -> Checked<Vec<Class>> {
        let mut classes = vec![Class { core: cut.core, values: class.values.clone() }];
        for (at, (tally, &old)) in self.tallies.iter().zip(&class.values).enumerate() {
            let mut new =
                old + if at < self.kinds { cut.changes[at] } else { tally.of(&cut.changes) };
            let before = classes.len();
            classes.iter_mut().for_each(|class| class.values[at] = self.reduced(tally, new));
            // Each value that a large one stands for goes its own way, until one of them stays large.
            while old.abs() > tally.threshold && new * old.signum() <= tally.threshold {
                new += old.signum() * self.period;
                classes.extend_from_within(..before);
                let copies = classes.iter_mut().rev().take(before);
                copies.for_each(|class| class.values[at] = self.reduced(tally, new));
                if classes.len() > MAX_SUCCESSORS {
                    return Err(Flaw::Oversized("the number of classes after a move").into());
                }
            }
        }
        let passes = 1 + self.tallies.len() - self.kinds + self.symmetries.len();
        budget.spend_time(classes.len() * passes * self.tallies.len())?;
        Ok(classes.iter().filter(|it| !self.is_empty(it)).map(|it| self.least_image(it)).collect())
    }

    /// Whether the counts put some other tally out of the reach of its value.
    fn is_empty(&self, class: &Class) -> bool {
        let spans =
            || self.tallies.iter().zip(&class.values).map(|(it, &value)| (it, it.span(value)));
        spans().skip(self.kinds).any(|(tally, [least, most])| {
            let terms = spans().zip(&tally.weights).map(|((_, span), by)| span.map(|end| end * by));
            let sum = |(low, high), [a, b]: [i64; 2]| (low + a.min(b), high + a.max(b));
            let (low, high) = terms.fold((0, 0), sum);
            high < least || most < low
        })
    }
}
