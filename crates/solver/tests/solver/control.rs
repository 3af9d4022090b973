//! The theorem of control, held to the reference solver and to the search.

use std::cell::Cell;

use dotbox_game::control::Control;
use dotbox_solver::nimstring::Nimstring;
use dotbox_solver::{Bounds, Goal, Graph, Margin, Options, Solver, Watch, Winner, reference};
use proptest::prelude::*;

use crate::graphs::{Edges, graph, multigraph, named, seeded};

fn one_thread() -> Options {
    Options::default().threads(1).memory(64 << 20)
}

/// Each string becomes a run of so many more coins.
fn stretched(edges: &Edges, lengths: &[usize]) -> Graph {
    let (mut all, mut next) = (Edges::new(), 40);
    for (&(a, b), &length) in edges.iter().zip(lengths) {
        let run = Vec::from_iter([a].into_iter().chain(next..next + length));
        let last = run[length];
        all.extend(run.windows(2).map(|pair| (pair[0], pair[1])));
        // A loop runs on to the ground, or every other time back to its coin.
        all.push((last, if a == b && length % 2 == 0 { last } else { b }));
        next += length;
    }
    graph(&all)
}

fn bounds(graph: &Graph, nimstring: &Nimstring) -> Bounds {
    let winner = nimstring.value(graph, &Watch::new()).unwrap().winner();
    Control::of(graph).bounds(graph.coin_count(), winner)
}

#[test]
fn the_bound_holds_and_is_sometimes_tight() {
    let (nimstring, tight) = (Nimstring::new(&one_thread()).unwrap(), Cell::new(0));
    let lengths = prop::collection::vec(prop::sample::select(vec![0, 0, 1, 3, 3, 4, 5]), 6);
    proptest!(seeded(600), |(edges in multigraph(6), lengths in lengths)| {
        let graph = stretched(&edges, &lengths);
        if graph.string_count() <= 17 {
            let (bounds, margin) = (bounds(&graph, &nimstring), reference::margin(&graph).unwrap());
            prop_assert!(bounds.contains(margin));
            let is_tight = margin.0.unsigned_abs() as usize != graph.coin_count()
                && [bounds.lower, bounds.upper].contains(&margin);
            tight.set(tight.get() + usize::from(is_tight));
        }
    });
    assert!(tight.get() >= 5, "{tight:?}");
}

#[test]
fn the_bound_holds_of_larger_graphs_and_changes_no_result() {
    let (nimstring, several) = (Nimstring::new(&one_thread()).unwrap(), Cell::new(0));
    let with = Solver::new(&one_thread()).unwrap();
    let without = Solver::new(&one_thread().without("control".parse().unwrap())).unwrap();
    let lengths = prop::collection::vec(prop::sample::select(vec![0, 1, 3, 4, 5, 9, 14]), 11);
    proptest!(seeded(300), |(edges in multigraph(11), lengths in lengths, chains in 0..40_usize)| {
        // The chains make the graph large enough for the solver to consult the theorem.
        let chain = named(&format!("copies(chain:3; {})", chains + 1));
        for graph in [stretched(&edges, &lengths), stretched(&edges, &lengths).union(&chain).unwrap()] {
            let margin = without.solve(&graph, Goal::Score).margin().unwrap();
            prop_assert!(bounds(&graph, &nimstring).contains(margin));
            prop_assert_eq!(with.solve(&graph, Goal::Winner).winner(), Some(margin.winner()));
            let control = Control::of(&graph);
            several.set(several.get() + usize::from(control.links > 1 && control.decides(graph.coin_count())));
        }
    });
    assert!(several.get() >= 50, "{several:?}");
}

#[test]
fn a_link_costs_four_coins_only_on_a_cycle() {
    let coins = |name| Control::of(&named(name)).coins;
    assert_eq!(
        [coins("chain:9+chain:9"), coins("cycle:9+cycle:9"), coins("theta:10,10,10")],
        [16, 14, 19]
    );
    assert_eq!([coins("chain:3+cycle:9+cycle:9"), coins("chain:2+cycle:3")], [14, 0]);
}

#[test]
fn solve_starts_from_the_bound() {
    let solver = Solver::new(&one_thread()).unwrap();
    let graph = named("subdivide(complete:12; 10)");
    let outcome = solver.solve(&graph, Goal::AtLeast(Margin(-100)));
    assert_eq!((outcome.winner(), outcome.stats.positions), (Some(Winner::P2), 0));
}
