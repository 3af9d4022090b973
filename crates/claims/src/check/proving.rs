//! Deciding a claim on an open range: a theorem for the large members, and the solver for the rest.

use anyhow::Result;
use dotbox_graph::Winner;
use dotbox_graph::spec::{Item, Sequence, Spec};
use dotbox_run::Shard;

use crate::case::known::Counterexample;
use crate::check::account::{Account, Cover, Proof, Tail};
use crate::check::cases::{Check, Foreknown};
use crate::check::finding::{Extent, Finding, Reason, Verdict};
use crate::claim::Claim;
use crate::expression::{Decision, Members};
use crate::solve::Solve;
use crate::theorems::{self, Law, Line, Need, Obstacle, Outlook};

/// The cases with up to so many strings are checked before any work on a proof, which they may spare.
pub(crate) const SMALL: usize = 40;

/// What comes of looking for a proof.
enum Attempt {
    /// It is all that can be said, and its counterexamples have been shown.
    Found(Finding),
    /// The cases must be tried one by one, though one may be known to fail.
    Open(Obstacle, Option<Foreknown>),
}

impl Claim {
    /// As [`Claim::check`], where `cases` are the graphs of `spec`, which has an open range. If it
    /// is the claim's only GRAPH and a theorem covers it, the claim is proved or refuted. Otherwise
    /// the cases go on until the solver quits, and the finding tells why there is no proof.
    ///
    /// # Errors
    /// As [`Claim::check`].
    pub fn check_open(
        &self,
        spec: &Spec,
        cases: impl IntoIterator<Item = Result<Item>>,
        solver: &mut dyn Solve,
        extent: Extent,
        mut found: impl FnMut(&Counterexample) -> Result<()>,
    ) -> Result<Finding> {
        // A proof cannot be shared out, and without it no shard would end.
        let whole = Self { domain: self.domain.in_shard(Shard::WHOLE), ..self.clone() };
        let (obstacle, failure) = match whole.attempt(spec, solver, extent, &mut found)? {
            Attempt::Found(finding) => return Ok(finding),
            Attempt::Open(obstacle, failure) => (obstacle, failure),
        };
        let mut check = Check::of_open(self, spec, extent);
        check.look_no_further_than(failure.as_ref().map(|failure| &failure.0));
        check.run(cases, solver, &mut found, drop)?;
        check.take_in(failure, &mut found)?;
        Ok(self.unproved(check.finish(solver.has_quit()), obstacle))
    }

    /// The proof of the claim, whose only GRAPH is `spec`, if one is found.
    pub(crate) fn proof(&self, spec: &Spec, solver: &mut dyn Solve) -> Result<Option<Proof>> {
        Ok(match self.attempt(spec, solver, Extent::Smallest, &mut |_| Ok(()))? {
            Attempt::Found(Finding { reason: Some(Reason::Proved(proof)), .. }) => Some(proof),
            _ => None,
        })
    }

    fn attempt(
        &self,
        spec: &Spec,
        solver: &mut dyn Solve,
        extent: Extent,
        found: &mut impl FnMut(&Counterexample) -> Result<()>,
    ) -> Result<Attempt> {
        if self.domain.is_narrowed() || self.graphs().is_none_or(|graphs| graphs.len() != 1) {
            return Ok(Attempt::Open(Obstacle::Partial, None));
        }
        let Some(mut account) = Account::open(spec) else {
            return Ok(Attempt::Open(Obstacle::Shapeless, None));
        };

        // The members of a sequence only grow, so a small counterexample is the smallest.
        let mut early = Check::new(self, Extent::Smallest);
        early.run(account.small_members(SMALL).into_iter().map(Ok), solver, |_| Ok(()), drop)?;
        let is_refuted = early.smallest().is_some() && extent == Extent::Smallest;
        if !is_refuted {
            account.argue(|sequence| self.argue(sequence, solver))?;
        }
        // A later check may be stopped before it gets back to what the early one found.
        let by_theorem = account.failure(&self.expect).map(|(failure, by)| (failure, Some(by)));
        let fails_by_theorem = by_theorem.is_some();
        let failures = early.smallest().map(|failure| (failure.clone(), None)).into_iter();
        let failure = failures.chain(by_theorem).min_by_key(|failure| failure.0.strings);
        if is_refuted || (account.obstacle().is_some() && solver.has_quit()) {
            early.smallest().map_or(Ok(()), &mut *found)?;
            early.take_in(failure, found)?;
            let finding = early.finish(solver.has_quit());
            return Ok(Attempt::Found(self.unproved(finding, Obstacle::Stopped)));
        } else if let Some(obstacle) = account.obstacle() {
            return Ok(Attempt::Open(obstacle, failure));
        } else if fails_by_theorem && extent == Extent::All {
            return Ok(Attempt::Open(Obstacle::Stopped, failure));
        }

        let (owed, mut passed) = (account.owed(), Vec::new());
        let mut check = Check::new(self, extent);
        check.look_no_further_than(failure.as_ref().map(|failure| &failure.0));
        let members = owed.iter().map_while(|&member| account.build(member)).map(Ok);
        check.run(members, solver, &mut *found, |place| passed.push(owed[place]))?;
        check.take_in(failure, found)?;
        passed.into_iter().for_each(|member| account.settle(member));
        let first_of_a_tail = account.first_case();
        let Some(proof) = account.close() else {
            let has_quit = solver.has_quit();
            let finding = if check.smallest().is_some() && !has_quit {
                check.finish(false)
            } else {
                check.finish_early(has_quit)
            };
            return Ok(Attempt::Found(self.unproved(finding, Obstacle::Stopped)));
        };
        first_of_a_tail.into_iter().for_each(|(strings, name)| check.meet(strings, &name));
        let finding = check.finish(false);
        Ok(Attempt::Found(match finding.first {
            None => self.unproved(finding, Obstacle::Vacuous),
            Some(_) => Finding { reason: Some(Reason::Proved(proof)), ..finding },
        }))
    }

    fn unproved(&self, finding: Finding, obstacle: Obstacle) -> Finding {
        if finding.verdict() == Verdict::Refuted {
            return finding;
        }
        let was_tried = !matches!(obstacle, Obstacle::Stopped | Obstacle::Partial);
        let is_surprise = finding.is_surprise || (was_tried && self.verdict == Verdict::Proved);
        Finding { reason: Some(Reason::Unproved(obstacle.to_string())), is_surprise, ..finding }
    }

    fn argue(&self, sequence: &Sequence, solver: &mut dyn Solve) -> Result<Result<Tail, Obstacle>> {
        if solver.has_quit() {
            return Ok(Err(Obstacle::Stopped));
        }
        let growth = &sequence.growth;
        let supposing = |winner| Law::new(growth, growth.from, Outlook::Winners(vec![winner]));
        let is_enough = |law: Law| self.decide(sequence, &law).is_whole;
        let needs_winner =
            [Winner::P1, Winner::P2].iter().all(|&it| supposing(it).is_ok_and(is_enough));
        let need = if needs_winner { Need::Winner } else { Need::Margin };
        let member = |n| sequence.member(n).map(|item| item.graph);
        Ok(theorems::prove(growth, member, need, solver)?.map(|(law, theorem)| {
            let cover = Cover::new(sequence, law.from, theorem);
            Tail { decision: self.decide(sequence, &law), law, cover }
        }))
    }

    /// What the claim says of each member of the sequence that the law speaks of.
    fn decide(&self, sequence: &Sequence, law: &Law) -> Decision {
        let [Some(first), Some(next)] = [law.from, law.from + 1].map(|n| sequence.member(n)) else {
            return Decision::default();
        };
        let parameter = |name: &str| {
            let value = |item: &Item| item.parameter(name).ok()?.parse::<i64>().ok();
            Some(Line { first: value(&first)?, step: value(&next)? - value(&first)? })
        };
        let members = Members { law, from: sequence.first.max(law.from), parameter: &parameter };
        self.predicate.decide(&members)
    }
}
