//! Boxes, closed sets and their certificates, held to the solver and to forgeries.

use std::cell::Cell;

use dotbox_graph::growth::{Growing, Shape};
use dotbox_graph::spec::Spec;
use dotbox_graph::{Graph, Margin};
use dotbox_proof::family::{Part, Tally};
use dotbox_proof::{Proved, VerifyError, verify_any, write};
use dotbox_solver::{Goal, reference};
use proptest::prelude::*;

use super::game::CountGame;
use super::*;
use crate::theorems::tests::{SOLVER, assert_agrees, edges, seeded};

const RACE: &str = "copies(edges:a-x,a-x,x-x; 1..; a)";

fn growth(graphs: &str) -> Growth {
    graphs.parse::<Spec>().unwrap().sequences().unwrap().remove(0).growth
}

fn piece(growth: &Growth) -> &Edges {
    let Growing::Copies { piece, .. } = &growth.shape.part else { panic!("it is a link") };
    piece
}

fn start(growth: &Growth) -> Start {
    Start::new(&growth.shape, piece(growth), &|| false).unwrap()
}

fn table(game: &CountGame) -> Option<Table> {
    Guesses::new(game).advance(1 << 20, &|| false).unwrap()
}

fn proved(graphs: &str, need: Need) -> (Law, Repetition) {
    let growth = growth(graphs);
    prove(&growth, piece(&growth), need, &|| false, &Limits::default()).unwrap()
}

fn draft(graphs: &str, need: Need) -> Draft {
    proved(graphs, need).1.draft(&|| false, &Limits::default()).unwrap()
}

fn checked(draft: &Draft) -> Result<FamilyStatement, Obstacle> {
    certificate::checked(draft, &Limits::default())
}

/// The margin of some parts that are joined at the hubs.
fn margin<'a>(hubs: usize, parts: impl IntoIterator<Item = &'a Part>) -> Margin {
    let strings = parts.into_iter().enumerate().flat_map(|(at, part)| {
        let name = move |end: usize| if end < hubs { end } else { end + 16 * at };
        part.strings.iter().map(move |&(a, b)| (name(a), name(b)))
    });
    SOLVER.solve(&Graph::from_edges(strings).unwrap(), Goal::Score).margin().unwrap()
}

/// Holds each member to the solver, with so many periods more if it repeats.
fn assert_true(FamilyStatement { family, period, members, .. }: &FamilyStatement, periods: usize) {
    for member in members {
        for more in 0..=member.gain.map_or(0, |_| periods) {
            let parts = [vec![&family.core], vec![&family.piece; member.copies + more * period]];
            let first = margin(family.hubs, parts.concat())
                - Margin(member.gain.unwrap_or(0) * more as i32);
            let is_within =
                member.lower <= Some(first) && member.upper.is_none_or(|it| first <= it);
            assert!(is_within, "{family:?}, {member:?} and {more} periods");
        }
    }
}

#[test]
fn a_wrong_period_or_threshold_is_rejected() {
    let Start { game, .. } = start(&growth("bipartite:3,1.."));
    let repeats = |period, thresholds: &[usize]| {
        let guess = Repeat { period, thresholds: thresholds.to_vec() };
        matches!(Table::fill(&game, guess, &|| false).unwrap(), Trial::Repeats(_))
    };
    let Repeat { period, thresholds } = table(&game).unwrap().guess;
    assert_eq!((period, thresholds.len()), (2, 4));
    assert!(repeats(2, &thresholds) && repeats(4, &thresholds));
    assert!(!repeats(1, &thresholds) && !repeats(3, &thresholds));
    for kind in (0..4).filter(|&kind| thresholds[kind] > 2) {
        let mut lower = thresholds.clone();
        lower[kind] -= 1;
        assert!(!repeats(2, &lower), "{lower:?}");
    }
}

#[test]
fn the_table_is_right_where_hubs_fall() {
    let shape = Shape {
        vertices: 3,
        core: vec![(0, 1), (1, 2), (2, 2)],
        part: Growing::Copies { own: 2, piece: vec![(0, 3), (3, 4), (1, 4)] },
    };
    let growth = Growth { shape, from: 1, first: 1, step: 1 };
    let start = start(&growth);
    let table = table(&start.game).unwrap();
    for copies in 1..=5 {
        let Member { loose, core, counts } = start.member(copies);
        let expected = reference::margin(&growth.shape.graph(copies).unwrap()).unwrap();
        assert_eq!(loose.worth(table.margin(core, &counts)), i64::from(expected.0));
    }
}

#[test]
fn a_closed_set_reaches_what_no_box_does() {
    let families = [
        ("loopy-star:1..,2,5", Need::Winner),
        ("loopy-star:1..,3,6+cycle:4", Need::Winner),
        (RACE, Need::Margin),
        ("copies(edges:a-x,b-x,x-x; 1..; a,b)", Need::Margin),
        ("copies(edges:a-x,a-x,a-y,a-y,x-x; 1..; a)", Need::Margin),
    ];
    for (graphs, need) in families {
        let (law, Repetition(Evidence::ClosedSet(draft))) = proved(graphs, need) else {
            panic!("{graphs} has a box")
        };
        assert_agrees(&growth(graphs), &law);
        assert_true(&checked(&draft).unwrap(), 6);
    }
}

/// The search for a closed set gets no help from a box here, and so meets every shape.
#[test]
fn what_is_proved_of_random_pieces_is_true_and_passes_the_checker() {
    let [boxes, sets] = [Cell::new(0), Cell::new(0)];
    let strings = prop::collection::vec((0..5_usize, 3..5_usize), 1..=4);
    let needs = prop::sample::select(vec![Need::Winner, Need::Margin]);
    proptest!(seeded(120), |(core in edges(3, 0..=3), own in strings, shared in edges(2, 0..=1), step in 1..3_usize, need in needs)| {
        let piece = if own.len() < 3 { [own, shared].concat() } else { own };
        let shape = Shape { vertices: 3, core, part: Growing::Copies { own: 2, piece: piece.clone() } };
        let growth = Growth { shape, from: 1, first: 1, step };
        let start = start(&growth);
        if let Some(draft) = Attempts::new(&start, &growth, need, &|| false).advance(1 << 12).unwrap() {
            let statement = checked(&draft).unwrap();
            assert_true(&statement, 3);
            assert_agrees(&growth, &law_of_statement(&growth, &statement).unwrap());
            sets.set(sets.get() + 1);
        }
        if let Some(table) = Guesses::new(&start.game).advance(1 << 13, &|| false).unwrap() {
            let proof = Evidence::Box { growth, piece, repeat: table.guess, cores: 0, positions: 0 };
            assert_true(&checked(&Repetition(proof).draft(&|| false, &Limits::default()).unwrap()).unwrap(), 3);
            boxes.set(boxes.get() + 1);
        }
    });
    assert!(boxes.get() >= 70 && sets.get() >= 70, "{boxes:?} and {sets:?}");
}

fn samples() -> [Draft; 4] {
    [
        draft("loopy-star:1..,3,5", Need::Winner),
        draft("copies(edges:a-x,a-x,a-y,y-y; 1..; a)", Need::Margin),
        draft("copies(edges:a-x,a-y,b-y,b-b,a-a; 1..; a,b)", Need::Margin),
        draft("loopy-star:1..,2", Need::Margin),
    ]
}

#[test]
fn a_certificate_with_any_one_claim_made_false_is_rejected() {
    for honest in samples() {
        for (at, (class, is_upper, _)) in honest.claims.iter().enumerate() {
            let counts = class.values.iter().map(|&count| count as usize);
            let pieces =
                honest.kinds.iter().zip(counts).flat_map(|(kind, count)| vec![kind; count]);
            let truth = margin(honest.family.hubs, pieces.chain([&honest.cores[class.core]]));
            // With a difference, the least counts need not be a position of the class.
            let is_member = honest.tallies.iter().zip(&class.values).all(|(tally, &value)| {
                value == tally.weights.iter().zip(&class.values).map(|(by, n)| by * n).sum::<i64>()
            });
            let mut forged = honest.clone();
            forged.claims[at].2 = match (is_member, is_upper) {
                (true, true) => truth - Margin(1),
                (true, false) => truth + Margin(1),
                (false, true) => Margin(-999),
                (false, false) => Margin(999),
            };
            assert!(
                matches!(checked(&forged), Err(Obstacle::Rejected(_))),
                "{:?}",
                forged.claims[at]
            );
        }
    }
}

#[test]
fn a_certificate_with_any_number_changed_is_rejected_or_still_true() {
    let (mut rejected, mut accepted) = (0, 0);
    for honest in samples() {
        let numbers = write::unpack(&write::families(&[honest]));
        for (at, change) in
            (0..numbers.len().min(400)).flat_map(|at| [-2, -1, 1, 2].map(|by| (at, by)))
        {
            let mut forged = numbers.clone();
            forged[at] = forged[at].wrapping_add_signed(change);
            match verify_any(&write::pack(2, &forged)[..], &Limits::default()) {
                Ok(Proved::Families(all)) => {
                    assert_true(&all[0], 4);
                    accepted += 1;
                }
                Err(VerifyError::Rejected(_)) => rejected += 1,
                other => panic!("{other:?}"),
            }
        }
    }
    assert!(accepted > 0 && rejected > 4 * accepted, "{rejected} and {accepted}");
}

#[test]
fn the_checker_insists_on_each_hypothesis_of_the_theorem() {
    let honest = draft("bipartite:3,1..", Need::Margin);
    let forgeries: [(fn(&mut Draft), _); 6] = [
        (|draft| draft.period = 3, "period"),
        (|draft| draft.tallies.iter_mut().for_each(|it| it.threshold = 1), "threshold below 2"),
        (|draft| draft.tallies[0].threshold += 2, "does not keep the tallies"),
        (|draft| draft.symmetries[0] = vec![0, 1, 1], "two hubs one name"),
        (|draft| draft.claims[0].0.values = vec![1, 0, 0, 0], "loose coin"),
        (|draft| draft.claims.clear(), "proves nothing"),
    ];
    for (forge, cause) in forgeries {
        let mut forged = honest.clone();
        forge(&mut forged);
        let refusal = checked(&forged).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_symmetry_may_not_take_a_count_from_another_tally() {
    let mut forged = draft("friendship:1..", Need::Margin);
    let tally = |weights: [i64; 2]| Tally { weights: weights.into(), threshold: 2 };
    forged.kinds.push(forged.kinds[0].clone());
    forged.tallies = [[1, 0], [0, 1], [1, 1], [0, 0]].map(tally).into();
    forged.symmetries = vec![vec![0]];
    forged.claims.iter_mut().for_each(|claim| claim.0.values = vec![0, 0, -1, 0]);
    assert!(checked(&forged).unwrap_err().to_string().contains("does not keep the tallies"));
}
