//! The verdict on an open range: `proved` where it is, and never where it is not.

use std::cell::Cell;

use anyhow::Result;
use dotbox_claims::{Claim, Counterexample, Extent, Finding, Solve, Verdict};
use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};
use dotbox_solver::Goal;
use dotbox_solver::nimstring::Value;
use proptest::prelude::*;

use crate::support::{With, conjecture, seeded, solved};

/// The finding where only the first few cases are on offer, if there is no proof.
fn check_given(on: &str, given: Option<&str>, expect: &str) -> Finding {
    let (claim, spec) =
        (Claim::conjecture(&[on.to_owned()], given, expect).unwrap(), on.parse::<Spec>().unwrap());
    let cases = spec.items().take(4).map(Ok);
    claim.check_open(&spec, cases, &mut With(solved), Extent::Smallest, |_| Ok(())).unwrap()
}

fn check(on: &str, expect: &str) -> Finding {
    check_given(on, None, expect)
}

fn reason(finding: &Finding) -> String {
    finding.reason.as_ref().unwrap().to_string()
}

#[test]
fn true_statements_of_known_shapes_are_proved() {
    for (on, expect, theorem) in [
        ("bipartite:3,13..", "margin == -3 + b % 2", "period 2, thresholds [13 3 3 3]"),
        ("bipartite:2..,2", "margin == -1 / 2 - 7 / 2 * (-1) ** a", "kinds of piece 1"),
        ("bipartite:1,1..", "score == (b + 1, 0)", "kinds of piece 0"),
        ("loopy-cycle:15..,11", "margin == n - 14", "16 coins on the link and 11 off it"),
        ("loopy-cycle:3..,3..4", "winner == (P2 if k == 3 else P1)", "P2 wins Nimstring"),
        ("path:2..", "p1 == coins == strings + 1", "P1 gets each further coin"),
        ("copies(edges:a-b,a-x,b-x; 1..; a,b)", "abs(margin) in [3, 4]", "states of the core 2"),
        ("cycle:{3 * n + 1} for n=1..", "margin == -coins and coins % 3 == 1", "long-link"),
    ] {
        let finding = check(on, expect);
        assert_eq!(finding.verdict(), Verdict::Proved, "{on}");
        assert!(reason(&finding).contains(theorem), "{on}: {}", reason(&finding));
    }
    assert_eq!(
        check_given("friendship:1..", Some("n % 2 == 0"), "margin == 1").verdict(),
        Verdict::Proved
    );
}

#[test]
fn what_is_only_true_so_far_is_not_proved() {
    for (on, expect, why) in [
        ("add(cycle:3..; 0-99999999999999999999999)", "coins == n + 1", "not known to grow"),
        ("cycle:{n} for n=3.. for m={90000 - n}", "m != n + 1", "not known to grow"),
        ("friendship:1..", "n % 1000003 != 0", "not periodic or linear"),
        ("friendship:1..", "n * n < 10 ** 12", "not periodic or linear"),
        ("friendship:1..", "1 / (n - 50000) != 0", "not periodic or linear"),
        ("cycle:3..", "margin == solve(\"cycle\", n).margin", "not periodic or linear"),
        ("cycle:{n + n // 1000} for n=3..", "winner == P2", "not known to grow"),
        ("loopy-cycle:{n},{n // 1000} for n=3..", "winner == P2", "not known to grow"),
        ("add(cycle:{n}; 0-{n - 1}) for n=3..", "coins > 0", "not known to grow"),
        ("theta:{n},{n},3 for n=3..", "coins > 0", "not known to grow"),
        ("complete:2..", "coins > 0", "not known to grow"),
        ("loopy-star:2..,1,5", "margin != 0", "no closed set"),
    ] {
        let finding = check(on, expect);
        assert_eq!(finding.verdict(), Verdict::Holds, "{on}: {expect}");
        assert!(reason(&finding).contains(why), "{on}: {}", reason(&finding));
    }
}

#[test]
fn a_failure_is_found_before_the_theorem_starts_and_far_past_that() {
    let uneven = "cycle:{n*k}+cycle:400 for n=1.. for k=1..100";
    for (on, expect, smallest) in [
        ("loopy-cycle:12..,11", "margin == n - 14", "loopy-cycle:12,11"),
        ("loopy-cycle:30..,16", "n != 32 and winner == P1", "loopy-cycle:32,16"),
        ("cycle:3..", "margin > -900", "cycle:900"),
        ("add(cycle:3..; 0-20)", "winner == P1 or coins < 21", "add(cycle:20; 0-20)"),
        (uneven, "k > 1 or margin != -742", "cycle:350+cycle:400"),
        ("cycle:3..", "margin > -40000", "cycle:40000"),
        ("cycle:3..", "margin > -(10 ** 30)", "cycle:1000000000000000000000000000000"),
        ("cycle:3..", "n != 29000 and (n % 2 == 0 or girth > 2)", "cycle:29000"),
        ("cycle:{n*k} for n=3.. for k=1..3", "k != 2 or n != 90", "cycle:180"),
        ("cycle:{n*k} for n=3.. for k=1..3", "k * 9000 != n - 1", "cycle:9001"),
        ("chain:{n*k} for n=3.. for k=2..3", "n != 20000", "chain:{n*k} for n=20000 for k=2"),
    ] {
        let finding = check(on, expect);
        assert_eq!(finding.verdict(), Verdict::Refuted, "{on}: {expect}");
        assert_eq!(finding.smallest.unwrap().graph, smallest);
    }
    assert_eq!(
        check("cycle:3..", "margin > -40000").smallest.unwrap().computed,
        "P2 (0, 40000), by a theorem"
    );
}

#[test]
fn the_list_of_all_failures_has_one_that_only_a_theorem_reaches() {
    for (on, graph) in
        [("cycle:3..", "cycle:29000"), ("loopy-cycle:3..,0..1", "loopy-cycle:29000,0")]
    {
        let (claim, spec) = (conjecture(on, "n != 29000"), on.parse::<Spec>().unwrap());
        let (cases, mut shown) = (spec.items().take(9).map(Ok), Vec::new());
        let found = |failure: &Counterexample| {
            shown.push(failure.graph.clone());
            Ok(())
        };
        let finding = claim.check_open(&spec, cases, &mut With(solved), Extent::All, found);
        assert_eq!((finding.unwrap().verdict(), shown), (Verdict::Refuted, vec![graph.to_owned()]));
    }
}

#[test]
fn a_proof_names_its_first_case_and_needs_one() {
    let first = |given| check_given("cycle:3..", Some(given), "winner == P2").first;
    assert_eq!(first("n % 2 == 0").as_deref(), Some("cycle:4"));
    assert_eq!(first("n % 7 == 0 and n > 50000").as_deref(), Some("cycle:50001"));
    let vacuous = check_given("cycle:3..", Some("n < 0"), "winner == P1");
    assert_eq!((vacuous.verdict(), vacuous.cases), (Verdict::Holds, 0));
    assert!(reason(&vacuous).contains("no member"));
}

#[test]
fn a_case_that_a_limit_leaves_open_spoils_the_proof() {
    let on = "loopy-cycle:15..,11";
    let (claim, spec) = (conjecture(on, "margin == n - 14"), on.parse().unwrap());
    let mut all_but_one = With(|goal, item: &Item| match item.graph.coin_count() {
        20 => Bounds::of_coins(20),
        _ => solved(goal, item),
    });
    let finding = claim.check_open(&spec, [], &mut all_but_one, Extent::Smallest, |_| Ok(()));
    assert_eq!(finding.unwrap().verdict(), Verdict::Undecided);
}

#[test]
fn a_solver_that_quits_while_a_member_is_owed_gets_no_proof() {
    struct Quitting(Cell<u32>);

    impl Solve for Quitting {
        fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
            if self.0.get() == 0 { Ok(Vec::new()) } else { With(solved).solve(goal, graphs) }
        }

        fn nimstring(&mut self, graph: &Item) -> Result<Option<Value>> {
            With(solved).nimstring(graph)
        }

        fn has_quit(&self) -> bool {
            self.0.set(self.0.get().saturating_sub(1));
            self.0.get() == 0
        }
    }

    let claim = Claim::conjecture(&["pinwheel:1..".to_owned()], None, "winner == P2").unwrap();
    let spec: Spec = "pinwheel:1..".parse().unwrap();
    let whole = check("pinwheel:1..", "winner == P2").cases;
    for patience in 0..150 {
        let (mut solver, cases) = (Quitting(Cell::new(patience)), spec.items().take(30).map(Ok));
        let finding =
            claim.check_open(&spec, cases, &mut solver, Extent::Smallest, |_| Ok(())).unwrap();
        // The last member that is owed may have been settled just before.
        assert!(finding.verdict() == Verdict::Proved || solver.0.get() == 0, "{patience}");
        assert!(finding.verdict() != Verdict::Proved || finding.cases == whole, "{patience}");
        assert!(
            finding.verdict() == Verdict::Proved || (finding.covered.is_some() && patience < 149)
        );
    }
}

fn number() -> impl Strategy<Value = String> {
    let names =
        prop::sample::select(vec!["n", "margin", "p1", "p2", "coins", "strings", "(-1) ** n"]);
    let leaf =
        prop_oneof![names.prop_map(str::to_owned), (-30..90).prop_map(|it: i32| it.to_string())];
    leaf.prop_recursive(3, 8, 2, |inner| {
        let by = prop::sample::select(vec!["-3", "2", "5", "(3 / 2)"]);
        let scaled = (inner.clone(), prop::sample::select(vec!["*", "/", "//", "%"]), by);
        prop_oneof![
            scaled.prop_map(|(a, sign, by)| format!("({a} {sign} {by})")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("({a} - {b})")),
            (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("min({a}, {b})")),
            (inner.clone(), inner)
                .prop_map(|(a, b)| format!("({a} if winner == P1 else abs({b}))")),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The last choice of k passes the size limits long before the theorem covers the first.
    #[test]
    fn one_planted_failure_is_never_proved_away(
        family in prop::sample::select(vec![
            "cycle:{SIZE}+cycle:OTHER", "chain:{SIZE}+cycle:OTHER", "theta:2,OTHER,{SIZE}",
            "add(cycle:{SIZE}; 0-x,x-x)", "friendship:{SIZE}", "bipartite:2,{SIZE}",
        ]),
        factor in prop::sample::select(vec![0, 1, 7, 400, 900]),
        other in 3..90_usize,
        (k, n) in (0..3, prop_oneof![1..100_i64, 1..100_000_i64]),
    ) {
        let factor = if family.contains("OTHER") { factor } else { factor.min(1) };
        let size = format!("n * ({factor} * k + 1) + 2");
        let graph = family.replace("SIZE", &size).replace("OTHER", &other.to_string());
        let on = format!("{graph} for n=1.. for k=0..2");
        prop_assert_eq!(check(&on, "margin <= coins").verdict(), Verdict::Proved);
        let planted = check(&on, &format!("margin <= coins and (k != {k} or n != {n})"));
        prop_assert_eq!(planted.verdict(), Verdict::Refuted);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_decision_agrees_with_the_cases_one_by_one(
        family in prop::sample::select(vec!["friendship", "chain"]),
        a in number(), b in number(), relation in prop::sample::select(vec!["!=", "<", ">=", "=="]),
    ) {
        // The first cases are passed over, so that the verdict rests on the decision.
        let expect = format!("n < 45 or {a} {relation} {b}");
        let open = check(&format!("{family}:1.."), &expect);
        let claim = Claim::conjecture(&[format!("{family}:1..110")], None, &expect).unwrap();
        let near = open.smallest.as_ref().filter(|it| claim.cases().unwrap().any(|case| case.name == it.graph));
        let closed = crate::support::check(&claim).smallest;
        prop_assert_eq!(near.map(|it| &it.graph), closed.as_ref().map(|it| &it.graph));
    }
}
