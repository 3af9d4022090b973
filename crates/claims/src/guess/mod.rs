//! Solves a family in which one parameter runs, and looks for the pattern of its margins.

pub(crate) mod pattern;

use anyhow::Result;
use dotbox_graph::Margin;
use dotbox_graph::spec::{Item, Running, Sequence, Spec};
use dotbox_run::rows::{Cell, Column};
use dotbox_solver::Goal;

use crate::check::account::Proof;
use crate::check::finding::Reason;
use crate::check::proving::SMALL;
use crate::claim::Claim;
use crate::claim::domain::first_cases;
use crate::guess::pattern::Pattern;
use crate::solve::Solve;
use crate::theorems::{self, Law, Need};

/// What the margins of a family suggest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The graphs that were solved, as a GRAPH. If there were none, those that were to be.
    pub graph: String,
    /// The name of the parameter that runs.
    pub parameter: String,
    /// The number of graphs that were solved.
    pub solved: usize,
    /// Whether a limit ended the range early.
    pub is_cut_short: bool,
    /// The pattern that the margins end in, if there is enough evidence for one.
    pub pattern: Option<Pattern>,
    /// The proof that the pattern lasts for ever, if the range is open and a theorem covers it.
    pub proof: Option<Proof>,
}

impl Guess {
    /// The columns of [`Guess::row`].
    pub const COLUMNS: &[Column] = &[
        Column::text("graph"),
        Column::text("status"),
        Column::number("from"),
        Column::number("period"),
        Column::text("expect"),
        Column::number("cases"),
    ];

    /// The one parameter that runs in `spec`, which was read from `text`.
    ///
    /// # Errors
    /// If there is not exactly one, or an expression could not name it.
    pub fn parameter(text: &str, spec: &Spec) -> Result<Running> {
        let running = match <[Running; 1]>::try_from(spec.running()) {
            Ok([running]) => running,
            Err(all) if all.is_empty() => {
                return Err(unfit(text, "no parameter runs; give a range, as in wheel:3..20"));
            }
            Err(_) => return Err(unfit(text, "several parameters run; fix all but one")),
        };
        let value = spec.items().next().map(|first| first.parameter(&running.name));
        value.transpose().map_err(|error| unfit(text, error))?;
        Ok(running)
    }

    /// Solves the graphs of `spec`, which was read from `text`, up to the first that a limit stops,
    /// or on an open range until the pattern is proved.
    ///
    /// # Errors
    /// As [`Guess::parameter`]; if a value of it has no graph, or several; or if the solver fails.
    pub fn of(text: &str, spec: &Spec, solver: &mut dyn Solve) -> Result<Self> {
        let Running { name, first, is_open, .. } = Self::parameter(text, spec)?;
        let (mut margins, mut last, mut is_cut_short) = (Vec::new(), None::<Item>, false);
        let (mut growth, mut law) = (spec.sequences().and_then(|mut only| only.pop()), None);
        for (value, item) in (first..).zip(spec.items()) {
            if let Some(Sequence { growth, .. }) =
                growth.take_if(|_| item.graph.string_count() > SMALL)
            {
                let member = |n| spec.at(n).ok().map(|item| item.graph);
                law = theorems::prove(&growth, member, Need::Margin, solver)?.ok().map(|it| it.0);
            }
            if let Some(law) = law.take_if(|law: &mut Law| value >= law.from)
                && let Some(proved) = Self::proved(text, spec, &margins, &law, solver)?
            {
                return Ok(proved);
            }
            if item.point() != [value] {
                return Err(unfit(text, format!("each {name} must give exactly one graph")));
            }
            if item.parameter(&name).is_ok_and(|own| own != value.to_string()) {
                return Err(unfit(text, format!("--for hides the {name} that runs; rename it")));
            }
            let solved = (!solver.has_quit()).then(|| solver.solve_trusting(Goal::Score, &[&item]));
            let bounds = solved.transpose()?.and_then(|mut only| only.pop());
            let Some(margin) = bounds.and_then(|bounds| bounds.margin()) else {
                is_cut_short = true;
                break;
            };
            margins.push(margin);
            last = Some(item);
        }
        let solved = margins.len();
        let covered = last.filter(|_| is_cut_short || is_open).and_then(|last| match is_open {
            true => Some(spec.closed_at(first + solved - 1)),
            false => first_cases(text, solved, &last),
        });
        let (graph, pattern) =
            (covered.unwrap_or_else(|| text.into()), Pattern::find(first, &margins));
        Ok(Self { graph, parameter: name, solved, is_cut_short, pattern, proof: None })
    }

    /// The pattern of these margins and of those that the law gives after them, if it is proved.
    fn proved(
        text: &str,
        spec: &Spec,
        solved: &[Margin],
        law: &Law,
        solver: &mut dyn Solve,
    ) -> Result<Option<Self>> {
        let Running { name, first, .. } = Self::parameter(text, spec)?;
        // So many more that the pattern outlasts any that came before it.
        let later = (first + solved.len()..).take(4 * solved.len() + 8 * law.period() + 16);
        let later = later.map_while(|n| law.margin(n as i128)?.try_into().ok()).map(Margin);
        let margins = Vec::from_iter(solved.iter().copied().chain(later));
        let Some(mut pattern) = Pattern::find(first, &margins) else { return Ok(None) };
        (pattern.cases, pattern.predicted) =
            ((first + solved.len()).saturating_sub(pattern.from), 0);
        let given = format!("{name} >= {}", pattern.from);
        let claim = Claim::conjecture(&[text.to_owned()], Some(&given), &pattern.expect(&name));
        let proof = claim.map_or(Ok(None), |claim| claim.proof(spec, solver))?;
        let (graph, solved, pattern) = (text.to_owned(), solved.len(), Some(pattern));
        Ok(proof.is_some().then_some(Self {
            graph,
            parameter: name,
            solved,
            is_cut_short: false,
            pattern,
            proof,
        }))
    }

    /// Its cases are those that fit the pattern, or without one all that were solved.
    pub fn row(&self) -> Vec<Cell> {
        let pattern = self.pattern.as_ref();
        vec![
            self.graph.as_str().into(),
            pattern
                .map_or("none", |_| if self.proof.is_some() { "proved" } else { "guessed" })
                .into(),
            pattern.map(|own| own.from).into(),
            pattern.map(|own| own.period).into(),
            pattern.map(|own| own.expect(&self.parameter)).into(),
            pattern.map_or(self.solved, |own| own.cases).into(),
        ]
    }

    /// How much evidence there is, as a sentence.
    pub fn evidence(&self) -> String {
        let Self { graph, solved, .. } = self;
        match self.pattern {
            Some(Pattern { from, .. }) if let Some(proof) = &self.proof => {
                let (n, reason) = (&self.parameter, Reason::Proved(proof.clone()));
                format!("{graph}: proved for every {n} from {from} on, by {reason}.")
            }
            Some(Pattern { cases, predicted, .. }) => format!(
                "{graph}: fitted to {} of the {solved} cases, it predicted the last {predicted}. \
                 That is evidence, and no proof.",
                cases - predicted
            ),
            None if *solved == 0 => format!("{graph}: no case was solved."),
            None => format!("{graph}: no pattern has lasted long enough to be trusted."),
        }
    }
}

fn unfit(graph: &str, reason: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("cannot guess the pattern of {graph}: {reason}")
}
