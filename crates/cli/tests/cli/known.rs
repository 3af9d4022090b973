//! `--known`. The records here are false, so that their use shows.

use std::fs;

use tempfile::TempDir;

use crate::support::{Run, dotbox, dotbox_in, patiently};

/// The true margins are -5 and -6.
const LIES: &str = "graph,lower,upper\ncycle:5,5,5\ncycle:6,2,6\ncomplete:20,-4,2\n";

struct Folder(TempDir);

impl Folder {
    fn with(records: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("k.csv"), records).unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Run {
        dotbox_in(self.0.path(), arguments)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

#[test]
fn a_record_stands_for_the_search_of_the_same_strings_under_any_name() {
    let folder = Folder::with(LIES);
    let graphs = "cycle:4..5 loopy-cycle:5,0 edges:0-2,2-1,1-3,3-4,4-0";
    let run = folder.run(&format!("solve {graphs} --known k.csv --format csv")).exits(0);
    assert_eq!(run.column("margin"), ["-4", "5", "5", "-5"]);
    assert_eq!(run.stderr, "note: took 1 result from k.csv as given\n");
    let run = folder.run("solve path:5 --known k.csv --columns solve(\"cycle\",n).p1 --format csv");
    assert!(run.exits(0).stdout.ends_with("\n5\n"));
    let run = folder.run("solve cycle:5 --after 0-1 --known k.csv --format csv").exits(0);
    assert_eq!(run.column("margin"), ["-5"]);
    assert!(run.stderr.contains("took 0 results"));
}

#[test]
fn bounds_answer_what_they_can_and_are_held_against_a_search() {
    let folder = Folder::with(LIES);
    let run = folder.run("solve cycle:6 --winner --known k.csv --format csv").exits(0);
    assert_eq!(run.column("winner"), ["P1"]);
    folder.run("solve cycle:6 --known k.csv").is_refused("line 3, cycle:6: the recorded margin");
    let run = folder.run("solve complete:20 --known k.csv --timeout 1ms --format csv").exits(3);
    assert_eq!([run.column("lower"), run.column("upper")], [["-4"], ["2"]]);
}

#[test]
fn nothing_that_was_given_is_recorded_or_journalled() {
    let folder = Folder::with(LIES);
    let solve = "solve cycle:4..5 cycle:7 --run job --format csv";
    assert_eq!(folder.run(&format!("{solve} --known k.csv")).column("margin"), ["-4", "5", "-7"]);
    assert_eq!(folder.run(solve).exits(0).column("margin"), ["-4", "-5", "-7"]);
    let check = "check --on cycle:4..5 --expect margin<0 --run check";
    folder.run(&format!("{check} --known k.csv")).exits(1);
    folder.run(check).exits(0);

    folder.run("solve cycle:4..5 complete:20 --known k.csv --record new.csv --timeout 1ms");
    let new = folder.read("new.csv");
    assert!(new.contains("\ncycle:4,") && !new.contains("\ncycle:5,"), "{new}");
    assert!(new.contains("\ncomplete:20,") && !new.contains(",-4,2,"), "{new}");
    folder.run(&format!("{solve} --known k.csv --shard 0/2")).is_refused("could not be merged");
}

#[test]
fn no_proof_rests_on_a_record() {
    let folder = Folder::with(LIES);
    let expect = "--expect (margin==5)==(n==5) --known k.csv --format csv";
    let verdict = |on| folder.run(&format!("check --on {on} {expect}")).column("verdict");
    assert_eq!(verdict("cycle:3..5"), ["holds"]);
    assert_eq!(verdict("cycle:3.."), ["refuted"]);

    // By these records, the pattern of the later cycles starts with the first.
    let folder = Folder::with("graph,lower,upper\ncycle:1,-1,-1\n");
    let open = patiently(|time| {
        let guess = format!("guess cycle:1.. --known k.csv --budget {time:?} --format csv");
        let run = folder.run(&guess);
        run.column("cases")[0].parse().is_ok_and(|cases: u32| cases > 100).then_some(run)
    });
    assert_eq!([open.column("status"), open.column("from")], [["guessed"], ["1"]]);
}

#[test]
fn a_plot_marks_its_records_and_spares_their_file() {
    let folder = Folder::with(LIES);
    let run = folder.run("plot cycle:4..5 --known k.csv").exits(0);
    run.prints("n = 5: margin 5").prints("from the records");
    folder.run("plot loopy-cycle:4..5,0..1 --known k.csv").exits(0).prints("from the records");
    folder.run("plot cycle:4..5 --known k.csv --out k.csv").is_refused("write to another file");
}

#[test]
fn a_file_that_is_missing_or_contradicts_itself_is_refused() {
    dotbox("solve cycle:3 --known none.csv").is_refused("cannot read the records in none.csv");
    let folder = Folder::with("graph,lower,upper\nferris:3,1,3\n\"loopy-cycle:3,3\",-3,-3\n");
    folder.run("solve cycle:3 --known k.csv").is_refused("contradicts");
}
