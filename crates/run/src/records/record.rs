//! What a row states, and whether two statements agree.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use dotbox_core::text::brief;
use dotbox_graph::formats::parse_line;
use dotbox_graph::spec::Item;
use dotbox_graph::{Bounds, Margin, Winner};

use super::reader::{RecordsReader, unreadable};
use crate::files::open_if_there;

/// What one row states.
#[derive(Debug)]
pub struct Record {
    /// The graph that the row names.
    pub item: Item,
    /// All that its cells say of the margin, narrowed to the margins that a game can end with.
    pub bounds: Bounds,
    /// The file and the line, for messages.
    pub place: String,
}

/// The records of a file. If there is no file, there are none.
///
/// # Errors
/// If it is another kind of file, or a row names no graph or contradicts itself.
pub fn read(path: &Path) -> Result<Vec<Record>> {
    read_rows(path, false)
}

/// As [`read`], but it also refuses a file that is not one of certified records.
pub fn read_certified(path: &Path) -> Result<Vec<Record>> {
    read_rows(path, true)
}

fn read_rows(path: &Path, must_be_certified: bool) -> Result<Vec<Record>> {
    let file = open_if_there(path).map_err(|error| unreadable(path, error))?;
    let Some(file) = file else { return Ok(Vec::new()) };
    let (mut reader, mut records) = (RecordsReader::open(path, &file)?, Vec::new());
    if must_be_certified && let Some(cause) = reader.wrong_kind(true) {
        return Err(unreadable(path, cause));
    }
    while reader.advance()? {
        if !reader.is_blank() {
            let place = reader.place();
            let item = graph(&reader.cell("graph"));
            let item = item.map_err(|error| anyhow!("{place}: {error}"))?;
            records.push(Record { bounds: bounds_in(&reader, (&item).into())?, item, place });
        }
    }
    Ok(records)
}

/// The graph that a cell names: one GRAPH that needs no file, or a line of graph6 or sparse6.
pub fn graph(cell: &str) -> Result<Item> {
    let name = cell.strip_prefix('\'').unwrap_or(cell);
    if let Ok(graph) = parse_line(name) {
        return Ok(Item::new(name, graph));
    }
    // A spreadsheet may have given a family's name a capital.
    let item = Item::only(name, None);
    Ok(item.or_else(|error| Item::only(&name.to_lowercase(), None).or(Err(error)))?)
}

/// The name under which a row's graph is solved. Only a GRAPH can be spelled in several ways, and
/// a line of graph6 or sparse6 has no digit.
pub(super) fn name_in<'a>(reader: &'a RecordsReader<'_>) -> Cow<'a, str> {
    let cell = reader.cell("graph");
    if !cell.bytes().any(|byte| byte.is_ascii_digit() || byte == b'\'') {
        return cell;
    }
    graph(&cell).map_or(cell, |item| item.name.into())
}

/// All of a graph that a row is checked against.
#[derive(Clone, Copy, Debug)]
pub(super) struct GraphSize {
    pub(super) coins: usize,
    pub(super) strings: usize,
}

impl From<&Item> for GraphSize {
    fn from(item: &Item) -> Self {
        Self { coins: item.graph.coin_count(), strings: item.graph.string_count() }
    }
}

/// The margins that every cell of the current row allows, and that a game can end with.
pub(super) fn bounds_in(
    reader: &RecordsReader<'_>,
    GraphSize { coins, strings }: GraphSize,
) -> Result<Bounds> {
    let amiss = |column, what| {
        reader.fault(format!("its {column}, {}, is not {what}", brief(&reader.cell(column))))
    };
    let number = |column| match &*reader.cell(column) {
        "" => Ok(None),
        text => whole_number(text).map(Some).ok_or_else(|| amiss(column, "a whole number")),
    };
    for (column, size) in [("coins", coins), ("strings", strings)] {
        if let Some(stated) = number(column)?.filter(|&stated| stated != size as i64) {
            let cause = format!("it has {stated} {column}, which contradicts the graph's {size}");
            return Err(reader.fault(cause));
        }
    }
    let by_winner = match &*reader.cell("winner").to_lowercase() {
        "" => Bounds::of_coins(coins),
        "p1" => Bounds::implied_by(Winner::P1, coins),
        "p2" => Bounds::implied_by(Winner::P2, coins),
        "tie" => Bounds::implied_by(Winner::Tie, coins),
        _ => return Err(amiss("winner", "P1, P2 or Tie")),
    };
    let all = coins as i64;
    let (by_p1, by_p2) =
        (number("p1")?.map(|p1| 2 * p1 - all), number("p2")?.map(|p2| all - 2 * p2));
    let exact = [number("margin")?, by_p1, by_p2].into_iter().flatten();
    let lower = exact.clone().chain(number("lower")?).fold(by_winner.lower.0.into(), i64::max);
    let upper = exact.chain(number("upper")?).fold(by_winner.upper.0.into(), i64::min);
    // A margin has the parity of the number of coins.
    let (lower, upper) = (lower + ((lower ^ all) & 1), upper - ((upper ^ all) & 1));
    if lower > upper {
        return Err(
            reader.fault(format!("no game on {coins} coins ends so: the row contradicts itself"))
        );
    }
    Ok(Bounds { lower: Margin(lower as i32), upper: Margin(upper as i32) })
}

/// Takes `-10.0` and `−10,00` as well. Three zeros are refused, since they may be thousands.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.replace('−', "-");
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let is_whole = decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
    whole.parse::<i32>().ok().filter(|_| is_whole).map(i64::from)
}

/// The one check for contradictions: what a recorded result and another prove together.
pub(super) fn agree(place: &str, name: &str, recorded: Bounds, other: Bounds) -> Result<Bounds> {
    let both = recorded.intersect(other);
    ensure!(
        both.lower <= both.upper,
        "{place}, {}: the recorded margin, {recorded}, contradicts another result, {other}; \
         the row is kept, so find which is wrong (--table exact rules out a false hit)",
        brief(name)
    );
    Ok(both)
}
