//! graph6 and sparse6, after Brendan McKay's "Description of graph6, sparse6 and digraph6
//! encodings". Each byte holds six bits, plus 63.

use std::collections::BTreeSet;

use super::error::{Fault, ParseLineError, Parsed, WriteError, quote};
use super::input::{Input, Line, MAX_LINE_BYTES};
use super::listing::{Data, Form, Listing};
use super::rules;
use crate::item::Item;
use crate::{Graph, MAX_STRINGS, MAX_VERTICES, TooLarge};

const BIAS: u8 = 63;
const LONG: u8 = 126;
const CURE: &str = "mend or remove the line; for another format, pass --input-format";

/// Reads one line of graph6 or sparse6.
///
/// # Errors
/// If the line is malformed, directed, incremental or past the size limits.
pub fn parse_line(line: &str) -> Result<Graph, ParseLineError> {
    match without_header(line.trim()) {
        line if line.starts_with('&') => Err(ParseLineError(Fault::directed("digraph6"))),
        line => decode(line, "").map_err(ParseLineError),
    }
}

/// The graph's graph6 line, with no header and no line end.
///
/// # Errors
/// If the graph has a loop or parallel edges, or the line would be too long to read back.
pub fn to_graph6(graph: &Graph) -> Result<String, WriteError> {
    let mut line = Vec::new();
    push_order(&mut line, graph.vertex_count());
    let start = line.len();
    let length = start + pairs(graph.vertex_count()).div_ceil(6);
    if length > MAX_LINE_BYTES {
        return Err(WriteError::TooLong);
    }
    line.resize(length, 0);
    for (a, b) in graph.edges() {
        if a == b {
            return Err(WriteError::Loop);
        }
        let place = pairs(a.max(b)) + a.min(b);
        let (byte, bit) = (&mut line[start + place / 6], 32 >> (place % 6));
        if *byte & bit != 0 {
            return Err(WriteError::Parallel);
        }
        *byte |= bit;
    }
    Ok(line.into_iter().map(|six| char::from(six + BIAS)).collect())
}

/// The graph's sparse6 line, with no header and no line end. It holds any graph, but no labels.
pub fn to_sparse6(graph: &Graph) -> String {
    let order = graph.vertex_count();
    let width = vertex_bits(order);
    let mut edges: Vec<_> = graph.edges().map(|(a, b)| (a.max(b), a.min(b))).collect();
    edges.sort_unstable();
    let mut bits = Vec::new();
    let mut push = |step: bool, vertex: usize| {
        bits.push(step);
        bits.extend((0..width).rev().map(|bit| vertex >> bit & 1 == 1));
    };
    let mut current = 0;
    for &(high, low) in &edges {
        if high > current + 1 {
            push(true, high);
        }
        push(high == current + 1, low);
        current = high;
    }
    // Here a padding of ones alone would read as a loop on the last vertex.
    let padding = bits.len().next_multiple_of(6) - bits.len();
    if order == 1 << width && current + 2 == order && padding > width {
        bits.push(false);
    }
    bits.resize(bits.len().next_multiple_of(6), true);
    let mut line = Vec::new();
    push_order(&mut line, order);
    line.extend(bits.chunks(6).map(|six| six.iter().fold(0, |all, &bit| all << 1 | u8::from(bit))));
    std::iter::once(':').chain(line.into_iter().map(|six| char::from(six + BIAS))).collect()
}

/// The graph of a line in a stream, named by a line that stands alone. `previous` is the last
/// graph's, or is empty.
pub(super) fn read(line: &Line, previous: &str, input: &mut Input) -> Parsed<Item> {
    let text = without_header(line.text.trim());
    let mut graph = decode(text, previous).map_err(|fault| fault.at(line.number))?;
    if text.starts_with('&') {
        let mut arcs = Listing::numbered(Form::Edges, 0, graph.vertex_count(), line.number)?;
        arcs.direct(line.number, "digraph6");
        graph.edges().try_for_each(|(a, b)| arcs.join(a, b, line.number, Data::default()))?;
        graph = rules::graph(arcs, input)?;
    }
    let is_whole = !text.starts_with([';', '&']);
    match rival_meaning(text, &graph).filter(|_| is_whole) {
        Some(rival) if graph.vertex_count() == 1 => input.note(line.number, rival),
        Some(rival) => input.note(line.number, format!("{}: {rival}", quote(text))),
        None => {}
    }
    Ok(Item::new(if is_whole { text.to_owned() } else { to_sparse6(&graph) }, graph))
}

/// What another program means by this line, where that is not the graph that nauty means.
pub(crate) fn rival_meaning(line: &str, graph: &Graph) -> Option<&'static str> {
    let (order, strings) = (graph.vertex_count(), graph.string_count());
    if order == 1 && strings > 0 && strings % 2 == 0 {
        return Some(
            "the loops of a graph of one vertex are counted as nauty counts them; \
             NetworkX writes this line for half as many",
        );
    }
    // Padding with ones alone, against the padding rule, adds a loop on the last vertex.
    let (last, ends) = graph.strings().last().filter(|_| [2, 4, 8, 16].contains(&order))?;
    let is_padding = (ends.0.index(), ends.1.index()) == (order - 1, order - 1)
        && graph.degree(ends.0) == 1
        && graph.edges().any(|(_, high)| high + 2 == order)
        && to_sparse6(&graph.without(last)).len() == line.len();
    is_padding.then_some(
        "the last vertex has a loop, as nauty reads this line; \
         Sage writes it for the graph without that loop",
    )
}

pub(super) fn without_header(line: &str) -> &str {
    let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
    headers.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

fn decode(line: &str, previous: &str) -> Parsed<Graph> {
    let (name, body) = match line.as_bytes() {
        [b'&', body @ ..] => ("digraph6", body),
        [b':' | b';', body @ ..] => ("sparse6", body),
        body => ("graph6", body),
    };
    let bad = |why: String| Fault::new(format!("{} is not {name}: {why}", quote(line)), CURE);
    if let Some(at) = body.iter().position(|byte| !(BIAS..=LONG).contains(byte)) {
        let at = at + line.len() - body.len();
        let stray: String = line[at..].chars().take(1).collect();
        return Err(bad(format!("{} in column {} is outside `?` to `~`", quote(&stray), at + 1)));
    }
    if line.starts_with(';') {
        if previous.is_empty() {
            let cause = "an incremental sparse6 line needs a good graph just before it";
            return Err(Fault::new(cause, "write whole lines, with `copyg -s`"));
        }
        let before = decode(previous, "")?;
        return toggled(&before, &sparse_edges(before.vertex_count(), body).map_err(bad)?);
    }
    let (order, body) =
        split_order(body).ok_or_else(|| bad("the number of vertices is missing".to_owned()))?;
    if order > MAX_VERTICES as u64 {
        return Err(bad(TooLarge::Vertices.to_string()));
    }
    let order = order as usize;
    let edges = match name {
        "graph6" => dense_edges(order, body),
        "sparse6" => sparse_edges(order, body),
        _ => arcs(order, body),
    };
    Ok(Graph::with_vertices(order, edges.map_err(bad)?)?)
}

fn split_order(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (digits, rest) = match bytes {
        [LONG, LONG, rest @ ..] => rest.split_at_checked(6)?,
        [LONG, rest @ ..] => rest.split_at_checked(3)?,
        _ => bytes.split_at_checked(1)?,
    };
    Some((digits.iter().fold(0, |order, byte| order << 6 | u64::from(byte - BIAS)), rest))
}

/// No [`Graph`] is large enough for the eight-byte form.
fn push_order(line: &mut Vec<u8>, order: usize) {
    if order < 63 {
        line.push(order as u8);
    } else {
        line.push(LONG - BIAS);
        line.extend([12, 6, 0].map(|shift| (order >> shift & 63) as u8));
    }
}

fn pairs(order: usize) -> usize {
    order * order.saturating_sub(1) / 2
}

fn vertex_bits(order: usize) -> usize {
    (usize::BITS - order.saturating_sub(1).leading_zeros()) as usize
}

/// The places of the ones among `length` bits. Stops one past the size limit.
fn ones(length: usize, order: usize, body: &[u8]) -> Result<Vec<usize>, String> {
    let (needed, found) = (length.div_ceil(6), body.len());
    if found != needed {
        return Err(format!("the edges of {order} vertices have length {needed}, not {found}"));
    }
    let mut places = Vec::with_capacity(length.min(64));
    for (index, byte) in body.iter().enumerate() {
        let mut bits = (byte - BIAS) << 2;
        while bits != 0 && places.len() <= MAX_STRINGS {
            places.push(6 * index + bits.leading_zeros() as usize);
            bits ^= 128 >> bits.leading_zeros();
        }
    }
    match places.last() {
        Some(&last) if last >= length => Err("its padding bits are not zero".to_owned()),
        _ => Ok(places),
    }
}

/// The upper triangle, column by column.
fn dense_edges(order: usize, body: &[u8]) -> Result<Vec<(usize, usize)>, String> {
    let (mut column, mut column_start) = (1, 0);
    let edge = |place| {
        while place >= column_start + column {
            column_start += column;
            column += 1;
        }
        (place - column_start, column)
    };
    Ok(ones(pairs(order), order, body)?.into_iter().map(edge).collect())
}

/// The whole matrix, row by row.
fn arcs(order: usize, body: &[u8]) -> Result<Vec<(usize, usize)>, String> {
    Ok(ones(order * order, order, body)?.into_iter().map(|at| (at / order, at % order)).collect())
}

/// Stops one edge past the size limit.
fn sparse_edges(order: usize, body: &[u8]) -> Result<Vec<(usize, usize)>, String> {
    let (width, length) = (vertex_bits(order), 6 * body.len());
    let bit = |place: usize| usize::from((body[place / 6] - BIAS) >> (5 - place % 6) & 1);
    let mut edges = Vec::new();
    let (mut current, mut place, mut used) = (0, 0, 0);
    while place + width < length && current < order {
        current += bit(place);
        let other = (1..=width).fold(0, |vertex, offset| vertex << 1 | bit(place + offset));
        place += width + 1;
        if other > current {
            current = other;
        } else if current < order {
            edges.push((other, current));
            used = place;
            if edges.len() > MAX_STRINGS {
                return Ok(edges);
            }
        }
    }
    // Padding is less than a byte of ones, of which the first may be a zero.
    if length - used >= 6 || (used + 1..length).any(|place| bit(place) == 0) {
        return Err(format!("it is cut short, or names a vertex beyond its {order}"));
    }
    Ok(edges)
}

/// The symmetric difference, in the order of the graph's own sparse6 line.
fn toggled(before: &Graph, changes: &[(usize, usize)]) -> Parsed<Graph> {
    let old: BTreeSet<_> = before.edges().map(|(low, high)| (high, low)).collect();
    let new: BTreeSet<_> = changes.iter().map(|&(low, high)| (high, low)).collect();
    if changes.len() > MAX_STRINGS {
        return Err(TooLarge::Strings.into());
    }
    if old.len() < before.string_count() || new.len() < changes.len() {
        let cause = "incremental sparse6 is not defined for parallel edges";
        return Err(Fault::new(cause, "write whole sparse6 lines"));
    }
    let edges = old.symmetric_difference(&new).map(|&(high, low)| (low, high));
    Ok(Graph::with_vertices(before.vertex_count(), edges)?)
}
