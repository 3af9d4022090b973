//! `--columns`, `--where`, `--by`, `--at-least` and `--at-most`.

use crate::support::{Run, command, dotbox, dotbox_in, piped};

#[test]
fn columns_are_any_expressions_in_the_order_given() {
    let columns = "n,score,girth,bipartite,max(p1,p2)/4,nimstring.value,graph";
    let run = dotbox(&format!("solve path:5 cycle:4 --columns {columns} --format csv")).exits(0);
    let rows = "5,\"(5, 0)\",inf,true,1.250000,loony,path:5\n4,\"(0, 4)\",4,true,1,0,cycle:4\n";
    assert!(run.stdout.ends_with(rows), "{}", run.stdout);
    let run =
        dotbox("solve wheel:5 --winner --columns winner,p1,plus(\"path:2\").coins --format json");
    let row = r#"{"winner":"P2","p1":null,"plus(\"path:2\").coins":8}"#;
    assert_eq!(run.exits(0).stdout.trim(), row);
    dotbox("solve wheel:5 --columns n,grith").is_refused("did you mean `girth`?");
    dotbox("solve wheel:5 edges:0-1 --columns n").is_refused("has no `n`");
    dotbox("solve wheel:5 --columns n,n").is_refused("twice");
}

#[test]
fn a_column_may_have_a_heading_of_its_own() {
    let columns = r#"n, margin as W, p1 as P1's, max(p1, p2) as "the most, (", graph as 'as G'"#;
    let run =
        Run::from(command("solve wheel:4 --format csv --columns").arg(columns).output().unwrap());
    assert_eq!(run.exits(0).stdout, "n,W,P1's,\"the most, (\",as G\n4,3,4,4,wheel:4\n");
    dotbox("solve wheel:4 --columns 'n, margin as n'").is_refused("names `n` twice");
    dotbox("solve wheel:4 --columns 'n as \"a, p1'").is_refused("lacks its last quote");
}

#[test]
fn after_some_moves_the_result_is_that_of_the_whole_game() {
    let game = "solve balloon:{2*k} --for k=1..3 --after {k}-{k} --format csv";
    let columns = r#"--columns 'k, score, solve("this").margin as best'"#;
    let rows = "k,score,best\n1,\"(3, 0)\",3\n2,\"(3, 2)\",1\n3,\"(4, 3)\",3\n";
    assert_eq!(dotbox(&format!("{game} {columns}")).exits(0).stdout, rows);
    // With best play from the start, the margins are 3, 1 and 3.
    let run = dotbox(&format!("{game} --winner --where margin==1")).exits(0);
    assert_eq!(run.column("graph"), ["balloon:4", "balloon:6"]);
    let run = dotbox("solve cycle:3..5 --after 3-{n-1} --where n>4 --format csv").exits(0);
    assert_eq!(run.column("graph"), ["cycle:5"]);
}

#[test]
fn braces_in_moves_are_filled_unless_they_are_part_of_a_name() {
    dotbox("nimstring chain:2 --for k=0..1 --after {k}-{k} --format csv").exits(0);
    dotbox("moves cycle:{n} --for n=2 --after 0-{n-1},0-1").exits(0).prints("P2 wins 2-0");
    dotbox("solve wheel:4 --after 0-1 --columns nimstring.value").is_refused("before the moves or");
    dotbox("solve wheel:4 --after 0-{j}").is_refused("j has no range");
    let edges = "source,target\n{a},{b}\n{b},c\n";
    let run = piped("solve - --after {a}-{b} --format csv", edges).exits(0);
    assert_eq!(run.column("margin"), ["3"]);
}

#[test]
fn the_columns_of_a_table_are_parameters() {
    let table = "graph,name,weight\nwheel:4,ann,-1.5\nwheel:5,bob,2\n";
    let run = piped("solve - --where weight<0 --columns name,margin --format csv", table);
    assert_eq!(run.exits(0).stdout, "name,margin\nann,3\n");
}

#[test]
fn a_graph_is_not_searched_in_vain() {
    let run = dotbox("solve complete:30 cycle:4..5 --where (winner==P2)and(girth>4) --format csv");
    assert_eq!(run.exits(0).column("graph"), ["cycle:5"]);
    assert_eq!(
        dotbox("solve complete:30 --columns triangles --format csv").column("triangles"),
        ["4060"]
    );
    let run = dotbox("solve wheel:3..7 --winner --where margin==-4 --format csv").exits(0);
    assert_eq!(run.column("graph"), ["wheel:3", "wheel:7"]);
}

#[test]
fn a_summary_counts_by_any_value_in_its_order() {
    let run =
        dotbox("solve path:4 cycle:9..11 cycle:10 --summary --by girth --format csv").exits(0);
    assert_eq!(run.column("girth"), ["9", "10", "11", "inf"]);
    assert_eq!(run.column("graphs"), ["1", "2", "1", "1"]);
}

#[test]
fn a_false_bound_gives_status_1() {
    // The margin of wheel:5 is -2.
    for (bound, status) in [("least -2", 0), ("least -1", 1), ("most -2", 0), ("most -3", 1)] {
        dotbox(&format!("solve wheel:5 --at-{bound}")).exits(status);
    }
    dotbox("solve wheel:5 --at-most 2147483647").exits(0);
    assert_eq!(dotbox("solve wheel:5 --at-least 0 --format csv").column("upper"), ["-2"]);
}

#[test]
fn merge_prints_what_one_run_would() {
    let folder = tempfile::tempdir().unwrap();
    for flags in [
        "--where (n>3)and(margin<2) --columns n,score",
        "--summary --by n%2",
        "--at-least 0",
        "--pivot n",
    ] {
        let (solve, name) = (format!("solve wheel:3..9 {flags} --format csv"), flags.len());
        for shard in 0..2 {
            dotbox_in(folder.path(), &format!("{solve} --shard {shard}/2 --run {name}-{shard}"));
        }
        let (merged, whole) =
            (dotbox_in(folder.path(), &format!("merge {name}-0 {name}-1")), dotbox(&solve));
        assert_eq!(
            (merged.stdout, merged.status),
            (whole.stdout, whole.status),
            "{}",
            merged.stderr
        );
    }
}
