//! Runs a claim over its cases, from the fewest strings upward, in bounded memory.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::Result;
use dotbox_graph::spec::{Item, Spec};

use crate::case::known::{Counterexample, FactId};
use crate::case::margins::Judgement;
use crate::check::account::Cover;
use crate::check::finding::{Extent, Finding, Reason, Verdict};
use crate::check::settle::{Case, settle};
use crate::claim::Claim;
use crate::solve::Solve;

/// The most cases that are read and sorted together, and the most vertices and strings in them.
const WINDOW_CASES: usize = 1 << 16;
const WINDOW_WEIGHT: usize = 1 << 22;

/// An open range grows, so there is little to sort, and much of a window may never be reached.
/// Its windows start small, since making its graphs may be slow too.
const OPEN_WINDOW_WEIGHTS: RangeInclusive<usize> = 1 << 8..=1 << 17;

/// A case, and its place in the input.
type Placed = (usize, Item);

/// A counterexample that is known before a check, and its theorem if it comes from one.
pub(crate) type Foreknown = (Counterexample, Option<Cover>);

impl Claim {
    /// Checks the claim on `cases`, and shows `found` each counterexample that it meets.
    ///
    /// The cases are sorted in windows of some tens of thousands, so there may be any number. With
    /// [`Extent::Smallest`], each counterexample shown is smaller than the one before.
    ///
    /// # Errors
    /// The first error from `cases`, `solver` or `found`, or a fault in an expression.
    pub fn check(
        &self,
        cases: impl IntoIterator<Item = Result<Item>>,
        solver: &mut dyn Solve,
        extent: Extent,
        found: impl FnMut(&Counterexample) -> Result<()>,
    ) -> Result<Finding> {
        let mut check = Check { trusts_records: true, ..Check::new(self, extent) };
        check.run(cases, solver, found, drop)?;
        Ok(check.finish(solver.has_quit()))
    }
}

/// A check in progress.
pub(crate) struct Check<'a> {
    claim: &'a Claim,
    extent: Extent,
    /// False in any check that is part of a proof.
    trusts_records: bool,
    /// The last GRAPH, if it is open and the cases are the claim's whole range.
    open: Option<&'a Spec>,
    /// The last value of that range that has been read.
    last_read: Option<usize>,
    /// The open value and the place of each case that has been read, is wanted and is not tried.
    waiting: BTreeSet<(Option<usize>, usize)>,
    /// Larger cases are passed over.
    most_strings: usize,
    finding: Finding,
    /// The strings of [`Finding::first`].
    first_strings: usize,
    has_met_recorded: bool,
    /// How many cases were tried, the furthest place among them, and the last.
    tried: usize,
    furthest_place: usize,
    last: Option<Item>,
}

impl<'a> Check<'a> {
    pub(crate) fn new(claim: &'a Claim, extent: Extent) -> Self {
        Self {
            claim,
            extent,
            trusts_records: false,
            open: None,
            last_read: None,
            waiting: BTreeSet::new(),
            most_strings: claim.domain.most_strings.unwrap_or(usize::MAX),
            finding: Finding::default(),
            first_strings: usize::MAX,
            has_met_recorded: false,
            tried: 0,
            furthest_place: 0,
            last: None,
        }
    }

    /// A check of the claim's whole range, whose last GRAPH is open.
    pub(crate) fn of_open(claim: &'a Claim, spec: &'a Spec, extent: Extent) -> Self {
        Self { open: Some(spec), trusts_records: true, ..Self::new(claim, extent) }
    }

    /// If only the smallest counterexample is wanted, passes over the cases larger than this one.
    pub(crate) fn look_no_further_than(&mut self, failure: Option<&Counterexample>) {
        if let Some(failure) = failure.filter(|_| self.extent == Extent::Smallest) {
            self.most_strings = self.most_strings.min(failure.strings);
        }
    }

    pub(crate) fn smallest(&self) -> Option<&Counterexample> {
        self.finding.smallest.as_ref()
    }

    fn is_smaller(&self, strings: usize) -> bool {
        self.smallest().is_none_or(|smallest| strings < smallest.strings)
    }

    /// Only cases with fewer strings than this are wanted.
    fn limit(&self) -> usize {
        let smallest = self.smallest().filter(|_| self.extent == Extent::Smallest);
        smallest.map_or(usize::MAX, |it| it.strings).min(self.most_strings.saturating_add(1))
    }

    fn wants(&self, case: &Item) -> bool {
        case.graph.string_count() < self.limit()
    }

    /// Tries these cases. `passed` is told the place of each that is settled and does not fail.
    pub(crate) fn run(
        &mut self,
        cases: impl IntoIterator<Item = Result<Item>>,
        solver: &mut dyn Solve,
        mut found: impl FnMut(&Counterexample) -> Result<()>,
        mut passed: impl FnMut(usize),
    ) -> Result<()> {
        let (is_open, most) = (self.open.is_some(), *OPEN_WINDOW_WEIGHTS.end());
        let (limit, last_read, mut in_vain) = (Cell::new(self.limit()), Cell::new(None), None);
        // An open range ends once it has long yielded nothing that is wanted, in any shard. Another
        // range may grow faster, so that must be so of a whole value of the open one.
        let goes_on = |case: &Result<Item>| {
            let Ok(case @ Item { open_value: Some(value), .. }) = case else { return true };
            last_read.set(Some(*value));
            let (since, weight) = in_vain.unwrap_or((*value, 0));
            let is_wanted = case.graph.string_count() < limit.get();
            in_vain = (!is_wanted).then_some((since, weight + weight_of(case)));
            !is_open || is_wanted || *value <= since + 1 || weight < most
        };
        let placed = cases.into_iter().take_while(goes_on).enumerate();
        let placed = placed.map(|(place, case)| Ok((place, case?)));
        let mut cases = self.claim.domain.shard.select::<_, anyhow::Error>(placed).fuse();
        // Batches grow by doubling, so little is solved in vain before an early counterexample.
        let mut batch_size = 1;
        let mut weight = if is_open { *OPEN_WINDOW_WEIGHTS.start() } else { WINDOW_WEIGHT };
        while let Some(window) = next_window(&mut cases, weight, solver)? {
            let wanted = window.iter().filter(|(_, case)| is_open && self.wants(case));
            self.waiting = wanted.map(|(place, case)| (case.open_value, *place)).collect();
            self.last_read = last_read.get();
            let mut window = window.into_iter().peekable();
            while let Some((_, next)) = window.peek().filter(|next| self.wants(&next.1)) {
                if solver.has_quit() {
                    return Ok(());
                }
                let strings = next.graph.string_count();
                let alike = || window.next_if(|(_, case)| case.graph.string_count() == strings);
                let (places, batch): (Vec<_>, Vec<_>) =
                    std::iter::from_fn(alike).take(batch_size).unzip();
                batch_size = batch_size.max(2 * batch.len());
                let settled =
                    settle(&self.claim.predicate, batch, solver, self.extent, self.trusts_records)?;
                for (place, case) in places.into_iter().zip(settled) {
                    match case.judgement {
                        None if solver.has_quit() => continue,
                        Some(Judgement::Holds | Judgement::Outside) => passed(place),
                        _ => {}
                    }
                    self.count(place, case).as_ref().map_or(Ok(()), &mut found)?;
                }
            }
            limit.set(self.limit());
            if is_open {
                weight = most.min(2 * weight);
            }
        }
        Ok(())
    }

    /// Takes a case in, and returns it if it is a counterexample that is wanted.
    fn count(&mut self, place: usize, Case { known, judgement }: Case) -> Option<Counterexample> {
        let item = known.item(FactId::CASE);
        self.has_met_recorded |= self.claim.counterexample.as_ref() == Some(&item.name);
        self.waiting.remove(&(item.open_value, place));
        if !self.wants(item) {
            return None;
        }
        let failure = match judgement {
            Some(Judgement::Outside) => None,
            None => {
                self.finding.undecided += 1;
                None
            }
            Some(Judgement::Holds) => {
                self.finding.cases += 1;
                self.meet(item.graph.string_count(), &item.name);
                None
            }
            Some(Judgement::Fails { predicted, computed }) => Some(self.fail(Counterexample {
                graph: item.name.clone(),
                strings: item.graph.string_count(),
                number: 0,
                predicted,
                computed: computed.unwrap_or_else(|| known.describe()),
                premises: known.premises(),
            })),
        };
        self.tried += 1;
        (self.furthest_place, self.last) =
            (self.furthest_place.max(place), Some(known.into_case()));
        failure
    }

    /// Takes note of a case of which the claim is true.
    pub(crate) fn meet(&mut self, strings: usize, name: &str) {
        if self.finding.first.is_none() || strings < self.first_strings {
            (self.first_strings, self.finding.first) = (strings, Some(name.to_owned()));
        }
    }

    fn fail(&mut self, failure: Counterexample) -> Counterexample {
        self.finding.cases += 1;
        self.finding.failures += 1;
        let failure = Counterexample { number: self.finding.cases, ..failure };
        if self.is_smaller(failure.strings) {
            self.finding.smallest = Some(failure.clone());
        }
        failure
    }

    /// Takes in a counterexample, unless this check has found one as small.
    pub(crate) fn take_in(
        &mut self,
        failure: Option<Foreknown>,
        mut found: impl FnMut(&Counterexample) -> Result<()>,
    ) -> Result<()> {
        let smaller = failure.filter(|(failure, _)| self.is_smaller(failure.strings));
        let Some((failure, cover)) = smaller else { return Ok(()) };
        self.has_met_recorded |= self.claim.counterexample.as_ref() == Some(&failure.graph);
        self.finding.reason = cover.map(Reason::Refuted);
        found(&self.fail(failure))
    }

    /// The finding, which is about the whole range unless the solver quit or the cases have no end.
    pub(crate) fn finish(self, has_quit: bool) -> Finding {
        if has_quit || (self.open.is_some() && self.smallest().is_none()) {
            return self.finish_early(has_quit);
        }
        self.judged()
    }

    /// The finding about the part of the range that was tried.
    pub(crate) fn finish_early(mut self, has_quit: bool) -> Finding {
        let range = self.claim.range();
        self.finding.has_quit = has_quit;
        let covered = match (&self.last, self.open) {
            (None, _) => Some(format!("none of {range}")),
            (Some(_), Some(spec)) => self.settled_part(spec),
            (Some(last), None) => {
                let is_a_start = self.furthest_place + 1 == self.tried;
                is_a_start.then(|| self.claim.domain.start(self.tried, last)).flatten()
            }
        };
        self.finding.covered = Some(covered.unwrap_or_else(|| format!("part of {range}")));
        // The GRAPHs before an open one are owed in full.
        if self.open.is_some() && has_quit && self.smallest().is_none() {
            let owed = self.waiting.iter().filter(|case| case.0.is_none()).count();
            self.finding.undecided +=
                owed.max(usize::from(self.last_read.is_none() && self.tried > 0)) as u64;
        }
        self.judged()
    }

    /// The range, as far as the last value of the open one for which every case was tried.
    fn settled_part(&self, spec: &Spec) -> Option<String> {
        let unread = self.last_read? + usize::from(spec.running().len() == 1);
        let end = self.waiting.first().map_or(Some(unread), |case| case.0)?;
        let first = spec.open()?.first;
        (end > first).then(|| self.claim.domain.closed_at(spec, end - 1).to_string())
    }

    /// The finding, held against the claim's record.
    fn judged(self) -> Finding {
        let Self { claim, finding, has_met_recorded, .. } = self;
        let is_whole = finding.covered.is_none();
        let was_in_reach = has_met_recorded || (is_whole && !claim.domain.is_narrowed());
        let is_surprise = match (claim.verdict, &finding.smallest) {
            (Verdict::Refuted, None) => finding.verdict() == Verdict::Holds && was_in_reach,
            (Verdict::Refuted, Some(smallest)) => {
                let differs = claim.counterexample.as_ref().is_some_and(|it| *it != smallest.graph);
                differs && is_whole && finding.undecided == 0
            }
            (_, smallest) => smallest.is_some(),
        };
        Finding { is_surprise, ..finding }
    }
}

fn weight_of(case: &Item) -> usize {
    case.graph.vertex_count() + case.graph.string_count()
}

/// The next cases, from the fewest strings upward, and otherwise in input order.
fn next_window(
    cases: &mut impl Iterator<Item = Result<Placed>>,
    most_weight: usize,
    solver: &dyn Solve,
) -> Result<Option<Vec<Placed>>> {
    let (mut window, mut weight) = (Vec::new(), 0);
    while window.len() < WINDOW_CASES && weight < most_weight && !solver.has_quit() {
        let Some((place, item)) = cases.next().transpose()? else { break };
        weight += weight_of(&item);
        window.push((place, item));
    }
    window.sort_by_cached_key(|(_, item)| item.graph.string_count());
    Ok(Some(window).filter(|window| !window.is_empty()))
}
