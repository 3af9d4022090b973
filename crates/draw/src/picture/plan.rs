//! The geometry of a picture alone, for a page that paints it and lets the user touch it.

use dotbox_core::text::plain;
use dotbox_graph::Graph;
use dotbox_graph::board::Board;
use serde::Serialize;

use super::routing::{self, RADIUS};
use super::spots::{self, SIDE};
use crate::geometry::{Curve, Point, bounding_box, point};
use crate::scene::{rounded, text_size};

/// The room that a value takes.
const TAG: Point = point(23.0, 14.0);

/// A layout grows by one of these factors, until its values lie clear of each other.
const STRETCHES: [f64; 6] = [1.05, 1.25, 1.5, 1.8, 2.2, 2.7];

/// The most strings for which more than the first factor is tried.
const MAX_STRETCHED: usize = 100;

type Pair = [f64; 2];

/// Where everything stands, in pixels. The coins and the strings are in the order of their graph.
#[derive(Debug, Default, Serialize)]
pub struct Plan {
    /// The top left corner, and the size.
    frame: [Pair; 2],
    coins: Vec<Pair>,
    strings: Vec<Route>,
    /// The names of the coins, unless they fit inside. On a board, those of its rows and columns.
    captions: Vec<(Pair, String)>,
    board: Option<Grid>,
}

#[derive(Debug, Serialize)]
struct Route {
    /// The ends of a straight line, or the four points of a Bézier curve.
    path: Vec<Pair>,
    tag: Pair,
    /// Whether its value would hide a coin or an earlier value.
    crowded: bool,
}

/// What a board has besides its coins and strings.
#[derive(Debug, Serialize)]
struct Grid {
    side: f64,
    dots: Vec<Pair>,
    drawn: Vec<Vec<Pair>>,
    /// The boxes that were closed before the start, with their initials.
    closed: Vec<(Pair, String)>,
}

fn pair(Point { x, y }: Point) -> Pair {
    [rounded(x), rounded(y)]
}

fn path(curve: Curve) -> Vec<Pair> {
    match curve {
        Curve::Straight(from, to) => vec![pair(from), pair(to)],
        Curve::Bent(points) => points.map(pair).to_vec(),
    }
}

fn frame(points: impl IntoIterator<Item = Point>, border: f64) -> [Pair; 2] {
    let ((from, to), border) = (bounding_box(points), point(border, border));
    [from - border, to - from + border * 2.0].map(pair)
}

impl Plan {
    pub(super) fn of_board(board: &Board) -> Self {
        let (closed, open): (Vec<_>, _) = board.boxes().partition(|&(i, j)| board.is_closed(i, j));
        let centre = |&(row, column): &_| pair(spots::box_centre(row, column));
        let owned = |at: &(_, _)| (centre(at), plain(board.owner(at.0, at.1).unwrap_or_default()));
        let route = |line| Route { path: path(line), tag: pair(line.at(0.5)), crowded: false };
        let (dots, drawn) = (|| spots::dots(board), board.lines().filter(|&it| board.is_drawn(it)));
        Self {
            frame: frame(dots().map(spots::dot), 32.0),
            coins: open.iter().map(centre).collect(),
            strings: board.undrawn().map(spots::line).map(route).collect(),
            captions: dots().flat_map(spots::captions).map(|(at, text)| (pair(at), text)).collect(),
            board: Some(Grid {
                side: SIDE,
                dots: dots().map(spots::dot).map(pair).collect(),
                drawn: drawn.map(spots::line).map(path).collect(),
                closed: closed.iter().map(owned).collect(),
            }),
        }
    }

    pub(super) fn of_graph(graph: &Graph, places: &[Point]) -> Self {
        let crowding = |plan: &Self| plan.strings.iter().filter(|route| route.crowded).count();
        let tried = if graph.string_count() <= MAX_STRETCHED { STRETCHES.len() } else { 1 };
        let mut best = Self::stretched(graph, places, STRETCHES[0]);
        for &stretch in &STRETCHES[1..tried] {
            let plan = (crowding(&best) > 0).then(|| Self::stretched(graph, places, stretch));
            best = plan.filter(|plan| crowding(plan) < crowding(&best)).unwrap_or(best);
        }
        best
    }

    fn stretched(graph: &Graph, places: &[Point], stretch: f64) -> Self {
        let places: Vec<_> = places.iter().map(|&place| place * stretch).collect();
        let (curves, mut taken) = (routing::curves(graph, &places), places.clone());
        let mut extent: Vec<_> = curves.iter().flat_map(|curve| curve.samples(6)).collect();
        let mut plan =
            Self { coins: places.iter().copied().map(pair).collect(), ..Self::default() };
        for coin in graph.vertices().take(if spots::labels_fit(graph) { 0 } else { usize::MAX }) {
            let (centre, text) = (places[coin.index()], plain(&graph.label(coin)));
            let beside = spots::label(graph, coin, centre, &curves) - centre;
            // That spot suits a mere dot, and these coins keep their size.
            let at = centre + beside * (1.0 + 0.6 * RADIUS / beside.length());
            extent.extend([-0.5, 0.5].map(|side| at + text_size(&text) * side));
            plan.captions.push((pair(at), text));
        }
        for (string, ends) in graph.edges().enumerate() {
            let tag = spots::tag(&curves, string, ends, &taken);
            let hides = |&at: &Point| (at - tag).x.abs() < TAG.x && (at - tag).y.abs() < TAG.y;
            let grazes = |&coin: &Point| (coin - tag).length() < RADIUS + TAG.y / 2.0 + 2.0;
            let crowded = taken.iter().any(hides) || places.iter().any(grazes);
            plan.strings.push(Route { path: path(curves[string]), tag: pair(tag), crowded });
            taken.extend((!crowded).then_some(tag));
            extent.push(tag);
        }
        Self { frame: frame(extent.into_iter().chain(places), 2.0 * RADIUS), ..plan }
    }
}
