//! Tables of typed cells, in five formats. Text is escaped for its format, and numbers are not.

pub mod escape;
mod grid;
pub mod outcome;
mod summary;
mod table;
mod writer;

pub use grid::Grid;
pub use summary::Summary;
pub use table::{Cell, Column, Format};
pub use writer::RowWriter;
pub(crate) use writer::csv_writer;
