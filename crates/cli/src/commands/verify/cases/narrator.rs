//! Walks the top of a proof, breadth first, and puts each step into words.
//!
//! A lemma that answers every move is a case. A lemma that makes one move is told as the reply that
//! it is, and is a case only where the opponent may choose to be the one to move in it.

use std::collections::HashMap;

use dotbox_core::text::{counted, numeral};
use dotbox_game::Notation;
use dotbox_graph::{Bounds, Graph, Margin, StringId};
use dotbox_proof::outline::{Citation, Link, Outline, ProvedOffer};

use super::position::Remainder;

/// The graph in whose terms a proof is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject<'a> {
    /// The graph.
    pub(crate) graph: &'a Graph,
    /// The names of its strings.
    pub(crate) notation: &'a Notation,
    /// The certificate's number for each of its vertices.
    pub(crate) numbers: &'a [usize],
}

/// A part of the text. It is plain, and still to be escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    /// A paragraph, with the words that head it.
    Headed(String, String),
    /// A paragraph.
    Plain(String),
    /// A list.
    List(Vec<String>),
}

/// What the player who is given coins does with them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Response {
    /// Takes them, and moves in the rest.
    Take,
    /// Declines so many, and the other moves in the rest.
    Decline(i32),
    /// Whichever is better, which need not be known.
    Either,
}

impl Response {
    /// The response that is proved to get the most, and what it gets.
    fn to(&ProvedOffer { coins, fee, rest, .. }: &ProvedOffer) -> (Self, Margin) {
        let others = fee.into_iter().flat_map(|fee| {
            let declining = Margin(coins - 2 * fee) - rest.upper;
            [(Self::Decline(fee), declining), (Self::Either, Margin(coins - fee))]
        });
        let taking = (Self::Take, Margin(coins) + rest.lower);
        others.fold(taking, |best, other| if other.1 > best.1 { other } else { best })
    }

    fn citation(self, offer: &ProvedOffer) -> Option<&Citation> {
        match self {
            Self::Take => offer.lower.as_ref(),
            Self::Decline(_) => offer.upper.as_ref(),
            Self::Either => None,
        }
    }
}

/// A bound on the margin of the player to move.
#[derive(Clone, Copy)]
enum Bound {
    AtLeast(Margin),
    AtMost(Margin),
}

impl Bound {
    fn words(self) -> String {
        match self {
            Self::AtLeast(margin) => format!("V ≥ {}", numeral(margin)),
            Self::AtMost(margin) => format!("V ≤ {}", numeral(margin)),
        }
    }
}

fn giving(offer: &ProvedOffer) -> String {
    if offer.coins > 0 { format!(", giving {}", offer.coins) } else { String::new() }
}

#[derive(Clone)]
struct Case<'a> {
    claim: Bound,
    remainder: Remainder,
    moves: &'a [(Link, ProvedOffer)],
}

pub(super) struct Narrator<'a> {
    outline: &'a Outline,
    subject: Subject<'a>,
    most_cases: usize,
    /// The cases that have been referred to, and how many of them have been told.
    cases: Vec<Case<'a>>,
    told: usize,
    /// The place in `cases` of each lemma that is there.
    places: HashMap<usize, usize>,
    is_partial: bool,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(outline: &'a Outline, subject: Subject<'a>, most_cases: usize) -> Self {
        let (cases, places) = Default::default();
        Self { outline, subject, most_cases, cases, told: 0, places, is_partial: false }
    }

    /// Whether a lemma that was called for has been left out.
    pub(super) fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// How the claim follows from the cases. `any` is what the number of coins allows.
    pub(super) fn start(&mut self, claim: Bounds, any: Bounds) -> Vec<Block> {
        let (Subject { graph, numbers, .. }, offer) = (self.subject, &self.outline.start);
        let mut order: Vec<_> = graph.coins().collect();
        order.sort_by_key(|coin| numbers[coin.index()]);
        let strings: Vec<_> = graph.strings().map(|(string, _)| string).collect();
        let remainder = Remainder::new(graph, &strings, &order);

        let mut items = Vec::new();
        if claim.lower > any.lower {
            let play = self.response(offer, &remainder, "P1's play");
            items.push(format!("{}. {play}", Bound::AtLeast(claim.lower).words()));
        }
        if claim.upper < any.upper {
            let outcomes = self.outcomes(offer, &remainder);
            let reason = match offer.coins as usize {
                0 => format!("The graph is {outcomes}"),
                loose => format!("P1 may take {}. That leaves {outcomes}", counted(loose, "coin")),
            };
            items.push(format!("{}. {reason}.", Bound::AtMost(claim.upper).words()));
        }
        let coins = counted(graph.coin_count(), "coin");
        let mut blocks = vec![Block::Headed("Proof.".into(), format!("The graph has {coins}."))];
        blocks.extend((!items.is_empty()).then_some(Block::List(items)));
        blocks
    }

    /// The next case that has been referred to: its position, and its moves.
    pub(super) fn next_case(&mut self) -> Option<[Block; 2]> {
        let Case { claim, remainder, moves } = self.cases.get(self.told)?.clone();
        self.told += 1;
        let links = remainder.runs().into_iter().map(|run| match self.names(run, " ") {
            names if run.len() > 1 => format!("({names})"),
            name => name,
        });
        let (coins, links) = (counted(remainder.coins, "coin"), Vec::from_iter(links).join(", "));
        let head = format!("Case {}: {}.", self.told, claim.words());
        let items = match claim {
            Bound::AtLeast(_) => vec![format!("Play: {}", self.opening(&remainder, &moves[0], 0))],
            Bound::AtMost(_) => self.answers(&remainder, moves),
        };
        Some([Block::Headed(head, format!("{coins}, with the links {links}.")), Block::List(items)])
    }

    /// The reply to each class of move. Moves are of one class if one argument answers them.
    fn answers(&mut self, remainder: &Remainder, moves: &'a [(Link, ProvedOffer)]) -> Vec<String> {
        let mut classes = HashMap::<_, Vec<_>>::new();
        for (link, offer) in moves {
            let (response, gets) = Response::to(offer);
            let lemma = response.citation(offer).map(|citation| citation.lemma);
            let class = classes.entry((offer.coins, response, gets, lemma)).or_default();
            class.extend(remainder.cuts(*link).map(|cut| (cut, offer)));
        }
        let mut classes: Vec<_> = classes.into_values().collect();
        classes.iter_mut().for_each(|class| class.sort_unstable_by_key(|&(cut, _)| cut));
        classes.sort_unstable_by_key(|class| class[0].0);

        let answer = |class: Vec<(StringId, &'a ProvedOffer)>| {
            let (cut, offer) = class[0];
            let others: Vec<_> = class[1..].iter().map(|&(cut, _)| cut).collect();
            let mut cuts = self.names(&[cut], "");
            if !others.is_empty() {
                cuts += &format!(" (or {})", self.names(&others, ", "));
            }
            let reply = self.response(offer, &remainder.after(self.subject.graph, cut), "Reply");
            let most = -Response::to(offer).1;
            let most = numeral(most - Margin((most.0 - remainder.coins as i32).rem_euclid(2)));
            format!("Cut {cuts}{}. {reply} Worth at most {most}.", giving(offer))
        };
        classes.into_iter().map(answer).collect()
    }

    /// What the player who is made an offer does, up to the opponent's next choice.
    fn response(&mut self, offer: &'a ProvedOffer, rest: &Remainder, head: &str) -> String {
        let take = format!("take {}", offer.coins);
        match Response::to(offer).0 {
            Response::Either => format!("{head}: take or decline, whichever is better."),
            Response::Decline(fee) => {
                let cut = rest.double_deal.expect("an offer with a fee can be declined");
                let (cut, taken) = (self.names(&[cut], ""), offer.coins - fee);
                let left = self.left(rest, &offer.upper, Bound::AtMost(offer.rest.upper));
                format!("{head}: take {taken}, decline {fee} by {cut}. That leaves {left}.")
            }
            Response::Take => {
                let lemmas = &self.outline.lemmas;
                let next = offer.lower.iter().find_map(|by| Some((by, lemmas.get(&by.lemma)?)));
                let Some((citation, moves)) = next else {
                    let left = self.left(rest, &offer.lower, Bound::AtLeast(offer.rest.lower));
                    let reply =
                        if offer.coins > 0 { format!("{head}: {take}. ") } else { "".into() };
                    return format!("{reply}That leaves {left}.");
                };
                let remainder = rest.as_in(self.subject.graph, citation);
                let take = if offer.coins > 0 { take + ", " } else { String::new() };
                format!("{head}: {take}{}", self.opening(&remainder, &moves[0], rest.pairs))
            }
        }
    }

    /// The move that proves a lower bound, in a position that also has so many pairs.
    fn opening(
        &mut self,
        remainder: &Remainder,
        step: &'a (Link, ProvedOffer),
        pairs: usize,
    ) -> String {
        let (link, offer) = step;
        let cut = remainder.cuts(*link).next().expect("the position has the lemma's links");
        let mut rest = remainder.after(self.subject.graph, cut);
        rest.pairs += pairs;
        let (cut, outcomes) = (self.names(&[cut], ""), self.outcomes(offer, &rest));
        format!("cut {cut}{}. That leaves {outcomes}.", giving(offer))
    }

    /// What is left after each thing that the opponent can do with an offer.
    fn outcomes(&mut self, offer: &'a ProvedOffer, rest: &Remainder) -> String {
        let taken = self.left(rest, &offer.upper, Bound::AtMost(offer.rest.upper));
        let Some(fee) = offer.fee else { return taken };
        let declined = self.left(rest, &offer.lower, Bound::AtLeast(offer.rest.lower));
        if taken == declined {
            return format!("{taken}, even if {fee} are declined");
        }
        format!("{taken} if they are taken; or {declined} if {fee} are declined")
    }

    /// Names a position by the case that proves the claim about it, or by its coins if they do.
    fn left(&mut self, rest: &Remainder, citation: &Option<Citation>, claim: Bound) -> String {
        let position = match citation {
            None if rest.coins == 0 && rest.pairs == 0 => return "nothing".to_owned(),
            None if rest.coins == 0 => return counted(rest.pairs, "pair"),
            None => counted(rest.coins, "coin"),
            Some(citation) => self.case(rest, citation, claim).unwrap_or_else(|| {
                self.is_partial = true;
                format!("a position with {} (not shown)", claim.words())
            }),
        };
        match rest.pairs {
            0 => position,
            pairs => format!("{position} and {}", counted(pairs, "pair")),
        }
    }

    fn case(&mut self, rest: &Remainder, citation: &Citation, claim: Bound) -> Option<String> {
        let (graph, moves) = (self.subject.graph, self.outline.lemmas.get(&citation.lemma)?);
        let remainder = rest.as_in(graph, citation);
        let Some(&place) = self.places.get(&citation.lemma) else {
            if self.cases.len() == self.most_cases {
                return None;
            }
            self.places.insert(citation.lemma, self.cases.len());
            self.cases.push(Case { claim, remainder, moves });
            return Some(format!("case {}", self.cases.len()));
        };
        let known = &self.cases[place].remainder;
        let mut moved: Vec<_> = remainder.joints.iter().zip(&known.joints).collect();
        let is_same = remainder.strings() == known.strings();
        moved.retain(|(ours, theirs)| !is_same && ours != theirs);
        moved.sort_unstable();
        let arrows = moved.iter().map(|&(&a, &b)| format!("{}→{}", graph.label(a), graph.label(b)));
        Some(match Vec::from_iter(arrows).join(", ") {
            arrows if arrows.is_empty() => format!("case {}", place + 1),
            arrows => format!("case {} ({arrows})", place + 1),
        })
    }

    fn names(&self, strings: &[StringId], between: &str) -> String {
        Vec::from_iter(strings.iter().map(|&string| self.subject.notation.of(string))).join(between)
    }
}
