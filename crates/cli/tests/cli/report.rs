//! `dotbox report`

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::support::dotbox_in;

const SMALL: &str = "--max-strings 6 --memory 16M";

/// The files of a report, by their paths within it.
fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = ["", "tables", "plots"].map(|part| fs::read_dir(folder.join(part)).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let named = paths.filter(|path| path.is_file()).map(|path| {
        let name = path.strip_prefix(folder).unwrap().display().to_string();
        (name, fs::read_to_string(path).unwrap())
    });
    named.collect()
}

#[test]
fn the_report_is_reproducible_and_agrees_with_check_and_tables() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| dotbox_in(folder.path(), arguments).exits(0);
    run(&format!("report --out one --threads 1 {SMALL}"));
    run(&format!("report --out two --threads 2 {SMALL}"));
    let report = files(&folder.path().join("one"));
    assert_eq!(report, files(&folder.path().join("two")));

    assert_eq!(report["claims.csv"], run(&format!("check --format csv {SMALL}")).stdout);
    run("tables 8 --to 4 --out two/tables");
    assert_eq!(report, files(&folder.path().join("two")));

    assert!(
        report["claims.md"]
            .contains("The smallest is balloon:1: predicted Tie, computed P2 (0, 2).")
    );
    assert!(report["README.md"].contains("leaves out") && !report["README.md"].contains("K11"));
    let is_linked = |name: &str| report.values().any(|page| page.contains(&format!("]({name})")));
    let plots = report.keys().filter(|name| name.ends_with(".svg") && !name.contains("-and-"));
    assert!(plots.filter(|name| is_linked(name)).count() > 20);
}

fn with_records(rows: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("records.csv"), format!("graph,lower,upper\n{rows}")).unwrap();
    folder
}

#[test]
fn records_are_cited_plotted_and_weighed() {
    // The values are made up, to reach each verdict.
    let folder = with_records("wheel:40,1,41\nwheel:42,3,3\ncomplete:12,-12,-2\n");
    dotbox_in(folder.path(), "report --out . --max-strings 4 --memory 16M").exits(0);
    let report = files(folder.path());
    for (page, words) in [
        ("claims.md", "| holds in this range; **refuted** by a record | wheel:4..22"),
        ("claims.md", "**contradict** it at wheel:42."),
        ("claims.md", "bear it out at wheel:40, wheel:42."),
        ("claims.md", "leave it undecided at wheel:40."),
        (
            "records.md",
            "| complete:12 | P2 |  |  | -12 | -2 | complete-mod-4 |  |  |  |\n| wheel:40 |",
        ),
    ] {
        assert!(report[page].contains(words), "{words}");
    }
    assert!(report["plots/wheel.svg"].contains("n = 42: margin 3"));
}

#[test]
fn a_finding_is_printed_only_if_its_evidence_bears_it_out() {
    for (k11, is_printed) in [("-5,-5", true), ("-3,-3", false), ("-11,-1", false)] {
        let folder = with_records(&format!("complete:11,{k11}\ncomplete:12,-6,-2\n"));
        dotbox_in(folder.path(), "report --out . --max-strings 3 --memory 16M").exits(0);
        let page = &files(folder.path())["README.md"];
        assert_eq!(page.contains("- The winners, The margins: **computed**."), is_printed, "{k11}");
        assert_eq!(page.contains("## P2 wins K11"), is_printed, "{k11}");
    }
}

#[test]
fn a_record_is_marked_with_what_certificates_prove_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| dotbox_in(folder.path(), arguments);
    let report = || run("report --out . --max-strings 3 --memory 16M");
    run("solve petersen prism:5 wheel:5 --record records.csv").exits(0);
    for goal in ["petersen", "prism:5 --winner"] {
        run(&format!("prove {goal} --out a.cert --record certified-records.csv")).exits(0);
    }
    report().exits(0);
    let page = fs::read_to_string(folder.path().join("records.md")).unwrap();
    let marks = page.lines().rev().take(3).map(|row| row.rsplit('|').nth(1).unwrap().trim());
    assert_eq!(Vec::from_iter(marks), ["", "✓ winner", "✓"]);

    let list = folder.path().join("certified-records.csv");
    fs::write(&list, "graph,lower,upper,certificate_bytes\npetersen,6,6,1\n").unwrap();
    report().is_refused("another result on petersen contradicts");
    fs::copy(folder.path().join("records.csv"), list).unwrap();
    report().is_refused("no list of certified results");
}

#[test]
fn faulty_records_are_refused_with_their_line() {
    for (rows, cause) in [
        ("wheel:40,1,1\nwheel:41,x,2\n", "line 3: its lower, x,"),
        ("wheel:40,2,2\n", "line 2: no game on 41 coins"),
        ("whel:40,1,1\n", "line 2"),
        ("cycle:3,3,3\n", "line 2: another result on cycle:3 contradicts"),
    ] {
        let folder = with_records(rows);
        dotbox_in(folder.path(), "report --out . --max-strings 3 --memory 16M").is_refused(cause);
        assert!(!folder.path().join("README.md").exists());
    }
}

#[test]
fn certified_results_are_marked_and_sound_certificates_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| dotbox_in(folder.path(), arguments).exits(0);
    let report = |flags: &str| run(&format!("report --out . --max-strings 4 --memory 16M {flags}"));
    report("--certify");
    let first = files(folder.path());
    let page = &first["claims.md"];
    assert!(
        first["tables.md"].contains("| 3 | complete:3 | P2 | 0 | 3 | P2 | 0 | 3 | match | ✓ |")
    );
    assert!(page.contains("[balloon:1 after 0-1](certificates/balloon-1-after-0-1.cert)"));
    assert!(page.lines().filter(|line| line.contains("| **refuted** |")).all(|l| l.contains('✓')));

    // Other bytes that prove as much stay, and a certificate of another graph does not.
    let kept = |name: &str| fs::read(folder.path().join("certificates").join(name)).unwrap();
    let own = kept("balloon-1.cert");
    run("prove edges:1-1,0-0,0-1 --out certificates/balloon-1.cert");
    run("prove cycle:3 --out certificates/board-1x1.cert");
    let other = kept("balloon-1.cert");
    assert!(report("--certify").stderr.contains("board-1x1.cert does not prove its result"));
    assert!(other != own && other == kept("balloon-1.cert"));
    run("verify certificates/board-1x1.cert --graph board:1x1");
    assert_eq!(first, files(folder.path()));

    report("");
    assert_eq!(first, files(folder.path()));
    let wrong = first["certified.csv"].replace("complete:3,-3,-3", "complete:3,3,3");
    fs::write(folder.path().join("certified.csv"), wrong).unwrap();
    report("");
    assert!(
        files(folder.path())["tables.md"]
            .contains("| complete:3 | P2 | 0 | 3 | P2 | 0 | 3 | match |  |")
    );
}
