//! Putting the same cases to two sides by turns, and keeping their costs by kind.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use dotbox_core::text::{brief, counted};
use dotbox_experiments::bench::{CaseKind, Comparison, Cost, Trial};
use dotbox_graph::spec::Item;
use dotbox_run::{Expired, Session};
use dotbox_solver::{Stats, Watch};

use super::Args;
use super::side::Side;
use crate::exit::{self, Exit};
use crate::flags::name_of;
use crate::input::Graphs;
use crate::{session, terminal};

/// The default limit on a random case, which takes a sound solver a twentieth of that.
const DRAWN_TIMEOUT: Duration = Duration::from_secs(10);

/// The most graphs that `--on` may give. All are read before the first is run.
const MAX_GIVEN: usize = 100_000;

/// How far a comparison on random cases goes when no `--budget` says.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    pub(super) cases: usize,
}

#[derive(Debug)]
enum Source {
    Drawn(CaseKind),
    Given(Vec<Item>),
}

/// Our side, and the cases on which it is to meet others.
#[derive(Debug)]
pub(super) struct Contest {
    pub(super) ours: Side,
    kinds: Vec<(String, Source)>,
    seed: u64,
    rounds: u32,
    /// It shares out the time, and shows the progress.
    session: Session,
}

#[derive(Debug, Default)]
pub(super) struct Standings {
    pub(super) kinds: Vec<(String, Comparison)>,
    pub(super) all: Comparison,
}

impl Contest {
    pub(super) fn new(args: &Args) -> Result<Self> {
        let (mut flags, mut kinds) = (args.solver.clone(), Vec::new());
        if args.graphs.is_empty() {
            flags.timeout.get_or_insert(DRAWN_TIMEOUT);
            let is_wanted = |kind: &&CaseKind| args.kinds.is_empty() || args.kinds.contains(kind);
            let wanted = CaseKind::value_variants().iter().filter(is_wanted);
            kinds.extend(wanted.map(|kind| (name_of(kind), Source::Drawn(*kind))));
        }
        for (text, graphs) in Graphs::open(&args.graphs, &args.input)?.apart() {
            let name = brief(&text);
            ensure!(graphs.open_spec().is_none(), "{name} never ends; give it an end");
            let items: Vec<_> = graphs.items().take(MAX_GIVEN + 1).collect::<Result<_>>()?;
            ensure!(!items.is_empty(), "{name} holds no graph");
            ensure!(items.len() <= MAX_GIVEN, "{name} has over {MAX_GIVEN} graphs, the limit");
            kinds.push((text, Source::Given(items)));
        }
        let (ours, session) = (Side::ours(&flags), session::idle(flags.options()?, flags.watch()));
        Ok(Self { ours, kinds, seed: args.seed, rounds: args.rounds, session })
    }

    /// Takes a case of each kind in turn, within one of so many equal shares of the budget. Only the
    /// clock ends that, never the results so far, which would make the intervals too narrow. If the
    /// sides disagree, there are no standings.
    pub(super) fn run(
        &mut self,
        theirs: &Side,
        allowance: Allowance,
        shares: usize,
    ) -> Result<Option<Standings>> {
        let owed = self.kinds.iter().map(|(_, source)| match source {
            Source::Drawn(_) => None,
            Source::Given(items) => Some(items.len()),
        });
        let owed: Option<usize> = owed.sum();
        self.session.allot(shares);
        let (watch, progress) = (self.session.watch(), self.session.observer());
        let (watch, most) = match (owed, watch.time_left()) {
            (None, None) => (watch.deadline(Instant::now() + allowance.time), allowance.cases),
            _ => (watch.clone(), owed.unwrap_or(usize::MAX)),
        };

        let kinds = self.kinds.iter().map(|(name, _)| (name.clone(), Comparison::default()));
        let mut standings = Standings { kinds: kinds.collect(), ..Standings::default() };
        progress.expects(owed);
        let turns = (0..).flat_map(|number| (0..self.kinds.len()).map(move |kind| (kind, number)));
        let cases =
            turns.filter_map(|(kind, number)| Some((kind, number, self.case(kind, number)?)));
        for (done, (kind, number, (name, trial))) in cases.take(most).enumerate() {
            progress.searching(&standings.so_far(kind));
            let sides = [&self.ours, theirs];
            let pair = match self.costs(&name, &trial, sides, kind + number, &watch) {
                Err(error) if error.is::<Expired>() && owed.is_some() => {
                    let left = counted(most - done, "case");
                    terminal::note(format_args!("the time ran out with {left} still to run"));
                    exit::reach(Exit::Stopped);
                    break;
                }
                Err(error) if error.is::<Expired>() => break,
                pair => pair?,
            };
            let Some(pair) = pair else { return Ok(None) };
            standings.kinds[kind].1.add(pair);
            standings.all.add(pair);
            progress.solved(Stats::default());
        }
        if standings.all.cases() == 0 {
            exit::reach(Exit::Stopped);
        }
        Ok(Some(standings))
    }

    fn case(&self, kind: usize, number: usize) -> Option<(String, Trial)> {
        match &self.kinds[kind].1 {
            Source::Drawn(kind) => {
                let trial = kind.draw(self.seed, number);
                Some((Item::from_graph(trial.graph.clone()).name, trial))
            }
            Source::Given(items) => {
                items.get(number).map(|it| (it.name.clone(), it.graph.clone().into()))
            }
        }
    }

    /// Each side's best round, unless they disagree. The parity of `turn` says which goes first.
    fn costs(
        &self,
        name: &str,
        trial: &Trial,
        sides: [&Side; 2],
        turn: usize,
        watch: &Watch,
    ) -> Result<Option<[Cost; 2]>> {
        let mut best = [Cost { is_finished: false, seconds: f64::INFINITY, nodes: 0 }; 2];
        for first in (turn..).take(self.rounds as usize).map(|turn| turn % 2) {
            let run = |side: usize| {
                let whose =
                    || format!("{}, on {}", ["this side", "the other side"][side], brief(name));
                sides[side].run(trial, watch).with_context(whose)
            };
            let mut answers = [run(first)?, run(1 - first)?];
            answers.rotate_left(first);
            if let [ours, theirs] = &answers
                && ours.contradicts(theirs)
            {
                let game = if trial.is_nimstring { "value in Nimstring" } else { "margin" };
                terminal::complain(format_args!(
                    "error: this side says {ours}, and the other {theirs}, for the {game} of {name}"
                ));
                exit::reach(Exit::Surprise);
                return Ok(None);
            }
            for (best, cost) in best.iter_mut().zip(answers.map(|answer| answer.cost())) {
                if (!cost.is_finished, cost.seconds) < (!best.is_finished, best.seconds) {
                    *best = cost;
                }
            }
        }
        Ok(Some(best))
    }
}

impl Standings {
    /// For the line of progress.
    fn so_far(&self, kind: usize) -> String {
        let speed = self.all.speed().map(|speed| format!("speed {:.2} so far  ", speed.mean));
        speed.unwrap_or_default() + &self.kinds[kind].0
    }
}
