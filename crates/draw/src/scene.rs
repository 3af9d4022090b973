//! What a picture or a plot is made of, whichever language it is written in.

use crate::geometry::{Curve, Point, bounding_box, point};

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour(pub(crate) u32);

pub(crate) const INK: Colour = Colour(0x222222);
pub(crate) const WHITE: Colour = Colour(0xffffff);

/// Sizes of text, in pixels.
pub(crate) const PICTURE_FONT: f64 = 11.0;
pub(crate) const PLOT_FONT: f64 = 12.0;
pub(crate) const TITLE_FONT: f64 = 16.0;

pub(crate) struct Scene {
    pub(crate) page: Page,
    /// From the back to the front.
    pub(crate) shapes: Vec<Shape>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Page {
    /// Cropped to the shapes. Lines have round ends.
    Picture,
    /// Of this size. Lines stop square, so that a bar ends at its value.
    Plot(Point),
}

pub(crate) enum Shape {
    /// A path, what fills it, and what draws it.
    Path(Path, Option<Colour>, Option<Pen>),
    Text(Point, Anchor, Style, String),
    /// Shapes that are all moved by this much.
    Group(Point, Vec<Shape>),
    /// A shape with words that show when it is pointed at.
    Tooltip(String, Box<Shape>),
}

pub(crate) enum Path {
    Curve(Curve),
    Polyline(Vec<Point>),
    /// The centre and the radius.
    Circle(Point, f64),
    /// The top left and bottom right corners.
    Rectangle(Point, Point),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    /// Without one, the line has the language's default width.
    pub(crate) width: Option<f64>,
    /// The lengths of a dash and of a gap.
    pub(crate) dashes: Option<(f64, f64)>,
}

/// The part of a text that lies at its point. All but the centre are on the baseline.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
    Centre,
}

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Plain,
    Title,
    Italic,
    Vertical,
    Coloured(Colour),
}

impl Pen {
    pub(crate) fn solid(colour: Colour, width: f64) -> Self {
        Self { colour, width: Some(width), dashes: None }
    }
}

impl Path {
    pub(crate) fn stroked(self, pen: Pen) -> Shape {
        Shape::Path(self, None, Some(pen))
    }

    pub(crate) fn filled(self, fill: Colour, outline: Option<Pen>) -> Shape {
        Shape::Path(self, Some(fill), outline)
    }
}

impl Shape {
    /// Points that reach as far as it does. Text counts as centred, as all of a picture's is.
    fn extremes(&self) -> Vec<Point> {
        let around = |centre: Point, reach: Point| vec![centre - reach, centre + reach];
        match self {
            Self::Path(Path::Curve(curve), ..) => curve.samples(12).collect(),
            Self::Path(Path::Circle(centre, r), ..) => around(*centre, point(*r, *r)),
            Self::Path(Path::Rectangle(from, to), ..) => vec![*from, *to],
            Self::Text(at, .., text) => around(*at, text_size(text) * 0.5),
            _ => unreachable!("only a plot has such a shape, and it has a size of its own"),
        }
    }
}

impl Scene {
    /// The top left and bottom right corners of the page. A picture's is `border` past its shapes.
    pub(crate) fn frame(&self, border: f64) -> (Point, Point) {
        if let Page::Plot(size) = self.page {
            return (Point::default(), size);
        }
        let (top_left, bottom_right) = bounding_box(self.shapes.iter().flat_map(Shape::extremes));
        (top_left - point(border, border), bottom_right + point(border, border))
    }
}

/// About the room that a picture's text takes, since no font is at hand to measure.
pub(crate) fn text_size(text: &str) -> Point {
    let width = |c: char| match c {
        'm' | 'w' | 'A'..='Z' => 0.8,
        ..'\u{2e80}' => 0.6,
        _ => 1.0,
    };
    point(text.chars().map(width).sum(), 1.0) * PICTURE_FONT
}

/// A length to two places, with no idle zeros.
pub(crate) fn rounded(length: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (length * 100.0).round() / 100.0 + 0.0
}
