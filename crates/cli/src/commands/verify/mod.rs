//! `dotbox verify`

mod cases;
mod checker;
mod family;
mod induction;
mod show;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use dotbox_core::text::{brief, plain};
use dotbox_proof::{Limits, Statement};
use dotbox_run::{machine, parse_duration, parse_memory};
use dotbox_solver::Watch;

use crate::exit::Exit;
use crate::flags::FormatFlag;
use crate::input::InputFlags;
use crate::output::{Cell, Column, Format, RowWriter, outcome};
use crate::terminal;
pub(super) use checker::verify_file;
use checker::{Checker, Match, Meant, Refusal, Verified, graph_name, strings};
use family::NamedFamily;

const DEFAULT_MEMORY: u64 = 4 << 30;

/// Check certificates from `dotbox prove` and `dotbox check`, without trusting the solver
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The certificates, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Also insist that this is the graph, in any numbering; or the family, as an open range
    #[arg(long, value_name = "GRAPH")]
    graph: Option<String>,

    /// Print the proof as a case analysis, in text, Markdown or LaTeX
    #[arg(long)]
    show: bool,

    /// The most cases to show; of a longer proof, only the top is shown
    #[arg(long, value_name = "N", default_value_t = 100, requires = "show")]
    cases: usize,

    /// The most memory for each check [default: 4G, or what is allowed]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,

    /// The most time for each check [default: a minute, and 10s for each MB of the file]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    output: FormatFlag,

    #[command(flatten)]
    input: InputFlags,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let format = args.output.format;
    ensure!(!(args.show && format.is_data()), "--show prints prose; use text, markdown or latex");
    let meant = args.graph.as_ref().map(|graph| Meant::of(graph, &args.input)).transpose()?;
    let mut memory = args.memory.unwrap_or(DEFAULT_MEMORY);
    let mut cure = "allow more with --memory".to_owned();
    if let Some((spare, owner)) = machine::spare_memory() {
        // The rest is for the checker's stack, and for what the allocator wastes.
        let most = spare.saturating_sub(8 << 20) / 4 * 3;
        if most < memory {
            (memory, cure) = (most, format!("{owner} leaves no more"));
        }
    }
    let limits = args.timeout.into_iter().fold(Limits::default().memory(memory), Limits::timeout);

    terminal::outlive_reader(true);
    let mut exit = Exit::Done;
    let mut results = args.files.iter().map(|path| {
        let watch = args.timeout.map_or_else(Watch::new, Watch::with_timeout).started();
        let result = Checker { meant: meant.as_ref(), limits: &limits, cure: &cure, watch }
            .check(path, args.show.then_some(args.cases));
        let file = plain(&path.to_string_lossy());
        if let Err(Refusal { exit: graver, verdict, cause }) = &result {
            terminal::complain(format_args!("{file}: {verdict}: {cause}"));
            exit = exit.max(*graver);
        }
        (file, result)
    });
    match format {
        _ if args.show => {
            let shown =
                |(_, result)| if let Ok(Verified::Shown(it)) = result { Some(it) } else { None };
            show::print(results.filter_map(shown), format)?;
        }
        Format::Text => print_prose(&mut results)?,
        format => print_rows(&mut results, format)?,
    }
    Ok(exit)
}

type Results<'a, 'm> = &'a mut dyn Iterator<Item = (String, Result<Verified<'m>, Refusal>)>;

fn print_prose(results: Results<'_, '_>) -> io::Result<()> {
    let mut out = terminal::stdout();
    for (file, result) in results {
        let Ok(verified) = result else { continue };
        writeln!(out, "{file}: verified")?;
        match verified {
            Verified::Graph(statement, matched) => print_graph(&mut out, &statement, matched)?,
            Verified::Families(all) => all.iter().try_for_each(|family| family.print(&mut out))?,
            Verified::Shown(_) => {}
        }
        out.flush()?;
    }
    Ok(())
}

fn print_graph(
    out: &mut impl Write,
    statement: &Statement,
    matched: Option<Match<'_>>,
) -> io::Result<()> {
    let (graph, name) = (statement.graph(), graph_name(statement));
    if !name.starts_with("edges:") {
        writeln!(out, "  name     {}", plain(&name))?;
    }
    writeln!(out, "  graph    {}", strings(statement))?;
    if let Some(Match { meant, is_renumbered, .. }) = matched {
        let how = if is_renumbered { " once its vertices are renumbered" } else { "" };
        writeln!(out, "  matches  {}, string for string{how}", brief(&meant.0.name))?;
    }
    writeln!(
        out,
        "  size     coins {}, strings {}, lemmas {}",
        graph.coin_count(),
        graph.string_count(),
        statement.lemmas()
    )?;
    writeln!(out, "  proved   Under best play, {statement}.")
}

fn print_rows(results: Results<'_, '_>, format: Format) -> io::Result<()> {
    let mut columns = ["file", "verdict"].map(Column::text).to_vec();
    columns.extend(outcome::columns(0, false));
    columns.extend(family::COLUMNS);
    let width = columns.len();
    let mut rows = RowWriter::new(terminal::stdout(), format, columns);
    for (file, result) in results {
        let verdict = result.as_ref().map_or_else(|refusal| refusal.verdict, |_| "verified");
        let proved = match result {
            Ok(Verified::Graph(statement, _)) => {
                let (name, graph) = (graph_name(&statement), statement.graph());
                let (coins, strings) = (graph.coin_count(), graph.string_count());
                let row = outcome::statement(&name, coins, strings, statement.bounds());
                vec![[row, vec![statement.lemmas().into()]].concat()]
            }
            Ok(Verified::Families(families)) => {
                families.iter().flat_map(NamedFamily::rows).collect()
            }
            _ => vec![vec![]],
        };
        for proved in proved {
            let mut row = [vec![file.as_str().into(), verdict.into()], proved].concat();
            row.resize(width, Cell::Empty);
            rows.row(row)?;
        }
        rows.flush()?;
    }
    rows.finish()
}
