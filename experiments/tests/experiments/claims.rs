//! The built-in claims.

use dotbox_claims::{Claim, Verdict};
use dotbox_experiments::claims::finite;
use dotbox_graph::spec::Item;
use dotbox_graph::{Bounds, Graph, Margin};
use dotbox_solver::{Goal, Options, Solver, TableKind, reference};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{built_in, check, check_one, check_with, failures, item, solved};

/// Each false claim, its smallest counterexample, and the margin there.
const PINNED: [(&str, &str, i32); 18] = [
    ("narrow-boards", "board:1x1", -1),
    ("theorem-2-score", "pinwheel:3", -2),
    ("theorem-3-edge-worse", "loopy-star:4", -3),
    ("theorem-4-any-opening", "loopy-star:1,2", 0),
    ("starlike-trees", "loopy-star:3,2,4", 7),
    ("observation-5-score", "loopy-star:3,1,4", -9),
    ("observation-7", "loopy-star:1,3,4", 5),
    ("observation-7-opening", "loopy-star:1,3,4", 5),
    ("conjecture-10", "loopy-cycle:8,7", 0),
    ("wheel-parity", "wheel:19", 0),
    ("ferris-same-winner", "ferris:8", 0),
    ("balloon-odd-tie", "balloon:1", -2),
    ("balloon-even-margin", "balloon:10", 1),
    ("proposition-12", "balloon:1", -2),
    ("proposition-12-opening", "balloon:1", -2),
    ("prism-parity", "prism:9", 0),
    ("hub-or-ground", "edges:0-1,0-2,0-3,0-4,1-2,1-3,1-4", -3),
    ("hub-to-the-winner-trees", "edges:0-1,0-2,0-3,0-4,0-5,1-6,1-7,1-8,6-9", 10),
];

#[test]
fn each_false_claim_falls_first_at_its_pinned_counterexample() {
    let refuted = finite().filter(|claim| claim.verdict == Verdict::Refuted);
    assert_eq!(refuted.map(|claim| &claim.id).collect::<Vec<_>>(), PINNED.map(|pin| pin.0));
    for (id, graph, _) in PINNED {
        let finding = check(built_in(id));
        assert!(!finding.is_surprise, "{id}");
        assert_eq!(finding.smallest.unwrap().graph, graph);
    }
}

#[test]
fn each_counterexample_is_confirmed_a_second_way() {
    let lossless = Solver::new(&Options::default().threads(1).table(TableKind::Exact)).unwrap();
    for (_, name, margin) in PINNED {
        let graph = item(name).graph;
        let second = match graph.string_count() {
            ..=21 => reference::margin(&graph),
            _ => lossless.solve(&graph, Goal::Score).margin(),
        };
        assert_eq!(second, Some(Margin(margin)), "{name}");
    }
}

#[test]
fn the_reference_solver_confirms_the_moves_of_each_false_claim_about_them() {
    for (id, computed, positions) in [
        (
            "theorem-3-edge-worse",
            "margin -3 by 1-1, and -3 by 0-1",
            &[("loopy-star:4 after 1-1", 3), ("loopy-star:4 after 0-1", 3)][..],
        ),
        (
            "theorem-4-any-opening",
            "margin -2 by 1-1, and 0 at best",
            &[
                ("loopy-star:1,2", 0),
                ("loopy-star:1,2 after 0-1", -1),
                ("loopy-star:1,2 after 1-1", 2),
            ],
        ),
        (
            "observation-7-opening",
            "margin -3 by 4-4, and 5 at best",
            &[("loopy-star:1,3,4", 5), ("loopy-star:1,3,4 after 4-4", 3)],
        ),
        ("proposition-12-opening", "P2 by 0-1", &[("balloon:1 after 0-1", 2)]),
    ] {
        let smallest = check(built_in(id)).smallest.unwrap();
        assert_eq!(smallest.computed, computed);
        assert_eq!(smallest.premises.len(), positions.len(), "{id}");
        for (premise, &(name, margin)) in smallest.premises.iter().zip(positions) {
            assert_eq!((&*premise.name, premise.bounds), (name, Bounds::exactly(Margin(margin))));
            assert_eq!(reference::margin(&item(&premise.graph).graph), Some(Margin(margin)));
        }
    }
}

#[test]
fn the_reference_solver_confirms_what_a_hub_and_the_ground_are_worth() {
    for (id, margins) in [("hub-or-ground", [-4, -1]), ("hub-to-the-winner-trees", [1, 2])] {
        let premises = check(built_in(id)).smallest.unwrap().premises;
        let found = premises.iter().map(|premise| reference::margin(&item(&premise.graph).graph));
        assert!(found.eq(margins.map(|margin| Some(Margin(margin)))), "{id}");
    }
}

#[test]
fn small_ranges_hold_no_surprise() {
    for claim in finite() {
        claim.vet().unwrap();
        let most = if claim.graphs().is_some() { 36 } else { 6 };
        let claim = claim.within_strings(if claim.id == "cycle-unions" { 26 } else { most });
        let finding = check(&claim);
        assert!(finding.cases > 0 && !finding.is_surprise, "{}: {finding:?}", claim.id);
    }
}

#[test]
fn every_claim_notices_a_solver_that_is_wrong() {
    let backward = |_, item: &Item| {
        // P2 wins here by as little as can be, and P1 wherever P2 should.
        let coins = item.graph.coin_count() as i32;
        let is_p2 = solved(Goal::Winner, item).upper < Margin(0) && item.name != "edges:0-0,0-0";
        Bounds::exactly(Margin(if is_p2 { coins } else { coins % 2 - 2 }))
    };
    // A move that leaves a tie is only spoilt if the reply wins.
    let greedy = |_, item: &Item| Bounds::exactly(Margin(item.graph.coin_count() as i32));
    for claim in finite().filter(|claim| claim.verdict == Verdict::Holds) {
        let claim = claim.within_strings(if claim.graphs().is_some() { 36 } else { 8 });
        let claim = if claim.range().contains("multi") { claim.to(4).unwrap() } else { claim };
        let noticed = check_with(&claim, backward).is_surprise;
        assert!(noticed || check_with(&claim, greedy).is_surprise, "{}", claim.id);
    }
}

#[test]
fn the_notes_are_right_about_how_far_a_failure_reaches() {
    let failing = |id| failures(&built_in(id).to(12).unwrap()).into_iter().map(|own| own.graph);
    assert!(failing("observation-7").all(|graph| graph.starts_with("loopy-star:1,")));
    assert!(failing("starlike-trees").all(|graph| item(&graph).member.unwrap().values()[1] == 2));
    assert!(failing("conjecture-10").all(|graph| item(&graph).member.unwrap().values()[1] >= 7));
    for failure in failures(built_in("observation-7-opening")) {
        let n = item(&failure.graph).member.unwrap().values()[0];
        let [best, reply] = [0, 1].map(|place| failure.premises[place].bounds.lower);
        assert!(n == 1 || (n.is_multiple_of(2) && best + reply == Margin(2)), "{}", failure.graph);
    }
    let eleven = built_in("loopy-cycle-eleven-loops");
    assert_eq!(eleven.range(), "loopy-cycle:15..60,11");
    for case in eleven.cases().unwrap() {
        assert_eq!(check_one(built_in("conjecture-10"), case).smallest.unwrap().predicted, "P2");
    }
    for tied in ["wheel:19", "wheel:21"] {
        assert_eq!(check_one(built_in("conjecture-11"), item(tied)).cases, 0);
    }
    assert!(failing("proposition-12-opening").eq(["balloon:1"]));
    assert!(failing("balloon-odd-tie").eq(["balloon:1"]));
    assert!(failing("proposition-12").eq(["balloon:1"]));
}

#[test]
fn ids_are_distinct_and_the_notes_name_real_ones() {
    for claim in finite() {
        assert!(std::ptr::eq(claim, built_in(&claim.id)));
        assert!(!claim.source.is_empty() && claim.statement.ends_with('.'), "{}", claim.id);
        claim.note.split('`').skip(1).step_by(2).for_each(|id| _ = built_in(id));
    }
}

#[test]
fn known_results_bear_on_a_claim_past_its_range() {
    let bearing = |id, graph, known: &[(&str, i32, i32)]| {
        let lookup = |item: &Item| {
            let &(_, lower, upper) = known.iter().find(|own| own.0 == item.name)?;
            Some(Bounds { lower: Margin(lower), upper: Margin(upper) })
        };
        built_in(id).bearing(&item(graph), lookup).unwrap()
    };
    let (holds, refuted, open) = (Verdict::Holds, Verdict::Refuted, Verdict::Undecided);
    assert_eq!(bearing("wheel-parity", "wheel:40", &[("wheel:40", 1, 41)]), Some(holds));
    assert_eq!(bearing("wheel-even", "wheel:40", &[("wheel:40", 1, 41)]), Some(open));
    assert_eq!(bearing("wheel-even", "wheel:40", &[("wheel:40", 3, 41)]), Some(refuted));
    assert_eq!(bearing("wheel-even", "wheel:41", &[("wheel:41", 0, 0)]), None);
    assert_eq!(bearing("conjecture-11", "wheel:40", &[("wheel:40", 1, 1)]), Some(open));
    let both = [("wheel:40", 1, 1), ("ferris:40", 0, 0)];
    assert_eq!(bearing("conjecture-11", "wheel:40", &both), Some(holds));
    assert_eq!(bearing("conjecture-10", "ferris:40", &both), Some(refuted));
    assert_eq!(bearing("loopy-cycle-few-loops", "ferris:40", &both), None);
    assert_eq!(bearing("narrow-boards", "board:4x4", &[("board:4x4", -2, -2)]), None);
    assert_eq!(bearing("petersen", "petersen:7,2", &[]), None);
}

#[test]
fn a_range_that_stops_short_of_the_recorded_counterexample_is_no_surprise() {
    let finding = check(&built_in("wheel-parity").to(12).unwrap());
    assert_eq!(
        (finding.verdict(), finding.cases, finding.is_surprise),
        (Verdict::Holds, 10, false)
    );
    assert!(built_in("petersen").to(12).is_err());
    assert!(built_in("add-loop").to(30).is_err());
}

#[test]
fn a_predicate_may_have_a_hypothesis() {
    let finding = check(&built_in("theorem-1-opening").to(7).unwrap());
    assert_eq!((finding.verdict(), finding.cases), (Verdict::Holds, 3));
}

#[test]
fn a_record_that_a_caller_changes_is_the_one_that_counts() {
    let mut claim = built_in("petersen").clone();
    (claim.id, claim.verdict) = ("mine".to_owned(), Verdict::Refuted);
    assert!(check(&claim).is_surprise);
    assert!(claim.to(3).unwrap_err().to_string().contains("mine"));
    assert!(Claim::find("mien", [&claim]).unwrap_err().to_string().contains("mean mine?"));
}

fn holds(id: &str, case: Item) -> bool {
    check_one(built_in(id), case).verdict() == Verdict::Holds
}

fn graph(edges: impl IntoIterator<Item = (usize, usize)>) -> Item {
    Item::from_graph(Graph::from_edges(edges).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2407),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_families_with_formulas_obey_them(n in 3..70_usize, l in 4..14_usize, k in 1..=6_usize) {
        let few = n % 12 + 2;
        for (id, graph) in [
            ("cycles", format!("cycle:{n}")),
            ("theorem-1", format!("friendship:{n}")),
            ("theorem-1-opening", format!("friendship:{n}")),
            ("theorem-3-opening", format!("loopy-star:{n}")),
            ("one-loop-opening", format!("loopy-cycle:{n},1")),
            ("two-loops-opening", format!("loopy-cycle:{n},2")),
            ("theorem-2-winner", format!("pinwheel:{n}")),
            ("pinwheel-score", format!("pinwheel:{n}")),
            ("theorem-3", format!("loopy-star:{n}")),
            ("theorem-4", format!("loopy-star:{n},2")),
            ("observation-5-winner", format!("loopy-star:{n},1,{l}")),
            ("starlike-score", format!("loopy-star:{n},1,{l}")),
            ("observation-6", format!("loopy-star:{few},2,{l}")),
            ("observation-7-from-2", format!("loopy-star:{few},3,{l}")),
            ("theorem-8", format!("bipartite:1,{n}")),
            ("theorem-9", format!("bipartite:2,{n}")),
            ("loopy-cycle-few-loops", format!("loopy-cycle:{},{k}", n + 3)),
        ] {
            prop_assert!(holds(id, item(&graph)), "{id} fails at {graph}");
        }
    }

    #[test]
    fn the_conjectured_patterns_hold(n in 8..15_usize) {
        for (id, family) in [
            ("conjecture-11", "wheel"),
            ("wheel-even", "wheel"),
            ("ferris-margin", "ferris"),
            ("balloon-even-winner", "balloon"),
            ("balloon-odd-tie-from-3", "balloon"),
            ("balloon-even-margin-from-8", "balloon"),
            ("narrow-triangles", "triangles"),
        ] {
            prop_assert!(holds(id, item(&format!("{family}:{n}"))), "{id} fails at n = {n}");
        }
    }

    #[test]
    fn the_general_claims_hold_on_random_graphs(edges in vec((0..6_usize, 0..6_usize), 6..12)) {
        prop_assert!(holds("add-loop", graph(edges.clone())));
        prop_assert!(holds("nimstring-embedding", graph(edges.clone())));
        prop_assert!(holds("proposition-13", graph(edges.into_iter().take(9))));
    }

    #[test]
    fn p1_takes_all_of_a_random_forest(parents in vec(0..100_usize, 1..60)) {
        // A coin hangs from an earlier one, or else starts a new tree.
        let hung = parents.iter().zip(1..).filter(|&(parent, coin)| coin == 1 || parent % 5 != 0);
        prop_assert!(holds("forests", graph(hung.map(|(parent, coin)| (parent % coin, coin)))));
    }

    #[test]
    fn p2_wins_a_random_union_of_long_cycles(lengths in vec(8..30_usize, 1..7)) {
        let cycles: Vec<_> = lengths.iter().map(|length| format!("cycle:{length}")).collect();
        prop_assert!(holds("cycle-unions", item(&cycles.join("+"))));
    }
}
