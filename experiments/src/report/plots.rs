//! The report's plots.

use dotbox_draw::plot::{HeatMap, MarginPlot, Sheet};
use dotbox_run::records::Record;

use super::series::{SERIES, Series};
use super::study::{MAPPED_CLAIM, Report};

pub(super) const HEAT_MAP: &str = "loopy-cycle";

/// A slug, and the SVG.
type Plot = (&'static str, String);

/// Where a plot lies, from the report's folder.
pub(super) fn path(slug: &str) -> String {
    format!("plots/{slug}.svg")
}

pub(super) fn all(report: &Report, records: &[Record]) -> impl Iterator<Item = Plot> {
    let series = SERIES.iter().map(|series| margins(report, records, series));
    let survey =
        report.survey.iter().map(|own| (&*own.subject.slug, Sheet::from(own.chart.clone()).svg()));
    series.chain([heat_map(report)]).chain(survey)
}

fn margins(report: &Report, records: &[Record], series: &'static Series) -> Plot {
    let graphs = series.graphs.replace("{n}", "n");
    let mut plot = MarginPlot::new(&format!("{} ({graphs})", series.title), "n");
    if let Some(range) = series.published() {
        plot.published(range);
    }
    for (name, bounds) in &report.computed {
        if let Some(n) = series.n_of(name) {
            plot.computed(n, *bounds);
        }
    }
    for record in records {
        if let Some(n) = series.n_of(&record.item.name) {
            plot.recorded(n, record.bounds);
        }
    }
    (&series.slug, plot.svg())
}

fn heat_map(report: &Report) -> Plot {
    let title = "Loopy cycles C(n,k): the margin, P1 − P2";
    let mut map = HeatMap::new(title, ["n", "k"], "not as Conjecture 10 predicts");
    for checked in report.claims.iter().filter(|own| own.claim.id == MAPPED_CLAIM) {
        for case in checked.claim.cases().into_iter().flatten() {
            let margin = report.computed.get(&case.name).and_then(|own| own.margin());
            if let (Some(margin), Some(member)) = (margin, &case.member)
                && let &[n, k] = member.values()
            {
                map.set(n, k, margin, checked.failures.iter().any(|own| own.graph == case.name));
            }
        }
    }
    (HEAT_MAP, map.svg())
}
