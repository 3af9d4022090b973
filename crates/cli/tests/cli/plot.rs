//! `dotbox plot`

use std::fs;

use crate::support::{dotbox, dotbox_in, dotbox_until, piped};

#[test]
fn each_family_gets_its_margins_along_its_own_parameter() {
    let run = dotbox("plot wheel:3..4 join(path:{m};complete:1) --for m=2..3").exits(0);
    run.prints("n = 4: margin 3").prints("m = 2: margin -3");
}

#[test]
fn two_parameters_make_a_heat_map_and_the_files_name_chooses_the_language() {
    let folder = tempfile::tempdir().unwrap();
    dotbox_in(folder.path(), "plot board:1x1..2+cycle:3..5 --out p.tex").exits(0);
    let tikz = fs::read_to_string(folder.path().join("p.tex")).unwrap();
    // Six cells, and three keys.
    assert!(tikz.starts_with(r"\begin{tikzpicture}") && tikz.matches(r"\fill[").count() == 9);
}

#[test]
fn overlaid_families_share_one_pair_of_axes() {
    let run = dotbox("plot wheel:3..4 loopy-cycle:3..4,2..3 --overlay --title <Two>").exits(0);
    assert_eq!(run.stdout.matches("margin, P1").count(), 1);
    let run = run.prints("&lt;Two&gt;").prints("wheel:3..4, n = 4: margin 3");
    assert!(
        !run.prints("loopy-cycle:3..4,2..3, k = 3, n = 4: margin -2").stdout.contains("P1 wins")
    );
}

#[test]
fn a_title_replaces_that_of_one_plot_and_stands_above_those_of_several() {
    let titles = |arguments| dotbox(arguments).exits(0).stdout.matches("bold").count();
    assert_eq!(titles("plot wheel:3..4 --title Wheels"), 1);
    assert_eq!(titles("plot wheel:3..4 --title ''"), 0);
    assert_eq!(titles("plot wheel:3..4 fan:3..4 --title Hubs"), 3);
}

#[test]
fn a_table_is_plotted_along_its_column() {
    piped("plot -", "size,graph\n7,Bw\n9,wheel:4\n").exits(0).prints("size = 7: margin -3");
}

#[test]
fn an_open_range_is_plotted_as_far_as_the_budget_reaches() {
    let run = dotbox_until("plot complete:2.. --budget TIME --memory 16M", |run| {
        run.stdout.contains("n = 3: margin")
    })
    .exits(0)
    .prints("n = 2: margin 2");
    assert!(run.stderr.contains("covered is complete:2.."), "{}", run.stderr);
}

#[test]
fn what_has_no_axis_or_too_many_is_refused() {
    dotbox("plot loopy-star:1..2,1..2,1..2").is_refused("3 ranges");
    dotbox("plot Bw DQc").is_refused("no parameter");
}
