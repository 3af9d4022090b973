//! Turns GRAPH arguments into graphs.

mod feed;
mod flags;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail};
use dotbox_core::text::brief;
use dotbox_graph::formats::ReadOptions;
use dotbox_graph::source::Source;
use dotbox_graph::spec::{Item, Spec};
use dotbox_run::Shard;
use dotbox_run::folder::Fingerprint;

use crate::{interrupt, terminal};
use feed::Feed;
pub(crate) use feed::{Named, is_ready};
pub(crate) use flags::InputFlags;

/// Room for the graph6 line of a graph of up to twelve vertices.
const LINE_WIDTH: usize = 12;

/// The room that the name of a multigraph of up to ten strings takes past that of its family.
const MULTIGRAPH_WIDTH: usize = 42;

/// The lines and files that `--keep-going` has passed over.
static SKIPPED: AtomicU64 = AtomicU64::new(0);

/// How many errors `--keep-going` has passed over.
pub(crate) fn skipped() -> u64 {
    SKIPPED.load(Relaxed)
}

pub(crate) fn add_skipped(count: u64) {
    SKIPPED.fetch_add(count, Relaxed);
}

type Test = Box<dyn Fn(&Item) -> Result<bool> + Send>;

/// The GRAPH arguments of a command. All are checked before any is built, but for what files hold.
pub(crate) struct Graphs {
    sources: Vec<Source>,
    options: ReadOptions,
    keep_going: bool,
    shard: Shard,
    fingerprint: Option<Fingerprint>,
    /// Only the graphs that pass it are part of the input.
    test: Option<Test>,
    /// Whether some may fail it, so that their number is not known.
    is_sifted: bool,
}

impl Graphs {
    pub(crate) fn open(arguments: &[String], flags: &InputFlags) -> Result<Self> {
        if arguments.iter().filter(|&text| text == "-").count() > 1 {
            bail!("standard input can be read only once; give - once");
        }
        if arguments.iter().any(|text| text == "-") && io::stdin().is_terminal() {
            terminal::note("reading graphs from the terminal; end with Ctrl-D");
        }
        let sources = parsed(arguments, flags)?;
        let mut earlier = sources.iter().rev().skip(1);
        if let Some(open) = earlier.find(|source| source.spec().and_then(Spec::open).is_some()) {
            let open = brief(open.text());
            bail!("{open} never ends, so no GRAPH may follow it; give it an end, or put it last");
        }
        Ok(Self {
            sources,
            options: flags.options(),
            keep_going: flags.keep_going,
            shard: Shard::WHOLE,
            fingerprint: None,
            test: None,
            is_sifted: false,
        })
    }

    /// The arguments that are in the GRAPH syntax.
    pub(crate) fn specs(&self) -> impl Iterator<Item = &Spec> {
        self.sources.iter().filter_map(Source::spec)
    }

    /// The GRAPH with an open range, if there is one. It is the last.
    pub(crate) fn open_spec(&self) -> Option<&Spec> {
        self.specs().find(|spec| spec.open().is_some())
    }

    /// Each argument's text, with its graphs alone.
    pub(crate) fn apart(mut self) -> impl Iterator<Item = (String, Self)> {
        let alone = move |source: Source| (source.text().to_owned(), vec![source]);
        std::mem::take(&mut self.sources).into_iter().map(alone).map(move |(text, sources)| {
            let options = self.options.clone();
            (text, Self { sources, options, fingerprint: None, test: None, ..self })
        })
    }

    /// Keeps only this share of the graphs.
    pub(crate) fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Gives the fingerprint each graph as it is read, be it in the shard or not.
    pub(crate) fn reporting_to(self, fingerprint: Option<Fingerprint>) -> Self {
        Self { fingerprint, ..self }
    }

    /// Puts each graph to a test, which may leave it out if `is_sifted`, and else can only fail.
    pub(crate) fn tested(
        self,
        is_sifted: bool,
        test: impl Fn(&Item) -> Result<bool> + Send + 'static,
    ) -> Self {
        Self { test: Some(Box::new(test)), is_sifted, ..self }
    }

    /// The number of graphs, unless some are still to be read or tested.
    pub(crate) fn total(&self) -> Option<usize> {
        let all: usize = self.sources.iter().map(Source::count).sum::<Option<_>>()?;
        (!self.is_sifted).then_some(self.shard.share_of(all as u64) as usize)
    }

    /// A width that holds every name that is known beforehand.
    pub(crate) fn name_width(&self) -> usize {
        let width = |source: &Source| match source.text() {
            text if source.spec().is_some() && text.contains("multigraphs") => {
                text.len() + MULTIGRAPH_WIDTH
            }
            text if source.spec().is_some() => text.split(" for ").next().map_or(0, str::len),
            text if source.count().is_some() => text.len(),
            text if text.ends_with(".g6") || text.ends_with(".s6") => LINE_WIDTH,
            text => text.len().max(LINE_WIDTH),
        };
        self.sources.iter().map(width).max().unwrap_or(0)
    }

    /// The graphs, in order. They end with the first error, unless `--keep-going` was given.
    pub(crate) fn items(self) -> impl Iterator<Item = Result<Item>> {
        self.boards().map(|found| found.map(|(item, _)| item))
    }

    /// As [`Graphs::items`], each with the board that it stands for, if any. If the next may be long
    /// in coming, they are read on another thread.
    pub(crate) fn boards(self) -> Box<dyn Iterator<Item = Result<Named>>> {
        let may_wait = self.total().is_none();
        let Self { sources, options, keep_going, shard, fingerprint, test, .. } = self;
        let all = sources.into_iter().flat_map(move |it| it.boards(&options, terminal::note));
        let sound = all.map(|found| Ok(found?)).filter(move |found| is_kept(found, keep_going));
        let passing = sound.filter_map(move |found| {
            let kept = |(item, board): Named| {
                interrupt::check()?;
                let is_kept = test.as_ref().map_or(Ok(true), |test| test(&item))?;
                if is_kept && let Some(fingerprint) = &fingerprint {
                    fingerprint.add(&item.graph);
                }
                Ok(is_kept.then_some((item, board)))
            };
            found.and_then(kept).transpose()
        });
        let ours = shard.select(passing);
        if may_wait { Box::new(Feed::start(ours)) } else { Box::new(ours) }
    }
}

/// False for an error that `--keep-going` passes over, which is then reported.
fn is_kept<T>(found: &Result<T>, keep_going: bool) -> bool {
    let Some(error) = found.as_ref().err().filter(|_| keep_going) else { return true };
    terminal::complain(format_args!("skipped: {error:#}"));
    add_skipped(1);
    false
}

/// The files that the arguments read, with `-` for standard input.
pub(crate) fn paths(arguments: &[String], flags: &InputFlags) -> Result<Vec<PathBuf>> {
    let stdin = arguments.iter().filter(|&text| text == "-").map(PathBuf::from);
    Ok(parsed(arguments, flags)?.iter().flat_map(Source::paths).chain(stdin).collect())
}

fn parsed(arguments: &[String], flags: &InputFlags) -> Result<Vec<Source>> {
    flags.filled(arguments)?.iter().map(|text| Ok(Source::open(text, &flags.options())?)).collect()
}

/// The graph of a GRAPH that must hold exactly one.
pub(crate) fn one(argument: &str, flags: &InputFlags) -> Result<Named> {
    let mut found = Graphs::open(&[argument.to_owned()], flags)?.boards();
    let name = if argument == "-" { "standard input".to_owned() } else { brief(argument) };
    let Some(first) = found.next().transpose()? else {
        bail!("{name} holds no graph; give exactly one");
    };
    if found.next().transpose()?.is_some() {
        let first = brief(&first.0.name);
        let example = if name == first { String::new() } else { format!(", such as {first}") };
        bail!("{name} holds more than one graph; give exactly one{example}");
    }
    Ok(first)
}
