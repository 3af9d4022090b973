//! One graph and one goal: the questions to put at the root, and what is known so far.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use dotbox_core::{Bounds, Graph, Margin, Winner};
use dotbox_game::contracted::{Offer, Skeleton, any_margin};
use dotbox_game::control::Control;
use dotbox_game::mirror::{Effort, Mirror};

use crate::move_order;
use crate::table::Table;
use crate::technique::Techniques;
use crate::{Goal, Outcome, Stats, Stop, Watch};

/// Within this distance of a tie, targets are tried one after the other.
const STEPPING_RANGE: i32 = 12;

/// What a brief query may take. Positions are counted so that runs repeat; the time is for large ones.
const BRIEF_POSITIONS: u64 = 8192;
const BRIEF_TIME: Duration = Duration::from_millis(50);

/// In a sweep, a graph of up to so many links takes only a few positions that are new to the table.
const UNARRANGED_LINKS: usize = 24;

/// A brief query looks for a mirror only past so many links, so that sweeps pay nothing for it.
const BRIEF_MIRROR_LINKS: usize = 64;

#[derive(Debug)]
pub(crate) struct Query {
    /// What is left of the graph after its loose coins.
    pub(super) root: Skeleton,
    pub(super) threads: usize,
    pub(super) is_brief: bool,
    /// Whether earlier queries left entries in the table, which this one may throw out, once.
    has_leftovers: bool,
    cleared: Once,
    loose: Offer,
    coins: usize,
    goal: Goal,
    watch: Watch,
    start: Instant,
    /// The bounds on `root`.
    known: Mutex<Bounds>,
    over: AtomicBool,
    stopped: OnceLock<Stop>,
    /// Positions, probes and hits.
    counts: [AtomicU64; 3],
    /// Each helping thread reads this for as long as it works.
    helping: RwLock<()>,
    /// What a helper panicked with.
    failure: Mutex<Option<Box<dyn Any + Send>>>,
}

impl Query {
    /// The query of a game of so many coins, in which the first player is offered the loose ones.
    /// Without `threads` it is *brief*: it takes the calling thread alone, and soon gives up.
    pub(crate) fn new(
        (loose, root): (Offer, Skeleton),
        coins: usize,
        goal: Goal,
        watch: &Watch,
        threads: Option<usize>,
    ) -> Self {
        let known = any_margin(root.coins());
        let query = Self {
            root,
            threads: threads.unwrap_or(1),
            is_brief: threads.is_none(),
            has_leftovers: false,
            cleared: Once::new(),
            loose,
            coins,
            goal,
            watch: if threads.is_some() { watch.clone() } else { watch.apart(BRIEF_TIME) },
            start: Instant::now(),
            known: Mutex::new(known),
            over: AtomicBool::new(false),
            stopped: OnceLock::new(),
            counts: Default::default(),
            helping: RwLock::new(()),
            failure: Mutex::new(None),
        };
        query.learn(known);
        query
    }

    /// The same query, as the continuation of a search that had this outcome.
    pub(crate) fn after(self, earlier: &Outcome) -> Self {
        let Stats { positions, probes, hits, elapsed } = earlier.stats;
        let start = self.start.checked_sub(elapsed).unwrap_or(self.start);
        Self { start, counts: [positions, probes, hits].map(AtomicU64::new), ..self }
    }

    /// Starts from the bound of the mirror theorem, unless the graph is too small to repay the look.
    pub(crate) fn consult_mirror(&self, graph: &Graph) {
        let least = if self.is_brief { BRIEF_MIRROR_LINKS } else { UNARRANGED_LINKS };
        if self.root.link_count() > least
            && let Some(mirror) = Mirror::find(graph, &mut Effort::slight())
        {
            let any = any_margin(self.root.coins());
            self.learn(match mirror.cut() {
                Some(_) => Bounds { lower: Margin(0), ..any },
                None => Bounds { upper: Margin(0), ..any },
            });
        }
    }

    /// Starts from the bound of the theorem of control, if that tells the winner of the root.
    /// `nimstring` finds who wins that game there, unless it takes more than so many bytes.
    pub(crate) fn consult_control(
        &self,
        graph: &Graph,
        nimstring: impl FnOnce(&Skeleton, u64) -> Option<Winner>,
    ) {
        if self.is_brief || self.root.link_count() <= UNARRANGED_LINKS || self.is_over() {
            return;
        }
        let (control, coins) = (Control::of(graph), self.root.coins() as usize);
        // A score must be searched for all the same, so the bound saves it little.
        let bytes = if self.goal == Goal::Score { 1 << 20 } else { 1 << 26 };
        if let Some(winner) = control.decides(coins).then(|| nimstring(&self.root, bytes)).flatten()
        {
            self.learn(control.bounds(coins, winner));
        }
    }

    /// Gives the root its standing order, unless that would take longer than it saves.
    pub(super) fn prepare(&mut self, has_leftovers: bool, techniques: Techniques) {
        self.has_leftovers = has_leftovers && !self.is_brief;
        if (!self.is_brief || self.root.link_count() > UNARRANGED_LINKS) && !self.is_over() {
            self.root = move_order::arranged(&self.root, techniques);
        }
    }

    /// Whether the search can go on in a table that was full. What earlier graphs left there must
    /// not be what stops this one.
    pub(super) fn clear_leftovers(&self, table: &impl Table) -> bool {
        if self.has_leftovers {
            self.cleared.call_once(|| table.clear());
        }
        table.make_room(0)
    }

    /// One thread's part of the memory for paths. Helpers share half, and drop out if that is too
    /// little, so that many threads never stop a query that a few would finish.
    pub(super) fn path_share(&self, is_helper: bool, bytes: u64) -> u64 {
        match self.threads as u64 - 1 {
            0 => bytes,
            helpers if is_helper => bytes / 2 / helpers,
            _ => bytes / 2,
        }
    }

    /// Stops a brief query that has taken too many positions.
    pub(super) fn allow(&self, positions: u64) {
        if self.is_brief && positions >= BRIEF_POSITIONS {
            self.stop(Stop::Timeout);
        }
    }

    fn known(&self) -> MutexGuard<'_, Bounds> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn learn(&self, root: Bounds) {
        let mut known = self.known();
        *known = known.intersect(root);
        let bounds = self.loose.value_to_taker(*known);
        self.watch.show_bounds(bounds);
        self.over.fetch_or(self.goal.is_met_by(bounds), Relaxed);
    }

    /// The next target to put to the root, unless the query is over.
    pub(super) fn next_target(&self) -> Option<Margin> {
        let known = *self.known();
        let bounds = self.loose.value_to_taker(known);
        if self.goal.is_met_by(bounds) || self.is_over() {
            return None;
        }
        let (Margin(lower), Margin(upper)) = (bounds.lower, bounds.upper);
        let wanted = match self.goal {
            Goal::AtLeast(Margin(margin)) => margin,
            // Outward from a tie, so that the winner is known first. Far out, the steps double.
            _ if lower > STEPPING_RANGE => (2 * lower).min(lower.midpoint(upper)),
            _ if upper < -STEPPING_RANGE => (2 * upper).max(lower.midpoint(upper)),
            _ => 0,
        };
        let target = (wanted + ((wanted ^ lower) & 1)).clamp(lower + 2, upper);
        // The first player reaches the target unless the offer made to them reaches the next margin down.
        Some(self.loose.question(known, Margin(2 - target)))
    }

    pub(super) fn stop(&self, reason: Stop) {
        self.stopped.get_or_init(|| reason);
        self.over.store(true, Relaxed);
    }

    pub(super) fn is_over(&self) -> bool {
        if let Some(reason) = self.watch.reason_to_stop(self.start) {
            self.stop(reason);
        }
        self.over.load(Relaxed)
    }

    pub(super) fn count(&self, positions: u64, probes: u64, hits: u64) {
        self.watch.add_positions(positions);
        for (count, more) in self.counts.iter().zip([positions, probes, hits]) {
            count.fetch_add(more, Relaxed);
        }
    }

    /// Does a helper's work, unless the query is over. A panic in a pool's task would abort the
    /// process, so it is passed to whoever asks for the outcome.
    pub(super) fn help(&self, work: &dyn Fn()) {
        let _helping = self.helping.read();
        if !self.is_over()
            && let Err(failure) = panic::catch_unwind(AssertUnwindSafe(work))
        {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(failure);
            self.over.store(true, Relaxed);
        }
    }

    pub(super) fn outcome(&self) -> Outcome {
        let _helpers_gone = self.helping.write();
        if let Some(failure) = self.failure.lock().unwrap_or_else(PoisonError::into_inner).take() {
            panic::resume_unwind(failure);
        }
        let bounds = self.loose.value_to_taker(*self.known());
        let [positions, probes, hits] = self.counts.each_ref().map(|count| count.load(Relaxed));
        let stats = Stats { positions, probes, hits, elapsed: self.start.elapsed() };
        let (bounds, stopped) = if self.goal.is_met_by(bounds) {
            (self.goal.answer(bounds, self.coins), None)
        } else {
            (bounds, self.stopped.get().copied())
        };
        Outcome { coins: self.coins, bounds, stopped, stats }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "a helper's fault"]
    fn a_panic_of_a_helper_ends_the_query_and_reaches_its_caller() {
        let triangle = Graph::from_edges([(0, 1), (1, 2), (2, 0)]).unwrap();
        let query =
            Query::new(dotbox_game::contract(&triangle), 3, Goal::Score, &Watch::new(), Some(2));
        let helper = || query.help(&|| panic!("a helper's fault"));
        std::thread::scope(|scope| assert!(scope.spawn(helper).join().is_ok()));
        assert!(query.is_over());
        let _ = query.outcome();
    }
}
