//! What stands for a result on a plot: a dot for a margin, and a bar for bounds.

use dotbox_graph::Winner;

use super::figure::{Pixels, colour, pixel, tint};
use crate::geometry::point;
use crate::scene::{Colour, Path, Pen, Shape};

/// The colours of overlaid families. None is a winner's.
const PALETTE: [u32; 5] = [0x009e73, 0x882255, 0xe69f00, 0x332288, 0x56b4e9];

/// The corners of their dots, which tell them apart without colour. A circle has none.
const OUTLINES: [&[(f64, f64)]; 4] = [
    &[],
    &[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    &[(0.0, -1.15), (1.1, 0.75), (-1.1, 0.75)],
    &[(0.0, -1.2), (1.2, 0.0), (0.0, 1.2), (-1.2, 0.0)],
];

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) colour: Colour,
    corners: &'static [(f64, f64)],
    radius: f64,
}

impl Mark {
    /// On a plot of one family, the colour tells the winner.
    pub(super) fn of_winner(winner: Option<Winner>) -> Self {
        Self { colour: colour(winner.unwrap_or(Winner::Tie)), corners: &[], radius: 4.0 }
    }

    /// On an overlay it tells the family, by its place.
    pub(super) fn of_family(place: usize) -> Self {
        let colour = Colour(PALETTE[place % PALETTE.len()]);
        Self { colour, corners: OUTLINES[place % OUTLINES.len()], radius: 3.0 }
    }

    /// Larger, so that it still shows behind so many others in the same place.
    pub(super) fn behind(self, others: usize) -> Self {
        Self { radius: self.radius + 1.5 * others.min(3) as f64, ..self }
    }

    pub(super) fn dot(self, centre: Pixels, is_hollow: bool) -> Shape {
        let (centre, pen) = (pixel(centre), Pen::solid(self.colour, self.radius.min(4.0) / 2.0));
        // Going on past the first corner gives that one a point too.
        let corners = self.corners.iter().chain(self.corners.iter().take(2));
        let corners = Vec::from_iter(corners.map(|&(x, y)| centre + point(x, y) * self.radius));
        let outline = if corners.is_empty() {
            Path::Circle(centre, self.radius)
        } else {
            Path::Polyline(corners)
        };
        outline.filled(tint(self.colour, if is_hollow { 0 } else { 100 }), Some(pen))
    }

    /// A bar between two heights, each with whether the bound lies beyond it. Such an end is an arrow.
    pub(super) fn bar(self, x: i64, [low, high]: [(i64, bool); 2]) -> Shape {
        let end = |(y, runs_off): (i64, bool), side: f64| {
            let (neck, half) = (side * 9.0 * f64::from(runs_off), self.radius - 0.5);
            let head = [(-2.0 * half, neck), (0.0, 0.0), (2.0 * half, neck)]
                .into_iter()
                .filter(move |_| runs_off);
            let corners = [(-half, neck)].into_iter().chain(head).chain([(half, neck)]);
            corners.map(move |(across, along)| pixel((x, y)) + point(across * side, along))
        };
        let outline = end(low, -1.0).chain(end(high, 1.0));
        Path::Polyline(outline.collect()).filled(tint(self.colour, 45), None)
    }
}
