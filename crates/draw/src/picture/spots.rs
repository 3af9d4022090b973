//! Where the parts of a board stand, and where a name or a value is written.

use dotbox_core::text::{numeral, plain};
use dotbox_graph::board::{Board, Dot, Line};
use dotbox_graph::{Coin, Graph};

use super::routing::{self, RADIUS};
use crate::geometry::{Curve, Point, point, polar};
use crate::scene::text_size;

/// The side of a box.
pub(super) const SIDE: f64 = 56.0;

pub(super) fn dots(board: &Board) -> impl Iterator<Item = Dot> {
    (0..=board.rows()).flat_map(|row| (0..=board.columns()).map(move |column| Dot { row, column }))
}

pub(super) fn dot(dot: Dot) -> Point {
    point(dot.column as f64, dot.row as f64) * SIDE
}

pub(super) fn line(line: Line) -> Curve {
    Curve::Straight(dot(line.dots()[0]), dot(line.dots()[1]))
}

pub(super) fn box_centre(row: usize, column: usize) -> Point {
    dot(Dot { row, column }) + point(0.5, 0.5) * SIDE
}

/// The name of the column or the row that a dot begins.
pub(super) fn captions(first: Dot) -> impl Iterator<Item = (Point, String)> {
    let above = (first.row == 0).then(|| (dot(first) - point(0.0, 20.0), first.letters()));
    let left = (first.column == 0).then(|| (dot(first) - point(22.0, 0.0), numeral(first.row + 1)));
    above.into_iter().chain(left)
}

/// Whether every name fits inside its coin.
pub(super) fn labels_fit(graph: &Graph) -> bool {
    graph.vertices().all(|coin| text_size(&plain(&graph.label(coin))).x < 2.0 * RADIUS - 1.0)
}

/// The middle of a name that stands beside its coin, in the widest gap between the strings.
pub(super) fn label(graph: &Graph, coin: Coin, centre: Point, curves: &[Curve]) -> Point {
    let leaving = graph.strings_at(coin).map(|string| curves[string.index()]).flat_map(|curve| {
        let starts = [(0.0, 0.2), (1.0, 0.8)].into_iter();
        starts
            .filter(move |&(end, _)| (curve.at(end) - centre).length() < 1.0)
            .map(move |(_, near)| (curve.at(near) - centre).angle())
    });
    let way = polar(1.0, routing::widest_gap(leaving.collect(), centre).0);
    let size = text_size(&plain(&graph.label(coin)));
    centre + way * (9.0 + size.dot(point(way.x.abs(), way.y.abs())) / 2.0)
}

/// The point of a string nearest its middle that is clear of the other strings and of `taken`.
/// A loop is too small to carry its value, which stands past its tip.
pub(super) fn tag(curves: &[Curve], string: usize, ends: (usize, usize), taken: &[Point]) -> Point {
    let own = curves[string];
    if ends.0 == ends.1 {
        return own.at(0.5) + polar(13.0, (own.at(0.5) - own.at(0.0)).angle());
    }
    let merit = |off_centre: f64, spot: Point| {
        let others = curves.iter().zip(0..).filter(|&(_, other)| other != string);
        let strings = others.map(|(curve, _)| curve.distance(spot));
        let room = strings.chain(taken.iter().map(|&p| (p - spot).length() - 12.0));
        (room.fold(12.0, f64::min) - off_centre.abs(), spot)
    };
    let offsets = (-16..=16).map(|step| f64::from(step) / 40.0);
    let spots = offsets.map(|offset| merit(offset, own.at(0.5 + offset)));
    spots.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}
