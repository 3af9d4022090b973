//! A verified proof as a case analysis, in the names of the user's own coins and strings.
//!
//! This is what `dotbox verify --show` prints. It decides nothing: the checker has accepted every
//! bound before it is put into words.

mod narrator;
mod position;

use dotbox_core::text::{counted, numeral};
use dotbox_graph::Bounds;
use dotbox_proof::Statement;
use dotbox_proof::outline::Outline;

use narrator::Narrator;
pub(super) use narrator::{Block, Subject};

/// What a reader must know to follow the cases.
const TERMS: [&str; 2] = [
    "V is the margin of the player to move, in the coins that are left, and has their parity. A \
     joint is a coin with three strings or more. A link is a run of strings through coins that have \
     two; its strings stand in parentheses. A cut gives the opponent the coins that it \
     sets loose. Only the best cut of each link is named, and cuts that are listed together are \
     answered alike, but for names.",
    "A player takes the coins given and then cuts, or where that is possible declines the last 2 or \
     4, which the other takes before moving. The better choice nets at least the coins given less \
     those 2 or 4. A position matches a case once its joints are renamed as the arrows say, and a \
     ring of two coins matches a chain of two. A pair is two chains of one coin, two of two, or two \
     rings of three, and does not change V. Where only a number of coins is said to be left, it \
     does not matter who gets them.",
];

/// The theorem and its proof, in at most so many cases, those nearest to the start first.
///
/// # Panics
/// If the outline is not that of the statement, or the statement is not about the subject.
pub(super) fn analysis(
    name: &str,
    statement: &Statement,
    outline: &Outline,
    subject: Subject<'_>,
    most_cases: usize,
) -> Vec<Block> {
    assert!(statement.is_about_renumbered(subject.graph, subject.numbers));
    let mut narrator = Narrator::new(outline, subject, most_cases);
    let coins = Bounds::of_coins(subject.graph.coin_count());
    let start = narrator.start(statement.bounds(), coins);
    let cases: Vec<_> = std::iter::from_fn(|| narrator.next_case()).flatten().collect();

    let claim = numeral(statement);
    let mut blocks =
        vec![Block::Headed("Theorem.".into(), format!("On {name}, under best play, {claim}."))];
    blocks.push(Block::Headed("Terms.".into(), TERMS[0].into()));
    blocks.push(Block::Plain(TERMS[1].into()));
    blocks.extend(start);
    blocks.extend(cases);
    if narrator.is_partial() {
        blocks.push(Block::Plain(format!(
            "This is only the top of the proof. The bounds that are not shown were verified too, \
             in {} in all.",
            counted(statement.lemmas(), "lemma")
        )));
    }
    blocks
}
