//! A run folder for values of Nimstring.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use dotbox_graph::Graph;
use dotbox_solver::Watch;
use dotbox_solver::nimstring::Nimstring;

use super::answer::Answer;
use super::entry::{End, Entry, Place, Question, Row};
use super::error::Result;
use super::keeper::lock;
use super::{Folder, Label, Settings, add_cost};
use crate::Valuation;

/// A locked run folder for one list of graphs, whose checkpoint is the memo of Nimstring. Dropping
/// it saves the memo, unless nothing is left to search.
///
/// ```
/// use std::sync::Arc;
///
/// use dotbox_graph::spec::Spec;
/// use dotbox_run::folder::{Label, NimstringFolder, Settings};
/// use dotbox_solver::nimstring::{Nimstring, Value};
/// use dotbox_solver::{Options, Watch};
///
/// # let temporary = tempfile::tempdir()?;
/// # let path = temporary.path();
/// let nimstring = Arc::new(Nimstring::new(&Options::default())?);
/// let label = Label::new("nimstring", ["icelandic:2x2"]);
/// let mut folder = NimstringFolder::open(path, &label, nimstring, Settings::default())?;
/// for item in "icelandic:2x2".parse::<Spec>()? {
///     let found = folder.value(&item.name, &item.graph, &Watch::new())?;
///     assert_eq!(found.value, Ok(Value::Nimber(2)));
/// }
/// folder.finish(0)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct NimstringFolder {
    folder: Folder,
    nimstring: Arc<Nimstring>,
    next: Place,
}

impl NimstringFolder {
    /// Makes the folder or resumes it, and loads its checkpoint into the memo.
    ///
    /// # Errors
    /// As [`Folder::open`].
    pub fn open(
        path: &Path,
        label: &Label,
        nimstring: Arc<Nimstring>,
        settings: Settings,
    ) -> Result<Self> {
        let folder = Folder::keeping(path, label, nimstring.clone(), settings)?;
        Ok(Self { folder, nimstring, next: Place::default() })
    }

    /// The value of the list's next graph. It comes from the journal if it is there, and else goes
    /// to it.
    ///
    /// # Errors
    /// If the journal has another graph in this place, or cannot be written.
    pub fn value(&mut self, name: &str, graph: &Graph, watch: &Watch) -> Result<Valuation> {
        let (folder, place) = (&self.folder, self.next);
        self.next = place.next();
        let question = Question::of_nimstring(name, graph);
        let mut journal = lock(&folder.shared.journal);
        let earlier = folder.answer_at(&mut journal, place, &question)?.and_then(Answer::valuation);
        let found = match earlier.filter(|it| folder.stands(&journal, it.value.err(), it.stats)) {
            Some(settled) => settled,
            None => {
                folder.begin_search(&mut journal)?;
                // The keeper takes this lock before each checkpoint.
                drop(journal);
                let mut found = Valuation::search(&self.nimstring, graph, watch);
                earlier.inspect(|earlier| add_cost(&mut found.stats, earlier.stats));
                let mut journal = lock(&folder.shared.journal);
                journal.append(&Entry::Row(Row(place, question, Answer::of_nimstring(found))))?;
                journal.flush()?;
                found
            }
        };
        folder.any_stopped.fetch_or(found.value.is_err(), Relaxed);
        Ok(found)
    }

    /// As [`Folder::finish`].
    ///
    /// # Errors
    /// If the journal has more graphs than were valued, or cannot be written.
    pub fn finish(&self, skipped: u64) -> Result<()> {
        // With no digest of its input, a run is one that no release will merge.
        self.folder.end(End { input: None, skipped }, Some(self.next.1))
    }
}
