//! The verdict `proved`, in `check` and `guess`.

use crate::support::{Run, command, dotbox, dotbox_in, patiently};

fn check(on: &str, expect: &str, more: &str) -> Run {
    let mut command = command(&format!("check --on {on} --format csv {more} --expect"));
    command.arg(expect).output().unwrap().into()
}

#[test]
fn only_an_open_range_that_a_theorem_covers_is_proved() {
    let run = check("loopy-cycle:15..,11", "margin == n - 14", "").exits(0);
    assert_eq!([run.column("verdict"), run.column("range")], [["proved"], ["loopy-cycle:15..,11"]]);
    assert!(run.column("reason")[0].starts_with("long-link: "));
    let run = check("loopy-cycle:15..30,11", "margin == n - 14", "").exits(0);
    assert_eq!([run.column("verdict"), run.column("reason")], [["holds"], [""]]);
    let run = patiently(|time| {
        Some(check("wheel:3..", "coins == n + 1", &format!("--budget {time:?}")))
            .filter(Run::is_done)
    });
    assert_eq!(run.column("verdict"), ["holds"]);
    assert!(run.column("reason")[0].starts_with("not proved: "));
}

#[test]
fn the_parameter_is_the_one_that_for_names() {
    let verdict = |expect| check("cycle:{2*n}", expect, "--for n=2..").column("verdict");
    assert_eq!(
        [verdict("margin == -2 * n"), verdict("n < 50 or margin == -n")],
        [["proved"], ["refuted"]]
    );
}

#[test]
fn a_guess_on_an_open_range_ends_with_its_proof() {
    let run =
        dotbox("guess bipartite:3,1.. loopy-cycle:11..,11 pinwheel:1..20 --format csv").exits(0);
    assert_eq!(run.column("status"), ["proved", "proved", "guessed"]);
    assert_eq!([run.column("from"), run.column("period")], [["13", "14", "3"], ["2", "1", "2"]]);
}

#[test]
fn a_second_range_that_grows_faster_hides_no_early_member() {
    let run =
        check("cycle:{n*k}+cycle:400", "k > 1 or margin != -742", "--for n=1.. --for k=1..100");
    assert_eq!(run.exits(1).column("counterexample"), ["cycle:350+cycle:400"]);
}

#[test]
fn a_label_that_overflows_is_not_skipped() {
    let run = check("'add(cycle:3..; 0-99999999999999999999999)'", "coins == n+1", "--budget 1s");
    assert!(!run.stdout.contains(",proved,"), "{}", run.stdout);
}

#[test]
fn a_claim_that_a_theorem_shows_false_is_refuted_with_that_n() {
    for (on, expect, more, at) in [
        ("cycle:3..", "margin > -40000", "", "cycle:40000"),
        ("cycle:{1000*n}", "n != 29", "--for n=1.. --all", "cycle:29000"),
    ] {
        let run = check(on, expect, more).exits(1);
        assert_eq!([run.column("verdict"), run.column("counterexample")], [["refuted"], [at]]);
    }
}

#[test]
fn a_verdict_shows_its_hypothesis_and_its_first_case() {
    let run = dotbox("check --on cycle:3.. --given 'n < 0' --expect 'winner == P1'").exits(0);
    assert!(run.stdout.contains("n < 0") && run.stdout.contains("no case"), "{}", run.stdout);
    let run = check("cycle:3..", "winner == P2", "--given 'n > 50'").exits(0);
    assert_eq!([run.column("given"), run.column("first")], [["n > 50"], ["cycle:51"]]);
    dotbox("guess cycle:{n}+cycle:40 --for n=1..").exits(0).prints("every n from 4 on");
}

#[test]
fn a_bound_on_the_winner_is_settled_by_a_mirror() {
    let run = check("balloon:41", "winner != P2", "--stats").exits(0);
    assert_eq!([run.column("verdict"), run.column("nodes")], [["holds"], ["0"]]);
}

#[test]
fn no_stop_hides_a_counterexample_that_was_seen() {
    for (on, expect, more, at) in [
        (
            "friendship:{n}+complete:{14*k+1}",
            "vertices != 22 and margin % 7 < 7",
            "--for n=1.. --for k=0..1 --all",
            "friendship:10+complete:1",
        ),
        (
            "cycle:3 cycle:4..90 complete:14 cycle:91 cycle:100..",
            "coins != 91 and margin != 2",
            "",
            "cycle:91",
        ),
    ] {
        patiently(|time| {
            let run = check(on, expect, &format!("{more} --budget {}ms", time.as_millis()));
            run.stdout.contains(&format!(",{at},")).then(|| run.exits(1))
        });
    }
}

#[test]
fn an_open_range_skips_no_member_that_is_wanted() {
    let more = "--for n=1.. --for k=1..8 --max-strings 100 --shard 5/9";
    assert_eq!(check("cycle:{n*k**3}", "n != 50", more).column("counterexample"), ["cycle:50"]);
    let run = check("cycle:3..1000 wheel:4 cycle:3..", "coins == strings", "--max-strings 20");
    assert_eq!(run.column("counterexample"), ["wheel:4"]);
}

#[test]
fn a_range_that_is_not_proved_ends_at_its_last_whole_value() {
    let run = check("cycle:{n*k**8}", "vertices != 150", "--for n=1.. --for k=1..2").exits(0);
    assert_eq!(run.column("range"), ["cycle:{n*k**8} for n=1..117 for k=1..2"]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("t.g6"), "Bw\n").unwrap();
    let line = "check --on cycle:{n*1000}+t.g6 --for n=1.. --expect vertices<40000";
    dotbox_in(folder.path(), line).exits(0).prints("for n=1..29\n");
}

#[test]
fn a_guess_is_never_written_in_a_name_that_for_hides() {
    dotbox("guess cycle:3..20+path:{n} --for n=5").is_refused("--for hides");
}

#[test]
fn closed_sets_prove_winners_that_alternate_and_margins_that_race() {
    let claims = [
        ("loopy-star:1..,2,5", "winner == (P1 if n % 2 == 1 else P2)"),
        ("copies(edges:a-x,a-x,x-x;1..;a)", "margin == 1 + n % 2"),
    ];
    for (on, expect) in claims {
        let run = check(on, expect, "").exits(0);
        assert_eq!(run.column("verdict"), ["proved"]);
        assert!(run.column("reason")[0].starts_with("closed-set: "));
    }
    let run = check("loopy-star:2..,2,5", "winner == P2 or n < 1000", "").exits(1);
    assert_eq!(run.column("counterexample"), ["loopy-star:1001,2,5"]);
}

/// Runs `check` in a new folder, with the certificate `c.cert`.
fn certify(on: &str, expect: &str) -> (tempfile::TempDir, Run) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("check --on {on} --certificate c.cert --expect"));
    let run = command.arg(expect).current_dir(folder.path()).output().unwrap().into();
    (folder, run)
}

#[test]
fn a_certificate_of_a_family_says_what_it_proves_and_from_where() {
    let (folder, run) = certify("bipartite:3,13..", "margin == -3 + b % 2");
    run.exits(0);
    let verify = |more: &str| dotbox_in(folder.path(), &format!("verify c.cert {more}"));
    let words = verify("").exits(0).stdout;
    assert!(words.contains("For b = 13, 15, 17, ..., P2 wins, and the margin is -2."), "{words}");
    let rows = verify("--format csv --graph bipartite:20..,3").exits(0);
    assert_eq!(rows.column("graph"), ["bipartite:13,3", "bipartite:14,3"]);
    assert_eq!([rows.column("margin"), rows.column("period")], [["-2", "-3"], ["2", "2"]]);
    assert_eq!([rows.column("family"), rows.column("n")], [["bipartite:20..,3"; 2], ["13", "14"]]);
    assert!(verify("--graph bipartite:3,12..").exits(1).stderr.contains("cover bipartite:3,12"));
    for other in ["bipartite:4,1..", "bipartite:3,13", "book:1.."] {
        assert!(verify(&format!("--graph {other}")).exits(1).stderr.contains("it is sound, but"));
    }
    verify("--graph wheel:3..").is_refused("not known to grow");
}

#[test]
fn a_certificate_holds_each_choice_and_counts_in_the_users_parameter() {
    let (folder, run) = certify("bipartite:{a},{3*m-1} --for a=1..2 --for m=1..", "margin != 0");
    run.exits(0);
    let rows = dotbox_in(folder.path(), "verify c.cert --format csv").exits(0);
    for (at, graph) in rows.column("graph").iter().enumerate() {
        let number = |name| rows.column(name)[at].parse::<i32>().unwrap();
        let (family, b) = graph.split_once(',').unwrap();
        let later = b.parse::<i32>().unwrap() + 3 * 4 * number("period");
        let solved = dotbox(&format!("solve {family},{later} --format csv")).column("margin");
        assert_eq!(solved, [(number("margin") + 4 * number("drift")).to_string()], "{graph}");
    }
    assert_eq!(rows.column("graph").len(), 4);
}

#[test]
fn with_no_proof_by_repetition_there_is_no_certificate() {
    let claims = [
        ("cycle:3..", "winner == P2", 2, "long link"),
        ("book:1..9", "margin != 0", 2, "no proof for every n"),
        ("book:1..", "margin > 0", 1, "no proof for every n"),
    ];
    for (on, expect, status, cause) in claims {
        let (folder, run) = certify(on, expect);
        assert!(run.exits(status).stderr.contains(cause), "{on}");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_small_certificate_is_told_as_an_induction_that_cites_only_its_own_claims() {
    let (folder, _) = certify("loopy-star:2..,3,5", "winner == P2");
    let proof = dotbox_in(folder.path(), "verify c.cert --show").exits(0).stdout;
    let proof = proof.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        proof.contains("If A = 3, 5, ..., then V ≤ −2.") && !proof.contains("not shown"),
        "{proof}"
    );
    for cited in proof.split("claim ").filter(|it| it.starts_with(char::is_numeric)) {
        let number = cited.split(|it: char| !it.is_numeric()).next().unwrap();
        assert!(proof.contains(&format!("Claim {number}. If")), "{number}");
    }
    let top =
        dotbox_in(folder.path(), "verify c.cert --show --cases 2 --format latex").exits(0).stdout;
    assert!(top.contains("Claim 2.") && !top.contains("Claim 3.") && top.is_ascii(), "{top}");
}

#[test]
fn families_of_one_shape_each_keep_their_name() {
    let (folder, _) = certify("friendship:{n+k} --for k=0..1 --for n=2..", "margin < 9");
    let mut verify = command("verify c.cert --format csv --graph");
    verify.arg("friendship:{n+k} for k=0..1 for n=2..").current_dir(folder.path());
    let mut names = Run::from(verify.output().unwrap()).exits(0).column("family");
    names.dedup();
    assert_eq!(names.len(), 2, "{names:?}");
}

#[test]
fn a_parameter_may_stand_for_billions_of_copies() {
    let (folder, _) = certify("copies(edges:a-x;1..;a)", "margin > 0");
    let graph = "copies(edges:a-x; {4000000000*n+1}; a) for n=0..";
    let mut verify = command("verify c.cert --format csv --graph");
    let run = Run::from(verify.arg(graph).current_dir(folder.path()).output().unwrap()).exits(0);
    assert_eq!(
        [run.column("n"), run.column("margin"), run.column("drift")],
        [["0"], ["2"], ["4000000000"]]
    );
}
