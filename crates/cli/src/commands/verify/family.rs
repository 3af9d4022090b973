//! What a certificate proves of a family, in the names of the user's GRAPH.

use std::io::{self, Write};

use dotbox_core::text::plain;
use dotbox_graph::Winner;
use dotbox_graph::growth::{Growing, Growth, Shape};
use dotbox_graph::spec::{Item, Sequence};
use dotbox_proof::family::{Family, FamilyStatement, Member, Part};
use dotbox_proof::{Limits, VerifyError};

use crate::output::{Cell, Column};

/// The columns that follow those of `solve`. A certificate of one graph fills only the first.
pub(super) const COLUMNS: [Column; 5] = [
    Column::number("lemmas"),
    Column::text("family"),
    Column::number("n"),
    Column::number("period"),
    Column::number("drift"),
];

/// A statement, with the GRAPH that promises its family, if there is one.
pub(super) struct NamedFamily {
    pub(super) statement: FamilyStatement,
    sequence: Option<Sequence>,
}

/// Members of which one thing is proved. A parameter may stand for billions of copies, so the
/// numbers are wide.
#[derive(Clone, Copy)]
struct Members {
    n: usize,
    /// If there are more than that one: how far apart their parameters lie, and what each next gains.
    repeat: Option<(usize, i128)>,
    lower: Option<i128>,
    upper: Option<i128>,
    winner: Option<Winner>,
}

impl Members {
    /// What is proved of a member, in the parameter of a promise, if that has any of its graphs.
    fn of(member: &Member, period: usize, growth: &Growth) -> Option<Self> {
        let (first, more) = (growth.reaching(member.copies), |n| growth.size(n) - member.copies);
        let is_among =
            |&n: &usize| more(n) == 0 || (member.gain.is_some() && more(n) % period == 0);
        let n = (first..first + period).find(is_among)?;
        let gained =
            |copies: usize| i128::from(member.gain.unwrap_or(0)) * (copies / period) as i128;
        let stride =
            (1..period).find(|it| (it * growth.step).is_multiple_of(period)).unwrap_or(period);
        let [lower, upper] = [member.lower, member.upper].map(|it| it.map(|it| it.0.into()));
        let repeat = member.gain.map(|_| (stride, gained(stride * growth.step)));
        Some(Self { n, repeat, lower, upper, winner: member.winner() }.raised(gained(more(n))))
    }

    fn raised(self, by: i128) -> Self {
        Self { lower: self.lower.map(|it| it + by), upper: self.upper.map(|it| it + by), ..self }
    }

    /// The same from one stride earlier, if the member there is this one and fits.
    fn starting_at(self, early: Self) -> Option<Self> {
        let (stride, gain) = self.repeat.filter(|it| early.n + it.0 == self.n)?;
        let wider = Self { n: self.n - stride, ..self.raised(-gain) };
        let is_within = early.lower >= wider.lower
            && wider.upper.is_none_or(|most| early.upper.is_some_and(|it| it <= most));
        (is_within && self.winner.is_none_or(|it| early.winner == Some(it))).then_some(wider)
    }

    fn include(&self, n: usize) -> bool {
        n == self.n
            || self
                .repeat
                .is_some_and(|(stride, _)| n > self.n && (n - self.n).is_multiple_of(stride))
    }
}

/// What is proved, from the least n on. A member that fits the later ones is told with them.
fn members(statement: &FamilyStatement, growth: &Growth) -> Vec<Members> {
    let placed =
        statement.members.iter().filter_map(|it| Members::of(it, statement.period, growth));
    let (mut all, mut placed) = (Vec::<Members>::new(), Vec::from_iter(placed));
    placed.sort_by_key(|members| members.n);
    for early in placed.into_iter().rev() {
        if all
            .iter_mut()
            .find_map(|later| later.starting_at(early).map(|wider| *later = wider))
            .is_none()
        {
            all.push(early);
        }
    }
    all.sort_by_key(|members| members.n);
    all
}

/// Whether a sequence has the core and the piece of a statement, and some member that it is about.
pub(super) fn is_about(
    statement: &FamilyStatement,
    sequence: &Sequence,
    limits: &Limits,
) -> Result<bool, VerifyError> {
    let (growth, family) = (&sequence.growth, &statement.family);
    let Shape { vertices, core, part: Growing::Copies { piece, .. } } = &growth.shape else {
        return Ok(false);
    };
    Ok([core.len(), piece.len()] == [&family.core, &family.piece].map(|it| it.strings.len())
        && !members(statement, growth).is_empty()
        && family.is_like(&Family::new(*vertices, core, piece), limits)?)
}

/// The first parameter of such a sequence of which the statement says nothing.
pub(super) fn first_left_out(statement: &FamilyStatement, sequence: &Sequence) -> Option<usize> {
    let members = members(statement, &sequence.growth);
    let last = members.iter().map(|it| it.n).fold(sequence.first, usize::max) + statement.period;
    (sequence.first..=last).find(|&n| !members.iter().any(|it| it.include(n)))
}

/// What a hub is called. The other coins of a part are numbered from 1.
pub(super) fn coin(hubs: usize, coin: usize) -> String {
    match (coin.checked_sub(hubs), hubs) {
        (Some(own), _) => (own + 1).to_string(),
        (None, ..=26) => char::from(b'a' + coin as u8).to_string(),
        (None, _) => format!("h{coin}"),
    }
}

pub(super) fn string(hubs: usize, (a, b): (usize, usize)) -> String {
    format!("{}-{}", coin(hubs, a), coin(hubs, b))
}

pub(super) fn strings(hubs: usize, part: &Part) -> String {
    let strings = part.strings.iter().map(|&ends| string(hubs, ends));
    strings.reduce(|all, next| format!("{all}, {next}")).unwrap_or_else(|| "no string".into())
}

impl NamedFamily {
    /// It goes by the sequence, which it must be [about](is_about).
    pub(super) fn new(statement: FamilyStatement, sequence: Option<Sequence>) -> Self {
        Self { statement, sequence }
    }

    pub(super) fn name(&self) -> Option<String> {
        self.sequence.as_ref().map(Sequence::text)
    }

    /// The core and the piece, in words.
    pub(super) fn shape(&self) -> String {
        let Family { hubs, ref core, ref piece } = self.statement.family;
        let shared = match Vec::from_iter((0..hubs).map(|hub| coin(hubs, hub))).join(", ") {
            none if none.is_empty() => "no coin".to_owned(),
            hubs => format!("only {hubs}"),
        };
        let copies = if self.sequence.is_some() { "copies" } else { "n copies" };
        let piece = format!("{copies} of a piece ({})", strings(hubs, piece));
        match core.strings.len() {
            0 => format!("{piece}, which share {shared}"),
            _ => format!("a core ({}) and {piece}, which share {shared}", strings(hubs, core)),
        }
    }

    /// The members of the family as a promise, in which n counts the copies if it has no name.
    fn growth(&self) -> Growth {
        let Family { hubs, core, piece } = &self.statement.family;
        self.sequence.as_ref().map(|sequence| sequence.growth.clone()).unwrap_or_else(|| {
            let last = |part: &Part| {
                part.strings.iter().map(|&(a, b)| a.max(b) + 1).fold(*hubs, usize::max)
            };
            let (vertices, own) = (last(core), last(piece) - hubs);
            let name = |end: usize| if end < *hubs { end } else { end - hubs + vertices };
            let piece = piece.strings.iter().map(|&(a, b)| (name(a), name(b))).collect();
            let shape = Shape {
                vertices,
                core: core.strings.clone(),
                part: Growing::Copies { own, piece },
            };
            Growth { shape, from: 1, first: 1, step: 1 }
        })
    }

    /// A sentence for each thing that is proved.
    pub(super) fn sentences(&self) -> Vec<String> {
        let parameter = self.sequence.as_ref().map_or_else(|| "n".to_owned(), Sequence::parameter);
        let sentence = |Members { n, repeat, lower, upper, winner }: Members| {
            let mut words = format!("For {parameter} = {n}");
            words.extend(repeat.map(|(by, _)| format!(", {}, {}, ...", n + by, n + 2 * by)));
            words.extend(
                winner
                    .map(|winner| match winner {
                        Winner::Tie => ", it is a tie, and".to_owned(),
                        winner => format!(", {winner} wins, and"),
                    })
                    .or(Some(",".to_owned())),
            );
            words += &match (lower, upper) {
                (Some(lower), Some(upper)) if lower == upper => format!(" the margin is {lower}"),
                (Some(lower), Some(upper)) => format!(" the margin lies from {lower} to {upper}"),
                (Some(lower), _) => format!(" the margin is at least {lower}"),
                (_, upper) => format!(" the margin is at most {}", upper.expect("it has a bound")),
            };
            let gain = repeat.filter(|it| it.1 != 0);
            words.extend(
                gain.map(|(_, gain)| format!(" at the first, and {gain} more at each next")),
            );
            words + "."
        };
        members(&self.statement, &self.growth()).into_iter().map(sentence).collect()
    }

    pub(super) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        self.name().map_or(Ok(()), |name| writeln!(out, "  name     {}", plain(&name)))?;
        writeln!(out, "  family   {}", self.shape())?;
        writeln!(out, "  size     claims {}", self.statement.claims)?;
        let heads = ["proved"].into_iter().chain(std::iter::repeat(""));
        heads
            .zip(self.sentences())
            .try_for_each(|(head, it)| writeln!(out, "  {head:8} {}", plain(&it)))
    }

    /// For each thing that is proved: the cells of `solve` for its first graph, as far as they hold
    /// of the later ones too, and then those of [`COLUMNS`].
    pub(super) fn rows(&self) -> Vec<Vec<Cell>> {
        let growth = self.growth();
        let number =
            |it: i128| i64::try_from(it).map_or_else(|_| it.to_string().into(), Cell::from);
        let row = |Members { n, repeat, lower, upper, winner }: Members| {
            let graph = growth.shape.graph(growth.size(n)).ok();
            let size = graph.as_ref().map(|graph| (graph.coin_count(), graph.string_count()));
            let named = self.sequence.as_ref().map(|sequence| sequence.name(n as i128));
            let name = named.or_else(|| Some(Item::from_graph(graph?).name));
            let margin = lower.filter(|_| lower == upper);
            let share = |sign: i128| {
                margin.zip(size).map(|(it, (coins, _))| (coins as i128 + sign * it) / 2)
            };
            let mut row = vec![
                name.into(),
                size.map(|it| it.0).into(),
                size.map(|it| it.1).into(),
                winner.into(),
            ];
            row.extend([share(1), share(-1), margin, lower, upper].map(|it| it.map(number).into()));
            row.extend([self.statement.claims.into(), self.title().into(), n.into()]);
            row.extend([repeat.map(|it| it.0).into(), repeat.map(|it| number(it.1)).into()]);
            row
        };
        members(&self.statement, &growth).into_iter().map(row).collect()
    }

    /// Its name, or else its shape.
    pub(super) fn title(&self) -> String {
        self.name().unwrap_or_else(|| self.shape())
    }
}
