//! `dotbox strategy`

use crate::support::{Run, dotbox, dotbox_in};

fn with_pairs(graph: &str, pairs: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pairs.txt"), pairs).unwrap();
    dotbox_in(folder.path(), &format!("strategy {graph} --pairing pairs.txt --format csv"))
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let plain = with_pairs("complete:4", "0-1 2-3\n0-2 1-3\n0-3 1-2\n").exits(0);
    assert_eq!(plain.column("line")[0].split(' ').count(), 6);
    let saved = "\u{feff}# opposite edges\r\n1-0,2-3\r\n\r\n0-2\t1-3\r\n0-3 1-2";
    let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(with_pairs("complete:4", saved).stdout, plain.stdout);
    assert_eq!(with_pairs("complete:4", saved.replace('\n', "")).stdout, plain.stdout);
    assert_eq!(with_pairs("complete:4", wide).stdout, plain.stdout);
}

#[test]
fn with_no_pairs_the_margin_is_that_of_best_play() {
    assert_eq!(with_pairs("wheel:4", "").exits(0).column("margin"), ["3"]);
}

#[test]
fn a_far_mirror_holds_the_first_player_to_a_tie() {
    let margin =
        |graph| dotbox(&format!("strategy {graph} --pairing mirror --format csv")).column("margin");
    assert_eq!(margin("cycle:3+cycle:3"), ["0"]);
    assert_ne!(margin("board:2x2"), ["0"]);
}

#[test]
fn the_follower_agrees_with_the_mirror_theorem_unless_greedy() {
    for (graph, greedy) in [("ferris:8", "2"), ("prism:8", "6")] {
        let margin = |more| {
            dotbox(&format!("strategy {graph} --pairing mirror --format csv {more}"))
                .column("margin")
        };
        assert!(margin("")[0].parse::<i32>().unwrap() <= 0);
        assert_eq!(margin("--greedy"), [greedy]);
    }
}

#[test]
fn bad_pairs_are_refused_with_their_line() {
    with_pairs("complete:4", "0-1 2-3\n0-1 1-3").is_refused("line 2: `0-1` is already paired");
    with_pairs("complete:4", "0-1 0-1").is_refused("line 1: `0-1` is already paired");
    with_pairs("complete:4", "0-1 2-9").is_refused("`2-9` is not a string");
    with_pairs("complete:4", "0-1 2-3 1-2").is_refused("line 1: write two strings");
    with_pairs("complete:17", "").is_refused("at most 128 strings");
    dotbox("strategy edges:0-0,0-1,1-2,2-0,2-3 --pairing mirror")
        .is_refused("has no symmetry of order two");
    dotbox("strategy complete:4 --pairing missing.txt").is_refused("missing.txt");
}

#[test]
fn a_stopped_search_gives_no_margin() {
    let run = dotbox("strategy hypercube:5 --pairing mirror --timeout 200ms --format csv").exits(3);
    assert_eq!(run.column("margin"), [""]);
}

#[test]
fn the_papers_strategy_wins_k4_and_loses_every_coin_of_k8_and_k12() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../experiments/data/pairings");
    for (n, margin) in [(4, "-4"), (8, "8"), (12, "12")] {
        let arguments =
            format!("strategy complete:{n} --pairing complete-{n}.txt --greedy --format csv");
        assert_eq!(dotbox_in(folder.as_ref(), &arguments).exits(0).column("margin"), [margin]);
    }
}

#[test]
fn a_reflection_is_tried_across_a_family_after_a_move() {
    let family = "balloon:{2*k} --for k=1..4 --after {k}-{k} --format csv";
    let run = dotbox(&format!("strategy {family} --pairing mirror")).exits(0);
    assert_eq!(run.column("graph"), ["balloon:2", "balloon:4", "balloon:6", "balloon:8"]);
    assert_eq!([run.column("margin"), run.column("follower")], [["3", "1", "-1", "-3"], ["P1"; 4]]);
    // Each line is the rest of a whole game, which has that margin.
    let after = format!("2-2,{}", run.column("line")[1].replace(' ', ","));
    assert_eq!(
        dotbox(&format!("solve balloon:4 --after {after} --format csv")).column("margin"),
        ["1"]
    );
}

#[test]
fn a_pair_whose_string_is_cut_already_is_passed_over() {
    let best = dotbox("solve complete:4 --after 0-1 --format csv").column("margin");
    assert_eq!(with_pairs("complete:4 --after 0-1", "0-1 2-3").exits(0).column("margin"), best);
}

#[test]
fn a_graph_with_no_symmetry_does_not_end_a_range() {
    let run = dotbox("strategy add(path:4..6;0-0,4-4) --pairing mirror --format csv").exits(2);
    assert_eq!(
        Vec::from_iter(run.column("margin").iter().map(String::is_empty)),
        [true, false, true]
    );
    assert!(run.stderr.contains("has no symmetry"), "{}", run.stderr);
}
