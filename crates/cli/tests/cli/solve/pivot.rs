//! `--pivot`

use crate::support::{dotbox, piped};

#[track_caller]
fn grid(arguments: &str) -> String {
    dotbox(&format!("solve {arguments} --format csv")).exits(0).stdout
}

#[test]
fn each_value_has_a_column_in_its_order_and_a_missing_graph_an_empty_cell() {
    assert_eq!(grid("loopy-cycle:3..4,2..4 --pivot k"), "n,2,3,4\n3,3,-3,\n4,4,-2,2\n");
    assert_eq!(grid("cycle:10 cycle:9 --pivot n"), "family,9,10\ncycle,-9,-10\n");
    assert_eq!(grid("loopy-cycle:3..4,3 --pivot k --winner"), "n,3\n3,P2\n4,P2\n");
    let run = dotbox("solve loopy-cycle:3..4,2..3 --pivot k --format latex").exits(0);
    run.prints(r"{rrr}").prints(r"n & k=2 & 3 \\").prints(r"3 & 3 & $-3$ \\");
}

#[test]
fn a_row_is_a_choice_of_the_family_and_of_what_runs() {
    let families = grid("wheel:3..4 ferris:5 --pivot n --columns p1");
    assert_eq!(families, "family,3,4,5\nwheel,0,4,\nferris,,,2\n");
    // The third parameter, c, only follows from b.
    let theta = grid("theta:2,{a},{b} --for a=1..2 --for b=2..3 --pivot b --columns strings");
    assert_eq!(theta, "a,2,3\n1,5,6\n2,6,7\n");
    assert_eq!(grid("loopy-cycle:3..4,3..4 --pivot k --where n==k"), "n,3,4\n3,-3,\n4,,2\n");
    let moves = grid("cycle:3..4 --for k=0..1 --after {k}-{k+1} --pivot k");
    assert_eq!(moves, "n,0,1\n3,-3,-3\n4,-4,-4\n");
    let table = "graph,size,kind\nBw,3,=ring\nBg,3,path\n";
    let run = piped("solve - --pivot kind --format csv", table).exits(0);
    assert_eq!(run.stdout, "size,'=ring,path\n3,-3,3\n");
}

#[test]
fn what_no_grid_can_show_is_refused() {
    dotbox("solve wheel:3 --pivot k").is_refused("--pivot: wheel:3 has no parameter k");
    dotbox("solve wheel:3 --pivot n --columns p1,p2").is_refused("one column");
    dotbox("solve wheel:3 --pivot n --format sparse6").is_refused("another --format");
    dotbox("solve path:1..1001 --pivot n --columns coins").is_refused("at most 1000 columns");
    piped("solve - --pivot n", "graph,n\nBw,3\nBg,3\n").is_refused("Bw and Bg would share a cell");
}
