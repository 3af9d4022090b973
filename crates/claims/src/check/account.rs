//! The account behind the verdict `proved`. Each member of an open range is owed, until a theorem
//! covers it or the solver settles it. A [`Proof`] comes only from an account that owes nothing.

use std::collections::BTreeSet;
use std::fmt;

use dotbox_graph::spec::{Item, Sequence, Spec};
use dotbox_proof::write::{self, Draft};

use crate::case::known::Counterexample;
use crate::expression::Decision;
use crate::solve::Solve;
use crate::theorems::{self, Law, Obstacle, Theorem};

/// That a claim is true of every member of an open range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof(Vec<Cover>);

impl Proof {
    /// A theorem for each choice of the parameters that run beside the open one.
    pub fn covers(&self) -> &[Cover] {
        &self.0
    }
}

/// A theorem, and the members that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cover {
    /// The first member that it covers.
    pub from: String,
    /// The theorem, with its constants.
    pub theorem: Theorem,
    /// A GRAPH for its sequence, and the copies or the length with which that begins.
    family: (String, usize),
}

impl Cover {
    pub(crate) fn new(sequence: &Sequence, from: usize, theorem: Theorem) -> Self {
        let growth = &sequence.growth;
        let family = (sequence.text(), growth.size(sequence.first.max(growth.from)));
        Self { from: sequence.name(from as i128), theorem, family }
    }
}

/// A certificate of all that these theorems say, which the checker has accepted.
///
/// # Errors
/// If a theorem is not about copies of a piece, or a limit stops the work.
pub fn certificate(covers: &[Cover], solver: &dyn Solve) -> anyhow::Result<Vec<u8>> {
    let draft = |Cover { theorem, family: (name, first), .. }: &Cover| {
        let Theorem::Repetition(proof) = theorem else {
            anyhow::bail!(
                "the proof is by a long link; only those about copies of a piece have certificates"
            );
        };
        let mut draft = proof.draft(&|| solver.has_quit(), &theorems::limits(solver))?;
        // The last period of members stands for all the later ones.
        let last = draft.members.last().map_or(0, |last| last + 1).saturating_sub(draft.period);
        draft.members.retain(|&copies| copies >= last.min(*first));
        Ok(Draft { name: name.clone(), ..draft })
    };
    Ok(write::families(&covers.iter().map(draft).collect::<anyhow::Result<Vec<_>>>()?))
}

impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (from {} on)", self.theorem, self.from)
    }
}

/// What a theorem makes of the claim on the members of a sequence from [`Law::from`] on.
#[derive(Debug)]
pub(crate) struct Tail {
    pub(crate) law: Law,
    pub(crate) cover: Cover,
    pub(crate) decision: Decision,
}

/// A value of the open parameter, and the place of a sequence. They sort as the range runs.
pub(crate) type Member = (usize, usize);

#[derive(Debug)]
pub(crate) struct Account {
    sequences: Vec<Sequence>,
    /// One for each sequence.
    tails: Vec<Result<Tail, Obstacle>>,
    owed: BTreeSet<Member>,
}

impl Account {
    /// An account with no theorem yet, unless the range has no known shape.
    pub(crate) fn open(spec: &Spec) -> Option<Self> {
        let sequences = spec.sequences().filter(|sequences| !sequences.is_empty())?;
        let tails = sequences.iter().map(|_| Err(Obstacle::Stopped)).collect();
        Some(Self { sequences, tails, owed: BTreeSet::new() })
    }

    /// The members that have at most so many strings, and are among the first so many of a sequence.
    pub(crate) fn small_members(&self, most: usize) -> Vec<Item> {
        let mut members = Vec::new();
        for sequence in &self.sequences {
            let first = (sequence.first..).take(most).map_while(|n| sequence.member(n));
            members.extend(first.take_while(|member| member.graph.string_count() <= most));
        }
        members.sort_by_key(|member| member.point()[0]);
        members
    }

    /// Asks for the tail of each sequence. The members before it are then owed.
    pub(crate) fn argue<E>(
        &mut self,
        mut argue: impl FnMut(&Sequence) -> Result<Result<Tail, Obstacle>, E>,
    ) -> Result<(), E> {
        for (place, sequence) in self.sequences.iter().enumerate() {
            self.tails[place] = argue(sequence)?;
            if let Ok(Tail { law, .. }) = &self.tails[place] {
                // The solver also goes through one period of the margins, as a check on the theorem.
                let end = law.from + law.known_margins();
                self.owed.extend((sequence.first..end).map(|n| (n, place)));
            }
        }
        Ok(())
    }

    /// Why the solver alone could not finish the account, whatever it found.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        self.tails.iter().find_map(|tail| match tail {
            Ok(tail) => (!tail.decision.is_whole).then_some(Obstacle::Expression),
            Err(obstacle) => Some(*obstacle),
        })
    }

    pub(crate) fn owed(&self) -> Vec<Member> {
        self.owed.iter().copied().collect()
    }

    pub(crate) fn build(&self, (n, place): Member) -> Option<Item> {
        self.sequences[place].member(n)
    }

    /// Takes note that the solver found the claim true of a member, or its hypothesis false.
    pub(crate) fn settle(&mut self, member: Member) {
        self.owed.remove(&member);
    }

    /// The smallest member that a theorem picks by `pick`, with its n.
    fn least(&self, pick: fn(&Decision) -> Option<i128>) -> Option<(&Sequence, &Tail, i128)> {
        let picked = self.sequences.iter().zip(&self.tails).filter_map(|(sequence, tail)| {
            let tail = tail.as_ref().ok()?;
            Some((sequence, tail, pick(&tail.decision)?))
        });
        picked.min_by_key(|&(_, tail, n)| (tail.law.strings_at(n), n))
    }

    /// The strings and the name of the smallest member of a tail that meets the hypothesis.
    pub(crate) fn first_case(&self) -> Option<(usize, String)> {
        let (sequence, tail, n) = self.least(|decision| decision.first_case)?;
        Some((tail.law.strings_at(n), sequence.name(n)))
    }

    /// The smallest counterexample that a theorem gives, and that theorem.
    pub(crate) fn failure(&self, predicted: &str) -> Option<(Counterexample, Cover)> {
        let (sequence, Tail { law, cover, .. }, n) = self.least(|it| it.first_failure)?;
        let failure = Counterexample {
            graph: sequence.name(n),
            strings: law.strings_at(n),
            number: 0,
            predicted: predicted.to_owned(),
            computed: format!("{}, by a theorem", law.result_at(n)),
            premises: Vec::new(),
        };
        Some((failure, cover.clone()))
    }

    /// The proof, if every sequence has a tail of which the claim is true, and nothing is owed.
    pub(crate) fn close(self) -> Option<Proof> {
        let is_true = |tail: &Tail| tail.decision.is_whole && tail.decision.first_failure.is_none();
        let covers = self.tails.into_iter().map(|tail| Some(tail.ok().filter(is_true)?.cover));
        covers.collect::<Option<_>>().filter(|_| self.owed.is_empty()).map(Proof)
    }
}
