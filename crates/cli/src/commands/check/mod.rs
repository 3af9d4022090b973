//! `dotbox check`

mod view;

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Context, Result, anyhow, bail, ensure};
use dotbox_claims::{Claim, Extent, Finding, Part, Quantifier, Reason, Verdict, certificate};
use dotbox_core::text::brief;
use dotbox_graph::spec::Item;
use dotbox_run::folder::Label;
use dotbox_run::{Expired, Session};
use dotbox_solver::Stop;

use crate::exit::{self, Exit};
use crate::flags::{FormatFlag, KnownFlag, RunFlags, ShardFlag, SolverFlags};
use crate::input::{self, Graphs, InputFlags};
use crate::{files, notes, session, terminal};
use view::View;

const HELP: &str = "\
Examples:
  dotbox check wheel-even --to 24
  dotbox check --on wheel:3..12 --expect 'winner == (P1 if n % 2 == 0 else P2)'
  dotbox check --on ferris:3..12 --expect 'abs(margin - solve(\"wheel\", n).margin) == 1'
  dotbox check --on wheel:3..9 --each string --given 'kind == safe' --expect 'move >= -4'
  dotbox check --on prism:12.. --expect 'winner == Tie' --budget 10s

An expression sees the parameters, and these of the graph, of solve(\"GRAPH\") and of plus(\"GRAPH\"):
  margin p1 p2 score winner coins strings nimstring.value nimstring.winner vertices loops components
  min_degree max_degree girth diameter triangles bridges regular bipartite connected
In that GRAPH, `this` is the graph in hand, as in solve(\"loops(this)\").
With --each or --some: move kind is_loop u v deleted subdivided doubled; coin degree looped removed.
It is written as in Python: + - * / // % **, comparisons, in, and, or, not, A if C else B.";

/// Check the paper's claims, or your own conjectures
#[derive(Debug, clap::Args)]
#[command(after_help = HELP, group = clap::ArgGroup::new("named").args(["ids", "claims"]).multiple(true))]
pub(crate) struct Args {
    /// The ids of the claims [default: all]
    #[arg(value_name = "CLAIM")]
    ids: Vec<String>,

    /// List every counterexample, not only the smallest
    #[arg(long)]
    all: bool,

    /// Carry the named claims on to this n
    #[arg(long, value_name = "N", requires = "named")]
    to: Option<usize>,

    /// Leave out the cases with more strings than this
    #[arg(long, value_name = "N")]
    max_strings: Option<usize>,

    /// List the claims, without checking them
    #[arg(long, conflicts_with = "all")]
    list: bool,

    /// Take the claims from this file, in place of the built-in ones
    #[arg(long, value_name = "FILE", help_heading = "Your conjectures")]
    claims: Option<PathBuf>,

    /// The graphs to check --expect on: families, files or - for standard input
    #[arg(long, value_name = "GRAPH", num_args = 1.., help_heading = "Your conjectures")]
    #[arg(requires = "expect", conflicts_with_all = ["named", "to"])]
    on: Vec<String>,

    /// What should be true of each graph, such as 'p1 + p2 == coins'
    #[arg(long, value_name = "EXPR", help_heading = "Your conjectures")]
    #[arg(requires = "on", conflicts_with_all = ["named", "to"], allow_hyphen_values = true)]
    expect: Option<String>,

    /// A hypothesis: the graphs of which it is false are passed over
    #[arg(long, value_name = "EXPR", help_heading = "Your conjectures")]
    #[arg(requires = "expect", conflicts_with_all = ["named", "to"], allow_hyphen_values = true)]
    given: Option<String>,

    /// Check --expect on each string or each coin that --given chooses
    #[arg(long, value_name = "string|coin", help_heading = "Your conjectures")]
    #[arg(requires = "expect", conflicts_with_all = ["named", "to", "some"])]
    each: Option<Part>,

    /// Check that --expect is true of at least one of them
    #[arg(long, value_name = "string|coin", help_heading = "Your conjectures")]
    #[arg(requires = "expect", conflicts_with_all = ["named", "to"])]
    some: Option<Part>,

    /// If --on is copies of a piece and there is a proof for every n, write it for `dotbox verify`
    #[arg(long, value_name = "FILE", help_heading = "Your conjectures", requires = "on")]
    certificate: Option<PathBuf>,

    #[command(flatten)]
    output: FormatFlag,

    #[command(flatten)]
    known: KnownFlag,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    solver: SolverFlags,

    #[command(flatten)]
    run: RunFlags,

    #[command(flatten)]
    share: ShardFlag,
}

impl Args {
    fn conjecture(&self, expect: &str) -> Result<Claim> {
        let (on, given) = (self.input.filled(&self.on)?, self.given.as_deref());
        let quantifier = self.each.map(Quantifier::Each).or(self.some.map(Quantifier::Some));
        Ok(Claim::quantified(&on, quantifier, given, expect)?)
    }

    /// The claims that were asked for, each once, with the ranges that were asked for.
    fn claims(&self) -> Result<Vec<Claim>> {
        let offered = match (&self.expect, &self.claims) {
            (Some(expect), _) => vec![self.conjecture(expect)?],
            (_, Some(path)) => read(path)?,
            _ => dotbox_experiments::claims::built_in().cloned().collect(),
        };
        let mut chosen: Vec<&Claim> = Vec::new();
        for id in &self.ids {
            if chosen.iter().all(|claim| claim.id != *id) {
                chosen.push(Claim::find(id, &offered)?);
            }
        }
        if chosen.is_empty() {
            chosen.extend(&offered);
        }
        let ranged = chosen.into_iter().map(|claim| {
            let claim = self.to.map_or_else(|| Ok(claim.clone()), |last| claim.to(last))?;
            let claim = claim.in_shard(self.share.shard());
            Ok(self.max_strings.map_or_else(|| claim.clone(), |most| claim.within_strings(most)))
        });
        ranged.collect()
    }

    /// The job's name in a run folder. The journal holds results and no verdicts, so a predicate
    /// that is edited between runs is judged afresh.
    fn label(&self, claims: &[Claim]) -> Label {
        let ranges = claims.iter().map(|claim| format!("{} on {}", claim.id, claim.range()));
        let given = self.given.iter().map(|given| format!("--given {given}"));
        Label::new(if self.all { "check --all" } else { "check" }, ranges.chain(given))
    }

    /// Says which claim an error is about, where there may be several.
    fn about<T>(&self, claim: &Claim, result: Result<T>) -> Result<T> {
        let id = brief(&claim.id);
        match (&self.expect, &self.claims) {
            (Some(_), _) => result,
            (_, Some(path)) => result.context(format!("{}, claim {id}", path.display())),
            _ => result.context(format!("claim {id}")),
        }
    }
}

fn read(path: &Path) -> Result<Vec<Claim>> {
    let text = dotbox_graph::decode::read_file(path);
    let text = text.with_context(|| format!("cannot read the claims file {}", path.display()))?;
    Claim::parse_file(&text).with_context(|| path.display().to_string())
}

/// Finds every fault that can be found without solving. An enumeration has nothing to open.
fn open(claim: &Claim, flags: &InputFlags) -> Result<Option<Graphs>> {
    let graphs = claim.graphs().map(|graphs| Graphs::open(&graphs, flags)).transpose()?;
    claim.vet()?;
    Ok(graphs)
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let claims = args.claims()?;
    let reads_stdin = |claim: &&Claim| claim.graphs().iter().flatten().any(|graph| graph == "-");
    if claims.iter().filter(reads_stdin).count() > 1 {
        bail!("standard input can be read only once; put the graphs in a file, or name one claim");
    }
    let opened = claims.iter().map(|claim| args.about(claim, open(claim, &args.input)));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    if args.list {
        view::list(&claims, args.output.format)?;
        return Ok(Exit::Done);
    }

    if let Some(path) = &args.certificate {
        ensure!(path.as_os_str() != "-", "a certificate is binary; give --certificate a file");
        files::spare_graphs(Some(path), &args.on, &args.input)?;
        args.known.known.iter().try_for_each(|it| files::spare(Some(path), it, "the records"))?;
        files::prepare(path)?;
    }

    let mut session = session::trusting(&args.solver, &args.known)?;
    session::resume(&mut session, &args.run, &args.label(&claims))?;
    let extent = if args.all { Extent::All } else { Extent::Smallest };
    terminal::outlive_reader(true);
    let mut view = View::new(args.output.format, extent, args.solver.stats, &claims);
    let mut exit = Exit::Done;
    for (place, (claim, graphs)) in claims.iter().zip(opened).enumerate() {
        let open = graphs.as_ref().and_then(Graphs::open_spec).cloned();
        let is_open = open.is_some();
        let is_stream = !is_open && graphs.as_ref().is_some_and(|graphs| graphs.total().is_none());
        session.allot(if is_open { claims.len() - place } else { 1 });
        let cases: Box<dyn Iterator<Item = Result<Item>>> = match graphs {
            Some(graphs) => Box::new(graphs.items()),
            None => Box::new(claim.cases()?.map(Ok)),
        };
        // Cases may be passed over for a long time with nothing solved.
        let is_late = |case: &Result<Item>| case.as_ref().is_err_and(anyhow::Error::is::<Expired>);
        let cases = cases.take_while(|case| session.watch().expired().is_none() && !is_late(case));
        let found = |failure: &_| {
            if claim.verdict != Verdict::Refuted {
                // The status is settled, so a closed pipe may end the command.
                exit::reach(Exit::Surprise);
                terminal::outlive_reader(false);
            }
            Ok(view.found(claim, failure, is_stream)?)
        };
        let finding = match &open {
            Some(spec) => claim.check_open(spec, cases, &mut &session, extent, found),
            None => claim.check(cases, &mut &session, extent, found),
        };
        let finding = args.about(claim, finding)?;
        let cut_short = finding.covered.as_ref().and_then(|_| match session.watch().expired()? {
            Stop::Cancelled => Some("interrupted"),
            _ => {
                let is_owed = !is_open || finding.cases == 0 || finding.smallest.is_some();
                is_owed.then_some("--budget ran out")
            }
        });
        view.finding(claim, &finding, cut_short, &session.take_cost())?;
        let is_whole = finding.covered.is_none() || args.max_strings.is_some();
        if is_open && !is_whole && finding.verdict() == Verdict::Holds && session.has_time() {
            notes::end_of_open_range();
        }
        exit = exit.max(exit_for(&finding)).max(cut_short.map_or(Exit::Done, |_| Exit::Stopped));
        if let Some(path) = &args.certificate {
            exit = exit.max(certify(path, &finding, &session)?);
        }
        if session.watch().is_cancelled() {
            break;
        }
    }
    view.finish()?;
    session.finish(input::skipped())?;
    Ok(exit)
}

/// Writes the certificate of the theorems behind a finding. A refutation need not have one.
fn certify(path: &Path, finding: &Finding, session: &Session) -> Result<Exit> {
    let written = match &finding.reason {
        Some(Reason::Proved(proof)) => certificate(proof.covers(), &session),
        Some(Reason::Refuted(cover)) => certificate(slice::from_ref(cover), &session),
        _ => Err(anyhow!("there is no proof for every n")),
    };
    match written {
        Ok(bytes) => dotbox_run::files::write(path, &bytes)?,
        Err(cause) => {
            session.check_cancelled()?;
            terminal::complain(format_args!("{} is not written: {cause}", path.display()));
            return Ok(if finding.verdict() == Verdict::Refuted {
                Exit::Done
            } else {
                Exit::Failed
            });
        }
    }
    Ok(Exit::Done)
}

/// A limit counts even beside a counterexample, which may then not be the smallest.
fn exit_for(finding: &Finding) -> Exit {
    match finding {
        Finding { is_surprise: true, .. } => Exit::Surprise,
        Finding { undecided: 1.., .. } => Exit::Stopped,
        _ => Exit::Done,
    }
}
