//! What a certificate proves of a family, in the names of the user's GRAPH.

use std::io::{self, Write};

use dotbox_core::text::{brief, plain};
use dotbox_graph::growth::{Growing, Growth, Shape};
use dotbox_graph::spec::{Item, Sequence};
use dotbox_graph::{Bounds, Margin, Winner};
use dotbox_proof::family::{Family, FamilyStatement, Member, Part};
use dotbox_proof::{Limits, VerifyError};

use crate::output::{Cell, outcome};

/// A statement, with the GRAPH that promises its family, if there is one.
pub(super) struct NamedFamily {
    pub(super) statement: FamilyStatement,
    sequence: Option<Sequence>,
}

/// Members of which one thing is proved: that at n, and with a stride, all that lie strides further.
struct Members {
    n: usize,
    stride: Option<usize>,
    /// Its gain is for each stride.
    proved: Member,
}

/// Whether the members of a sequence are those of a statement's family, and include the ones proved.
pub(super) fn is_about(
    statement: &FamilyStatement,
    Sequence { growth, .. }: &Sequence,
    limits: &Limits,
) -> Result<bool, VerifyError> {
    let Shape { vertices, core, part: Growing::Copies { piece, .. } } = &growth.shape else {
        return Ok(false);
    };
    let FamilyStatement { family, members, .. } = statement;
    Ok([core.len(), piece.len()] == [&family.core, &family.piece].map(|it| it.strings.len())
        && members.iter().any(|member| member_at(growth, statement.period, member).is_some())
        && family.is_like(&Family::new(*vertices, core, piece), limits)?)
}

/// The least parameter whose graph is among those that a member stands for.
fn member_at(growth: &Growth, period: usize, member: &Member) -> Option<usize> {
    let first = growth.reaching(member.copies);
    (first..first + period).find(|&n| {
        let more = growth.size(n) - member.copies;
        more == 0 || (member.gain.is_some() && more.is_multiple_of(period))
    })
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
    /// It goes by the first of these that is about it, or else by its own name, if that is.
    pub(super) fn new(
        statement: FamilyStatement,
        meant: &[Sequence],
        limits: &Limits,
    ) -> Result<Self, VerifyError> {
        for sequence in meant.iter().cloned().chain(Sequence::claimed(&statement.claimed_name)) {
            if is_about(&statement, &sequence, limits)? {
                return Ok(Self { statement, sequence: Some(sequence) });
            }
        }
        Ok(Self { statement, sequence: None })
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

    /// What is proved, from the least n on. A member that fits the later ones is told with them.
    fn members(&self) -> Vec<Members> {
        let (growth, period) = (self.growth(), self.statement.period);
        let stride = (1..period).find(|it| it * growth.step % period == 0).unwrap_or(period);
        let placed = self.statement.members.iter().filter_map(|&member| {
            let n = member_at(&growth, period, &member)?;
            let gained = |copies: usize| {
                i32::try_from(i64::from(member.gain?) * (copies / period) as i64).ok()
            };
            let proved = raised(member, gained(growth.size(n) - member.copies).unwrap_or(0))?;
            let gain = gained(stride * growth.step);
            Some(Members { n, stride: gain.map(|_| stride), proved: Member { gain, ..proved } })
        });
        let (mut all, mut placed) = (Vec::<Members>::new(), Vec::from_iter(placed));
        placed.sort_by_key(|members| members.n);
        for early in placed.into_iter().rev() {
            let joins = |later: &mut Members| {
                let proved = raised(later.proved, -later.proved.gain?)?;
                let is_implied = early.proved.lower >= proved.lower
                    && proved
                        .upper
                        .is_none_or(|most| early.proved.upper.is_some_and(|it| it <= most));
                (is_implied && later.n == early.n + stride)
                    .then(|| (later.n, later.proved) = (early.n, proved))
            };
            if all.iter_mut().find_map(joins).is_none() {
                all.push(early);
            }
        }
        all.sort_by_key(|members| members.n);
        all
    }

    /// A sentence for each thing that is proved.
    pub(super) fn sentences(&self) -> Vec<String> {
        let parameter = self.sequence.as_ref().map_or_else(|| "n".to_owned(), Sequence::parameter);
        let sentence = |Members { n, stride, proved }: Members| {
            let later =
                stride.map(|by| format!(", {}, {}, ...", n + by, n + 2 * by)).unwrap_or_default();
            let winner = match proved.winner() {
                Some(Winner::Tie) => "it is a tie, and ".to_owned(),
                Some(winner) => format!("{winner} wins, and "),
                None => String::new(),
            };
            let margin = match (proved.lower, proved.upper) {
                (Some(lower), Some(upper)) if lower == upper => format!("is {lower}"),
                (Some(lower), Some(upper)) => format!("lies from {lower} to {upper}"),
                (Some(lower), _) => format!("is at least {lower}"),
                (_, upper) => format!("is at most {}", upper.expect("a member has a bound")),
            };
            let gain = proved.gain.filter(|&gain| gain != 0);
            let gain = gain
                .map(|gain| format!(" at the first, and {gain} more at each next"))
                .unwrap_or_default();
            format!("For {parameter} = {n}{later}, {winner}the margin {margin}{gain}.")
        };
        self.members().into_iter().map(sentence).collect()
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

    /// For each thing that is proved, the row of `solve` for its first graph; the number of claims;
    /// and its stride and its gain.
    pub(super) fn rows(&self) -> Vec<Vec<Cell>> {
        let growth = self.growth();
        let row = |Members { n, stride, proved }: Members| {
            let graph = growth.shape.graph(growth.size(n)).ok()?;
            let (coins, strings, any) =
                (graph.coin_count(), graph.string_count(), Bounds::of_coins(graph.coin_count()));
            let name = self
                .sequence
                .as_ref()
                .map_or_else(|| Item::from_graph(graph).name, |it| it.name(n as i128));
            let bounds = Bounds {
                lower: proved.lower.unwrap_or(any.lower),
                upper: proved.upper.unwrap_or(any.upper),
            };
            let mut row = outcome::statement(&name, coins, strings, bounds);
            if stride.is_some() {
                // The row speaks for larger graphs too, whose coins allow more.
                let (len, winner) = (row.len(), proved.winner().into());
                row.splice(
                    len - 3..,
                    [proved.margin().into(), proved.lower.into(), proved.upper.into()],
                );
                row[3] = winner;
            }
            row.extend([
                self.statement.claims.into(),
                stride.into(),
                proved.gain.map(Margin).into(),
            ]);
            Some(row)
        };
        self.members().into_iter().filter_map(row).collect()
    }

    /// Its name, or else its shape.
    pub(super) fn title(&self) -> String {
        self.name().map_or_else(|| self.shape(), |name| brief(&name))
    }
}

fn raised(member: Member, by: i32) -> Option<Member> {
    let raise = |bound: Option<Margin>| {
        bound.map_or(Some(None), |it| Some(Some(Margin(it.0.checked_add(by)?))))
    };
    Some(Member { lower: raise(member.lower)?, upper: raise(member.upper)?, ..member })
}
