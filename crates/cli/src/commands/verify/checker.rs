//! The check of one file, and its match with the graph or the family that the user means.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use dotbox_core::text::brief;
use dotbox_game::Notation;
use dotbox_graph::spec::{Item, Sequence, Spec};
use dotbox_proof::family::FamilyStatement;
use dotbox_proof::outline::{Outline, Outlined, outline};
use dotbox_proof::{Limits, Proved, Statement, VerifyError};
use dotbox_run::certificate::numbering;
use dotbox_solver::Watch;
use indicatif::{ProgressBar, ProgressBarIter, ProgressStyle};

use super::cases::{Block, Subject, analysis};
use super::family::{self, NamedFamily};
use super::induction;
use crate::exit::Exit;
use crate::input::{self, InputFlags, Named};
use crate::terminal;

/// The most of a pipe that is held in memory, since the certificate is read twice.
const MOST_PIPED: u64 = 32 << 20;

/// Without `--timeout`, the time in which the families of a file must be matched with GRAPHs.
const NAMING_TIME: Duration = Duration::from_secs(60);

/// What `--graph` names.
pub(super) enum Meant {
    Graph(Box<Named>),
    Families(Vec<Sequence>),
}

/// A certificate that passed.
pub(super) enum Verified<'a> {
    Graph(Statement, Option<Match<'a>>),
    Families(Vec<NamedFamily>),
    /// With `--show`, its statement and its proof in words.
    Shown(Vec<Block>),
}

/// A certificate that did not.
pub(super) struct Refusal {
    pub(super) exit: Exit,
    pub(super) verdict: &'static str,
    pub(super) cause: String,
}

impl Refusal {
    fn rejected(cause: String) -> Self {
        Self { exit: Exit::Surprise, verdict: "rejected", cause }
    }

    fn late(matched_with: &str) -> Self {
        let cause = format!(
            "it is sound, but time ran out while it was matched with {matched_with}; allow more with --timeout"
        );
        Self { exit: Exit::Stopped, verdict: "undecided", cause }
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

pub(crate) fn verify_file(path: &Path, limits: &Limits) -> Result<Statement, VerifyError> {
    with_file(path, |file| dotbox_proof::verify(file, limits))
}

impl Meant {
    pub(super) fn of(graph: &str, flags: &InputFlags) -> Result<Self> {
        let Some(spec) = graph.parse().ok().filter(|spec: &Spec| spec.open().is_some()) else {
            return Ok(Self::Graph(Box::new(input::one(graph, flags)?)));
        };
        let shapeless = || format!("{} is not known to grow by copies of one piece", brief(graph));
        spec.sequences().map(Self::Families).with_context(shapeless)
    }
}

/// The check of one file.
pub(super) struct Checker<'a, 'm> {
    pub(super) meant: Option<&'m Meant>,
    pub(super) limits: &'a Limits,
    /// What to do if the memory is too little.
    pub(super) cure: &'a str,
    pub(super) watch: Watch,
}

impl<'m> Checker<'_, 'm> {
    /// With `shown`, it tells the proof in so many cases.
    pub(super) fn check(&self, path: &Path, shown: Option<usize>) -> Result<Verified<'m>, Refusal> {
        let (limits, refusal) = (self.limits, |error| Refusal::of(error, self.cure));
        let Some(most_cases) = shown else {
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
        };
        Ok(Verified::Shown(match outlined(path, limits).map_err(refusal)? {
            Outlined::Graph(statement, outline) => {
                cases_of(&statement, self.graph(&statement)?, &outline, most_cases)
            }
            Outlined::Families(proofs) => {
                let families =
                    self.families(proofs.iter().map(|proof| proof.0.clone()).collect())?;
                let told = families.iter().zip(proofs).map(|(family, (_, proof, starts))| {
                    induction::analysis(family, proof, &starts, most_cases)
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

    /// Names each family. With `--graph`, every member of that must be among those proved.
    fn families(&self, statements: Vec<FamilyStatement>) -> Result<Vec<NamedFamily>, Refusal> {
        let meant = match self.meant {
            None => &[][..],
            Some(Meant::Families(sequences)) => sequences,
            Some(Meant::Graph(_)) => {
                let cause = "it is sound, but about a whole family; give --graph an open range";
                return Err(Refusal::rejected(cause.into()));
            }
        };
        let default = Watch::with_timeout(NAMING_TIME).started();
        let watch = if self.watch.time_left().is_some() { &self.watch } else { &default };
        let mut names = vec![None; statements.len()];
        for sequence in meant {
            let (mut covering, mut gap) = (Vec::new(), sequence.first);
            for (at, statement) in statements.iter().enumerate() {
                if fitting(watch, statement, || Some(sequence.clone()))?.is_some() {
                    let left_out = family::first_left_out(statement, sequence);
                    left_out.map_or_else(|| covering.push(at), |n| gap = gap.max(n));
                }
            }
            let Some(&at) = covering.iter().min_by_key(|&&at| names[at].is_some()) else {
                let member = brief(&sequence.name(gap as i128));
                return Err(Refusal::rejected(format!(
                    "it is sound, but is not seen to cover {member}"
                )));
            };
            names[at] = Some(sequence.clone());
        }
        let named = |(statement, name): (FamilyStatement, Option<Sequence>)| {
            let own = || fitting(watch, &statement, || Sequence::claimed(&statement.claimed_name));
            let name = name.map_or_else(own, |name| Ok(Some(name)))?;
            Ok(NamedFamily::new(statement, name))
        };
        statements.into_iter().zip(names).map(named).collect()
    }
}

/// The sequence, if the statement is about it. To make one can take a second.
fn fitting(
    watch: &Watch,
    statement: &FamilyStatement,
    sequence: impl FnOnce() -> Option<Sequence>,
) -> Result<Option<Sequence>, Refusal> {
    let late = || Refusal::late("a GRAPH");
    watch.check().map_err(|_| late())?;
    let Some(sequence) = sequence() else { return Ok(None) };
    let limits = Limits::default().timeout(watch.time_left().unwrap_or_default());
    let is_about = family::is_about(statement, &sequence, &limits).map_err(|_| late())?;
    Ok(is_about.then_some(sequence))
}

/// The graph of `--graph`, and the certificate's number for each of its vertices.
pub(super) struct Match<'a> {
    pub(super) meant: &'a Named,
    pub(super) numbers: Vec<usize>,
    pub(super) is_renumbered: bool,
}

impl<'a> Match<'a> {
    fn find(statement: &Statement, meant: &'a Named, watch: &Watch) -> Result<Self, Refusal> {
        let ours = &meant.0.graph;
        let late = |_| Refusal::late("--graph");
        if let Some(numbers) = numbering(statement, ours, watch).map_err(late)? {
            return Ok(Self { meant, numbers, is_renumbered: !statement.is_about(ours) });
        }
        let [theirs, ours] = [&graph_name(statement), &meant.0.name].map(|name| brief(name));
        Err(Refusal::rejected(format!(
            "it is sound, but about {theirs}, which is not {ours}: no renumbering matches their strings"
        )))
    }
}

pub(super) fn strings(statement: &Statement) -> String {
    Item::from_graph(statement.graph().clone()).name
}

pub(super) fn graph_name(statement: &Statement) -> String {
    Item::claimed(statement.claimed_name(), statement.graph()).name
}

/// Verifies a certificate, and reads the top of its proof.
fn outlined(path: &Path, limits: &Limits) -> Result<Outlined, VerifyError> {
    let pipe: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin().lock())
    } else if path.is_file() {
        return with_file(path, |file| outline(file, limits));
    } else {
        Box::new(File::open(path).map_err(VerifyError::Read)?)
    };
    let mut bytes = Vec::new();
    if pipe.take(MOST_PIPED).read_to_end(&mut bytes).map_err(VerifyError::Read)? as u64
        == MOST_PIPED
    {
        let cause = format!("--show takes under {}M from a pipe; use a file", MOST_PIPED >> 20);
        return Err(VerifyError::Read(io::Error::other(cause)));
    }
    outline(Cursor::new(bytes), limits)
}

/// The case analysis of a graph, in the names of `--graph`, or else in the certificate's own.
fn cases_of(
    statement: &Statement,
    matched: Option<Match<'_>>,
    outline: &Outline,
    most_cases: usize,
) -> Vec<Block> {
    let ((item, board), numbers) = match matched {
        Some(Match { meant, numbers, .. }) => (meant.clone(), numbers),
        None => {
            let item = Item::claimed(statement.claimed_name(), statement.graph());
            let (board, numbers) = (item.board(), (0..item.graph.vertex_count()).collect());
            ((item, board), numbers)
        }
    };
    let notation = Notation::new(&item.graph, board.as_ref());
    let subject = Subject { graph: &item.graph, notation: &notation, numbers: &numbers };
    analysis(&item.name, statement, outline, subject, most_cases)
}
