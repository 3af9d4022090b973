//! Files of records: CSV with a row for each graph, which holds the best that is proven about it.
//!
//! People edit these files, so any cell but the graph's may be empty, and the file may have been
//! through a spreadsheet. The manual's page on stored formats describes the columns.

pub mod certified;
mod reader;
mod record;
mod recorder;
mod trusted;
mod writer;

pub use record::{Record, graph, read, read_certified};
pub use recorder::Recorder;
pub use trusted::Trusted;
pub use writer::Provenance;
