//! The report's plots.

use dotbox_draw::plot::{HeatMap, MarginPlot, Sheet};
use dotbox_run::records::Record;

use super::computation::{MAPPED_CLAIM, Report};
use super::series::{SERIES, Series};

const HEAT_MAP: &str = "loopy-cycle";

/// Where it lies in the report's folder, and the SVG.
type Plot = (String, String);

/// Where the plot of some families lies, from the report's folder.
pub(super) fn path(slugs: &[impl AsRef<str>]) -> String {
    format!("plots/{}.svg", Vec::from_iter(slugs.iter().map(AsRef::as_ref)).join("-and-"))
}

/// A plot of each family, and each that a finding overlays.
pub(super) fn all<'a>(
    report: &Report,
    records: &[Record],
    overlays: impl Iterator<Item = &'a [String]>,
) -> Vec<Plot> {
    let alone = SERIES.iter().map(|series| vec![series]);
    let series = |slug: &String| SERIES.iter().find(|series| series.slug == *slug);
    let overlays =
        overlays.filter(|slugs| slugs.len() > 1).map(|it| it.iter().filter_map(series).collect());
    let survey = report
        .survey
        .iter()
        .map(|own| (path(&[&own.subject.slug]), Sheet::from(own.chart.clone()).svg()));
    let series = alone.chain(overlays).map(|series| margins(report, records, &series));
    series.chain([heat_map(report)]).chain(survey).collect()
}

fn margins(report: &Report, records: &[Record], families: &[&Series]) -> Plot {
    let name = |series: &Series| series.graphs.replace("{n}", "n");
    let title = match families {
        [only] => format!("{} ({})", only.title, name(only)),
        _ => Vec::from_iter(families.iter().map(|series| &*series.title)).join(" and "),
    };
    let mut plot = MarginPlot::new(&title, "n");
    for series in families {
        match (families, series.published()) {
            ([_], Some(range)) => plot.published(range),
            ([_], None) => {}
            _ => plot.family(&name(series)),
        }
        for (n, bounds) in report.computed.iter().filter_map(|it| Some((series.n_of(it.0)?, it.1)))
        {
            plot.computed(n, *bounds);
        }
        for (n, record) in records.iter().filter_map(|it| Some((series.n_of(&it.item.name)?, it))) {
            plot.recorded(n, record.bounds);
        }
    }
    (path(&Vec::from_iter(families.iter().map(|series| &series.slug))), plot.svg())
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
    (path(&[HEAT_MAP]), map.svg())
}
