//! `dotbox bench`

use std::fs;

use crate::support::{dotbox, dotbox_in};

const VERSION_1: &str = include_str!("fixtures/bench-1.json");

#[test]
fn a_saved_run_shows_what_a_technique_is_worth() {
    let folder = tempfile::tempdir().unwrap();
    let quick = "bench --quick --threads 1 --format csv";
    let saved =
        dotbox_in(folder.path(), &format!("{quick} --without commuting --save old.json")).exits(0);
    assert!(
        saved.stdout.starts_with("case,kind,seconds,nodes,nodes_per_second,hit_rate,peak_mib\n")
    );
    let compared =
        dotbox_in(folder.path(), &format!("{quick} --against old.json --save old.json")).exits(0);
    assert!(!fs::read_to_string(folder.path().join("old.json")).unwrap().contains("commuting"));
    let numbers = |run: &crate::support::Run, name| run.column(name)[0].parse::<f64>().unwrap();
    let ratio = numbers(&saved, "nodes") / numbers(&compared, "nodes");
    assert!(ratio > 1.0 && (ratio - numbers(&compared, "nodes_ratio")).abs() < 0.01);
    let last = ["kind", "hit_rate", "nodes_ratio"].map(|name| compared.column(name).pop().unwrap());
    assert_eq!(last, ["nimstring", "", "1.00"]);
}

#[test]
fn a_file_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.json"), VERSION_1).unwrap();
    let run = dotbox_in(folder.path(), "bench --quick --threads 3 --against old.json --format csv")
        .exits(0);
    // That file has no case of Nimstring.
    for (kind, ratio) in run.column("kind").iter().zip(run.column("speed_ratio")) {
        assert_eq!(ratio.parse::<f64>().is_ok(), kind != "nimstring", "{kind}");
    }
    assert!(run.stderr.contains("--threads 1"), "{}", run.stderr);
}

#[test]
fn other_files_are_refused_before_any_solving() {
    let folder = tempfile::tempdir().unwrap();
    for (text, cause) in [
        (VERSION_1.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        (VERSION_1.replacen("\"seconds\": ", "\"seconds\": -", 1), "not above zero"),
        (VERSION_1[..300].to_owned(), "--save"),
        ("case,seconds\n".to_owned(), "--save"),
    ] {
        fs::write(folder.path().join("old.json"), text).unwrap();
        dotbox_in(folder.path(), "bench --against old.json").is_refused(cause);
    }
    dotbox("bench --against missing.json").is_refused("missing.json");
    dotbox("bench --save missing/new.json").is_refused("missing");
    dotbox("solve wheel:4 --without luck").is_refused("loony-bound");
}

#[test]
fn ablation_has_a_row_for_each_technique_still_on() {
    let run =
        dotbox("bench --ablate --without twins --timeout 1ms --threads 1 --format csv").exits(0);
    let names = run.column("without");
    assert!(names.contains(&"isomorphism".to_owned()) && !names.contains(&"twins".to_owned()));
    dotbox("bench --timeout 1ms").exits(3);
}
