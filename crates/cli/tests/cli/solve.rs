mod expressions;
mod pivot;
mod record;
mod sweep;

use crate::support::{dotbox, dotbox_until};

#[test]
fn rows_have_the_documented_columns_in_input_order() {
    let run = dotbox("solve wheel:4..5 petersen loopy-cycle:8,7 edges:0-1,1-1 --format csv");
    let expected = "\
graph,coins,strings,winner,p1,p2,margin,lower,upper
wheel:4,5,8,P1,4,1,3,3,3
wheel:5,6,10,P2,2,4,-2,-2,-2
petersen,10,15,P1,9,1,8,8,8
\"loopy-cycle:8,7\",8,15,Tie,4,4,0,0,0
\"edges:0-1,1-1\",2,2,P1,2,0,2,2,2
";
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (Some(0), expected, ""));
}

#[test]
fn the_3x3_board_has_wilsons_value_with_either_table() {
    for table in ["fixed", "exact"] {
        let run = dotbox(&format!("solve board:3x3 --table {table} --format csv")).exits(0);
        assert_eq!(run.column("margin"), ["-3"]);
    }
}

#[test]
fn the_winner_alone_leaves_the_score_empty() {
    let run = dotbox("solve petersen --winner --format json").exits(0);
    let expected = serde_json::json!({
        "graph": "petersen", "coins": 10, "strings": 15, "winner": "P1",
        "p1": null, "p2": null, "margin": null, "lower": 2, "upper": 10,
    });
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap(), expected);
}

#[test]
fn the_bytes_are_the_same_for_any_thread_count() {
    for flags in ["", "--winner", "--format latex"] {
        let output = |threads| {
            let graphs = "loopy-cycle:3..7,0..7 wheel:3..9 cycle:3..4+chain:1..3";
            dotbox(&format!("solve {graphs} {flags} --threads {threads}")).exits(0).stdout
        };
        assert_eq!(output(1), output(7));
    }
}

#[test]
fn stats_add_two_columns() {
    let run = dotbox("solve wheel:6 --stats --format csv").exits(0);
    assert!(
        run.stdout
            .starts_with("graph,coins,strings,winner,p1,p2,margin,lower,upper,nodes,seconds\n")
    );
    assert!(run.column("nodes")[0].parse::<u64>().is_ok());
    assert!(run.column("seconds")[0].parse::<f64>().is_ok());
}

#[test]
fn a_timeout_prints_bounds_and_goes_on() {
    let run = dotbox_until("solve complete:20 cycle:3 --timeout TIME --format csv", |run| {
        !run.column("margin")[1].is_empty()
    })
    .exits(3);
    assert_eq!(run.column("margin"), ["", "-3"]);
    let bound = |name| run.column(name)[0].parse::<i32>().unwrap();
    assert!(-20 <= bound("lower") && bound("lower") < bound("upper") && bound("upper") <= 20);
    assert!(run.stderr.contains("complete:20 ran out of time"));
}

#[test]
fn isolated_vertices_get_one_note_unless_quiet() {
    let run = dotbox("solve complete:1 path:1+cycle:3 --format csv").exits(0);
    assert_eq!(run.column("coins"), ["0", "3"]);
    assert_eq!(run.column("winner"), ["Tie", "P2"]);
    assert_eq!(run.stderr.lines().count(), 1);
    assert_eq!(dotbox("solve complete:1 --quiet").exits(0).stderr, "");
}

#[test]
fn a_bad_graph_is_refused_before_any_is_solved() {
    dotbox("solve wheel:3 whel:5").is_refused("did you mean wheel:n?");
    dotbox("solve wheel:3 wheel:2").is_refused("at least 3");
    dotbox("solve wheel:3 wheel:9..3").is_refused("reversed");
    dotbox("solve wheel:3 hypercube:60").is_refused("limit");
    dotbox("solve wheel:3 complete:100000").is_refused("limit");
}
