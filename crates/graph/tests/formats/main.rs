//! The readers and writers, against real files and against each other.

mod conventions;
mod lists;
mod properties;
mod real_files;
mod refusals;
mod samples;
mod streams;

use std::path::{Path, PathBuf};

use dotbox_graph::Graph;
use dotbox_graph::formats::{Origin, ReadError, ReadOptions, Reader};
use dotbox_graph::spec::Item;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

/// The options that these command-line flags give.
fn options(flags: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    let mut words = flags.split_whitespace();
    while let Some(flag) = words.next() {
        let mut value = || words.next().unwrap();
        match flag {
            "--input-format" => options.format = Some(value().parse().unwrap()),
            "--diagonal" => options.diagonal = Some(value().parse().unwrap()),
            "--listed" => options.listed = Some(value().parse().unwrap()),
            "--header" => options.header = Some(value().parse().unwrap()),
            "--separator" => options.separator = Some(value().parse().unwrap()),
            "--weights" => options.weights = Some(value().parse().unwrap()),
            "--literal" => options.literal = true,
            "--undirected" => options.undirected = true,
            flag => panic!("unknown flag {flag}"),
        }
    }
    options
}

/// Reads a file whose name tells nothing.
fn read(bytes: impl AsRef<[u8]>, flags: &str) -> Result<Vec<Item>, ReadError> {
    Reader::new("input", bytes.as_ref(), Origin::File, &options(flags)).collect()
}

/// The edges by their labels, in order: `a~b b~c`.
fn spelt(graph: &Graph) -> String {
    let edge = |(_, ends): (_, dotbox_graph::Ends)| {
        format!("{}~{}", graph.label(ends.0), graph.label(ends.1))
    };
    graph.strings().map(edge).collect::<Vec<_>>().join(" ")
}

fn sorted_edges(graph: &Graph) -> Vec<(usize, usize)> {
    let mut edges: Vec<_> = graph.edges().map(|(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    edges
}
