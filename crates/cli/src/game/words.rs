//! Positions and results, in prose.

use std::collections::BTreeMap;

use dotbox_core::text::counted;
use dotbox_game::Notation;
use dotbox_graph::board::Board;
use dotbox_graph::{Bounds, Margin, Score, Winner};
use dotbox_solver::analysis::{Cut, Game, Review, Step, Structure};

pub(crate) fn signed(margin: Margin) -> String {
    if margin == Margin(0) { margin.to_string() } else { format!("{margin:+}") }
}

pub(crate) fn range(bounds: Bounds) -> String {
    bounds.margin().map_or_else(|| [bounds.lower, bounds.upper].map(signed).join(".."), signed)
}

/// The mark of a move in the column `best`.
pub(crate) fn best(optimal: Option<bool>) -> &'static str {
    optimal.map_or("?", |is_best| if is_best { "yes" } else { "" })
}

/// Such as `P2 wins 5-1`, with the winner's coins first.
pub(crate) fn result(Score { p1, p2 }: Score) -> String {
    match p1.cmp(&p2) {
        std::cmp::Ordering::Greater => format!("P1 wins {p1}-{p2}"),
        std::cmp::Ordering::Less => format!("P2 wins {p2}-{p1}"),
        std::cmp::Ordering::Equal => format!("it is a tie, {p1}-{p2}"),
    }
}

/// The result of the whole game, if the player to move gets `rest` on the coins that are left.
pub(crate) fn prospect(game: &Game, rest: Margin) -> String {
    game.final_margin(rest).score(game.coins()).map_or_else(String::new, result)
}

pub(crate) fn double_deal(cut: &Cut) -> Option<String> {
    (cut.declined > 0).then(|| format!("double-deal: hands back {}", cut.declined))
}

/// Such as `2 joints; chains of 1, 3 (x2); a ring of 4`.
pub(crate) fn structure(game: &Game) -> String {
    let Structure { loose, joints, chains, links, rings, .. } = Structure::of(game.position());
    let some = |number, noun| (number > 0).then(|| counted(number, noun));
    let runs = |lengths: &[usize], noun: &str| {
        let alike = lengths.chunk_by(usize::eq).map(|alike| match alike {
            [length] => length.to_string(),
            _ => format!("{} (x{})", alike[0], alike.len()),
        });
        match lengths {
            [] => None,
            [length] => Some(format!("a {noun} of {length}")),
            _ => Some(format!("{noun}s of {}", alike.collect::<Vec<_>>().join(", "))),
        }
    };
    let (chains, rings, links) =
        (runs(&chains, "chain"), runs(&rings, "ring"), runs(&links, "link"));
    let none = (chains.is_none() && rings.is_none()).then(|| "no chain or ring".to_owned());
    let parts = [some(loose, "loose coin"), chains, rings, some(joints, "joint"), links, none];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// What the boxes that were closed at the start add to P1's and P2's `score`. A diagram does not
/// say whose turn it is, so both cases are given.
pub(crate) fn totals(board: &Board, score: Option<Score>) -> Vec<String> {
    let mut owners = BTreeMap::<_, usize>::new();
    for (row, column) in board.boxes().filter(|&(row, column)| board.is_closed(row, column)) {
        *owners.entry(board.owner(row, column)).or_default() += 1;
    }
    if owners.is_empty() {
        return Vec::new();
    }
    let held =
        owners.iter().map(|(owner, boxes)| format!("{} {boxes}", owner.unwrap_or("unmarked")));
    let mut lines =
        vec![format!("Closed boxes, not in the margin: {}.", held.collect::<Vec<_>>().join(", "))];
    let sides = match owners.into_iter().collect::<Vec<_>>()[..] {
        [(Some(a), first), (Some(b), second)] => [(a, first), (b, second)],
        [(Some(a), first)] => [(a, first), ("the other", 0)],
        _ => return lines,
    };
    let total = |Score { p1, p2 }: Score, [(a, first), (b, second)]: [(&str, usize); 2]| {
        format!("In all, if {a} is P1: {a} {}, {b} {}.", first + p1, second + p2)
    };
    lines.extend(score.into_iter().flat_map(|s| [total(s, sides), total(s, [sides[1], sides[0]])]));
    lines
}

/// How far back the review got, where the winner changed, and how the game ends.
pub(crate) fn story(names: &Notation, game: &Game, review: &Review) -> Vec<String> {
    let result = |margin: Margin| margin.score(game.coins()).map(result);
    let steps = || review.steps.iter().zip(1..);
    let mut story = Vec::new();
    story.push(match steps().find_map(|(step, number)| Some((result(step.before?)?, number))) {
        Some((result, 1)) => format!("With best play from the start, {result}."),
        Some((result, number)) => {
            format!("The review got back to move {number}. With best play from there, {result}.")
        }
        None => "The review was stopped before it had judged any move.".to_owned(),
    });
    let upset = |(step, number): (&Step, usize)| {
        let [old, new] = <[Winner; 2]>::from(step.upset()?).map(|winner| match winner {
            Winner::Tie => "a tie".to_owned(),
            winner => format!("a win for {winner}"),
        });
        let turn =
            if step.turn == number { String::new() } else { format!(" (turn {})", step.turn) };
        Some(format!("Move {number}{turn}, {}, made {old} into {new}.", names.of(step.cut.string)))
    };
    story.extend(steps().filter_map(upset));
    if story.len() == 1 && review.steps.iter().any(|step| step.before.is_some()) {
        story.push("None of the moves that were judged changed the winner.".to_owned());
    }
    let end = review.steps.last().and_then(|last| result(last.after?));
    story.extend(end.map(|result| match game.uncut() {
        [] => format!("The game is over: {result}."),
        _ => format!("With best play after the last move, {result}."),
    }));
    story
}

/// Names in lines of about `width` bytes.
pub(crate) fn wrapped<'a>(names: impl Iterator<Item = &'a str>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for name in names {
        match lines.last_mut() {
            Some(line) if line.len() + name.len() < width => line.extend([" ", name]),
            _ => lines.push(name.to_owned()),
        }
    }
    lines
}
