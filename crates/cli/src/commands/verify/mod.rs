//! `dotbox verify`

mod cases;
mod family;
mod induction;
mod show;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use dotbox_core::text::{brief, plain};
use dotbox_graph::spec::{Item, Sequence, Spec};
use dotbox_proof::family::FamilyStatement;
use dotbox_proof::outline::Outlined;
use dotbox_proof::{Limits, Proved, Statement, VerifyError};
use dotbox_run::certificate::numbering;
use dotbox_run::{machine, parse_duration, parse_memory};
use dotbox_solver::Watch;
use indicatif::{ProgressBar, ProgressBarIter, ProgressStyle};

use crate::exit::Exit;
use crate::flags::FormatFlag;
use crate::input::{self, InputFlags, Named};
use crate::output::{Cell, Column, Format, RowWriter, outcome};
use crate::terminal;
use cases::Block;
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

/// What `--graph` names.
enum Meant {
    Graph(Box<Named>),
    Families(Vec<Sequence>),
}

/// A certificate that passed.
enum Verified<'a> {
    Graph(Statement, Option<Match<'a>>),
    Families(Vec<NamedFamily>),
    /// With `--show`, its statement and its proof in words.
    Shown(Vec<Block>),
}

/// A certificate that did not.
struct Refusal {
    exit: Exit,
    verdict: &'static str,
    cause: String,
}

impl Refusal {
    fn rejected(cause: String) -> Self {
        Self { exit: Exit::Surprise, verdict: "rejected", cause }
    }

    fn of(error: VerifyError, cure_for_memory: &str) -> Self {
        let undecided = |cure| (Exit::Stopped, "undecided", format!("{error}; {cure}"));
        let (exit, verdict, cause) = match error {
            VerifyError::Memory(_) => undecided(cure_for_memory),
            VerifyError::Timeout(_) => undecided("allow more with --timeout"),
            VerifyError::Read(_) => (Exit::Failed, "unreadable", error.to_string()),
            _ => return Self::rejected(error.to_string()),
        };
        Self { exit, verdict, cause }
    }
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
            .check(path, args);
        let file = plain(&path.to_string_lossy());
        if let Err(Refusal { exit: graver, verdict, cause }) = &result {
            terminal::complain(format_args!("{file}: {verdict}: {cause}"));
            exit = exit.max(*graver);
        }
        (file, result)
    });
    match format {
        _ if args.show => show::print(&mut results, format)?,
        Format::Text => print_prose(&mut results)?,
        format => print_rows(&mut results, format)?,
    }
    Ok(exit)
}

/// Gives a file to `check`, with a progress bar if that will take a while.
fn with_file<T>(
    path: &Path,
    check: impl FnOnce(ProgressBarIter<File>) -> Result<T, VerifyError>,
) -> Result<T, VerifyError> {
    let file = File::open(path).map_err(VerifyError::Read)?;
    let bytes = file.metadata().map_or(0, |file| file.len());
    // A small file is done before a bar could be read.
    let is_seen = bytes >= 1 << 20 && terminal::shows_progress();
    let style = ProgressStyle::with_template("{elapsed_precise} {wide_bar} {bytes}/{total_bytes}");
    let bar = if is_seen { ProgressBar::new(bytes) } else { ProgressBar::hidden() };
    let bar = bar.with_style(style.expect("the template is valid"));
    let result = check(bar.wrap_read(file));
    bar.finish_and_clear();
    result
}

pub(super) fn verify_file(path: &Path, limits: &Limits) -> Result<Statement, VerifyError> {
    with_file(path, |file| dotbox_proof::verify(file, limits))
}

impl Meant {
    fn of(graph: &str, flags: &InputFlags) -> Result<Self> {
        let Some(spec) = graph.parse().ok().filter(|spec: &Spec| spec.open().is_some()) else {
            return Ok(Self::Graph(Box::new(input::one(graph, flags)?)));
        };
        let shapeless = || format!("{} is not known to grow by copies of one piece", brief(graph));
        spec.sequences().map(Self::Families).with_context(shapeless)
    }
}

/// The check of one file.
struct Checker<'a, 'm> {
    meant: Option<&'m Meant>,
    limits: &'a Limits,
    /// What to do if the memory is too little.
    cure: &'a str,
    watch: Watch,
}

impl<'m> Checker<'_, 'm> {
    fn check(&self, path: &Path, args: &Args) -> Result<Verified<'m>, Refusal> {
        let (limits, refusal) = (self.limits, |error| Refusal::of(error, self.cure));
        if !args.show {
            let proved = match path.as_os_str() == "-" {
                true => dotbox_proof::verify_any(io::stdin().lock(), limits),
                false => with_file(path, |file| dotbox_proof::verify_any(file, limits)),
            };
            return Ok(match proved.map_err(refusal)? {
                Proved::Graph(statement) => {
                    let matched = self.graph(&statement)?;
                    Verified::Graph(statement, matched)
                }
                Proved::Families(statements) => Verified::Families(self.families(statements)?),
            });
        }
        Ok(Verified::Shown(match show::read(path, limits).map_err(refusal)? {
            Outlined::Graph(statement, outline) => {
                show::graph(&statement, self.graph(&statement)?, &outline, args.cases)
            }
            Outlined::Families(proofs) => {
                let families =
                    self.families(proofs.iter().map(|proof| proof.0.clone()).collect())?;
                let told = families.iter().zip(proofs).map(|(family, (_, proof, starts))| {
                    induction::analysis(family, proof, &starts, args.cases)
                });
                told.collect::<Result<Vec<_>, _>>().map_err(refusal)?.concat()
            }
        }))
    }

    fn graph(&self, statement: &Statement) -> Result<Option<Match<'m>>, Refusal> {
        match self.meant {
            None => Ok(None),
            Some(Meant::Graph(meant)) => Match::find(statement, meant, &self.watch).map(Some),
            Some(Meant::Families(_)) => Err(Refusal::rejected(
                "it is sound, but about one graph, and --graph is a family".into(),
            )),
        }
    }

    fn families(&self, statements: Vec<FamilyStatement>) -> Result<Vec<NamedFamily>, Refusal> {
        let (limits, refusal) = (self.limits, |error| Refusal::of(error, self.cure));
        let meant = match self.meant {
            None => &[][..],
            Some(Meant::Families(sequences)) => sequences,
            Some(Meant::Graph(_)) => {
                let cause = "it is sound, but about a whole family; give --graph an open range";
                return Err(Refusal::rejected(cause.into()));
            }
        };
        let families = statements.into_iter().map(|it| NamedFamily::new(it, meant, limits));
        let families = families.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
        let is_missing =
            |it: &&Sequence| families.iter().all(|family| family.name() != Some(it.text()));
        match meant.iter().find(is_missing) {
            None => Ok(families),
            Some(missing) => Err(Refusal::rejected(format!(
                "it is sound, but about {}, and has no family with the core and the piece of {}",
                families[0].title(),
                brief(&missing.text())
            ))),
        }
    }
}

/// The graph of `--graph`, and the certificate's number for each of its vertices.
struct Match<'a> {
    meant: &'a Named,
    numbers: Vec<usize>,
    is_renumbered: bool,
}

impl<'a> Match<'a> {
    fn find(statement: &Statement, meant: &'a Named, watch: &Watch) -> Result<Self, Refusal> {
        let ours = &meant.0.graph;
        let late = |_| {
            let cause = "it is sound, but time ran out while it was matched with --graph; allow \
                         more with --timeout";
            Refusal { exit: Exit::Stopped, verdict: "undecided", cause: cause.to_owned() }
        };
        if let Some(numbers) = numbering(statement, ours, watch).map_err(late)? {
            return Ok(Self { meant, numbers, is_renumbered: !statement.is_about(ours) });
        }
        let [theirs, ours] = [&graph_name(statement), &meant.0.name].map(|name| brief(name));
        Err(Refusal::rejected(format!(
            "it is sound, but about {theirs}, which is not {ours}: no renumbering matches their strings"
        )))
    }
}

fn strings(statement: &Statement) -> String {
    Item::from_graph(statement.graph().clone()).name
}

fn graph_name(statement: &Statement) -> String {
    Item::claimed(statement.claimed_name(), statement.graph()).name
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
    columns.extend(["lemmas", "period", "drift"].map(Column::number));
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
