//! What is proven about a case, and about the graphs that are derived from it.

use std::cell::OnceCell;
use std::collections::HashMap;

use dotbox_core::notation::Notation;
use dotbox_graph::spec::Item;
use dotbox_graph::{Bounds, Coin, Graph};
use dotbox_solver::nimstring::Value;
use dotbox_solver::{Goal, Stop, Watch};

use crate::case::invariant::{Invariant, Measure};
use crate::case::subject::{Change, Subject};

/// The score of a graph with so few strings costs little, so a counterexample always shows it.
const CHEAP_STRINGS: usize = 32;

/// One of the graphs whose results a predicate asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FactId(usize);

impl FactId {
    pub(crate) const CASE: Self = Self(0);
}

/// How a graph other than the case is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// From a GRAPH without ranges, in which `this` is the case. It never opens a file.
    Named(String),
    Changed(Change, Subject),
    /// As a disjoint union.
    Beside(FactId, FactId),
    /// As two copies of the case, and a string from a coin of the first to a coin of the second.
    Twins(Coin, Coin),
}

/// How closely a predicate has looked at a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interest {
    None,
    Winner,
    Bound,
    Score,
}

/// What a search of Nimstring on a graph found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nimstring {
    /// `None` if a limit stopped it.
    pub(crate) value: Option<Value>,
    /// Whether the predicate looked at more than the winner.
    pub(crate) is_value_read: bool,
}

/// What is proven about one graph.
#[derive(Debug)]
struct Fact {
    item: Item,
    /// The string or the coin that was changed to make it.
    subject: Option<Subject>,
    bounds: Bounds,
    interest: Interest,
    /// Whether a limit has stopped a search of it, so that nothing more is asked.
    is_stopped: bool,
    invariants: Vec<(Invariant, Result<Measure, Stop>)>,
    nimstring: Option<Nimstring>,
}

impl Fact {
    fn new(item: Item, subject: Option<Subject>) -> Self {
        let (bounds, interest) = (Bounds::of_coins(item.graph.coin_count()), Interest::None);
        let (invariants, nimstring, is_stopped) = Default::default();
        Self { item, subject, bounds, interest, is_stopped, invariants, nimstring }
    }

    /// Such as `Tie (4, 4)`, unless nothing was asked.
    fn result(&self) -> Option<String> {
        let Self { item, bounds, interest, nimstring, .. } = self;
        let score = bounds.margin().and_then(|margin| margin.score(item.graph.coin_count()));
        let game = (*interest > Interest::None).then(|| match (bounds.winner(), score) {
            (Some(winner), Some(score)) => format!("{winner} ({}, {})", score.p1, score.p2),
            (Some(winner), None) if *interest == Interest::Winner => winner.to_string(),
            (Some(winner), None) => format!("{winner} (margin {bounds})"),
            (None, _) => format!("margin {bounds}"),
        });
        let nimstring = nimstring.and_then(|found| match found.is_value_read {
            true => Some(format!("Nimstring value {}", found.value?)),
            false => Some(format!("{} in Nimstring", found.value?.winner())),
        });
        game.into_iter().chain(nimstring).reduce(|a, b| format!("{a} and {b}"))
    }
}

/// How far a predicate has come through the strings or the coins of a case.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passed {
    pub(crate) all: usize,
    /// Those of them that the hypothesis chose.
    pub(crate) chosen: usize,
}

/// The case comes first, and then the other graphs that its predicate has asked for.
#[derive(Debug)]
pub(crate) struct Known {
    facts: Vec<Fact>,
    origins: HashMap<Origin, FactId>,
    notation: OnceCell<Notation>,
    /// The subjects that proven results have dealt with, so that no later run needs to.
    pub(crate) passed: Passed,
    /// The subject at which the case fails. The graphs of the others are of no interest then.
    pub(crate) culprit: Option<Subject>,
    /// Whether the case is only being tried for faults, so that it must be quick.
    pub(crate) is_trial: bool,
    pub(crate) watch: Watch,
}

impl Known {
    pub(crate) fn new(case: Item, watch: Watch) -> Self {
        let (origins, notation, passed, culprit, is_trial) = Default::default();
        Self {
            facts: vec![Fact::new(case, None)],
            origins,
            notation,
            passed,
            culprit,
            is_trial,
            watch,
        }
    }

    pub(crate) fn item(&self, fact: FactId) -> &Item {
        &self.facts[fact.0].item
    }

    pub(crate) fn into_case(mut self) -> Item {
        self.facts.swap_remove(FactId::CASE.0).item
    }

    /// A string is named as a move, and a coin by its label.
    pub(crate) fn name_of(&self, subject: Subject) -> String {
        let case @ Item { graph, .. } = self.item(FactId::CASE);
        let notation = || Notation::new(graph, case.board().as_ref());
        match subject {
            Subject::String(string) => self.notation.get_or_init(notation).of(string).to_owned(),
            Subject::Coin(coin) => graph.label(coin).into_owned(),
        }
    }

    /// A graph other than the case. It is built once, or else the error says why it cannot be.
    pub(crate) fn other(&mut self, origin: Origin) -> Result<FactId, String> {
        if let Some(&fact) = self.origins.get(&origin) {
            return Ok(fact);
        }
        let (item, subject) = match origin {
            Origin::Named(ref text) => {
                let item = Item::only(text, Some(self.item(FactId::CASE)));
                (Ok(item.map_err(|error| error.to_string())?), None)
            }
            Origin::Changed(change, subject) => {
                let case = self.item(FactId::CASE);
                (change.apply(case, subject, &self.name_of(subject)), Some(subject))
            }
            Origin::Beside(a, b) => {
                let (a, b) = (&self.facts[a.0], &self.facts[b.0]);
                let sign = if a.subject.is_some() { ", beside " } else { "+" };
                let named = |both| Item::new([&a.item.name, sign, &b.item.name].concat(), both);
                (a.item.graph.union(&b.item.graph).map(named), a.subject.or(b.subject))
            }
            Origin::Twins(a, b) => {
                let graph = &self.item(FactId::CASE).graph;
                let tie = (a.index(), graph.vertex_count() + b.index());
                let tied = |both: Graph| Graph::from_edges(both.edges().chain([tie]));
                (graph.union(graph).and_then(tied).map(Item::from_graph), None)
            }
        };
        let fact = FactId(self.facts.len());
        self.facts.push(Fact::new(item.map_err(|error| error.to_string())?, subject));
        self.origins.insert(origin, fact);
        Ok(fact)
    }

    pub(crate) fn invariant(
        &mut self,
        fact: FactId,
        invariant: Invariant,
    ) -> Result<Measure, Stop> {
        let Fact { item, invariants, .. } = &mut self.facts[fact.0];
        invariants.iter().find(|own| own.0 == invariant).map(|own| own.1).unwrap_or_else(|| {
            let measure = invariant.of(&item.graph, &self.watch);
            invariants.push((invariant, measure));
            measure
        })
    }

    /// The limit that stopped the work on an invariant, if one did.
    pub(crate) fn stopped_invariant(&self) -> Option<Stop> {
        self.facts.iter().flat_map(|fact| &fact.invariants).find_map(|own| own.1.err())
    }

    pub(crate) fn nimstring(&mut self, fact: FactId) -> &mut Option<Nimstring> {
        &mut self.facts[fact.0].nimstring
    }

    pub(crate) fn bounds(&mut self, fact: FactId, interest: Interest) -> Bounds {
        let fact = &mut self.facts[fact.0];
        fact.interest = fact.interest.max(interest);
        fact.bounds
    }

    pub(crate) fn is_stopped(&self, fact: FactId) -> bool {
        self.facts[fact.0].is_stopped
    }

    /// Takes in what a search proved, if it gave anything.
    pub(crate) fn learn(&mut self, fact: FactId, goal: Goal, bounds: Option<Bounds>) {
        let fact = &mut self.facts[fact.0];
        fact.bounds = fact.bounds.intersect(bounds.unwrap_or(fact.bounds));
        fact.is_stopped |= !goal.is_met_by(fact.bounds);
    }

    /// The graphs that the reader of a counterexample is told of.
    fn told(&self) -> impl Iterator<Item = (FactId, &Fact)> {
        let facts = self.facts.iter().enumerate().map(|(place, fact)| (FactId(place), fact));
        facts.filter(|(_, fact)| fact.subject.is_none() || fact.subject == self.culprit)
    }

    /// What the reader of a counterexample wants to know, beyond what it took to find it.
    pub(crate) fn still_to_show(&self) -> impl Iterator<Item = (FactId, Goal)> {
        self.told().filter(|(_, fact)| !fact.is_stopped).filter_map(|(id, fact)| {
            let goal = match fact.interest {
                Interest::Winner => Goal::Winner,
                Interest::Bound if fact.item.graph.string_count() <= CHEAP_STRINGS => Goal::Score,
                Interest::Score => Goal::Score,
                _ => return None,
            };
            (!goal.is_met_by(fact.bounds)).then_some((id, goal))
        })
    }

    /// Such as `Tie (4, 4); P1 on wheel:8`.
    pub(crate) fn describe(&self) -> String {
        let described = self.told().filter_map(|(id, fact)| match fact.result()? {
            result if id == FactId::CASE => Some(result),
            result => Some(format!("{result} on {}", fact.item.name)),
        });
        described.collect::<Vec<_>>().join("; ")
    }

    /// See [`crate::Counterexample::premises`].
    pub(crate) fn premises(&self) -> Vec<Premise> {
        let is_scored = self.facts.iter().all(|fact| fact.nimstring.is_none());
        let facts = self.facts.iter().filter(|fact| is_scored && fact.interest > Interest::None);
        let premises = facts.map(|Fact { item: Item { name, graph, .. }, bounds, .. }| Premise {
            name: name.clone(),
            graph: Item::claimed(name, graph).name,
            bounds: *bounds,
        });
        premises.collect()
    }
}

/// A case of which a claim is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The name of the graph.
    pub graph: String,
    /// Its number of strings.
    pub strings: usize,
    /// How many cases had been settled by then, counting this one.
    pub number: u64,
    /// What the claim says, in words.
    pub predicted: String,
    /// What the solver found, in words.
    pub computed: String,
    /// The results that make it a counterexample, so that certificates of them prove it one. There
    /// are none if it also rests on Nimstring, or on a theorem.
    pub premises: Vec<Premise>,
}

/// A result that a counterexample rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Premise {
    /// What the position is called, such as `wheel:8` or `balloon:1 after 0-1`.
    pub name: String,
    /// The position as a GRAPH.
    pub graph: String,
    /// The bounds on the margin of the player to move there.
    pub bounds: Bounds,
}
