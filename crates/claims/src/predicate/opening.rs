//! Predicates about one or two particular first moves. A move's value comes from the position that
//! it leaves, so each rests on margins alone, which certificates can prove.
//!
//! Where a predicate speaks of a kind of string, it takes the first in input order. A graph that
//! has none is outside the hypothesis.

use std::sync::LazyLock;

use dotbox_game::cut;
use dotbox_graph::spec::Item;
use dotbox_graph::{Bounds, Ends, Graph, Margin, StringId, Winner};

use crate::case::known::{FactId, Origin};
use crate::case::margins::{Halt, Judgement, Margins};
use crate::case::subject::{Change, Part, Subject};
use crate::expression::Expression;

type Judged = Result<Judgement, Halt>;

pub(super) const IS_BEST: &str = "move == margin";

/// The first string of some kind is a best move.
pub(super) fn first_is_best(
    is_meant: fn(&Graph, Ends) -> bool,
    margins: &mut Margins<'_>,
) -> Judged {
    static PARSED: LazyLock<Expression> = LazyLock::new(|| {
        Expression::condition(IS_BEST, Some(Part::String)).expect("it is well formed")
    });
    let graph = &margins.case().graph;
    match first(graph, |ends| is_meant(graph, ends)) {
        Some(string) => PARSED.judge_at(Some(Subject::String(string)), margins),
        None => Ok(Judgement::Outside),
    }
}

fn first(graph: &Graph, is_meant: impl Fn(Ends) -> bool) -> Option<StringId> {
    graph.strings().find(|&(_, ends)| is_meant(ends)).map(|(string, _)| string)
}

/// Whether this is an edge between two coins of two strings each.
pub(super) fn is_outer_edge(graph: &Graph, ends: Ends) -> bool {
    !ends.is_loop() && ends.coins().all(|coin| graph.degree(coin) == 2)
}

/// Whether this is an edge, and both its coins have a loop.
pub(super) fn is_looped_edge(graph: &Graph, ends: Ends) -> bool {
    let has_loop = |coin| graph.strings_at(coin).any(|string| graph.ends(string).is_loop());
    !ends.is_loop() && ends.coins().all(has_loop)
}

/// The name of a move, and the position that it leaves.
fn after(string: StringId, margins: &mut Margins<'_>) -> (String, FactId) {
    let subject = Subject::String(string);
    let rest = margins.known.other(Origin::Changed(Change::Cut, subject));
    (margins.known.name_of(subject), rest.expect("a cut makes no graph larger"))
}

fn fails(predicted: String, computed: String) -> Judgement {
    Judgement::Fails { predicted, computed: Some(computed) }
}

/// The first string of some kind is a better move than the first of the others.
pub(super) fn beats(
    graph: &Graph,
    is_better: fn(Ends) -> bool,
    margins: &mut Margins<'_>,
) -> Judged {
    let Some((a, b)) = first(graph, is_better).zip(first(graph, |ends| !is_better(ends))) else {
        return Ok(Judgement::Outside);
    };
    let mut opening = |string| -> Result<(String, Margin), Halt> {
        let (name, rest) = after(string, margins);
        let rest = Bounds::exactly(margins.exact(rest)?);
        Ok((name, cut::value(cut::taken(graph, string), rest).lower))
    };
    let ((a, by_a), (b, by_b)) = (opening(a)?, opening(b)?);
    Ok(if by_a > by_b {
        Judgement::Holds
    } else {
        fails(format!("{a} beats {b}"), format!("margin {by_a} by {a}, and {by_b} by {b}"))
    })
}

/// Of an odd number of edges between looped coins, the middle one at least ties. It takes no coin,
/// so the winner of what it leaves settles this.
pub(super) fn middle_edge_ties(case: &Item, margins: &mut Margins<'_>) -> Judged {
    let edges = case.graph.strings().filter(|own| is_looped_edge(&case.graph, own.1));
    let edges: Vec<_> = edges.collect();
    if edges.len() % 2 == 0 {
        return Ok(Judgement::Outside);
    }
    let (name, rest) = after(edges[edges.len() / 2].0, margins);
    Ok(if margins.winner(rest)? != Winner::P1 {
        Judgement::Holds
    } else {
        fails(format!("P1 or Tie by {name}"), format!("P2 by {name}"))
    })
}
