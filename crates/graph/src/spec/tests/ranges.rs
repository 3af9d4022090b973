use super::{items, names};
use crate::spec::parse::MAX_DEPTH;
use crate::spec::{Spec, with_ranges};

fn spec(text: &str) -> Spec {
    text.parse().unwrap()
}

#[test]
fn braces_are_filled_anywhere_and_the_last_range_runs_fastest() {
    assert_eq!(names("grid:{n}x{2*k - 1} for n=1..2 for k=1..n"), "grid:1x1 grid:2x1 grid:2x3");
    assert_eq!(names("add(path:{n}; 0-{n-1}) for n=3..4"), "add(path:3; 0-2) add(path:4; 0-3)");
    assert_eq!(names("edges:0-{n+1}+path:2..{n} for n=1..2"), "edges:0-3+path:2");
    assert_eq!(names("path:{2**n**2 + -7//2 + -7%3 - (n+4)/3} for n=2"), "path:12");
    assert_eq!(names("copies(D~{; {n})+D~{ for n=2"), "copies(D~{; 2)+D~{");
    assert_eq!(names("loops(path:1..2; 0..1)").matches("loops").count(), 4);
    let graphs = with_ranges(&["D~{".into(), "fan:{n}".into()], &["n=3".into()], false).unwrap();
    assert_eq!(with_ranges(&graphs, &["n=3".into()], false).unwrap(), ["D~{", "fan:{n} for n=3"]);
    assert!(with_ranges(&["fan:3".into()], &["n=3".into()], false).is_err());
}

#[test]
fn a_for_hides_a_familys_name_and_a_repeated_name_is_refused() {
    let value = |text, name| items(text).remove(0).parameter(name);
    assert_eq!(value("wheel:{2*n} for n=4", "N").unwrap(), "4");
    assert_eq!(value("cycle:{n+1}+cycle:3 for n=4", "n").unwrap(), "4");
    assert_eq!(value("subdivide(theta:1,2,5)", "c").unwrap(), "5");
    assert_eq!(value("subdivide(theta:1,2,5)", "k").unwrap(), "1");
    assert_eq!(value("multigraphs:2", "n").unwrap(), "2");
    assert!(value("copies(cycle:3; 2)", "n").unwrap_err().contains("several"));
    assert!(value("wheel:3", "k").unwrap_err().contains("no parameter"));
}

#[test]
fn an_open_range_runs_slowest_and_can_be_closed() {
    let open = spec("bipartite:2..3,5..");
    let first: Vec<_> = open.items().take(3).map(|item| item.point().to_vec()).collect();
    assert_eq!(first, [[2, 5], [3, 5], [2, 6]]);
    let range = open.open().unwrap();
    assert_eq!((&*range.name, range.first, open.count()), ("b", 5, usize::MAX));
    assert_eq!(open.closed_at(9), "bipartite:2..3,5..9");
    assert_eq!(spec("grid:1..x{k} for k=2").closed_at(4), "grid:1..4x{k} for k=2");
    assert_eq!(spec("grid:1..x{k} for k=2").at(7).unwrap().name, "grid:7x2");
    assert!(open.at(7).is_err() && spec("wheel:3..9").open().is_none());
}

#[test]
fn an_open_range_ends_at_a_limit_and_reports_a_mistake() {
    let (mut cubes, mut halves) =
        (spec("hypercube:11..").items(), spec("path:{n/2} for n=2..").items());
    assert!(cubes.nth(1).is_some() && cubes.try_next().is_none());
    assert!(halves.next().is_some() && halves.try_next().unwrap().is_err());
    assert_eq!(spec("petersen:7,1..").items().count(), 3);
}

#[test]
fn a_mistake_has_its_column_and_its_cure() {
    for (text, column, cure) in [
        ("join(path:3; whel:4)", 14, "did you mean wheel:n?"),
        ("jion(path:3; path:4)", 1, "did you mean join(G; H)?"),
        ("path:3+thet:1,2", 8, "did you mean theta:a,b,c,...?"),
        ("wheel(5)", 1, "write wheel:n"),
        ("join(path:3, path:4)", 1, "write join(G; H)"),
        ("line(path:3", 5, "never closed"),
        ("line(path:3))", 13, "closes nothing"),
        ("line(path:3) path:3", 14, "only + or for"),
        ("line()", 6, "missing"),
        ("path:2+line(cycle:2)", 8, "\"0-1\" is a repeated edge"),
        ("complement(ferris:3)", 1, "is a loop"),
        ("copies(cycle:3; 2; 7)", 1, "no coin \"7\""),
        ("after(path:3; 0-1,1-0)", 1, "move 2: `1-0` is already cut"),
        ("wheel:{n}", 7, "--for n=3..9"),
        ("wheel:{m} for n=3", 7, "m has no range"),
        ("wheel:n for n=3", 7, "as in {n}"),
        ("wheel:{2n} for n=3", 7, "as in 2 * n - 1"),
        ("path:3+wheel:{n} for n=2..5", 8, "where n = 2: wheel:n needs"),
        ("path:{n/2} for n=2..3", 1, "3 / 2 is not whole"),
        ("path:{n**0.5} for n=4", 1, "power 1/2"),
        ("path:{0**-n} for n=1", 1, "divide by zero"),
        ("path:{0/((-2)**127/3)} for n=1", 1, "too large"),
        ("path:{max(n)} for n=1", 6, "the functions are"),
        ("path:{n} for n=3.", 16, "two dots"),
        ("path:{3-n} for n=4", 1, "negative"),
        ("path:{n} for n=8-3", 16, "two dots"),
        ("path:{n} for n=1 for n=2", 22, "two ranges"),
        ("path:{margin} for margin=1", 19, "already has a meaning"),
        ("bipartite:1..,1..", 15, "only one range may be open"),
        ("theta:0,2", 1, "at least 1"),
        ("multigraphs:1..11", 13, "stops at n = 10"),
        ("line(g.dot)", 6, "no file"),
        ("cartesian(path:200; path:200)", 1, "30000 strings"),
        ("line(bipartite:1,9000)", 1, "30000 strings"),
        ("complement(empty:60000)", 1, "30000 strings"),
        ("subdivide(path:2; 1..900000)", 1, "30000 strings"),
        ("copies(empty:1; 18446744073709551615)", 1, "60000 vertices"),
        ("theta:18446744073709551615,5", 1, "30000 strings"),
    ] {
        let error = text.parse::<Spec>().unwrap_err().to_string();
        assert!(error.contains(cure), "{error}");
        assert!(error.replace(':', ",").contains(&format!("column {column},")), "{error}");
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| format!("{}path:2{}", "loops(".repeat(depth), ")".repeat(depth));
    assert_eq!(items(&nested(MAX_DEPTH))[0].graph.string_count(), 1 + 2 * MAX_DEPTH);
    for depth in [MAX_DEPTH + 1, 2000] {
        assert!(nested(depth).parse::<Spec>().unwrap_err().to_string().contains("32 deep"));
    }
}
