//! The margin of a family with two parameters.

use std::collections::{BTreeMap, BTreeSet};

use dotbox_core::text::numeral;
use dotbox_graph::{Margin, Winner};

use super::figure::{
    Figure, LEFT, SCREEN_WIDTH, TOP, colour, legend_width, rectangle, stacked, tint,
};
use crate::scene::{Anchor, Colour, INK, Pen, Style, WHITE};
use crate::svg;

const CELL: (i64, i64) = (34, 26);

/// The margin at which a colour reaches its full strength.
const DEEPEST: u32 = 12;

/// A grid of margins, with a row for each n and a column for each k.
#[derive(Clone, Debug)]
pub struct HeatMap {
    title: String,
    outline: String,
    /// The parameter of the rows, and that of the columns.
    axes: [String; 2],
    cells: BTreeMap<(usize, usize), (Margin, bool)>,
}

impl HeatMap {
    /// A map with no cells. `axes` are the names of n and k. `outline` says in the legend what an
    /// outlined cell means, if any is.
    pub fn new(title: &str, axes: [&str; 2], outline: &str) -> Self {
        let axes = axes.map(str::to_owned);
        Self { title: title.to_owned(), outline: outline.to_owned(), axes, cells: BTreeMap::new() }
    }

    /// Fills a cell.
    pub fn set(&mut self, n: usize, k: usize, margin: Margin, is_outlined: bool) {
        self.cells.insert((n, k), (margin, is_outlined));
    }

    /// The map, as an SVG file.
    pub fn svg(&self) -> String {
        svg::write(&stacked([self.figure(SCREEN_WIDTH)]))
    }

    pub(super) fn figure(&self, least_width: i64) -> Figure {
        let (ns, ks): (BTreeSet<_>, BTreeSet<_>) = self.cells.keys().copied().unzip();
        let left_of = |k| LEFT + CELL.0 * ks.range(..k).count() as i64;
        let top_of = |n| TOP + CELL.1 * ns.range(..n).count() as i64;
        let (right, bottom) = (LEFT + CELL.0 * ks.len() as i64, TOP + CELL.1 * ns.len() as i64);
        let mut figure = Figure::new(((right + 18).max(least_width), bottom + 70), &self.title);

        let pen = Pen::solid(INK, 2.0);
        for (&(n, k), &(margin, is_outlined)) in &self.cells {
            let (x, y) = (left_of(k), top_of(n));
            let cell = rectangle((x + 1, y + 1), (CELL.0 - 3, CELL.1 - 3));
            figure.shapes.push(cell.filled(shade(margin), is_outlined.then_some(pen)));
            let is_dark = margin.0.unsigned_abs() > DEEPEST * 2 / 3;
            let style = if is_dark { Style::Coloured(WHITE) } else { Style::Plain };
            figure.text((x + CELL.0 / 2, y + 17), Anchor::Middle, style, &numeral(margin));
        }
        for &n in &ns {
            figure.text((LEFT - 8, top_of(n) + 17), Anchor::End, Style::Plain, &numeral(n));
        }
        for &k in &ks {
            let at = (left_of(k) + CELL.0 / 2, bottom + 16);
            figure.text(at, Anchor::Middle, Style::Plain, &numeral(k));
        }
        let [rows, columns] = &self.axes;
        let style = if rows.chars().count() > 2 { Style::Vertical } else { Style::Italic };
        figure.text((18, (TOP + bottom) / 2), Anchor::Middle, style, rows);
        figure.text(((LEFT + right) / 2, bottom + 34), Anchor::Middle, Style::Italic, columns);

        let (mut x, y) = (LEFT, bottom + 45);
        let winners = [(6, "P1 wins"), (0, "tie"), (-6, "P2 wins")];
        let keys = winners.map(|(margin, text)| (shade(Margin(margin)), None, text));
        let outlined = (!self.outline.is_empty()).then_some((WHITE, Some(pen), &*self.outline));
        for (fill, outline, text) in keys.into_iter().chain(outlined) {
            figure.shapes.push(rectangle((x, y), (14, 14)).filled(fill, outline));
            figure.text((x + 20, y + 11), Anchor::Start, Style::Plain, text);
            x += legend_width(text);
        }
        figure.size.0 = figure.size.0.max(x);
        figure
    }
}

fn shade(margin: Margin) -> Colour {
    let depth = margin.0.unsigned_abs().min(DEEPEST);
    let winner = margin.winner();
    tint(colour(winner), if winner == Winner::Tie { 15 } else { 22 + 78 * depth / DEEPEST })
}
