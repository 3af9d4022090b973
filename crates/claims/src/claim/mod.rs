//! A claim: a statement, its range and its verdict on record.

pub(crate) mod domain;
mod file;

use std::sync::Arc;

use anyhow::{Result, anyhow};
use dotbox_core::text::did_you_mean;
use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};
use dotbox_solver::Watch;

use crate::case::known::Known;
use crate::case::margins::Judgement;
use crate::case::subject::Quantifier;
use crate::check::finding::Verdict;
use crate::claim::domain::{Domain, Source};
use crate::error::ExpressionError;
use crate::predicate::Predicate;

/// How many cases of each GRAPH [`Claim::vet`] tries.
const VETTED_CASES: usize = 4096;
const VETTED_CASES_IF_OPEN: usize = 256;

/// A statement, the graphs that it is checked on, and the verdict on record.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Its name, such as `even-prisms`.
    pub id: String,
    /// Where it is made. It may be empty.
    pub source: String,
    /// What it says, in words.
    pub statement: String,
    /// What a reader of the verdict should also know. It may be empty.
    pub note: String,
    /// The verdict on record.
    pub verdict: Verdict,
    /// The smallest counterexample on record.
    pub counterexample: Option<String>,
    /// The hypothesis, as it was written.
    pub given: Option<String>,
    /// Of which parts of a graph it speaks, unless it speaks of the whole.
    pub quantifier: Option<Quantifier>,
    /// The conclusion, as it was written.
    pub(crate) expect: String,
    pub(crate) domain: Domain,
    pub(crate) predicate: Arc<Predicate>,
}

impl Claim {
    /// The claim with this id, or an error that suggests similar ids.
    pub fn find<'a>(
        id: &str,
        among: impl IntoIterator<Item = &'a Self> + Clone,
    ) -> Result<&'a Self> {
        among.clone().into_iter().find(|claim| claim.id == id).ok_or_else(|| {
            let ids = among.into_iter().map(|claim| (&*claim.id, &claim.id));
            let advice = did_you_mean(id, ids).unwrap_or("`dotbox check --list` lists them".into());
            anyhow!("there is no claim {id:?}; {advice}")
        })
    }

    /// The claim that `expect` is true of each graph of `on` that meets the hypothesis `given`.
    pub fn conjecture(
        on: &[String],
        given: Option<&str>,
        expect: &str,
    ) -> Result<Self, ExpressionError> {
        Self::quantified(on, None, given, expect)
    }

    /// The same. With a quantifier, the expressions speak of the strings or the coins of each
    /// graph, and a graph in which none meets the hypothesis is no case.
    pub fn quantified(
        on: &[String],
        quantifier: Option<Quantifier>,
        given: Option<&str>,
        expect: &str,
    ) -> Result<Self, ExpressionError> {
        let domain = Domain::new(Source::Graphs(on.to_vec()), None);
        let read = |text| domain.condition(text, quantifier);
        let predicate = Predicate::stated(quantifier, given.map(read).transpose()?, read(expect)?);
        Ok(Self {
            id: expect.trim().to_owned(),
            source: String::new(),
            statement: expect.trim().to_owned(),
            note: String::new(),
            verdict: Verdict::Holds,
            counterexample: None,
            given: given.map(|given| given.trim().to_owned()),
            quantifier,
            expect: expect.trim().to_owned(),
            domain,
            predicate: predicate.into(),
        })
    }

    /// The same claim, with its range ending at `last`.
    ///
    /// # Errors
    /// If its range has no end to move, or `last` is past an enumeration's limit.
    pub fn to(&self, last: usize) -> Result<Self> {
        let refusal = |reason| anyhow!("cannot move the end of the range of {}: {reason}", self.id);
        Ok(Self { domain: self.domain.to(last).map_err(refusal)?, ..self.clone() })
    }

    /// The same claim, without the cases that have more than `most` strings.
    #[must_use]
    pub fn within_strings(&self, most: usize) -> Self {
        Self { domain: self.domain.within_strings(most), ..self.clone() }
    }

    /// The same claim, of which [`Claim::check`] takes only this share of the cases. The recorded
    /// counterexample may lie in another share, so it is dropped.
    #[must_use]
    pub fn in_shard(&self, shard: dotbox_run::Shard) -> Self {
        let mut claim = self.clone();
        claim.domain.shard = shard;
        claim.counterexample.take_if(|_| shard.count() > 1);
        claim
    }

    /// The graphs that it is checked on, such as `wheel:3..22`.
    pub fn range(&self) -> String {
        self.domain.to_string()
    }

    /// The GRAPHs of its range, for a caller that can open files. An enumeration has none.
    pub fn graphs(&self) -> Option<Vec<String>> {
        self.domain.graphs()
    }

    /// The graphs of its range, each built when it is asked for.
    ///
    /// # Errors
    /// If a GRAPH is faulty, or names a file.
    pub fn cases(&self) -> Result<impl Iterator<Item = Item> + use<>> {
        Ok(self.domain.cases()?)
    }

    /// Looks, without solving, for faults that show only on the graphs of the range: a parameter
    /// that they lack, say, or a division by zero.
    pub fn vet(&self) -> Result<()> {
        let Some(graphs) = self.graphs() else {
            return Ok(self.cases()?.take(1).try_for_each(|case| self.predicate.vet(&case))?);
        };
        for spec in graphs.iter().filter_map(|text| text.parse::<Spec>().ok()) {
            let count = if spec.open().is_some() { VETTED_CASES_IF_OPEN } else { VETTED_CASES };
            for item in spec.items().take(count) {
                let mut trial = Known::new(item, Watch::new());
                trial.is_trial = true;
                self.predicate.judge_unsolved(trial, |_| None, 1)?;
            }
        }
        Ok(())
    }

    /// What results that are already known say of one graph, however far past the range it lies.
    /// `None` means that the claim does not speak of the graph. Nothing is solved.
    pub fn bearing(
        &self,
        graph: &Item,
        known: impl Fn(&Item) -> Option<Bounds>,
    ) -> Result<Option<Verdict>> {
        let Some(case) = self.domain.case_for(graph) else { return Ok(None) };
        let known = |item: &Item| known(if item.name == case.name { graph } else { item });
        let unsolved = Known::new(case.clone(), Watch::new());
        Ok(match self.predicate.judge_unsolved(unsolved, known, usize::MAX)? {
            Some(Judgement::Outside) => None,
            Some(Judgement::Holds) => Some(Verdict::Holds),
            Some(Judgement::Fails { .. }) => Some(Verdict::Refuted),
            None => Some(Verdict::Undecided),
        })
    }
}
