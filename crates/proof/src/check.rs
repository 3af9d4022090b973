//! The argument: from the evidence in a certificate to bounds on the margin.
//!
//! Every [`Bounds`] that a method here returns is true of the position that it was given. Positions
//! come from the graph by the rules alone; the file only says which moves to make.

use std::io::Read;

use dotbox_core::Bounds;

use crate::error::Checked;
use crate::family::{self, FamilyStatement};
use crate::format::{BOTH, CITE, CITE_RENUMBERED, EVERY_MOVE, NOTHING, ONE_GRAPH, ONE_MOVE};
use crate::lemmas::Lemmas;
use crate::limits::Budget;
use crate::read::Reader;
use crate::rules::{Link, Position, with_parity};
use crate::{Flaw, Limits, Statement, VerifyError};

/// Checks the certificate of a graph, and gives the statement that it proves.
///
/// # Errors
/// If the certificate is flawed, cannot be read, or needs more than the limits allow.
pub fn verify(mut certificate: impl Read, limits: &Limits) -> Result<Statement, VerifyError> {
    match Reader::open(&mut certificate)? {
        (input, ONE_GRAPH) => check(input, Budget::new(limits)),
        _ => Err(Flaw::Family.into()),
    }
}

/// What a certificate proves.
#[derive(Clone, Debug)]
pub enum Proved {
    /// Bounds on one graph.
    Graph(Statement),
    /// Bounds on the members of each of some families.
    Families(Vec<FamilyStatement>),
}

/// Checks a certificate of a graph or of families, and gives what it proves.
///
/// # Errors
/// As [`verify`].
pub fn verify_any(mut certificate: impl Read, limits: &Limits) -> Result<Proved, VerifyError> {
    let (budget, mut families) = (Budget::new(limits), Vec::new());
    match Reader::open(&mut certificate)? {
        (input, ONE_GRAPH) => return check(input, budget).map(Proved::Graph),
        (mut input, _) => family::check(&mut input, budget, |it, _, _| families.push(it))?,
    }
    Ok(Proved::Families(families))
}

pub(crate) fn check(mut input: Reader<'_>, budget: Budget) -> Checked<Statement> {
    let (name, graph) = (input.name()?, input.graph()?);
    let claimed = Bounds { lower: input.margin()?, upper: input.margin()? };

    let mut checker = Checker { input, budget, lemmas: Lemmas::default() };
    let (loose, rest) = Position::start(&graph);
    let proved = loose.to_taker(checker.evidence(&rest)?);
    let proved = with_parity(proved, Bounds::of_coins(graph.coin_count()));
    if claimed.lower > proved.lower || claimed.upper < proved.upper {
        return Err(Flaw::Claim { claimed, proved }.into());
    }
    checker.input.close()?;
    Ok(Statement { name, graph, bounds: claimed, lemmas: checker.lemmas.len() })
}

struct Checker<'a> {
    input: Reader<'a>,
    budget: Budget,
    /// A lemma is added only when its proof is complete, so no proof can rest on itself.
    lemmas: Lemmas,
}

impl Checker<'_> {
    /// Reads what the certificate has to say about a position.
    fn evidence(&mut self, position: &Position) -> Checked<Bounds> {
        self.budget.has_read(self.input.bytes_read());
        self.budget.spend_time(position.links.len())?;
        match self.input.number()? {
            NOTHING => Ok(position.any_margin()),
            BOTH => Ok(self.next_fact(position)?.intersect(self.next_fact(position)?)),
            kind => self.fact(kind, position),
        }
    }

    fn next_fact(&mut self, position: &Position) -> Checked<Bounds> {
        let kind = self.input.number()?;
        self.fact(kind, position)
    }

    fn fact(&mut self, kind: u32, position: &Position) -> Checked<Bounds> {
        match kind {
            ONE_MOVE => self.lemma(position, Self::one_move),
            EVERY_MOVE => self.lemma(position, Self::every_move),
            CITE => self.citation(position),
            CITE_RENUMBERED => {
                let names = self.relabelling(position.joints)?;
                self.citation(&position.clone().renumbered(&names))
            }
            _ => Err(Flaw::Malformed("evidence of an unknown kind").into()),
        }
    }

    fn lemma(
        &mut self,
        position: &Position,
        proof: fn(&mut Self, &Position) -> Checked<Bounds>,
    ) -> Checked<Bounds> {
        self.budget.enter(position, self.lemmas.bytes())?;
        // Each move removes a link, so the recursion is no deeper than the graph has strings.
        let bounds = stacker::maybe_grow(128 << 10, 4 << 20, || proof(self, position))?;
        self.budget.leave(position);
        self.lemmas.push(position, bounds);
        Ok(bounds)
    }

    /// A position is worth at least what any one move is worth.
    fn one_move(&mut self, position: &Position) -> Checked<Bounds> {
        let chosen = self.input.count()?;
        let link = position.moves().get(chosen).copied();
        let link = link.ok_or(Flaw::NoSuchMove { chosen })?;
        let proved = self.value(position, link)?.lower;
        let claimed = self.input.margin()?;
        if claimed > proved {
            return Err(Flaw::Lower { lemma: self.lemmas.len(), claimed, proved }.into());
        }
        Ok(Bounds { lower: claimed, ..position.any_margin() })
    }

    /// A position is worth at most what its best move is worth.
    fn every_move(&mut self, position: &Position) -> Checked<Bounds> {
        let (moves, answered) = (position.moves(), self.input.count()?);
        if answered != moves.len() {
            return Err(Flaw::Replies { answered, moves: moves.len() }.into());
        }
        let any = position.any_margin();
        let mut proved = any.lower;
        for link in moves {
            proved = proved.max(self.value(position, link)?.upper);
        }
        let claimed = self.input.margin()?;
        if claimed < proved {
            return Err(Flaw::Upper { lemma: self.lemmas.len(), claimed, proved }.into());
        }
        Ok(Bounds { upper: claimed, ..any })
    }

    /// What a move is worth to the player who makes it.
    fn value(&mut self, position: &Position, link: Link) -> Checked<Bounds> {
        let (offer, rest) = position.open(link);
        let reply = offer.to_taker(self.evidence(&rest)?);
        Ok(with_parity(Bounds { lower: -reply.upper, upper: -reply.lower }, position.any_margin()))
    }

    /// An earlier lemma applies if it is about this very position, link for link.
    fn citation(&mut self, position: &Position) -> Checked<Bounds> {
        let (back, proved) = (self.input.count()?, self.lemmas.len());
        if !(1..=proved).contains(&back) {
            return Err(Flaw::Unproved { back, proved }.into());
        }
        let cited = proved - back;
        Ok(self.lemmas.about(cited, position).ok_or(Flaw::OtherPosition { cited })?)
    }

    /// Reads a new number for each joint, and makes sure that no two are the same.
    fn relabelling(&mut self, joints: usize) -> Checked<Vec<u16>> {
        let (mut names, mut is_used) = (Vec::with_capacity(joints), vec![false; joints]);
        let mut next = 0;
        for _ in 0..joints {
            let step = self.input.count()?;
            let name = (next + step % joints) % joints;
            if step >= joints || std::mem::replace(&mut is_used[name], true) {
                return Err(Flaw::Relabelling.into());
            }
            names.push(name as u16);
            next = name + 1;
        }
        Ok(names)
    }
}
