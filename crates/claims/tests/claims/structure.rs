//! Claims about structure: other graphs, Nimstring, and each or some string or coin.

use dotbox_claims::Part::{Coin, String as Str};
use dotbox_claims::Quantifier::{Each, Some as Any};
use dotbox_claims::{Claim, Evaluation, Quantifier, Quantity, Verdict};
use dotbox_graph::Bounds;
use dotbox_solver::Watch;

use crate::support::{check, check_with, conjecture, item};

fn claim(on: &str, quantifier: Quantifier, given: &str, expect: &str) -> Claim {
    Claim::quantified(&[on.to_owned()], Some(quantifier), Some(given), expect).unwrap()
}

#[test]
fn every_graph_has_every_field() {
    for (on, expect) in [
        (
            "petersen",
            "girth == 5 and plus('path:2').diameter == inf and solve('wheel', 4).triangles == 4",
        ),
        ("cycle:4", "plus('cycle', n).score == solve('cycle:4+cycle:4').score"),
        ("cycle:4", "solve('path:2').plus('path:3').plus('chain:1').components == 3"),
        ("cycle:5", "solve('join(this; complete:1)').score == solve('wheel', n).score"),
        ("path:3", "solve('loops(this)').loops == 3 == solve('this+this').coins - coins"),
        ("cycle:4", "plus('after(this; 0-1)').strings == 7 and solve('edges:this-a').coins == 2"),
        ("icelandic:2x2", "nimstring.value == 2 and nimstring.winner == P1"),
        ("path:4", "nimstring.value == loony != 0 and loony == plus('cycle:3').nimstring.value"),
        ("path:3", "2 * girth + 1 == inf > 10 ** 99 > -girth and min(girth, 4) == 4 + 1 / girth"),
        ("path:3", "margin < girth and girth // 2 == abs(1 - girth) and girth not in [3, 4]"),
    ] {
        assert_eq!(check(&conjecture(on, expect)).verdict(), Verdict::Holds, "{expect}");
    }
    let on = ["subdivide(cycle:{size}) for size=3..5".to_owned()];
    let finding = check(&Claim::conjecture(&on, None, "girth == 2 * size").unwrap());
    assert_eq!((finding.verdict(), finding.cases), (Verdict::Holds, 3));
}

#[test]
fn a_subject_is_changed_as_its_names_say() {
    let on = "edges:0-1,1-2,2-0,2-3,3-3";
    for (quantifier, given, expect) in [
        (Each(Str), "is_loop", "subdivided.score == solve('edges:0-1,1-2,2-0,2-3,3-4,4-4').score"),
        (Each(Str), "true", "subdivided.coins == 5 and subdivided.loops == 1"),
        (Each(Str), "true", "doubled.strings == 6 and (doubled.girth == 2) != is_loop"),
        (Each(Str), "not deleted.connected", "deleted.vertices == 4 and deleted.girth == 3"),
        (Each(Coin), "true", "removed.strings == strings - degree and removed.vertices == 3"),
        (Each(Coin), "true", "looped.loops == 2 and looped.plus('cycle:3').coins == 7"),
        (Any(Coin), "degree == 3", "looped.max_degree == 4 and not removed.connected"),
        (Each(Str), "u == 0 and v == 2", "deleted.girth == inf"),
        (Each(Str), "true", "u <= v and (u == v) == is_loop"),
        (Each(Coin), "coin == 2", "degree == 3"),
        (Any(Str), "true", "kind in ['loony', safe]"),
    ] {
        let finding = check(&claim(on, quantifier, given, expect));
        assert_eq!((finding.verdict(), finding.cases), (Verdict::Holds, 1), "{expect}");
    }
    assert_eq!(check(&claim("loopy-cycle:3,0..3", Any(Str), "is_loop", "true")).cases, 3);
}

#[test]
fn a_coin_goes_by_the_number_in_its_name_and_a_parameter_hides_it() {
    for (on, quantifier, expect) in [
        ("edges:5-1,1-5", Each(Str), "u == 1 and v == 5"),
        ("edges:a-1,a-a", Each(Coin), "degree == coin + 1"),
        ("cycle:{U} for U=3..4", Each(Str), "(u) == coins > v"),
        ("cycle:{coin} for coin=3", Each(Coin), "coin == 3"),
    ] {
        assert_eq!(check(&claim(on, quantifier, "true", expect)).verdict(), Verdict::Holds, "{on}");
    }
}

#[test]
fn the_premises_of_a_counterexample_are_the_graphs_that_were_solved() {
    let found = check(&conjecture("cycle:4", "solve('loops(this)').margin < 0")).smallest.unwrap();
    assert_eq!(found.premises[0].graph, "loops(cycle:4)");
}

#[test]
fn a_counterexample_names_its_subject() {
    for (quantifier, expect, predicted, computed) in [
        (Each(Str), "move == margin", "1-1 is best", "margin -2 by 1-1, and 0 at best"),
        (Each(Str), "move >= 0", "move >= 0 for string 1-1", "margin -2 by 1-1"),
        (Each(Coin), "degree == 1", "degree 1 for coin 1", "degree 3"),
        (
            Each(Coin),
            "removed.coins == 1 and removed.margin == 1",
            "removed.coins == 1 and removed.margin == 1 for coin 0",
            "P2 (0, 1) on loopy-star:1,2 without coin 0",
        ),
        (Any(Str), "move > 0", "move > 0 for some string", "false of all 3 strings tried"),
    ] {
        let found = check(&claim("loopy-star:1,2", quantifier, "true", expect)).smallest.unwrap();
        assert_eq!((&*found.predicted, &*found.computed), (predicted, computed));
    }
}

#[test]
fn a_limit_leaves_a_subject_open_without_passing_it() {
    for quantifier in [Each(Str), Any(Str)] {
        let claim = claim("prism:3", quantifier, "true", "move > 0");
        let finding = check_with(&claim, |_, item| Bounds::of_coins(item.graph.coin_count()));
        assert_eq!(finding.verdict(), Verdict::Undecided);
    }
}

#[test]
fn a_slip_about_structure_is_refused_before_any_solving() {
    for (expect, cause) in [
        ("degree > 1", "--each coin"),
        ("deleted.margin > 1", "--each string"),
        ("u < v", "--each string"),
        ("false and solve('lops(this)').margin > 0", "did you mean loops"),
        ("solve('loops(this; 1..2)').margin > 0", "one graph"),
        ("bipartit", "did you mean `bipartite`?"),
        ("nimstring == 0", "`.value`"),
        ("nimstring.margin == 0", "the names are value, winner"),
        ("plus('chain:3..4').margin > 0", "one graph"),
        ("girth % 2 == 0", "girth < inf and"),
        ("girth - girth == 0", "no value for inf"),
        ("1 < loony", "no size"),
    ] {
        let claim = Claim::conjecture(&["path:3".into()], None, expect);
        let error =
            claim.map_err(Into::into).and_then(|claim| claim.vet()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_claims_file_may_run_over_strings_or_coins() {
    let file = |keys| {
        Claim::parse_file(&format!("version = 1\n[[claim]]\nid = 'a'\non = 'wheel:4'\n{keys}"))
    };
    let verdict = |keys| check(&file(keys).unwrap()[0]).verdict();
    assert_eq!(verdict("some = 'coin'\nexpect = 'degree == 4'"), Verdict::Holds);
    assert_eq!(verdict("each = 'coin'\nexpect = 'degree == 4'"), Verdict::Refuted);
    for (keys, cause) in [
        ("each = 'edge'\nexpect = 'true'", "`string` or `coin`"),
        ("each = 'coin'\nsome = 'coin'\nexpect = 'true'", "either"),
        ("each = 'coin'\npredicate = 'add-loop'", "need `expect`"),
    ] {
        assert!(file(keys).unwrap_err().to_string().contains(cause), "{keys}");
    }
}

#[test]
fn what_needs_no_search_rules_a_graph_out_wherever_it_stands() {
    for (condition, may_hold) in [
        ("winner == P2 and girth > 3", false),
        ("not (nimstring.value == 0 or regular)", false),
        ("winner == P2 or girth > 3", true),
        ("margin % 4 == 0 and girth == 3", true),
    ] {
        let condition = Quantity::condition(condition).unwrap();
        let mut evaluation = Evaluation::new(&item("complete:30"), &Watch::new());
        assert_eq!(evaluation.may_meet(&condition), Ok(may_hold));
    }
}
