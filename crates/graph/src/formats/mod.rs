//! Reading and writing graph files.
//!
//! A [`Reader`] detects the format of a file or a pipe and yields its graphs one at a time. Where
//! the input could be either of two graphs, its error names the flag that decides, which is a field
//! of [`ReadOptions`]. A [`Note`] says how the input was understood.
//!
//! Inside, the reader of each format only lists what the file says. One step, the same for all,
//! makes a graph or a refusal of that listing.
//!
//! ```
//! use dotbox_graph::formats::{Origin, ReadOptions, Reader, to_sparse6};
//!
//! let csv = "source,target,colour\nhub,rim,red\nrim,rim,blue\n";
//! let mut reader = Reader::new("wheel.csv", csv.as_bytes(), Origin::File, &ReadOptions::default());
//! let graph = reader.next().unwrap()?.graph;
//! assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1), (1, 1)]);
//! assert_eq!(to_sparse6(&graph), ":Af");
//! assert!(reader.take_notes()[0].to_string().contains("header"));
//! # Ok::<(), dotbox_graph::formats::ReadError>(())
//! ```

mod detect;
mod diagram;
mod dimacs;
mod dot;
mod error;
mod gml;
mod graph_list;
mod graphml;
mod input;
mod labels;
mod listing;
mod matrix_market;
mod nauty_text;
mod node_link;
mod options;
mod planar_code;
mod reader;
mod rules;
mod scanner;
mod six;
mod table;
mod write;

pub(crate) use error::quote;
pub use error::{Note, ParseLineError, ReadError, WriteError};
pub use options::{Format, Header, Origin, ReadOptions, Separator, Times, UnknownValue, Weights};
pub use reader::Reader;
pub(crate) use reader::only_graph;
pub(crate) use six::rival_meaning;
pub use six::{parse_line, to_graph6, to_sparse6};
pub use write::{to_dot, to_edge_list};
