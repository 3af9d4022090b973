//! What the prover writes is accepted, and what the checker accepts is true.

use std::sync::LazyLock;

use dotbox_graph::spec::Spec;
use dotbox_proof::write::{pack, unpack};
use dotbox_proof::{Limits, verify};
use dotbox_solver::prover::{ProveError, Prover, guess_renumbering};
use dotbox_solver::{Goal, Graph, Margin, Options, Solver, Stop, TableKind, Watch, reference};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::graphs::{Edges, graph, linked, multigraph, regular, relabelled, seeded};

/// The last has room for a handful of positions, so its proofs are found again as they are written.
static SOLVERS: LazyLock<[Solver; 3]> = LazyLock::new(|| {
    let one = Options::default().threads(1);
    [one.clone(), one.clone().table(TableKind::Exact), one.memory(256)]
        .map(|options| Solver::new(&options).unwrap())
});

fn named(name: &str) -> Graph {
    name.parse::<Spec>().unwrap().items().next().unwrap().graph
}

/// Strings between any coins, which makes the trees and loose coins that runs seldom do.
fn scattered() -> impl Strategy<Value = Edges> {
    (2..14_usize).prop_flat_map(|coins| prop::collection::vec((0..coins, 0..coins), 0..13))
}

fn any_graph() -> impl Strategy<Value = Edges> {
    prop_oneof![2 => multigraph(14), 1 => scattered()]
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn random_graphs_prove_and_verify(edges in any_graph(), asked in -16..16) {
        let graph = graph(&edges);
        let margin = reference::margin(&graph).unwrap();
        for solver in SOLVERS.iter() {
            for goal in [Goal::Winner, Goal::AtLeast(Margin(asked)), Goal::Score] {
                let statement = Prover::new(solver).certify("", &graph, goal).unwrap().statement;
                prop_assert!(statement.is_about(&graph));
                prop_assert!(statement.bounds().contains(margin));
                prop_assert!(goal.is_met_by(statement.bounds()));
            }
        }
    }

    #[test]
    fn a_renumbered_graph_is_recognised(
        (edges, shuffled) in any_graph().prop_flat_map(|edges| (Just(edges.clone()), relabelled(edges)))
    ) {
        let (ours, theirs) = (graph(&shuffled), graph(&edges));
        let certified = Prover::new(&SOLVERS[0]).certify("", &theirs, Goal::Winner).unwrap();
        let numbers = guess_renumbering(&ours, &theirs);
        prop_assert!(certified.statement.is_about_renumbered(&ours, &numbers));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    /// These are long enough to be written from packed positions.
    #[test]
    fn long_proofs_verify(
        edges in prop_oneof![
            regular(12, 4),
            regular(18, 3),
            linked(8, prop::collection::vec(prop_oneof![4 => Just(0), 1 => 1..5_usize], 21)),
            linked(3, prop::collection::vec(prop_oneof![9 => Just(0), 1 => 1..3_usize], 36)),
        ],
        setting in 0..4_usize,
    ) {
        let one = Options::default().threads(1);
        let uncancelled = one.clone().without("cancelling".parse().unwrap());
        let options = [one.clone().table(TableKind::Exact), uncancelled, one.clone().threads(3), one];
        let (solver, graph) = (Solver::new(&options[setting]).unwrap(), graph(&edges));
        let statement = Prover::new(&solver).certify("", &graph, Goal::Score).unwrap().statement;
        prop_assert_eq!(statement.bounds(), SOLVERS[0].solve(&graph, Goal::Score).bounds);
    }
}

#[test]
fn a_proof_of_several_batches_is_compressed_by_many_threads_in_order() {
    let solver = Solver::new(&Options::default().threads(4)).unwrap();
    let certified = Prover::new(&solver).certify("", &named("complete:9"), Goal::Score).unwrap();
    assert!(unpack(&certified.certificate).len() > 1 << 20);
}

/// Changes, adds or removes one number.
fn mutate(numbers: &mut Vec<u32>, (place, kind, value): (Index, u8, u32)) {
    let place = place.index(numbers.len());
    match kind {
        0 => numbers.insert(place, value),
        1 => drop(numbers.remove(place)),
        2 => numbers[place] += 1 + value % 4,
        3 => numbers[place] = numbers[place].saturating_sub(1 + value % 4),
        _ => numbers[place] = value,
    }
}

#[test]
fn whatever_is_accepted_after_a_mutation_is_true() {
    let mutation = (any::<Index>(), 0..6_u8, 0..12_u32);
    let mutants = prop::collection::vec(prop::collection::vec(mutation, 1..3), 30);
    let [changed, rejected] = [0, 0].map(std::cell::Cell::new);
    let result = TestRunner::new(seeded(500)).run(&(any_graph(), mutants), |(edges, mutants)| {
        let prover = Prover::new(&SOLVERS[0]);
        let sound = prover.certify("", &graph(&edges), Goal::Score).unwrap();
        for mutations in mutants {
            let mut numbers = unpack(&sound.certificate);
            mutations.into_iter().for_each(|mutation| mutate(&mut numbers, mutation));
            let Ok(statement) = verify(&pack(1, &numbers)[..], &Limits::default()) else {
                rejected.update(|count| count + 1);
                continue;
            };
            let margin = reference::margin(statement.graph()).unwrap();
            prop_assert!(statement.bounds().contains(margin), "{numbers:?}");
            changed.update(|count| count + u32::from(!statement.is_about(&graph(&edges))));
        }
        Ok(())
    });
    result.unwrap();
    // Neither side of the test is idle.
    assert!(changed.get() > 200 && rejected.get() > 5000, "{changed:?} {rejected:?}");
}

#[track_caller]
fn certifies(solver: &Solver, name: &str) {
    let graph = named(name);
    let expected = SOLVERS[0].solve(&graph, Goal::Score).bounds;
    let statement = Prover::new(solver).certify(name, &graph, Goal::Score).unwrap().statement;
    assert_eq!((statement.claimed_name(), statement.bounds()), (name, expected));
}

#[test]
fn graphs_with_many_joints_prove_and_verify() {
    for name in ["pinwheel:70", "loopy-star:40,2,2", "wheel:13"] {
        certifies(&SOLVERS[0], name);
    }
}

#[test]
fn a_proof_may_have_more_lemmas_than_the_table_has_entries() {
    let forgetful = Solver::new(&Options::default().threads(2).memory(16 << 10)).unwrap();
    for name in ["complete:8", "wheel:15"] {
        let proved = Prover::new(&forgetful).prove(name, &named(name), Goal::Score, Vec::new());
        assert!(proved.unwrap().lemmas > (16 << 10) / 16, "{name}");
        certifies(&forgetful, name);
    }
}

#[test]
fn a_limit_stops_the_proof() {
    let graph = named("complete:6");
    let stop = |prover: Prover<'_>| match prover.certify("", &graph, Goal::Score) {
        Err(ProveError::Stopped { reason, .. }) => reason,
        other => panic!("not stopped: {other:?}"),
    };
    assert_eq!(stop(Prover::new(&SOLVERS[0]).memory(500)), Stop::Memory);
    let watch = Watch::new();
    watch.cancel();
    assert_eq!(stop(Prover::new(&SOLVERS[0]).watch(watch)), Stop::Cancelled);
}
