//! The constants of the file format.

/// The first bytes of a certificate, once it is decompressed.
pub(crate) const MAGIC: &[u8; 19] = b"dotbox certificate\n";

// The version of the format tells what a certificate is about.
pub(crate) const ONE_GRAPH: u32 = 1;
pub(crate) const FAMILIES: u32 = 2;

/// The most bytes in the name of the graph.
pub(crate) const MAX_NAME: usize = 200;

// The number that opens a piece of evidence gives its kind.
pub(crate) const NOTHING: u32 = 0;
pub(crate) const ONE_MOVE: u32 = 1;
pub(crate) const EVERY_MOVE: u32 = 2;
pub(crate) const BOTH: u32 = 3;
pub(crate) const CITE: u32 = 4;
pub(crate) const CITE_RENUMBERED: u32 = 5;
