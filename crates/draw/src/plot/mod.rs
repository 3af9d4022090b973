//! Plots of results, as SVG or TikZ. The same data always give the same bytes.
//!
//! ```
//! use dotbox_draw::plot::{Chart, Sheet};
//! use dotbox_graph::{Bounds, Margin, spec::Spec};
//!
//! let fans: Spec = "fan:3..9".parse()?;
//! let mut chart = Chart::of_ranges("Fans", &fans)?;
//! chart.add(&fans.at(4)?, Bounds::exactly(Margin(1)), false);
//! assert!(Sheet::from(chart).svg().contains("n = 4: margin 1"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod figure;
mod heat;
mod margins;
mod marks;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dotbox_graph::Bounds;
use dotbox_graph::spec::{Item, Spec};

use crate::scene::Scene;
use crate::{svg, tikz};
use figure::{Figure, PRINT_WIDTH, RECORDED, SCREEN_WIDTH, stacked};
pub use heat::HeatMap;
pub use margins::MarginPlot;

/// The graphs cannot be set out along one parameter or two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChartError(String);

/// The plot that suits a family: margins along one parameter, or a heat map over two.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    axes: Vec<String>,
    /// Whether a graph is placed by its parameters, and not by its point in the ranges.
    is_listed: bool,
    /// The place and the bounds of each graph, and whether they come from a record.
    results: Vec<(Vec<usize>, Bounds, bool)>,
}

/// Charts on one page.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Each is set below the one before, unless they are overlaid.
    pub charts: Vec<Chart>,
    /// It stands above several plots, and in place of the title of a single one.
    pub title: Option<String>,
    /// Whether they share one pair of axes, on which a heat map is a line for each of its columns.
    pub is_overlaid: bool,
}

/// The values of these parameters, if the graph has each once, as a whole number.
fn coordinates(graph: &Item, parameters: &[String]) -> Option<Vec<usize>> {
    let value = |name: &String| graph.parameter(name).ok()?.trim().parse::<u32>().ok();
    parameters.iter().map(|name| value(name).map(|value| value as usize)).collect()
}

impl Chart {
    /// An empty chart for the graphs of a GRAPH.
    ///
    /// # Errors
    /// Unless it has one range or two.
    pub fn of_ranges(title: &str, spec: &Spec) -> Result<Self, ChartError> {
        let axes: Vec<String> = spec.running().into_iter().map(|range| range.name).collect();
        if !matches!(axes.len(), 1 | 2) {
            return Err(ChartError(format!(
                "it has {} ranges, and a plot needs one or two, as in wheel:3..12 or grid:1..3x1..4",
                axes.len()
            )));
        }
        Ok(Self { title: title.to_owned(), axes, is_listed: false, results: Vec::new() })
    }

    /// An empty chart for these graphs, along the first parameter that tells them apart, or else
    /// the first two that do.
    ///
    /// # Errors
    /// If there are no such parameters.
    pub fn of_list(title: &str, graphs: &[Item]) -> Result<Self, ChartError> {
        let names = graphs.iter().take(1).flat_map(|graph| &graph.parameters);
        let names = Vec::from_iter(names.map(|(name, _)| name.clone()));
        let singles = names.iter().map(|name| vec![name.clone()]);
        let pairs = names.iter().enumerate().flat_map(|(index, first)| {
            names[index + 1..].iter().map(|second| vec![first.clone(), second.clone()])
        });
        let tells_apart = |axes: &Vec<String>| {
            let mut seen = HashMap::new();
            graphs.iter().all(|graph| {
                coordinates(graph, axes)
                    .is_some_and(|at| *seen.entry(at).or_insert(&graph.name) == &graph.name)
            })
        };
        let axes = singles.chain(pairs).find(tells_apart).ok_or_else(|| {
            let cause = "no parameter that is a whole number tells its graphs apart, and no two do";
            ChartError(format!(
                "{cause}; give a range such as wheel:3..12, or a table with a column n"
            ))
        })?;
        Ok(Self { title: title.to_owned(), axes, is_listed: true, results: Vec::new() })
    }

    /// Adds the result on one of the chart's graphs. A heat map shows only exact margins.
    pub fn add(&mut self, graph: &Item, bounds: Bounds, is_recorded: bool) {
        let listed = self.is_listed.then(|| coordinates(graph, &self.axes)).flatten();
        let place = listed.unwrap_or_else(|| graph.point().to_vec());
        self.results.extend((place.len() == self.axes.len()).then_some((
            place,
            bounds,
            is_recorded,
        )));
    }

    fn figure(&self, title: &str, width: i64) -> Figure {
        let [rows, columns] = &self.axes[..] else {
            let mut plot = MarginPlot::new(title, &self.axes[0]);
            self.results.iter().for_each(|own| plot.add(own.0[0], own.1, own.2));
            return plot.figure(width);
        };
        let has_records = self.results.iter().any(|own| own.2 && own.1.margin().is_some());
        let mut map = HeatMap::new(title, [rows, columns], if has_records { RECORDED } else { "" });
        for (place, bounds, is_recorded) in &self.results {
            bounds.margin().inspect(|&margin| map.set(place[0], place[1], margin, *is_recorded));
        }
        map.figure(width)
    }
}

impl From<Chart> for Sheet {
    fn from(chart: Chart) -> Self {
        Self { charts: vec![chart], title: None, is_overlaid: false }
    }
}

impl Sheet {
    /// An SVG document.
    pub fn svg(&self) -> String {
        svg::write(&self.scene(SCREEN_WIDTH))
    }

    /// A `tikzpicture`, which needs only `\usepackage{tikz}`. It shrinks to fit a page of `article`.
    pub fn tikz(&self) -> String {
        tikz::write(&self.scene(PRINT_WIDTH))
    }

    fn scene(&self, width: i64) -> Scene {
        match (&self.charts[..], self.title.as_deref()) {
            (_, title) if self.is_overlaid => {
                stacked([self.overlay(title.unwrap_or_default()).figure(width)])
            }
            ([only], Some(title)) => stacked([only.figure(title, width)]),
            (charts, title) => {
                let heading = title.map(|title| Figure::heading(width, title));
                stacked(
                    heading.into_iter().chain(charts.iter().map(|it| it.figure(&it.title, width))),
                )
            }
        }
    }

    fn overlay(&self, title: &str) -> MarginPlot {
        let parameters = BTreeSet::from_iter(self.charts.iter().map(|chart| &*chart.axes[0]));
        let mut plot = MarginPlot::new(title, &Vec::from_iter(parameters).join(", "));
        for Chart { title, axes, results, .. } in &self.charts {
            let mut lines = BTreeMap::<_, Vec<_>>::new();
            results.iter().for_each(|own| lines.entry(own.0.get(1)).or_default().push(own));
            for (value, line) in lines {
                plot.family(&match value {
                    None => title.clone(),
                    Some(value) if self.charts.len() == 1 => format!("{} = {value}", axes[1]),
                    Some(value) => format!("{title}, {} = {value}", axes[1]),
                });
                line.into_iter().for_each(|own| plot.add(own.0[0], own.1, own.2));
            }
        }
        plot
    }
}

#[cfg(test)]
mod tests {
    use dotbox_graph::{Margin, Winner};

    use super::*;

    #[test]
    fn a_title_stays_text_and_an_empty_plot_is_drawn() {
        let title = "<script>\u{1b}&";
        for svg in [MarginPlot::new(title, "n").svg(), HeatMap::new(title, ["n", "k"], "").svg()] {
            assert!(svg.contains(r"&lt;script&gt;\u{1b}&amp;"), "{svg}");
        }
    }

    #[test]
    fn charts_are_stacked_and_name_their_axes() {
        let charts = [
            ("a_b", "fan:{2*rungs} for rungs=2"),
            ("a_b", "fan:{2*m} for m=2..3"),
            ("grid", "grid:1..2x2..3"),
        ];
        let charts = charts.map(|(title, text)| {
            let spec: Spec = text.parse().unwrap();
            let mut chart = Chart::of_ranges(title, &spec).ok()?;
            spec.items().for_each(|item| chart.add(&item, Bounds::exactly(Margin(-7)), false));
            Some(chart)
        });
        assert!(charts[0].is_none());
        let charts = charts.into_iter().flatten().collect();
        let sheet = Sheet { charts, title: None, is_overlaid: false };
        let (svg, tikz) = (sheet.svg(), sheet.tikz());
        assert!(svg.contains("translate(0 320)") && svg.contains("m = 3: margin -7"));
        assert!(tikz.contains(r"(12,345) {\bfseries a\_b}") && tikz.contains(r"{\itshape c}"));
        assert!(tikz.contains(r"(12,105) {\bfseries grid}"));
        assert!(tikz.matches("{$-$7}").count() >= 4);
    }

    #[test]
    fn a_list_goes_along_the_parameter_that_tells_its_graphs_apart() {
        let list = |texts: &str| -> Vec<_> {
            texts.split(' ').flat_map(|text| text.parse::<Spec>().unwrap()).collect()
        };
        let graphs = list("bipartite:3,4 bipartite:3,7 bipartite:3,4");
        let mut chart = Chart::of_list("", &graphs).unwrap();
        chart.add(&graphs[1], Bounds::exactly(Margin(2)), false);
        assert!(Sheet::from(chart).svg().contains("b = 7: margin 2"));
        assert!(Chart::of_list("", &list("wheel:4 fan:4")).is_err());
    }

    #[test]
    fn only_a_bound_that_runs_off_the_plot_is_an_arrow() {
        let corners = |lower, upper| {
            let mut plot = MarginPlot::new("", "n");
            plot.computed(1, Bounds::exactly(Margin(-3)));
            plot.computed(2, Bounds { lower: Margin(lower), upper: Margin(upper) });
            let svg = plot.svg();
            let bar = svg.split("n = 2").nth(1).unwrap().split("/>").next().unwrap();
            (bar.matches(',').count(), svg.contains("off the plot"))
        };
        let bars = [corners(-3, 1), corners(-5, 1), corners(-5, 3)];
        assert_eq!(bars, [(4, false), (7, true), (10, true)]);
    }

    #[test]
    fn what_is_computed_and_what_is_recorded_are_combined() {
        let mut plot = MarginPlot::new("", "n");
        plot.computed(5, Bounds::implied_by(Winner::P2, 11));
        assert!(plot.svg().contains("n = 5: margin -11..-1"));
        plot.recorded(5, Bounds::exactly(Margin(-3)));
        assert!(plot.svg().contains("n = 5: margin -3<"));
    }
}
