//! Bounds on one graph by argument, with the argument in words.

use dotbox_core::notation::Notation;
use dotbox_core::text::counted;
use dotbox_game::Position;
use dotbox_game::contract;
use dotbox_game::control::Control;
use dotbox_game::mirror::{Effort, Mirror};
use dotbox_graph::{Bounds, Graph, Winner};
use dotbox_solver::Watch;

/// What the theorems say of a graph, with no search of the scoring game.
#[derive(Clone, Debug)]
pub struct Explanation<'a> {
    graph: &'a Graph,
    mirror: Option<Mirror>,
    gave_up_on_mirrors: bool,
    /// Long links that decide the game, and who wins Nimstring if that was found.
    control: Option<(Control, Option<Winner>)>,
}

impl<'a> Explanation<'a> {
    /// Tries each theorem. `nimstring` is called if long links decide the game, and gives the
    /// winner of Nimstring on the graph, unless a limit stops it.
    pub fn of(graph: &'a Graph, watch: &Watch, nimstring: impl FnOnce() -> Option<Winner>) -> Self {
        let is_stopped = || watch.expired().is_some();
        let mut effort = Effort::ample().until(&is_stopped);
        let mirror = Mirror::find(graph, &mut effort);
        let mut choices = [Control::of_longest, Control::of].into_iter().map(|of| of(graph));
        let control = choices.find(|it| it.decides(graph.coin_count())).map(|it| (it, nimstring()));
        Self { graph, mirror, gave_up_on_mirrors: effort.is_spent(), control }
    }

    /// Whether the search for a mirror was cut short, by its own limit or by the watch.
    pub fn gave_up_on_mirrors(&self) -> bool {
        self.gave_up_on_mirrors
    }

    /// The bounds on the margin. With no theorem, they are what the loose coins alone imply.
    pub fn bounds(&self) -> Bounds {
        let coins = self.graph.coin_count();
        let (loose, _) = contract(self.graph);
        let plain = loose.value_to_taker(Bounds::of_coins(coins - loose.coins as usize));
        let control = self.settled().map(|(control, winner)| control.bounds(coins, winner));
        self.mirror.iter().map(Mirror::bounds).chain(control).fold(plain, Bounds::intersect)
    }

    /// The theorems that apply, joined by `+`: `mirror`, and `long-link` or `control`; or `none`.
    pub fn reason(&self) -> String {
        let control =
            self.settled().map(|(it, _)| if it.links == 1 { "long-link" } else { "control" });
        let reasons =
            Vec::from_iter(self.mirror.as_ref().map(|_| "mirror").into_iter().chain(control));
        if reasons.is_empty() { "none".to_owned() } else { reasons.join("+") }
    }

    /// The argument, a paragraph for each step. It lists at most `pairs` pairs of a mirror.
    pub fn paragraphs(&self, pairs: usize) -> Vec<String> {
        let position = Position::of(self.graph);
        let loose = (position.loose_coins() > 0).then(|| loose_words(&position));
        let mirror = self.mirror.as_ref();
        let mirror = mirror.map(|mirror| self.mirror_words(mirror, loose.is_some(), pairs));
        let link = self.control.map(|(control, winner)| self.control_words(control, winner));
        let is_open = mirror.is_none() && link.is_none() && self.bounds().margin().is_none();
        let none = is_open.then(|| {
            let mirror = match self.gave_up_on_mirrors {
                true => "The search for a mirror reached its limit without finding one",
                false => "There is no mirror, at once or after one safe cut",
            };
            format!("{mirror}, and no long links give more than half of the coins.")
        });
        [loose, mirror, link, none].into_iter().flatten().collect()
    }

    fn settled(&self) -> Option<(Control, Winner)> {
        self.control.and_then(|(control, winner)| Some((control, winner?)))
    }

    fn mirror_words(&self, mirror: &Mirror, has_loose: bool, most: usize) -> String {
        let (first, second) = match has_loose {
            true => ("the player to move in R", "the other player"),
            false => ("P1", "P2"),
        };
        let (start, mover, holder, bound) = match mirror.cut() {
            Some(cut) => {
                let name = Notation::new(self.graph, None).of(cut).to_owned();
                let start =
                    format!("Let {first} cut {name}, which leaves no coin to take. Then the");
                (start, second, first, "at least")
            }
            None if has_loose => ("In R, the".to_owned(), first, second, "at most"),
            None => ("No coin is loose. The".to_owned(), first, second, "at most"),
        };
        let swap = |&(a, b): &_| format!("({} {})", self.graph.label(a), self.graph.label(b));
        let mut swaps: String = mirror.pairs().iter().take(most).map(swap).collect();
        if mirror.pairs().len() > most {
            swaps += &format!("... of {} pairs", mirror.pairs().len());
        }
        let whole = if has_loose { "V(R)" } else { "the margin" };
        format!(
            "{start} permutation {swaps} is a symmetry, and moves every coin a distance of four or \
             more. A loony move by {mover} is worth at most 0. Any other move opens a link that \
             shares no coin and no end with its image, so {holder} can take the coins and open the \
             image. That levels the score and restores the symmetry. So {whole} is {bound} 0."
        )
    }

    fn control_words(&self, control: Control, winner: Option<Winner>) -> String {
        let (Control { links, held, coins: kept }, coins) = (control, self.graph.coin_count());
        let (start, play) = match links {
            1 => ("One link holds".to_owned(), "the link, takes all of it,".to_owned()),
            _ => (
                format!("{links} long links hold"),
                format!(
                    "each link, and stays in control by handing back at most 2 coins of it, or 4 if \
                     it lies on a cycle. That player takes all of the last, so keeps {kept} coins,"
                ),
            ),
        };
        let start = format!("{start} {held} of the {coins} coins.");
        match winner {
            Some(winner) => format!(
                "{start} Only a loony move can offer them. {winner} wins Nimstring, and so need \
                 never make a loony move. Thus {winner} is offered {play} and wins by at least {}.",
                2 * kept - coins
            ),
            None => {
                format!("{start} The winner of Nimstring wins, but a limit stopped that search.")
            }
        }
    }
}

fn loose_words(position: &Position) -> String {
    let loose = position.loose_coins();
    let coins = counted(loose, "loose coin");
    match position.fee() {
        _ if position.links().len() == 0 => {
            format!("P1 takes {coins}, and that is the whole game.")
        }
        None => {
            format!("P1 takes {coins}, and moves in the rest, R. The margin is {loose} + V(R).")
        }
        Some(fee) => format!(
            "P1 can take {coins} and move in the rest, R, or hand back {fee} of them and make P2 \
             move in R. The margin is the greater of {loose} + V(R) and {} - V(R).",
            loose as i64 - 2 * fee as i64
        ),
    }
}
