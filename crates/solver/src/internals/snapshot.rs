//! A solver's table, or the memo of Nimstring, as blocks of bytes for checkpoints.

use std::{fmt, io};

use crate::Solver;
use crate::nimstring::Nimstring;
pub use crate::table::BadBlock;
use crate::table::Snapshot;

/// A searcher whose entries can be saved and loaded.
pub trait Store: fmt::Debug + Send + Sync {
    /// Its entries, for the functions of this module.
    fn entries(&self) -> Entries<'_>;
}

/// The table or the memo of a [`Store`].
pub struct Entries<'a>(&'a dyn Snapshot);

impl fmt::Debug for Entries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entries").field(&self.0.scheme()).finish()
    }
}

impl Store for Solver {
    fn entries(&self) -> Entries<'_> {
        Entries(self.engine.snapshot())
    }
}

impl Store for Nimstring {
    fn entries(&self) -> Entries<'_> {
        Entries(self.snapshot())
    }
}

/// The name of the keys and of the layout. Blocks fit only a store with the same scheme.
pub fn scheme(store: &dyn Store) -> &'static str {
    store.entries().0.scheme()
}

/// Gives the table's entries to `sink`, in blocks of one or two megabytes that each stand alone.
/// Searches may go on meanwhile.
///
/// # Errors
/// The first error from `sink`.
pub fn export(store: &dyn Store, mut sink: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    store.entries().0.export(&mut sink)
}

/// Adds a block's entries to the table, which may be of any size. The entries are believed, so the
/// caller must have checked the block's scheme and its integrity.
///
/// # Errors
/// If the block does not have the scheme's layout.
pub fn import(store: &dyn Store, block: &[u8]) -> Result<(), BadBlock> {
    store.entries().0.import(block)
}
