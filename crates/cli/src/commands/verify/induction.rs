//! The verified proof about a family, as the induction that a person would write.
//!
//! It decides nothing: the checker has accepted every claim before it is put into words.

use std::collections::HashSet;

use dotbox_core::text::{counted, numeral};
use dotbox_graph::{Bounds, Margin};
use dotbox_proof::VerifyError;
use dotbox_proof::family::{Class, FamilyStatement, Induction, Member, Offer, Start, Tally};

use super::cases::Block;
use super::family::{NamedFamily, string, strings};

const TERMS: &str = "V is the margin of the player to move, in the coins that are left, and has \
    their parity. A cut gives the opponent the coins that it sets loose. That player takes them and \
    then cuts, or where that is possible declines the last 2 or 4, which the other takes before \
    moving. The better choice nets at least the coins given less those 2 or 4. Without loose coins, \
    a position is what is left of the core, with some pieces of the kinds below. Their letters are \
    shared coins, and their numbers are coins of their own. A claim gives the number of pieces of \
    each kind that is there.";

const PROOF: &str = "The claims are proved together, by induction on the strings. Every cut of a \
    position is like one that is listed, since three pieces of a kind have all the moves of any more.";

/// A class, and whether it is the upper bound on its margin that is claimed.
type Claim = (Class, bool);

struct Narrator {
    induction: Induction,
    /// The claims that have been cited, in the order of their numbers.
    cited: Vec<Claim>,
    most: usize,
}

/// The theorem and its proof, with at most so many claims, those nearest to the start first.
pub(super) fn analysis(
    family: &NamedFamily,
    induction: Induction,
    starts: &[Start],
    most: usize,
) -> Result<Vec<Block>, VerifyError> {
    let on = family.name().map(|name| format!("the graphs {name}, which are ")).unwrap_or_default();
    let theorem = format!("Take {on}{}. Under best play:", family.shape());
    let sentences = family.sentences().iter().map(|it| it.replace(" -", " −")).collect();
    let mut blocks = vec![Block::Headed("Theorem.".into(), theorem), Block::List(sentences)];

    let game = &induction.game;
    let kinds = game.kinds.listed.iter().enumerate().rev();
    let kinds =
        kinds.map(|(at, kind)| format!("{}: {}", letter(&induction, at), strings(game.hubs, kind)));
    blocks.extend([Block::Headed("Terms.".into(), TERMS.into()), Block::List(kinds.collect())]);
    let renamed = " A position may match a claim only once the shared coins are renamed.";
    let renamed = if induction.scheme.symmetries() > 0 { renamed } else { "" };
    blocks.push(Block::Headed("Proof.".into(), format!("{PROOF}{renamed} The graphs start so:")));

    let FamilyStatement { members, period, claims, .. } = &family.statement;
    let mut narrator = Narrator { induction, cited: Vec::new(), most };
    let starts = starts.iter().zip(members).map(|(start, it)| narrator.start(start, it, *period));
    blocks.push(Block::List(starts.collect()));

    let mut told = 0;
    while let Some(claim) = narrator.cited.get(told).cloned() {
        told += 1;
        blocks.extend(narrator.claim(told, &claim)?);
    }
    if told == most && told < *claims {
        let rest = format!("Any claims that are not shown were verified too, {claims} in all.");
        blocks.push(Block::Plain(rest));
    }
    Ok(blocks)
}

/// The kinds are lettered from the last, which has the most strings.
fn letter(induction: &Induction, kind: usize) -> String {
    match induction.game.kinds.listed.len() - kind {
        place @ ..=26 => char::from(b'@' + place as u8).to_string(),
        place => format!("K{place}"),
    }
}

fn listed(mut items: Vec<String>, word: &str) -> String {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

impl Narrator {
    /// Whether the claims tell more than the number of coins does.
    fn is_claimed(&self, (class, is_upper): &Claim) -> bool {
        let side = |bounds: Bounds| if *is_upper { bounds.upper } else { bounds.lower };
        side(self.induction.known(class)) != side(self.induction.plain(class))
    }

    /// The words for a position in which a claim, or the mere number of coins, gives a bound.
    fn cite(&mut self, claim: Claim) -> String {
        if !self.is_claimed(&claim) {
            return match self.induction.plain(&claim.0).upper.0 {
                0 => "nothing".to_owned(),
                coins => {
                    format!("{} that may go to either player", counted(coins as usize, "coin"))
                }
            };
        }
        let place = self.cited.iter().position(|old| *old == claim).unwrap_or(self.cited.len());
        if place == self.most {
            return "a claim not shown".to_owned();
        } else if place == self.cited.len() {
            self.cited.push(claim);
        }
        format!("claim {}", place + 1)
    }

    fn cite_any(&mut self, classes: &[Class], is_upper: bool) -> String {
        listed(classes.iter().map(|class| self.cite((class.clone(), is_upper))).collect(), "or")
    }

    fn start(
        &mut self,
        start: &Start,
        &Member { copies, gain, .. }: &Member,
        period: usize,
    ) -> String {
        let mut words = match gain {
            Some(_) => format!("With {copies}, {}, ... copies,", copies + period),
            None => format!("With {copies} {},", if copies == 1 { "copy" } else { "copies" }),
        };
        if start.offer.coins > 0 {
            words += &format!(" P1 is given {}", start.offer.coins);
            words.extend(gain.filter(|&it| it > 0).map(|it| format!(" ({it} more at each next)")));
            words.extend(start.offer.fee.map(|fee| format!(", and may decline {fee}")));
            words += ". For the rest,";
        }
        let mut claims = [false, true].map(|is_upper| (start.class.clone(), is_upper)).to_vec();
        claims.retain(|claim| self.is_claimed(claim));
        match Vec::from_iter(claims.into_iter().map(|claim| self.cite(claim))) {
            none if none.is_empty() => format!("{words} no claim is needed."),
            cited => format!("{words} see {}.", listed(cited, "and")),
        }
    }

    /// Such as `A = 3, 5, ... and B = 1`.
    fn class(&self, class: &Class) -> String {
        let Induction { game, scheme, .. } = &self.induction;
        let tally = |(Tally { weights, threshold }, &value): (&Tally, &i64)| {
            let terms =
                weights.iter().enumerate().rev().filter(|term| *term.1 != 0).map(|(kind, by)| {
                    let times = Some(by.abs())
                        .filter(|&by| by > 1)
                        .map(|by| by.to_string())
                        .unwrap_or_default();
                    format!(
                        " {} {times}{}",
                        if *by < 0 { '−' } else { '+' },
                        letter(&self.induction, kind)
                    )
                });
            let next = (value.abs() > *threshold).then(|| value + value.signum() * scheme.period);
            let next = next.map(|next| format!(", {}, ...", numeral(next))).unwrap_or_default();
            format!(
                "{} = {}{next}",
                String::from_iter(terms).trim_start_matches([' ', '+']),
                numeral(value)
            )
        };
        let tallies: Vec<_> = scheme.tallies.iter().zip(&class.values).collect();
        let (counts, others) = tallies.split_at(game.kinds.listed.len());
        let counts = counts.iter().rev().filter(|count| *count.1 > 0);
        let others = others.iter().filter(|_| !scheme.is_finite(class));
        let mut told: Vec<_> = counts.chain(others).copied().map(tally).collect();
        told.extend(told.is_empty().then(|| "there is no piece".to_owned()));
        let core = Some(&game.cores.listed[class.core]).filter(|core| !core.strings.is_empty());
        told.extend(core.map(|core| format!("the core is ({})", strings(game.hubs, core))));
        told.join(" and ")
    }

    fn claim(
        &mut self,
        number: usize,
        (class, is_upper): &Claim,
    ) -> Result<[Block; 2], VerifyError> {
        let (Bounds { lower, upper }, mut lines) = (self.induction.known(class), Vec::new());
        for cut in self.induction.moves(class)?.iter() {
            let (offer, after) = (cut.offer, self.induction.after(class, cut)?);
            let answer = match is_upper {
                true => self.answer(offer, after, upper),
                false if !lines.is_empty() || self.induction.value(class, cut)?.lower < lower => {
                    continue;
                }
                false if offer.fee.is_none() => {
                    format!("That leaves {}.", self.cite_any(&after, true))
                }
                false => {
                    let [taken, declined] = [true, false].map(|side| self.cite_any(&after, side));
                    format!("If all are taken, that leaves {taken}, and otherwise {declined}.")
                }
            };
            let part = cut.kind.map_or_else(|| "the core".into(), |it| letter(&self.induction, it));
            let giving = (offer.coins > 0).then(|| format!(", giving {}", offer.coins));
            let string = string(self.induction.game.hubs, cut.string);
            lines.push(format!("Cut {string} in {part}{}. {answer}", giving.unwrap_or_default()));
        }
        let (sign, bound) = if *is_upper { ('≤', upper) } else { ('≥', lower) };
        let claim = format!("If {}, then V {sign} {}.", self.class(class), numeral(bound));
        Ok([Block::Headed(format!("Claim {number}."), claim), Block::List(lines)])
    }

    /// How the player who is made an offer holds the other to a bound, in each of these classes.
    fn answer(&mut self, Offer { coins, fee }: Offer, after: Vec<Class>, most: Margin) -> String {
        // Parity turns a bound that is one too high into the bound itself.
        let is_enough = |lead: Margin| -lead <= most + Margin(1);
        if let Some(net) = fee.map(|fee| Margin(coins - fee)).filter(|&net| is_enough(net)) {
            return format!("The better choice nets at least {net}.");
        }
        let takes = |class: &Class| is_enough(Margin(coins) + self.induction.known(class).lower);
        let (taken, declined): (Vec<_>, Vec<_>) = after.into_iter().partition(takes);
        let take = if coins > 0 { "Take all, which" } else { "That" };
        let taken =
            (!taken.is_empty()).then(|| format!("{take} leaves {}.", self.cite_any(&taken, false)));
        let declined = fee
            .filter(|_| !declined.is_empty())
            .map(|fee| format!("Decline {fee}, which leaves {}.", self.cite_any(&declined, true)));
        Vec::from_iter(taken.into_iter().chain(declined)).join(" For the other counts: ")
    }
}
