//! A position as shapes: a board as players draw it, and a graph as coins on strings.

use std::collections::{BTreeMap, BTreeSet};

use dotbox_core::text::{numeral, plain};
use dotbox_graph::board::Board;
use dotbox_graph::{Graph, Margin};

use super::routing::{self, RADIUS};
use super::spots::{self, SIDE};
use crate::geometry::{Curve, Point, point};
use crate::scene::{Anchor, Colour, INK, Page, Path, Pen, Scene, Shape, Style, WHITE, text_size};

const GREY: Colour = Colour(0x666666);
const FAINT: Colour = Colour(0xc8c8c8);
const SHADE: Colour = Colour(0xeeeeee);

/// Okabe and Ito's colours for colour-blind readers, without the yellow, which is faint on white.
const PALETTE: [u32; 6] = [0x0072b2, 0xe69f00, 0xcc79a7, 0x009e73, 0xd55e00, 0x56b4e9];

/// The most strings whose values are written on them. Past that, the colours and the key must do.
const MAX_TAGGED: usize = 64;

/// What is shown of a string, beyond the bare position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    Cut,
    Value(Margin),
}

/// Draws one position on a scene.
pub(super) struct Painter<'a> {
    /// By the number of the string.
    marks: &'a BTreeMap<usize, Mark>,
    has_labels: bool,
    values: BTreeSet<Margin>,
    scene: Scene,
}

impl<'a> Painter<'a> {
    pub(super) fn new(marks: &'a BTreeMap<usize, Mark>, has_labels: bool) -> Self {
        let value = |mark: &Mark| if let Mark::Value(value) = *mark { Some(value) } else { None };
        let values = marks.values().filter_map(value).collect();
        Self { marks, has_labels, values, scene: Scene { page: Page::Picture, shapes: Vec::new() } }
    }

    pub(super) fn board(mut self, start: &Board) -> Scene {
        let marked = || start.undrawn().zip(0..).map(|(line, i)| (line, self.marks.get(&i)));
        let mut board = start.clone();
        for (line, _) in marked().filter(|&(_, mark)| mark == Some(&Mark::Cut)) {
            board.draw(line, "");
        }

        for (row, column) in board.boxes().filter(|&(row, column)| board.is_closed(row, column)) {
            let centre = spots::box_centre(row, column);
            self.block(centre, point(SIDE, SIDE), SHADE);
            if let Some(initials) = board.owner(row, column) {
                self.text(centre, initials, INK);
            }
        }
        for (line, mark) in marked() {
            let whole = spots::line(line);
            match mark {
                None => self.stroke(whole, dotted(1.0)),
                Some(Mark::Cut) => {}
                // It stops short of its dots, so that nobody takes it for a drawn line.
                Some(&Mark::Value(value)) => {
                    self.stroke(Curve::Straight(whole.at(0.16), whole.at(0.84)), self.pen(value));
                    self.tag(whole.at(0.5), value);
                }
            }
        }
        for line in board.lines().filter(|&line| board.is_drawn(line)) {
            self.stroke(spots::line(line), Pen::solid(INK, 2.6));
        }
        for dot in spots::dots(&board) {
            self.disc(spots::dot(dot), 3.2, INK, INK);
            for (at, text) in spots::captions(dot) {
                if self.has_labels {
                    self.text(at, &text, GREY);
                }
            }
        }
        self.with_key()
    }

    pub(super) fn graph(mut self, graph: &Graph, places: &[Point]) -> Scene {
        let is_tagged = !self.values.is_empty() && graph.string_count() <= MAX_TAGGED;
        // A string must show on both sides of its value.
        let stretch = if is_tagged { 1.25 } else { 1.0 };
        let places: Vec<_> = places.iter().map(|&place| place * stretch).collect();
        let curves = routing::curves(graph, &places);
        for (string, &curve) in curves.iter().enumerate() {
            let pen = match self.marks.get(&string) {
                None => Pen::solid(INK, 1.3),
                Some(Mark::Cut) => dotted(2.0),
                Some(&Mark::Value(value)) => self.pen(value),
            };
            self.stroke(curve, pen);
        }
        self.coins(graph, &places, &curves);

        let mut taken = places.clone();
        for (string, ends) in graph.edges().enumerate().filter(|_| is_tagged) {
            if let Some(&Mark::Value(value)) = self.marks.get(&string) {
                let spot = spots::tag(&curves, string, ends, &taken);
                self.tag(spot, value);
                taken.push(spot);
            }
        }
        self.with_key()
    }

    /// The names go inside the coins if they all fit, and else beside them.
    fn coins(&mut self, graph: &Graph, places: &[Point], curves: &[Curve]) {
        let is_inscribed = self.has_labels && spots::labels_fit(graph);
        for (coin, &centre) in graph.vertices().zip(places) {
            let mut strings = graph.strings_at(coin).map(|string| string.index());
            let in_play = strings.any(|string| self.marks.get(&string) != Some(&Mark::Cut));
            let ink = if in_play { INK } else { FAINT };
            if is_inscribed {
                self.disc(centre, RADIUS, WHITE, ink);
                self.text(centre, &graph.label(coin), ink);
                continue;
            }
            self.disc(centre, 4.5, ink, ink);
            if self.has_labels {
                self.text(spots::label(graph, coin, centre, curves), &graph.label(coin), ink);
            }
        }
    }

    /// The scene, with the key to the values at the right of all else.
    fn with_key(mut self) -> Scene {
        let (top_left, bottom_right) = self.scene.frame(0.0);
        let middle = (top_left.y + bottom_right.y) / 2.0;
        let mut at = point(bottom_right.x + 24.0, middle - 9.0 * (self.values.len() as f64 - 1.0));
        for value in self.values.clone().into_iter().rev() {
            let text = signed(value);
            self.stroke(Curve::Straight(at, at + point(22.0, 0.0)), self.pen(value));
            self.text(at + point(30.0 + text_size(&text).x / 2.0, 0.0), &text, INK);
            at.y += 18.0;
        }
        self.scene
    }

    /// The best value is bold, so that it shows in grey too. Dashes lengthen as colours recur.
    fn pen(&self, value: Margin) -> Pen {
        let rank = self.values.iter().filter(|&&better| better > value).count();
        let round = rank / PALETTE.len();
        Pen {
            colour: Colour(PALETTE[rank % PALETTE.len()]),
            width: Some(if rank == 0 { 3.4 } else { 1.8 }),
            dashes: (round > 0).then_some((3.0 * round as f64, 4.0)),
        }
    }

    /// A value that hides what lies under it.
    fn tag(&mut self, centre: Point, value: Margin) {
        let text = signed(value);
        self.block(centre, text_size(&text) + point(3.0, 1.0), WHITE);
        self.text(centre, &text, INK);
    }

    fn stroke(&mut self, curve: Curve, pen: Pen) {
        self.scene.shapes.push(Path::Curve(curve).stroked(pen));
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour, rim: Colour) {
        let rim = Pen { colour: rim, width: None, dashes: None };
        self.scene.shapes.push(Path::Circle(centre, radius).filled(fill, Some(rim)));
    }

    fn block(&mut self, centre: Point, size: Point, fill: Colour) {
        let block = Path::Rectangle(centre - size * 0.5, centre + size * 0.5);
        self.scene.shapes.push(block.filled(fill, None));
    }

    fn text(&mut self, centre: Point, text: &str, colour: Colour) {
        let style = Style::Coloured(colour);
        self.scene.shapes.push(Shape::Text(centre, Anchor::Centre, style, plain(text)));
    }
}

fn dotted(dash: f64) -> Pen {
    Pen { dashes: Some((dash, 4.0)), ..Pen::solid(FAINT, 1.0) }
}

fn signed(value: Margin) -> String {
    if value.0 > 0 { format!("+{value}") } else { numeral(value) }
}
