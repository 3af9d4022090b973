//! The tables of `--versus` and `--ablate`.

use std::time::Duration;

use anyhow::Result;
use dotbox_core::text::counted;
use dotbox_experiments::bench::{Comparison, Ratio};
use dotbox_solver::Technique;

use super::Args;
use super::contest::{Allowance, Contest};
use crate::exit::{self, Exit};
use crate::output::{Cell, Column, Format, RowWriter};
use crate::{interrupt, terminal};

const FOR_A_COMPARISON: Allowance = Allowance { time: Duration::from_secs(60), cases: 500 };
const FOR_A_TECHNIQUE: Allowance = Allowance { time: Duration::from_secs(15), cases: 50 };

/// The mean, the low end and the high end.
fn cells(ratio: Option<Ratio>) -> [Cell; 3] {
    let numbers = ratio.map_or([f64::NAN; 3], |Ratio { mean, low, high }| [mean, low, high]);
    numbers.map(|number| Cell::Decimal(number, 3))
}

pub(super) fn compare(args: &Args, other: &str) -> Result<Exit> {
    let mut contest = Contest::new(args)?;
    let theirs = contest.ours.changed_by(other)?;
    let Some(standings) = contest.run(&theirs, FOR_A_COMPARISON, 1)? else {
        return Ok(Exit::Surprise);
    };
    let numbers = [
        "cases",
        "nodes_ratio",
        "nodes_low",
        "nodes_high",
        "speed_ratio",
        "speed_low",
        "speed_high",
    ];
    let columns = [Column::text("kind")].into_iter().chain(numbers.map(Column::number));
    let columns = columns.chain([Column::text("verdict")]);
    let mut rows = RowWriter::new(terminal::stdout(), args.output.format, columns);
    let kinds = standings.kinds.iter().map(|(kind, found)| (kind.as_str(), found));
    for (kind, found) in kinds.chain([("all", &standings.all)]) {
        let ratios = [found.nodes(), found.speed()].into_iter().flat_map(cells);
        let row = [kind.into(), found.cases().into()].into_iter().chain(ratios);
        rows.row(row.chain([found.verdict().to_string().into()]))?;
    }
    rows.finish()?;
    note_limits(&standings.all);
    Ok(exit::reached())
}

fn note_limits(all: &Comparison) {
    let sides = [("this side", "lower"), ("the other side", "upper")];
    for ((side, end), stopped) in sides.into_iter().zip(all.stopped()).filter(|it| it.1 > 0) {
        terminal::note(format_args!(
            "{side} did not finish {}, so it is worse than the ratios with them say, and they have no {end} bound",
            counted(stopped, "case")
        ));
    }
    if all.abandoned() > 0 {
        let cases = counted(all.abandoned(), "case");
        terminal::note(format_args!("the ratios leave out {cases} that neither side finished"));
    }
}

const ABLATION: [Column; 13] = [
    Column::text("without").width(15),
    Column::number("time_ratio"),
    Column::number("nodes_ratio"),
    Column::number("worst_time_ratio"),
    Column::number("stopped"),
    Column::text("technique"),
    Column::number("cases"),
    Column::number("time_low"),
    Column::number("time_high"),
    Column::number("nodes_low"),
    Column::number("nodes_high"),
    Column::text("verdict"),
    Column::text("pays_on").width(40),
];

/// People read the numbers best with the long summary after them.
fn in_order<T>(mut row: [T; 13], format: Format) -> [T; 13] {
    row[5..].rotate_left(usize::from(!format.is_data()));
    row
}

/// Compares with a search that lacks each technique in turn.
pub(super) fn ablate(args: &Args) -> Result<Exit> {
    let mut contest = Contest::new(args)?;
    let techniques =
        Vec::from_iter(Technique::all().filter(|it| !args.solver.without.contains(it)));
    let format = args.output.format;
    let mut rows = RowWriter::new(terminal::stdout(), format, in_order(ABLATION, format)).steady();
    for (done, technique) in techniques.iter().enumerate() {
        let theirs = contest.ours.changed_by(&format!("--without {technique}"))?;
        let Some(standings) = contest.run(&theirs, FOR_A_TECHNIQUE, techniques.len() - done)?
        else {
            break;
        };
        let all = &standings.all;
        let ([time, time_low, time_high], [nodes, nodes_low, nodes_high]) =
            (cells(all.speed()), cells(all.nodes()));
        let paying = standings
            .kinds
            .iter()
            .filter(|(_, found)| found.is_faster_among(standings.kinds.len()));
        let row = [
            technique.name().into(),
            time,
            nodes,
            all.best_speed().map(|ratio| Cell::Decimal(ratio, 2)).into(),
            (all.stopped()[1] + all.abandoned()).into(),
            technique.summary().into(),
            all.cases().into(),
            time_low,
            time_high,
            nodes_low,
            nodes_high,
            all.verdict().to_string().into(),
            Vec::from_iter(paying.map(|(kind, _)| kind.as_str())).join(" ").into(),
        ];
        rows.row(in_order(row, format))?;
        rows.flush()?;
        if interrupt::status().is_some() {
            break;
        }
    }
    rows.finish()?;
    Ok(exit::reached())
}
