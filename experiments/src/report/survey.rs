//! Families that the paper does not treat: their margins, and the pattern that these suggest.

use std::io::Write;
use std::sync::LazyLock;

use anyhow::Result;
use dotbox_claims::{Pattern, Solve};
use dotbox_draw::plot::Chart;
use dotbox_graph::Margin;
use dotbox_graph::spec::{Item, Spec};
use dotbox_run::rows::{Cell, Column, Format};
use dotbox_solver::Goal;
use serde::Deserialize;

use crate::csv_files::{parse_csv, write_table};

const INTRODUCTION: &str = "\
These families are not in the paper. Each range is kept to what takes a moment; with an open range
and `--budget`, `dotbox guess` goes further. A pattern is a *guess*: it fits every margin from the n
shown, and after it was fitted to the first of these, it predicted the number of others shown.
\"none\" means that no pattern passes this test in the range. The list below links to every plot.";

/// The most margins that the table lists for one family.
const MAX_LISTED: usize = 12;

#[derive(Debug, Deserialize)]
pub(super) struct Subject {
    pub(super) slug: String,
    pub(super) title: String,
    /// A GRAPH with one range, of n.
    graphs: String,
    /// The claim that proves its margins for every n.
    proved: Option<String>,
}

static SUBJECTS: LazyLock<Vec<Subject>> =
    LazyLock::new(|| parse_csv(include_str!("../../data/survey.csv")));

/// One family, solved from its first member on.
#[derive(Debug)]
pub(super) struct Surveyed {
    pub(super) subject: &'static Subject,
    first: usize,
    margins: Vec<Margin>,
    pub(super) chart: Chart,
}

/// Solves each family as far as its members fit. One of which none fits is left out.
pub(super) fn compute(
    solver: &mut dyn Solve,
    fits: impl Fn(&Item) -> bool,
) -> Result<Vec<Surveyed>> {
    let mut survey = Vec::new();
    for subject in SUBJECTS.iter() {
        let spec: Spec = subject.graphs.parse().expect("the compiled-in data are well formed");
        let members: Vec<Item> = spec.items().take_while(&fits).collect();
        let Some(first) = members.first().filter(|_| !solver.has_quit()) else { continue };
        let solved = solver.solve(Goal::Score, &members.iter().collect::<Vec<_>>())?;
        let mut chart = Chart::of_ranges(&subject.title, &spec).expect("it has one range");
        members.iter().zip(&solved).for_each(|(member, &bounds)| chart.add(member, bounds, false));
        let margins = solved.iter().map_while(|bounds| bounds.margin()).collect();
        survey.push(Surveyed { subject, first: first.point()[0], margins, chart });
    }
    Ok(survey)
}

impl Surveyed {
    fn row(&self) -> Vec<Cell> {
        let Self { subject, first, margins, .. } = self;
        let listed = margins.iter().take(MAX_LISTED).map(Margin::to_string);
        let listed = listed.chain((margins.len() > MAX_LISTED).then(|| "…".to_owned()));
        let pattern = Pattern::find(*first, margins);
        vec![
            subject.title.as_str().into(),
            subject.graphs.as_str().into(),
            (first + margins.len() - 1).into(),
            Vec::from_iter(listed).join(", ").into(),
            pattern.as_ref().map_or_else(|| "none".to_owned(), |own| own.expect("n")).into(),
            pattern.as_ref().map(|own| own.from).into(),
            pattern.map(|own| own.predicted).into(),
        ]
    }
}

pub(super) fn write(out: &mut Vec<u8>, survey: &[Surveyed]) -> Result<()> {
    writeln!(out, "# Other families\n\n{INTRODUCTION}\n")?;
    let columns = [
        Column::text("family"),
        Column::text("graph"),
        Column::number("last n"),
        Column::text("margins"),
        Column::text("guess"),
        Column::number("from n"),
        Column::number("predicted"),
    ];
    let guessed = || survey.iter().filter(|own| own.subject.proved.is_none());
    write_table(&mut *out, Format::Markdown, &columns, guessed().map(Surveyed::row))?;
    writeln!(out)?;
    for Subject { slug, title, proved, .. } in survey.iter().map(|own| own.subject) {
        let proof = proved
            .as_ref()
            .map(|id| format!(" Their margins are [proved](proofs.md#{id}) for every n."));
        writeln!(out, "- [{title}](plots/{slug}.svg).{}", proof.unwrap_or_default())?;
    }
    for Surveyed { subject: Subject { slug, title, .. }, first, margins, .. } in guessed() {
        if margins.len() > MAX_LISTED && Pattern::find(*first, margins).is_none() {
            writeln!(out, "\n![{title}: margin against n](plots/{slug}.svg)")?;
        }
    }
    Ok(())
}
