//! The margins of one family or several, against a parameter.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dotbox_core::text::{numeral, plain};
use dotbox_graph::{Bounds, Winner};

use super::figure::{
    Figure, LEFT, Pixels, RECORDED, SCREEN_WIDTH, TOP, legend_width, pixel, rectangle, stacked,
    tint,
};
use super::marks::Mark;
use crate::scene::{Anchor, Colour, INK, Path, Pen, Shape, Style};
use crate::svg;

const HEIGHT: i64 = 320;
const BOTTOM: i64 = HEIGHT - 70;
const PUBLISHED: Colour = Colour(0xf6efd5);
const GRID: Colour = Colour(0xe2e2e2);
const TRACE: Colour = Colour(0xb8b8b8);

/// A plot of margin against n. A margin that is only bounded is drawn as a bar.
#[derive(Clone, Debug)]
pub struct MarginPlot {
    title: String,
    parameter: String,
    published: Option<RangeInclusive<usize>>,
    /// The first has no name, and its colours tell the winner. Any others are overlaid.
    families: Vec<(String, BTreeMap<usize, DataPoint>)>,
}

#[derive(Clone, Copy, Debug)]
struct DataPoint {
    bounds: Bounds,
    is_recorded: bool,
}

/// Maps whole numbers to pixels, with half a step to spare at each end.
#[derive(Clone, Copy)]
struct Axis {
    least: i64,
    most: i64,
    pixels: (i64, i64),
}

impl Axis {
    fn over(values: impl Iterator<Item = i64> + Clone, pixels: (i64, i64)) -> Self {
        Self { least: values.clone().min().unwrap_or(0), most: values.max().unwrap_or(0), pixels }
    }

    /// The pixel so many half steps from `value`. Beyond the axis, it is the nearer end.
    fn beside(self, value: i64, halves: i64) -> i64 {
        let whole = 2 * (self.most - self.least + 1);
        let part = (2 * (value - self.least) + 1 + halves).clamp(0, whole);
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * part / whole
    }

    fn at(self, value: i64) -> i64 {
        self.beside(value, 0)
    }

    /// The pixel of each bound, and whether it lies beyond the axis.
    fn ends(self, bounds: Bounds) -> [(i64, bool); 2] {
        let ends = [bounds.lower, bounds.upper].map(|margin| i64::from(margin.0));
        ends.map(|end| (self.at(end), !(self.least..=self.most).contains(&end)))
    }

    /// About `room` round values at most.
    fn ticks(self, room: i64) -> impl Iterator<Item = i64> {
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|step| step * 10_i64.pow(power)));
        let step = steps.find(|step| (self.most - self.least) / step < room).unwrap_or(i64::MAX);
        let multiples = self.least.div_euclid(step)..=self.most.div_euclid(step);
        multiples.map(move |multiple| multiple * step).filter(move |&tick| tick >= self.least)
    }
}

impl MarginPlot {
    /// A plot with no points. `parameter` is the name of n.
    pub fn new(title: &str, parameter: &str) -> Self {
        let (title, parameter) = (title.to_owned(), parameter.to_owned());
        Self { title, parameter, published: None, families: vec![Default::default()] }
    }

    /// Starts a family with marks of its own, to which the next results belong.
    pub fn family(&mut self, name: &str) {
        self.families.push((name.to_owned(), BTreeMap::new()));
    }

    /// Shades the values of n that were published.
    pub fn published(&mut self, range: RangeInclusive<usize>) {
        self.published = Some(range);
    }

    /// Adds a result, as a filled dot.
    pub fn computed(&mut self, n: usize, bounds: Bounds) {
        self.add(n, bounds, false);
    }

    /// Adds a result from an earlier run, as a hollow dot, unless it tells nothing new.
    pub fn recorded(&mut self, n: usize, bounds: Bounds) {
        self.add(n, bounds, true);
    }

    pub(super) fn add(&mut self, n: usize, bounds: Bounds, is_recorded: bool) {
        let (_, points) = self.families.last_mut().expect("the first is always there");
        let point = points.entry(n).or_insert(DataPoint { bounds, is_recorded });
        let bounds = point.bounds.intersect(bounds);
        if bounds != point.bounds {
            *point = DataPoint { bounds, is_recorded };
        }
    }

    fn points(&self) -> impl Iterator<Item = (&usize, &DataPoint)> + Clone {
        self.families.iter().flat_map(|(_, points)| points)
    }

    /// The plot, as an SVG file.
    pub fn svg(&self) -> String {
        svg::write(&stacked([self.figure(SCREEN_WIDTH)]))
    }

    pub(super) fn figure(&self, width: i64) -> Figure {
        let mut figure = Figure::new((width, HEIGHT), &self.title);
        let published = self.published.iter().flat_map(|range| [*range.start(), *range.end()]);
        let ns = self.points().map(|(&n, _)| n).chain(published).map(|n| n as i64);
        // A bar may run off the plot, but its end nearest to a tie is always seen.
        let nearest =
            |(_, point): (_, &DataPoint)| 0.max(point.bounds.lower.0).min(point.bounds.upper.0);
        let margins = self.points().map(nearest).chain([-1, 1]).map(i64::from);
        let (x, y) =
            (Axis::over(ns, (LEFT, figure.size.0 - 16)), Axis::over(margins, (BOTTOM, TOP)));

        self.axes(&mut figure, x, y);
        self.legend(&mut figure, y);
        // Marks go over every trace, and bars under every dot.
        let (mut bars, mut dots) = (Vec::new(), Vec::new());
        for (place, (name, points)) in self.families.iter().enumerate() {
            let own = place.checked_sub(1).map(Mark::of_family);
            let exact = points.iter().filter_map(|(&n, it)| Some((n as i64, it.bounds.margin()?)));
            for run in Vec::from_iter(exact).chunk_by(|a, b| a.0 + 1 == b.0) {
                let trace = run.iter().map(|&(n, margin)| (x.at(n), y.at(margin.0.into())));
                figure.shapes.push(line(trace, own.map_or(TRACE, |it| tint(it.colour, 55))));
            }
            for (&n, &DataPoint { bounds, is_recorded }) in points {
                let (across, ends) = (x.at(n as i64), y.ends(bounds));
                let later = self.families[place + 1..].iter().filter_map(|it| it.1.get(&n));
                let over = later.filter(|it| it.bounds.margin() == bounds.margin()).count();
                let mark = own.unwrap_or(Mark::of_winner(bounds.winner())).behind(over);
                let family = own.map(|_| format!("{name}, ")).unwrap_or_default();
                let words = plain(&format!("{family}{} = {n}: margin {bounds}", self.parameter));
                let told = |shape: Shape| Shape::Tooltip(words, shape.into());
                match bounds.margin() {
                    Some(_) => dots.push(told(mark.dot((across, ends[0].0), is_recorded))),
                    None => bars.push(told(mark.bar(across, ends))),
                }
            }
        }
        figure.shapes.extend(bars.into_iter().chain(dots));
        figure
    }

    fn axes(&self, figure: &mut Figure, x: Axis, y: Axis) {
        let right = x.pixels.1;
        if let Some(range) = &self.published {
            let from = x.beside(*range.start() as i64, -1);
            let to = x.beside(*range.end() as i64, 1);
            figure.shapes.push(shading((from, TOP), (to - from, BOTTOM - TOP)));
        }
        for margin in y.ticks(12) {
            let (row, colour) = (y.at(margin), if margin == 0 { INK } else { GRID });
            figure.shapes.push(line([(LEFT, row), (right, row)], colour));
            figure.text((LEFT - 8, row + 4), Anchor::End, Style::Plain, &numeral(margin));
        }
        let digits = x.most.to_string().len().max(2) as i64;
        for n in x.ticks((right - LEFT) / (6 + 7 * digits)) {
            figure.text((x.at(n), BOTTOM + 16), Anchor::Middle, Style::Plain, &numeral(n));
        }
        figure.text((20, (TOP + BOTTOM) / 2), Anchor::Middle, Style::Vertical, "margin, P1 − P2");
        let below = ((LEFT + right) / 2, BOTTOM + 34);
        figure.text(below, Anchor::Middle, Style::Italic, &self.parameter);
    }

    fn legend(&self, figure: &mut Figure, margins: Axis) {
        let (mut x, mut y) = (LEFT + 6, HEIGHT - 18);
        let mut entry = |text: &str, key: &dyn Fn(Pixels) -> Shape| {
            if x > LEFT + 6 && x + legend_width(text) > figure.size.0 + 10 {
                (x, y) = (LEFT + 6, y + 18);
            }
            figure.text((x + 11, y + 4), Anchor::Start, Style::Plain, text);
            figure.shapes.push(key((x, y)));
            x += legend_width(text);
            figure.size = (figure.size.0.max(x - 10), y + 18);
        };
        let winners = [("P1 wins", Winner::P1), ("tie", Winner::Tie), ("P2 wins", Winner::P2)];
        for (text, winner) in winners.into_iter().filter(|_| self.families.len() == 1) {
            entry(text, &|at| Mark::of_winner(Some(winner)).dot(at, false));
        }
        for (place, (name, _)) in self.families[1..].iter().enumerate() {
            entry(name, &|at| Mark::of_family(place).dot(at, false));
        }
        if self.published.is_some() {
            entry("published range", &|(x, y)| shading((x - 8, y - 7), (14, 14)));
        }
        let (grey, points) = (Mark::of_winner(None), || self.points().map(|(_, point)| point));
        if points().any(|point| point.is_recorded && point.bounds.margin().is_some()) {
            entry(RECORDED, &|at| grey.dot(at, true));
        }
        if points().any(|point| point.bounds.margin().is_none()) {
            entry("bounds only", &|(x, y)| grey.bar(x, [(y + 7, false), (y - 7, false)]));
        }
        if points().flat_map(|point| margins.ends(point.bounds)).any(|end| end.1) {
            entry("bound off the plot", &|(x, y)| grey.bar(x, [(y + 7, false), (y - 8, true)]));
        }
    }
}

fn shading(corner: Pixels, size: Pixels) -> Shape {
    rectangle(corner, size).filled(PUBLISHED, None)
}

fn line(points: impl IntoIterator<Item = Pixels>, colour: Colour) -> Shape {
    Path::Polyline(points.into_iter().map(pixel).collect()).stroked(Pen::solid(colour, 1.0))
}
