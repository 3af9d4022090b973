//! Timing the fixed suite, and checking its answers.

use anyhow::Result;
use dotbox_experiments::bench::{BenchCase, Comparison, Measurement, Ratio, Saved, Suite};
use dotbox_run::{Valuation, machine};

use super::Args;
use crate::exit::{self, Exit};
use crate::flags::SolverFlags;
use crate::output::{self, Cell, Column, RowWriter};
use crate::{files, session, terminal};

const COLUMNS: [Column; 7] = [
    Column::text("case").width(27),
    Column::text("kind").width(10),
    Column::number("seconds").width(8),
    Column::number("nodes").width(10),
    Column::number("nodes_per_second"),
    Column::number("hit_rate"),
    Column::number("peak_mib"),
];

const RATIOS: [Column; 2] = [Column::number("speed_ratio"), Column::number("nodes_ratio")];

pub(super) fn run(args: &Args) -> Result<Exit> {
    let old = args.against.as_deref().map(Saved::read).transpose()?;
    args.save.as_deref().map_or(Ok(()), files::prepare)?;
    let mut new = Saved::new(args.solver.thread_count(), &args.solver.without);
    if let Some(difference) = old.as_ref().and_then(|old| old.differs_from(&new)) {
        terminal::note(format_args!("the saved run had {difference}"));
    }

    terminal::outlive_reader(args.save.is_some());
    let format = args.output.format;
    let columns = COLUMNS.into_iter().chain(old.iter().flat_map(|_| RATIOS));
    let mut rows = RowWriter::new(terminal::stdout(), format, columns).steady();
    let (mut exit, mut all) = (Exit::Done, Comparison::default());
    let suite = if args.quick { Suite::Quick } else { Suite::Full };
    for case in suite.cases() {
        let (measured, ending) = measure(case, &args.solver, args.rounds)?;
        exit::reach(ending);
        let mut one = Comparison::default();
        if let Some(costs) = old.as_ref().and_then(|old| old.costs(&measured)) {
            one.add(costs);
            all.add(costs);
        }
        let ratios =
            [one.speed(), one.nodes()].map(|it| it.map(|it| Cell::Decimal(it.mean, 2)).into());
        rows.row(
            row(&case.kind, &measured)
                .into_iter()
                .chain(ratios.into_iter().filter(|_| old.is_some())),
        )?;
        rows.flush()?;
        new.add(measured);
        exit = exit.max(ending);
    }
    rows.finish()?;

    // Wrong answers would make a false standard.
    if let Some(path) = args.save.as_deref().filter(|_| exit != Exit::Surprise) {
        new.write(path)?;
    }
    if old.is_some() {
        let summary = match all.speed().zip(all.nodes()) {
            None => "No finished case is in both runs; was one of them --quick?".to_owned(),
            Some((Ratio { mean: speed, .. }, Ratio { mean: nodes, .. })) => format!(
                "Geometric means of {} cases: speed_ratio {speed:.2}, nodes_ratio {nodes:.2}",
                all.cases()
            ),
        };
        let mut out = terminal::stdout();
        format.gap(&mut out)?;
        output::remark(format, &mut out, &summary)?;
        std::io::Write::flush(&mut out)?;
    }
    Ok(exit)
}

fn row(kind: &str, measured: &Measurement) -> [Cell; 7] {
    let hit_rate = measured.hits as f64 / measured.probes as f64;
    [
        measured.name.as_str().into(),
        kind.into(),
        Cell::Decimal(measured.seconds, 3),
        measured.nodes.into(),
        Cell::Decimal(measured.nodes as f64 / measured.seconds, 0),
        (measured.probes > 0).then_some(Cell::Decimal(hit_rate, 2)).into(),
        measured.peak_bytes.map(|bytes| bytes >> 20).into(),
    ]
}

/// The fastest of some rounds, each with an empty table, and the gravest of their endings.
fn measure(case: &BenchCase, flags: &SolverFlags, rounds: u32) -> Result<(Measurement, Exit)> {
    let (mut best, mut exit) = once(case, flags)?;
    for _ in 1..rounds {
        let (next, ending) = once(case, flags)?;
        exit = exit.max(ending);
        if next.seconds < best.seconds {
            best = next;
        }
    }
    Ok((best, exit))
}

/// Searches a case from an empty table, and checks the answer.
fn once(case: &BenchCase, flags: &SolverFlags) -> Result<(Measurement, Exit)> {
    machine::forget_peak_memory();
    let start = if case.goal().is_some() { session::start } else { session::for_nimstring };
    let (graph, session) = (case.graph(), start(flags)?);
    session.observer().searching(&case.name);
    let (finished, stats, wrong_answer) = match case.goal() {
        Some(goal) => {
            let found = session.solver()?.solve_watched(&graph, goal, session.watch());
            let wrong = (!case.allows(found.bounds)).then(|| found.bounds.to_string());
            (found.stopped.is_none(), found.stats, wrong)
        }
        None => {
            let found = Valuation::search(session.nimstring()?, &graph, session.watch());
            let wrong = found.value.ok().filter(|&value| !case.has_value(value));
            (found.value.is_ok(), found.stats, wrong.map(|value| value.to_string()))
        }
    };
    session.check_cancelled()?;
    let measured = Measurement::new(&case.name, finished, stats);
    let exit = match wrong_answer {
        Some(answer) => {
            let name = &measured.name;
            terminal::complain(format_args!(
                "error: the solver's answer for {name}, {answer}, is wrong"
            ));
            Exit::Surprise
        }
        None if measured.finished => Exit::Done,
        None => Exit::Stopped,
    };
    Ok((measured, exit))
}
