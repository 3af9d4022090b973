//! Classes of positions, in which a large count stands for every larger one of its residue.

use super::game::{CountGame, MAX_KINDS, Move, Symmetry};

/// The most tallies: a count for each kind, and a few differences.
const MAX_TALLIES: usize = MAX_KINDS + 4;

/// The highest threshold. With a period added, it still fits in a class.
pub(super) const MAX_THRESHOLD: usize = 100;

/// Stands for no limit on a tally.
const ENDLESS: i32 = 1 << 20;

/// A weight for each kind. It tallies the lead of some kinds over others.
pub(super) type Difference = Vec<i8>;

/// A state of the core, and the count of each kind followed by the value of each difference. One
/// that is beyond its threshold stands for itself and for all that lie whole periods further out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Class {
    pub(super) core: u16,
    pub(super) tallies: [i8; MAX_TALLIES],
}

/// A way to sort all positions into finitely many classes.
#[derive(Clone, Debug)]
pub(super) struct Scheme<'a> {
    pub(super) game: &'a CountGame,
    /// It is even, so that the positions of a class all have one parity.
    pub(super) period: usize,
    /// One for each kind, and then for each difference.
    pub(super) thresholds: Vec<usize>,
    pub(super) differences: Vec<Difference>,
    /// Those of the game that keep the thresholds and each difference.
    pub(super) symmetries: Vec<&'a Symmetry>,
}

impl<'a> Scheme<'a> {
    pub(super) fn new(
        game: &'a CountGame,
        period: usize,
        thresholds: Vec<usize>,
        differences: Vec<Difference>,
    ) -> Self {
        let is_kept = |symmetry: &&Symmetry| {
            symmetry.kinds.iter().enumerate().all(|(kind, &image)| {
                thresholds[kind] == thresholds[image]
                    && differences.iter().all(|weights| weights[kind] == weights[image])
            })
        };
        let symmetries = game.symmetries.iter().filter(is_kept).collect();
        Self { game, period, thresholds, differences, symmetries }
    }

    /// The counts of the least position of a class.
    pub(super) fn counts(&self, class: &Class) -> Vec<usize> {
        class.tallies[..self.game.kind_count()].iter().map(|&count| count as usize).collect()
    }

    /// Whether a class has at most one position.
    pub(super) fn is_finite(&self, class: &Class) -> bool {
        (0..self.game.kind_count())
            .all(|kind| class.tallies[kind] as usize <= self.thresholds[kind])
    }

    fn reduced(&self, tally: usize, value: i32) -> i8 {
        let mut size = value.unsigned_abs() as usize;
        while size > self.thresholds[tally] + self.period {
            size -= self.period;
        }
        size as i8 * value.signum() as i8
    }

    /// The class of one position.
    pub(super) fn class(&self, core: usize, counts: &[usize]) -> Class {
        let counts = || counts.iter().map(|&count| count as i32);
        let lead = |weights: &Difference| counts().zip(weights).map(|(n, &by)| n * by as i32).sum();
        let mut tallies = [0; MAX_TALLIES];
        for (tally, value) in counts().chain(self.differences.iter().map(lead)).enumerate() {
            tallies[tally] = self.reduced(tally, value);
        }
        self.least_image(Class { core: core as u16, tallies })
    }

    fn least_image(&self, class: Class) -> Class {
        let (mut least, mut image) = (class, class);
        for Symmetry { cores, kinds, .. } in &self.symmetries {
            image.core = cores[usize::from(class.core)] as u16;
            for (&kind, count) in kinds.iter().zip(class.tallies) {
                image.tallies[kind] = count;
            }
            least = least.min(image);
        }
        least
    }

    /// Replaces `classes` with those to which a move leads from the positions of a class.
    pub(super) fn after(&self, class: &Class, cut: &Move, classes: &mut Vec<Class>) {
        classes.clear();
        classes.push(Class { core: cut.core as u16, ..*class });
        let lead =
            |weights: &Difference| cut.changes.iter().map(|it| weights[it.0] as isize * it.1).sum();
        let leads = (self.game.kind_count()..).zip(self.differences.iter().map(lead));
        for (tally, change) in cut.changes.iter().copied().chain(leads) {
            let (old, threshold) = (i32::from(class.tallies[tally]), self.thresholds[tally] as i32);
            let (before, mut new) = (classes.len(), old + change as i32);
            classes.iter_mut().for_each(|class| class.tallies[tally] = self.reduced(tally, new));
            while old.abs() > threshold && new * old.signum() <= threshold {
                new += old.signum() * self.period as i32;
                for at in 0..before {
                    let mut further = classes[at];
                    further.tallies[tally] = self.reduced(tally, new);
                    classes.push(further);
                }
            }
        }
        classes.retain(|class| self.is_possible(class));
        classes.iter_mut().for_each(|class| *class = self.least_image(*class));
    }

    /// Whether each difference is within the reach of the counts.
    fn is_possible(&self, class: &Class) -> bool {
        let span = |tally: usize| {
            let (value, threshold) =
                (i32::from(class.tallies[tally]), self.thresholds[tally] as i32);
            [
                if value < -threshold { -ENDLESS } else { value },
                if value > threshold { ENDLESS } else { value },
            ]
        };
        self.differences.iter().zip(self.game.kind_count()..).all(|(weights, tally)| {
            let (mut low, mut high) = (0, 0);
            for (kind, &weight) in weights.iter().enumerate().filter(|term| *term.1 != 0) {
                let [a, b] = span(kind).map(|end| end * i32::from(weight));
                (low, high) = (low + a.min(b), high + a.max(b));
            }
            let [least, most] = span(tally);
            least <= high && low <= most
        })
    }
}
