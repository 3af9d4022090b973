//! What all plots share: a titled page in whole pixels, and the colours of the winners.

use dotbox_core::text::plain;
use dotbox_graph::Winner;

use crate::geometry::{Point, point};
use crate::scene::{Anchor, Colour, Page, Path, Scene, Shape, Style};

/// A place or a size in whole pixels, with y downward.
pub(super) type Pixels = (i64, i64);

/// The pixels of a page for a screen, and of one that fits LaTeX's `article` without shrinking.
pub(super) const SCREEN_WIDTH: i64 = 720;
pub(super) const PRINT_WIDTH: i64 = 430;

/// Where the data begin, past the title and the labels of the axis.
pub(super) const LEFT: i64 = 56;
pub(super) const TOP: i64 = 44;

/// The height that a title takes.
const TITLE: i64 = 28;

pub(super) const RECORDED: &str = "from the records";

pub(super) struct Figure {
    /// The height at its top that is cut off, since it has no title.
    unused: i64,
    pub(super) size: Pixels,
    pub(super) shapes: Vec<Shape>,
}

impl Figure {
    /// A page with a title, widened if the title needs it.
    pub(super) fn new((width, height): Pixels, title: &str) -> Self {
        let width = width.max(32 + 9 * title.chars().count() as i64);
        let mut figure = Self { unused: TITLE, size: (width, height), shapes: Vec::new() };
        if !title.is_empty() {
            figure.unused = 0;
            figure.text((16, 26), Anchor::Start, Style::Title, title);
        }
        figure
    }

    /// A title alone.
    pub(super) fn heading(width: i64, title: &str) -> Self {
        Self::new((width, TITLE), title)
    }

    pub(super) fn text(&mut self, at: Pixels, anchor: Anchor, style: Style, text: &str) {
        self.shapes.push(Shape::Text(pixel(at), anchor, style, plain(text)));
    }
}

/// Figures set one below another.
pub(super) fn stacked(figures: impl IntoIterator<Item = Figure>) -> Scene {
    let (mut width, mut height, mut groups) = (0, 0, Vec::new());
    for Figure { unused, size, shapes } in figures {
        height -= unused;
        groups.push(Shape::Group(pixel((0, height)), shapes));
        (width, height) = (width.max(size.0), height + size.1);
    }
    Scene { page: Page::Plot(pixel((width, height))), shapes: groups }
}

pub(super) fn pixel((x, y): Pixels) -> Point {
    point(x as f64, y as f64)
}

pub(super) fn rectangle(corner: Pixels, size: Pixels) -> Path {
    Path::Rectangle(pixel(corner), pixel(corner) + pixel(size))
}

/// The three stay apart under the common kinds of colour blindness.
pub(super) fn colour(winner: Winner) -> Colour {
    Colour(match winner {
        Winner::P1 => 0x0072b2,
        Winner::P2 => 0xd55e00,
        Winner::Tie => 0x666666,
    })
}

/// A colour, thinned with white to `percent` of its strength.
pub(super) fn tint(Colour(rgb): Colour, percent: u32) -> Colour {
    let thinned = |shift: u32| (255 - (255 - (rgb >> shift & 255)) * percent / 100) << shift;
    Colour(thinned(16) | thinned(8) | thinned(0))
}

/// About the room that a legend's entry takes, since no font is at hand to measure.
pub(super) fn legend_width(text: &str) -> i64 {
    34 + 6 * text.chars().count() as i64
}
