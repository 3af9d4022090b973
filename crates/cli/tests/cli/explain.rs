//! `dotbox explain`

use crate::support::dotbox;

#[test]
fn each_theorem_gives_its_bound_at_any_size() {
    let graphs = "hypercube:9 prism:500 balloon:301 loopy-cycle:900,11 cycle:8 board:2x2 path:5";
    assert_eq!(
        dotbox(&format!("explain {graphs} --format csv")).exits(0).stdout,
        "graph,winner,lower,upper,reason\nhypercube:9,,-512,0,mirror\nprism:500,,-1000,0,mirror\n\
         balloon:301,,0,302,mirror\n\"loopy-cycle:900,11\",P1,878,900,long-link\n\
         cycle:8,P2,-8,-8,mirror+long-link\nboard:2x2,,-4,4,none\npath:5,P1,5,5,none\n"
    );
}

#[test]
fn the_words_name_the_cut_and_the_symmetry() {
    let words = dotbox("explain balloon:3").exits(0).stdout.replace("\n ", "");
    assert!(words.starts_with("balloon:3: P1 cannot lose; margin 0..4; reason: mirror"), "{words}");
    assert!(words.contains("Let P1 cut 1-2") && words.contains("permutation (0 "), "{words}");
    assert!(dotbox("explain prism:10").stdout.contains("..."));
    assert!(dotbox("explain prism:10 --whole").stdout.contains("(9 14)"));
}

#[test]
fn a_limit_on_nimstring_leaves_the_link_unused() {
    let run = dotbox("explain board:9x9+cycle:99 --timeout 50ms --format csv").exits(3);
    assert_eq!(run.column("reason"), ["none"]);
}

#[test]
fn several_long_links_tell_the_winner_where_one_does_not() {
    let run = dotbox(
        "explain cycle:8+cycle:9+cycle:10 cycle:8+cycle:9 chain:3+chain:3+chain:3+chain:3+chain:3 --format csv",
    );
    assert_eq!(run.column("reason"), ["control", "long-link", "none"]);
    assert_eq!(
        [run.column("winner"), run.column("upper")],
        [["P2", "P2", ""], ["-11", "-1", "15"]]
    );
}

#[test]
fn the_corollaries_of_the_mirror_start_where_the_manual_says() {
    let families = [("balloon", 3, 2), ("prism", 6, 2), ("ferris", 8, 2), ("hypercube", 4, 1)];
    for (family, first, step) in families {
        let graphs =
            [first - step, first, first + step, first + 2 * step].map(|n| format!("{family}:{n}"));
        let reasons =
            dotbox(&format!("explain {} --format csv", graphs.join(" "))).column("reason");
        assert_eq!(reasons, ["none", "mirror", "mirror", "mirror"], "{family}");
    }
}
