//! `dotbox plot`

use anyhow::{Context, Result};
use dotbox_core::text::brief;
use dotbox_draw::plot::{Chart, Sheet};
use dotbox_graph::spec::Item;
use dotbox_run::{Session, Solved};
use dotbox_solver::Goal;

use super::draw::{Language, PictureFlags};
use crate::coverage::{self, Coverage};
use crate::exit::{self, Exit};
use crate::flags::{KnownFlag, SolverFlags};
use crate::input::{Graphs, InputFlags};
use crate::{files, interrupt, session};

/// Plot the margin of a family against its parameter, or as a heat map over two
#[derive(Debug, clap::Args)]
#[command(mut_arg("stats", |stats| stats.hide(true)))]
pub(crate) struct Args {
    /// The families, such as fan:3..12 or grid:1..3x1..4. Each gets a plot, below the one before
    #[arg(value_name = "GRAPH", required = true)]
    graphs: Vec<String>,

    /// Put all the families on one pair of axes; with two ranges, a line for each value of the second
    #[arg(long)]
    overlay: bool,

    /// The title, or '' for none [default: each GRAPH]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    #[command(flatten)]
    output: PictureFlags,

    #[command(flatten)]
    known: KnownFlag,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    solver: SolverFlags,
}

/// A chart, and the graphs that are still to be solved for it.
struct Panel {
    chart: Chart,
    total: Option<usize>,
    coverage: Coverage,
    graphs: Box<dyn Iterator<Item = Result<Item>>>,
}

impl Panel {
    /// The chart of as many graphs as the budget reaches, and whether more are owed.
    fn solve(self, session: &Session) -> Result<(Chart, bool)> {
        let Self { mut chart, total, mut coverage, graphs } = self;
        session.observer().expects(total);
        let jobs = graphs.map(|item| Ok(session.trusted.answer(Goal::Score, item?)));
        let run = session.run(Goal::Score, jobs, |Solved { job, outcome, .. }| {
            let ((item, given), shown) = (&job, session.trusted.narrow(&job, outcome)?);
            coverage.pass(item, outcome.stopped.is_some(), || {
                chart.add(item, shown.bounds, given.is_some() || shown != outcome);
                Ok(())
            })
        });
        match coverage.finish(run, session, || Ok(())) {
            Err(error) if !coverage::is_budget(&error) => Err(error),
            ending => Ok((chart, ending.is_err())),
        }
    }
}

/// One for the files and the single graphs together, if there are any, and one for each range.
fn panels(graphs: Graphs) -> Result<Vec<Panel>> {
    let about = |text: &str| format!("cannot plot {}", brief(text));
    let (mut panels, mut listed, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for (text, part) in graphs.apart() {
        let ranged = part.specs().find(|spec| !spec.running().is_empty());
        match ranged.map(|spec| Chart::of_ranges(&text, spec)) {
            Some(chart) => panels.push(Panel {
                chart: chart.with_context(|| about(&text))?,
                total: part.total(),
                coverage: Coverage::new(&part),
                graphs: Box::new(part.items()),
            }),
            None => {
                listed.extend(part.items().collect::<Result<Vec<_>>>()?);
                names.push(text);
            }
        }
    }
    if !names.is_empty() {
        let title = brief(&names.join(" "));
        let chart = Chart::of_list(&title, &listed).with_context(|| about(&title))?;
        let (total, graphs) = (Some(listed.len()), Box::new(listed.into_iter().map(Ok)));
        panels.insert(0, Panel { chart, total, coverage: Coverage::default(), graphs });
    }
    Ok(panels)
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let language = args.output.vet(&args.graphs, &args.input)?;
    let out = args.output.out.as_deref();
    args.known.known.iter().try_for_each(|known| files::spare(out, known, "the records"))?;
    let panels = panels(Graphs::open(&args.graphs, &args.input)?)?;
    let session = session::trusting(&args.solver, &args.known)?;
    let solved = panels.into_iter().map(|panel| panel.solve(&session));
    let (charts, are_owed): (Vec<_>, Vec<_>) = solved.collect::<Result<_>>()?;
    let sheet = Sheet { charts, title: args.title.clone(), is_overlaid: args.overlay };
    let text = match language {
        Language::Svg => sheet.svg(),
        Language::Tikz => sheet.tikz(),
    };
    files::write(out, &text)?;
    Ok(if are_owed.contains(&true) { interrupt::spent() } else { exit::reached() })
}
