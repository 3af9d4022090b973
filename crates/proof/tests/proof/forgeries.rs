//! Well-formed certificates that are one step away from a sound one.

use dotbox_core::{Bounds, Graph, Margin};
use dotbox_proof::Flaw;
use dotbox_proof::write::{pack, unpack};

use crate::files::K4;
use crate::{Out, accepted, certificate, flaw};

const TRIANGLE: &[(usize, usize)] = &[(0, 1), (1, 2), (2, 0)];

/// Two joints with a string between them, and two ground strings each.
const DOMINO: &[(usize, usize)] = &[(0, 0), (0, 0), (0, 1), (1, 1), (1, 1)];

fn conclude(out: &mut Out, bound: i32) {
    out.conclude(Margin(bound)).unwrap();
}

/// A lemma that answers so many moves, with no evidence for any.
fn bare_lemma(out: &mut Out, moves: usize, bound: i32) {
    out.every_move(moves);
    (0..moves).for_each(|_| out.nothing());
    conclude(out, bound);
}

#[test]
fn a_changed_score() {
    let sound = certificate(TRIANGLE, (-3, -3), |out| bare_lemma(out, 1, -3));
    assert_eq!(accepted(&sound).bounds(), Bounds::exactly(Margin(-3)));
    for claim in [(-1, -1), (3, 3), (-5, -5), (-2, -2), (1, -3)] {
        let forged = certificate(TRIANGLE, claim, |out| bare_lemma(out, 1, -3));
        assert!(matches!(flaw(&forged), Flaw::Claim { .. }), "{claim:?}");
    }
}

#[test]
fn a_changed_bound_on_a_lemma() {
    let forged = certificate(TRIANGLE, (3, 3), |out| {
        out.one_move(0);
        out.nothing();
        conclude(out, 3);
    });
    assert_eq!(flaw(&forged), Flaw::Lower { lemma: 0, claimed: Margin(3), proved: Margin(-3) });
}

#[test]
fn a_move_that_is_not_there() {
    let forged = certificate(TRIANGLE, (3, 3), |out| out.one_move(1));
    assert_eq!(flaw(&forged), Flaw::NoSuchMove { chosen: 1 });
}

#[test]
fn a_dropped_reply() {
    // Of the domino's three moves, the first is answered and the others are not.
    let forged = certificate(DOMINO, (-2, 2), |out| bare_lemma(out, 1, 2));
    assert_eq!(flaw(&forged), Flaw::Replies { answered: 1, moves: 3 });
    accepted(&certificate(DOMINO, (-2, 2), |out| bare_lemma(out, 3, 2)));

    // Each is listed, but none has its evidence.
    let forged = certificate(DOMINO, (-2, 0), |out| bare_lemma(out, 3, 0));
    assert_eq!(flaw(&forged), Flaw::Upper { lemma: 0, claimed: Margin(0), proved: Margin(2) });
}

#[test]
fn a_loony_move_wrongly_skipped() {
    // Opening one of two rings of four is worth 0, which is also the loony bound.
    let rings = [(0, 1), (1, 2), (2, 3), (3, 0), (4, 5), (5, 6), (6, 7), (7, 4)];
    accepted(&certificate(&rings, (-8, 0), |out| bare_lemma(out, 1, 0)));
    let forged = certificate(&rings, (-8, -2), |out| bare_lemma(out, 1, -2));
    assert_eq!(flaw(&forged), Flaw::Upper { lemma: 0, claimed: Margin(-2), proved: Margin(0) });

    // A chain of two is not loony: opening it, beside a chain of three, is worth 1.
    let chains = [(0, 0), (0, 1), (1, 1), (2, 2), (2, 3), (3, 4), (4, 4)];
    let forged = certificate(&chains, (-5, -1), |out| bare_lemma(out, 2, -1));
    assert_eq!(flaw(&forged), Flaw::Upper { lemma: 0, claimed: Margin(-1), proved: Margin(1) });
}

#[test]
fn a_loony_move_with_only_one_reply_refuted() {
    // Taking the opened chain of three, with a ring of seven to open, is bad. Declining is not.
    let mut edges = vec![(7, 7), (7, 8), (8, 9), (9, 9)];
    edges.extend((0..7).map(|coin| (coin, (coin + 1) % 7)));
    let forged = certificate(&edges, (4, 10), |out| {
        out.one_move(0);
        bare_lemma(out, 1, -7);
        conclude(out, 4);
    });
    assert_eq!(flaw(&forged), Flaw::Lower { lemma: 1, claimed: Margin(4), proved: Margin(-6) });
}

/// Two coins with four ground strings each. The two moves leave mirror images.
fn mirrored(cite: impl FnOnce(&mut Out)) -> Vec<u8> {
    certificate(&[[(0, 0); 4], [(1, 1); 4]].concat(), (-2, 2), |out| {
        out.every_move(2);
        bare_lemma(out, 2, 2);
        cite(out);
        conclude(out, 2);
    })
}

#[test]
fn a_wrong_relabelling() {
    assert_eq!(accepted(&mirrored(|out| out.cite(1, &[1, 0]))).lemmas(), 2);
    assert_eq!(flaw(&mirrored(|out| out.cite(1, &[0, 1]))), Flaw::OtherPosition { cited: 0 });
    assert_eq!(flaw(&mirrored(|out| out.cite(1, &[1, 1]))), Flaw::Relabelling);
}

#[test]
fn a_cycle() {
    // The lemma that is still being proved can only be named as the next one, or as one too many.
    for back in [0, 2] {
        let forged = mirrored(|out| out.cite(back, &[1, 0]));
        assert_eq!(flaw(&forged), Flaw::Unproved { back, proved: 1 });
    }
    let forged = certificate(TRIANGLE, (3, 3), |out| out.cite(1, &[]));
    assert_eq!(flaw(&forged), Flaw::Unproved { back: 1, proved: 0 });
}

#[test]
fn a_swapped_starting_graph() {
    let mut numbers = unpack(K4);
    let first_end = 1 + "complete:4".len() + 1;
    // The string 0-1 becomes a loop at 1.
    assert_eq!(numbers[first_end..][..2], [0, 1]);
    numbers[first_end] = 1;
    flaw(&pack(1, &numbers));
}

#[test]
fn numbers_that_merge_two_vertices_are_no_isomorphism() {
    let statement = accepted(&certificate(&[(0, 1), (0, 1)], (-2, 2), Out::nothing));
    let path = Graph::from_edges([(0, 1), (1, 2)]).unwrap();
    assert!(!statement.is_about_renumbered(&path, &[0, 1, 0]));
    let shifted = Graph::from_edges([(2, 1), (1, 2)]).unwrap();
    assert!(statement.is_about_renumbered(&shifted, &[0, 0, 1]) && !statement.is_about(&shifted));
    assert!(!statement.is_about_renumbered(&shifted, &[0, 1]));
}
