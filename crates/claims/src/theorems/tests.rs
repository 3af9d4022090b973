//! Every law, held to the solver well past its base, on random shapes.

use std::cell::Cell;
use std::sync::LazyLock;

use anyhow::Result;
use dotbox_graph::Bounds;
use dotbox_graph::growth::{Edges, Shape};
use dotbox_graph::spec::{Item, Spec};
use dotbox_solver::nimstring::{Nimstring, Value};
use dotbox_solver::{Goal, Options, Solver, Watch};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

pub(super) static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let options = Options::default().threads(1).memory(64 << 20);
    let theorems = ["mirror", "control"].map(|name| name.parse().unwrap());
    Solver::new(&theorems.into_iter().fold(options, Options::without)).unwrap()
});

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2407), failure_persistence: None, ..Config::default() }
}

pub(super) fn edges(
    vertices: usize,
    strings: std::ops::RangeInclusive<usize>,
) -> impl Strategy<Value = Edges> {
    prop::collection::vec((0..vertices, 0..vertices), strings)
}

/// A solver that quits after being asked so often whether it has, so that no table grows large.
struct Impatient(Cell<u32>);

impl Solve for Impatient {
    fn solve(&mut self, goal: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        Ok(graphs.iter().map(|item| SOLVER.solve(&item.graph, goal).bounds).collect())
    }

    fn nimstring(&mut self, graph: &Item) -> Result<Option<Value>> {
        Ok(Nimstring::new(&Options::default().threads(1))?.value(&graph.graph, &Watch::new()).ok())
    }

    fn has_quit(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) == 0
    }
}

fn attempt(growth: &Growth, need: Need) -> Attempt {
    let member = |n| growth.shape.graph(growth.size(n)).ok();
    prove(growth, member, need, &mut Impatient(Cell::new(80))).unwrap()
}

pub(super) fn assert_agrees(growth: &Growth, law: &Law) {
    for n in [0, 1, 2, 5, 6].map(|steps| law.from + steps) {
        let graph = growth.shape.graph(growth.size(n)).unwrap();
        let margin = SOLVER.solve(&graph, Goal::Score).margin().unwrap();
        match law.outlook {
            Outlook::Winners(_) => {
                assert_eq!(law.only_winner(n as i128), Some(margin.winner()), "at {n}");
            }
            Outlook::Margins { .. } => {
                assert_eq!(law.margin(n as i128), Some(margin.0.into()), "at {n}");
            }
        }
        let at = |line: Line| (line.first + line.step * (n - law.from) as i64) as usize;
        assert_eq!((at(law.coins), at(law.strings)), (graph.coin_count(), graph.string_count()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_law_of_a_growing_link_holds(
        core in edges(7, 0..=12), from in 0..7_usize, to in prop::option::of(0..7_usize), step in 1..4_usize,
    ) {
        let shape = Shape { vertices: 7, core, part: Growing::Link(from, to) };
        let growth = Growth { shape, from: 1, first: 1, step };
        for need in [Need::Winner, Need::Margin] {
            assert_agrees(&growth, &attempt(&growth, need).unwrap().0);
        }
    }

    #[test]
    fn what_is_explained_of_a_graph_with_a_long_link_holds(
        core in edges(6, 0..=10), ends in (0..6_usize, prop::option::of(0..6_usize)), size in 0..9_usize,
    ) {
        let graph = Shape { vertices: 6, core, part: Growing::Link(ends.0, ends.1) }.graph(size).unwrap();
        let nimstring = Nimstring::new(&Options::default().threads(1)).unwrap();
        let winner = || nimstring.value(&graph, &Watch::new()).ok().map(Value::winner);
        let margin = SOLVER.solve(&graph, Goal::Score).margin().unwrap();
        prop_assert!(Explanation::of(&graph, &dotbox_solver::Watch::new(), winner).bounds().contains(margin));
    }
}

#[test]
fn the_law_of_repeated_pieces_holds() {
    let proved = Cell::new(0);
    let own = prop::collection::vec((0..5_usize, 3..5_usize), 1..=3);
    proptest!(seeded(100), |(core in edges(3, 0..=4), own in own, shared in edges(2, 0..=1), step in 1..3_usize)| {
        let piece = if own.len() < 3 { [own, shared].concat() } else { own };
        let shape = Shape { vertices: 3, core, part: Growing::Copies { own: 2, piece } };
        let growth = Growth { shape, from: 1, first: 1, step };
        if let Ok((law, _)) = attempt(&growth, Need::Margin) {
            assert_agrees(&growth, &law);
            proved.set(proved.get() + 1);
        }
    });
    assert!(proved.get() >= 70, "{}", proved.get());
}

#[test]
fn a_promise_that_real_members_break_proves_nothing() {
    let shape = Shape { vertices: 1, core: vec![], part: Growing::Link(0, Some(0)) };
    let growth = Growth { shape, from: 1, first: 1, step: 1 };
    let chain =
        |n| Shape { vertices: 1, core: vec![(0, 0)], part: Growing::Link(0, None) }.graph(n).ok();
    assert_eq!(
        prove(&growth, chain, Need::Margin, &mut Impatient(Cell::new(u32::MAX))).unwrap(),
        Err(Obstacle::Mismatch)
    );
}

#[test]
fn every_promise_of_the_syntax_is_kept_well_past_its_base() {
    let families = "friendship:1.. pinwheel:1.. book:1.. empty:1.. bipartite:1..,1..3 bipartite:1..3,1.. \
        multipartite:1..,2,1 multipartite:2,1..,1 multipartite:1.. loopy-star:1.. loopy-star:1..,0..3,1..3 \
        loopy-star:1..3,0..,1..3 loopy-star:1,0..2,1.. path:1.. chain:1.. cycle:1.. loopy-cycle:1..,0..5 \
        theta:1.. theta:1..,1..2,3 theta:1,2,1..";
    let operations = [
        "copies(edges:a-b,a-x,b-x,x-y,y-y,b-b; 0..; b,a)",
        "copies(wheel:4; 1..)",
        "copies(path:3; 1..; 0,1,2)",
        "loops(path:3; 0..)",
        "loops(bipartite:1..,2; 2)",
        "join(empty:1..; path:3)",
        "join(chain:2; friendship:1..)",
        "cartesian(bipartite:1,1..; chain:2)",
        "cartesian(cycle:3; book:1..)",
        "subdivide(loops(book:1..); 2)",
        "wheel:3+friendship:1..+path:2",
        "cycle:3+loopy-cycle:1..,3",
        "loops(path:3+pinwheel:1..)",
        "add(cycle:1..; 0-3,2-x,x-x)",
        "add(chain:1..; 4-4)",
        "add(loopy-cycle:1..,3; 1-6)",
        "add(friendship:1..; 1-4,0-0)",
        "add(pinwheel:1..; 2-x)",
        "add(loopy-star:1..,2,2; 1-4)",
        "add(bipartite:2,1..; 0-1,2-3)",
        "add(book:1..; 2-4)",
        "add(empty:1..; 0-1)",
        "cycle:{3 * (n - 2) - n} for n=4..",
        "bipartite:{k},{m} for k=2..3 for n=1.. for m={2 * n + k}",
    ];
    for text in families.split(' ').chain(operations) {
        for sequence in text.parse::<Spec>().unwrap().sequences().expect(text) {
            let growth = &sequence.growth;
            for n in (growth.from..growth.from + 12).chain([60, 101]) {
                let (real, promised) =
                    (sequence.member(n).unwrap(), growth.shape.graph(growth.size(n)).unwrap());
                assert_eq!(real.graph.vertex_count(), promised.vertex_count(), "{}", real.name);
                assert!(is_same_game(&real.graph, &promised), "{}", real.name);
            }
        }
    }
}
