//! `dotbox check`

use std::fs;

#[cfg(unix)]
use crate::support::{Live, patiently};
use crate::support::{dotbox, dotbox_in};

#[test]
fn a_claim_recorded_as_false_is_no_failure() {
    let run = dotbox("check conjecture-10 petersen --format csv").exits(0);
    assert_eq!(
        run.stdout,
        "claim,verdict,cases,range,counterexample,predicted,computed,reason,given,quantifier,first\n\
         conjecture-10,refuted,47,\"loopy-cycle:3..18,1..18\",\"loopy-cycle:8,7\",P2,\"Tie (4, 4)\",,,,\n\
         petersen,holds,1,petersen,,,,,,,petersen\n"
    );
}

#[test]
fn all_lists_every_counterexample_up_to_the_end_asked_for() {
    let run = dotbox("check ferris-same-winner --all --to 12 --format csv").exits(0);
    assert_eq!(run.column("counterexample"), ["ferris:8", "ferris:10", "ferris:12"]);
    let run = dotbox("check ferris-same-winner --all --to 12").exits(0);
    assert!(run.stdout.ends_with("refuted  by 3 of the 10 cases of ferris:3..12\n"));
}

#[test]
fn the_list_has_the_claims_of_the_committed_results() {
    let listed = dotbox("check --list --format csv").exits(0);
    assert!(listed.column("claim").contains(&"theorem-9".to_owned()));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../results/claims.csv");
    let mut results = csv::Reader::from_path(path).unwrap();
    let rows: Vec<_> = results.records().map(Result::unwrap).collect();
    for (name, place) in [("claim", 0), ("recorded", 1), ("range", 3), ("counterexample", 4)] {
        assert_eq!(listed.column(name), rows.iter().map(|row| &row[place]).collect::<Vec<_>>());
    }
}

#[test]
fn a_conjecture_exits_by_its_verdict() {
    let verdict = |arguments: &str, status| {
        dotbox(&format!("check --format csv --on {arguments}")).exits(status).column("verdict")
    };
    assert_eq!(verdict("wheel:3..9 petersen --expect p1+p2==coins", 0), ["holds"]);
    assert_eq!(verdict("wheel:3..9 --expect winner==P1", 1), ["refuted"]);
    assert_eq!(verdict("wheel:3..9 --given n%2==0 --expect winner==P1", 0), ["holds"]);
    assert_eq!(verdict("board:6x6 --expect winner==P1 --timeout 30ms", 3), ["undecided"]);
}

#[test]
fn a_shard_gives_a_verdict_on_its_share_and_says_so() {
    let shard = |shard: &str, status| {
        let check = "check --on prism:3..10 --expect winner!=Tie --format csv";
        let run = dotbox(&format!("{check} --shard {shard}")).exits(status);
        ["cases", "range", "counterexample"].map(|name| run.column(name).concat())
    };
    assert_eq!(shard("0/2", 1), ["4", "prism:3..10 (shard 0/2)", "prism:9"]);
    assert_eq!(shard("1/2", 0), ["4", "prism:3..10 (shard 1/2)", ""]);
    assert_eq!(shard("0/1", 1), ["7", "prism:3..10", "prism:9"]);
}

#[test]
fn a_shard_without_the_recorded_counterexample_is_no_surprise() {
    let found = (0..4).map(|index| {
        let run =
            dotbox(&format!("check ferris-same-winner --to 12 --shard {index}/4 --format csv"));
        run.exits(0).column("counterexample").concat()
    });
    assert_eq!(found.collect::<Vec<_>>(), ["", "ferris:8", "", "ferris:10"]);
}

#[test]
fn a_conjecture_is_checked_on_a_file_and_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("graphs.g6"), "C~\nBw\nA_\n").unwrap();
    let run = dotbox_in(folder.path(), "check --on graphs.g6 --expect -margin<0 --format csv");
    let run = run.exits(1);
    assert_eq!([run.column("claim"), run.column("counterexample")], [["'-margin<0"], ["Bw"]]);
    dotbox_in(folder.path(), "check --on graphs.g6 --expect n>0").is_refused("no family");
}

#[test]
fn a_claims_file_is_held_to_its_recorded_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let run = |rest: &str, flags: &str| {
        let head = "version = 1\n[[claim]]\nid = 'mine'\non = 'ferris:3..{to}'\nto = 7\n";
        fs::write(folder.path().join("mine.toml"), format!("{head}{rest}")).unwrap();
        dotbox_in(folder.path(), &format!("check --claims mine.toml {flags}"))
    };
    run("expect = 'margin != 0'", "").exits(0);
    assert!(run("expect = 'margin != 0'", "--to 9").exits(1).stdout.contains("at ferris:8"));
    run("expect = 'margin != 0'\nverdict = 'refuted'", "").exits(1);
    run("expect = 'margin != 0'\nverdict = 'refuted'", "mine --to 9").exits(0);
    run("expect = 'margin !='", "").is_refused("mine.toml: line 6: at column");
    run("expect = 'margin != k'", "").is_refused("mine.toml, claim mine: at column 11");
}

#[test]
fn a_claims_file_may_be_utf16_with_any_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}version = 1\r[[claim]]\rid = 'mine'\ron = 'cycle:3'\rexpect = 'margin > 0'";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("mine.toml"), wide).unwrap();
    assert!(
        dotbox_in(folder.path(), "check --claims mine.toml").exits(1).stdout.contains("cycle:3")
    );
}

#[test]
fn a_limit_on_nimstring_leaves_its_case_open() {
    let folder = tempfile::tempdir().unwrap();
    let claim = "id = 'mine'\non = 'board:7x7'\npredicate = 'nimstring-embedding'";
    fs::write(folder.path().join("mine.toml"), format!("version = 1\n[[claim]]\n{claim}")).unwrap();
    let run = dotbox_in(folder.path(), "check --claims mine.toml --timeout 30ms --format csv");
    assert_eq!(run.exits(3).column("verdict"), ["undecided"]);
}

#[test]
fn a_run_folder_gives_the_results_again_without_a_search() {
    let folder = tempfile::tempdir().unwrap();
    let command = "check conjecture-11 prism-parity --to 14 --format csv --stats --run kept";
    let first = dotbox_in(folder.path(), command).exits(0);
    // Even the times are the same, since they come from the journal.
    assert_eq!(dotbox_in(folder.path(), command).exits(0).stdout, first.stdout);
    dotbox_in(folder.path(), "check petersen --run kept").is_refused("kept");
}

#[test]
fn the_scores_in_a_journal_of_the_first_release_answer_questions_about_bounds() {
    let folder = tempfile::tempdir().unwrap();
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/fixtures/check-1");
    for name in ["dotbox.job", "dotbox.journal"] {
        fs::copy(format!("{kept}/{name}"), folder.path().join(name)).unwrap();
    }
    // No search of these graphs would finish in the time.
    let check = "check --on wheel:17..19 --expect abs(margin)<=2 --format csv --timeout 1ms";
    let run = dotbox_in(folder.path(), &format!("{check} --run .")).exits(0);
    assert_eq!([run.column("verdict"), run.column("cases")], [["holds"], ["3"]]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_check_gives_the_range_that_holds_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let claims = "version = 1\n[[claim]]\nid = 'a'\non = 'cycle:3'\nexpect = 'true'\n\
                  [[claim]]\nid = 'b'\non = 'complete:3..40'\nexpect = 'winner == P2'\n\
                  given = 'n == 3 or n > 13'";
    fs::write(folder.path().join("mine.toml"), claims).unwrap();
    // K14 is far out of reach.
    let stdout = patiently(|time| {
        let mut live =
            Live::start(folder.path(), "check --claims mine.toml --threads 1 --memory 16M");
        assert!(live.line().starts_with("a  holds"));
        std::thread::sleep(time);
        Some(live.signal("INT").exits(130).stdout).filter(|stdout| stdout.contains("3..13"))
    });
    assert!(stdout.starts_with("b  holds    on 1 case of complete:3..13 where"), "{stdout}");
    assert!(stdout.contains("[interrupted before the end of complete:3..40]"), "{stdout}");
}

#[test]
fn bad_requests_are_refused_before_any_solving() {
    dotbox("check --on board:9x9 --expect p1>marign").is_refused("column 4");
    dotbox("check --on whel:3..5 --expect n>0").is_refused("wheel");
    dotbox("check theorem-2").is_refused("theorem-2-score");
    dotbox("check petersen --to 9").is_refused("just petersen");
    dotbox("check --to 9").is_refused("CLAIM");
    dotbox("check --on wheel:3").is_refused("--expect");
    dotbox("check petersen --expect p1>0").is_refused("--expect");
    dotbox("check --claims absent.toml").is_refused("absent.toml");
}

#[test]
fn the_list_of_claims_in_latex_keeps_within_the_line() {
    let latex = dotbox("check --list --format latex").exits(0).stdout;
    let mut tabulars = latex.lines().filter_map(|line| line.split_once(r"\begin{tabular}"));
    assert!(tabulars.all(|(_, columns)| columns.starts_with(r"{p{\dimexpr\linewidth*1/5-")));
    assert!(latex.contains(r"\emph{statement:} P1 wins on the Petersen graph"), "{latex}");
}
