//! The finite part of the repetition theorem: a value for each position whose counts are at most a
//! period past their thresholds, and the check that the values repeat there.

use super::blueprint::Hubs;
use super::game::{CountGame, FIRM, Move};
use crate::theorems::Obstacle;

/// The periods that are tried. Each of them covers its divisors too.
const PERIODS: [usize; 5] = [2, 4, 6, 10, 24];
const MAX_THRESHOLD: usize = 64;

/// The most cells of one table, at two bytes each, and of all the tables that are tried.
const MAX_CELLS: usize = 1 << 25;

/// The cells between two looks at whether the work must stop.
const POLL: usize = 1 << 12;

/// A period, and a threshold for each kind, that may or may not be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub(super) period: usize,
    pub(super) thresholds: Vec<usize>,
}

impl Repeat {
    fn top(&self, kind: usize) -> usize {
        self.thresholds[kind] + self.period
    }

    /// The count in the table that stands for a count of any size.
    fn reduced(&self, kind: usize, count: usize) -> usize {
        count - count.saturating_sub(self.top(kind)).next_multiple_of(self.period)
    }

    /// The cells that the table has for each state of the core.
    pub(super) fn cells(&self) -> usize {
        (0..self.thresholds.len()).fold(1, |cells, kind| cells.saturating_mul(self.top(kind) + 1))
    }
}

/// The search for a box that repeats, which can be carried on with more cells.
#[derive(Debug)]
pub(super) struct Guesses<'a> {
    game: &'a CountGame,
    /// A guess for each period, and the cells that have been spent on that period.
    guesses: [(usize, Repeat); PERIODS.len()],
}

impl<'a> Guesses<'a> {
    pub(super) fn new(game: &'a CountGame) -> Self {
        let guess = |period| (0, Repeat { period, thresholds: game.least_thresholds() });
        Self { game, guesses: PERIODS.map(guess) }
    }

    /// Raises the threshold of whichever kind does not repeat, under each period, the cheapest
    /// first. It tries no table of more than `most` cells, and stops once it has filled so many.
    pub(super) fn advance(
        &mut self,
        most: usize,
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Option<Table>, Obstacle> {
        let cells = |guess: &Repeat| guess.cells().saturating_mul(self.game.cores.samples.len());
        let (most, is_low) = (most.min(MAX_CELLS), |&threshold: &usize| threshold <= MAX_THRESHOLD);
        while self.guesses.iter().map(|guess| guess.0).sum::<usize>() <= most {
            let open = self
                .guesses
                .iter_mut()
                .filter(|(_, it)| it.thresholds.iter().all(is_low) && cells(it) <= most);
            let Some((spent, guess)) = open.min_by_key(|(spent, guess)| spent + cells(guess))
            else {
                break;
            };
            match Table::fill(self.game, guess.clone(), has_quit)? {
                Trial::Repeats(table) => return Ok(Some(table)),
                Trial::Differs { kind, cells } => {
                    // A threshold that is already high is probably hopeless, so it goes up faster.
                    guess.thresholds[kind] += 1 + guess.thresholds[kind] / 16 * 4;
                    *spent += cells;
                }
            }
        }
        Ok(None)
    }
}

/// What came of a guess.
#[derive(Debug)]
pub(super) enum Trial {
    Repeats(Table),
    /// After so many cells, two positions that differ by a period of this kind differ in value.
    Differs {
        kind: usize,
        cells: usize,
    },
}

/// The counts are the digits of a cell's place, and the core is the highest. Kinds and cores with
/// more strings come later, so every move leads to an earlier cell.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) guess: Repeat,
    /// The cells that stand for positions. The others have a loose hub, and are never read.
    pub(super) positions: usize,
    /// The step from one count to the next for each kind, and then from one core to the next.
    strides: Vec<usize>,
    values: Vec<i16>,
}

impl Table {
    pub(super) fn fill(
        game: &CountGame,
        guess: Repeat,
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Trial, Obstacle> {
        let least = game.least_thresholds();
        assert!(guess.thresholds.iter().zip(&least).all(|(threshold, least)| threshold >= least));
        let mut strides = vec![1];
        (0..least.len()).for_each(|kind| strides.push(strides[kind] * (guess.top(kind) + 1)));
        let mut table = Self { guess, positions: 0, strides, values: Vec::new() };
        for core in 0..game.cores.samples.len() {
            if let Some(kind) = table.fill_core(game, core, has_quit)? {
                return Ok(Trial::Differs { kind, cells: table.values.len() });
            }
        }
        Ok(Trial::Repeats(table))
    }

    /// The margin of the position with this core and these counts, however large they are.
    pub(super) fn margin(&self, core: usize, counts: &[usize]) -> i64 {
        let steps = counts.iter().enumerate().map(|(kind, &count)| self.guess.reduced(kind, count));
        let place = steps.chain([core]).zip(&self.strides).map(|(steps, stride)| steps * stride);
        self.values[place.sum::<usize>()].into()
    }

    /// Adds the cells of one core. Gives the first kind in which a value does not repeat, if any.
    fn fill_core(
        &mut self,
        game: &CountGame,
        core: usize,
        has_quit: &dyn Fn() -> bool,
    ) -> Result<Option<usize>, Obstacle> {
        let mut counts = vec![0; self.guess.thresholds.len()];
        let mut degrees = game.cores.degrees[core].clone();
        let usual = game.moves(core, 0, &counts)?;
        for cell in 0..self.guess.cells() {
            if cell % POLL == 0 && has_quit() {
                return Err(Obstacle::Stopped);
            }
            let mut value = 0;
            if !degrees.contains(&1) {
                let weak = degrees.iter().rev().map(|degree| (2..FIRM).contains(degree));
                value = match weak.fold(0, |hubs, is_weak| hubs << 1 | Hubs::from(is_weak)) {
                    0 => self.best(&usual, cell, &counts),
                    weak => self.best(&game.moves(core, weak, &counts)?, cell, &counts),
                };
                self.positions += 1;
                let earlier =
                    |kind: usize| self.values.len() - self.guess.period * self.strides[kind];
                let mut tops =
                    (0..counts.len()).filter(|&kind| counts[kind] == self.guess.top(kind));
                if let Some(kind) = tops.find(|&kind| self.values[earlier(kind)] != value) {
                    return Ok(Some(kind));
                }
            }
            self.values.push(value);
            self.step(game, &mut counts, &mut degrees);
        }
        Ok(None)
    }

    /// The value of the best move, or 0 if the game is over.
    fn best(&self, moves: &[Move], cell: usize, counts: &[usize]) -> i16 {
        let mut best = None;
        for cut in moves {
            if cut.kind.is_some_and(|kind| counts[kind] == 0) {
                continue;
            }
            let mut place = cut.core * self.strides[counts.len()] + cell;
            for &(kind, change) in &cut.changes {
                let mut count = counts[kind].strict_add_signed(change);
                while count > self.guess.top(kind) {
                    count -= self.guess.period;
                }
                place = place + count * self.strides[kind] - counts[kind] * self.strides[kind];
            }
            best = best.max(Some(-cut.loose.worth(self.values[place].into())));
        }
        i16::try_from(best.unwrap_or(0)).expect("a position of the table has few coins")
    }

    /// Moves on to the counts of the next cell, and the strings at each hub there.
    fn step(&self, game: &CountGame, counts: &mut [usize], degrees: &mut [usize]) {
        for (kind, count) in counts.iter_mut().enumerate() {
            let next = if *count == self.guess.top(kind) { 0 } else { *count + 1 };
            for (degree, strings) in degrees.iter_mut().zip(&game.kinds.degrees[kind]) {
                *degree = *degree + next * strings - *count * strings;
            }
            *count = next;
            if next > 0 {
                return;
            }
        }
    }
}
