//! A [`Session`] set up from the flags, with its progress and its run folder.

use std::sync::Arc;

use anyhow::Result;
use dotbox_run::folder::{Folder, Label, Settings};
use dotbox_run::records::Trusted;
use dotbox_run::{Expired, Session, machine};
use dotbox_solver::{Options, Stop, Watch};

use crate::exit::{self, Exit};
use crate::flags::{KnownFlag, RunFlags, SolverFlags};
use crate::progress::Progress;
use crate::{input, terminal};

/// While it lives, signals cancel its searches and do not end the process.
pub(crate) fn start(flags: &SolverFlags) -> Result<Session> {
    let mut session = Session::new(flags.options()?, flags.watch());
    session.observe(Progress::start(session.watch(), Some(Arc::downgrade(session.solver()?))));
    Ok(session)
}

/// As [`start`], with the records of `--known`.
pub(crate) fn trusting(flags: &SolverFlags, KnownFlag { known }: &KnownFlag) -> Result<Session> {
    let trusted = known.as_deref().map(|path| Trusted::read(path, |note| terminal::note(note)));
    let (trusted, mut session) = (trusted.transpose()?, start(flags)?);
    session.trusted = trusted.unwrap_or_default();
    Ok(session)
}

/// As [`start`], for a command that searches only Nimstring.
pub(crate) fn for_nimstring(flags: &SolverFlags) -> Result<Session> {
    let session = idle(flags.options()?, flags.watch());
    session.nimstring()?;
    Ok(session)
}

/// For a command that has no flags for a search, and seldom needs one.
pub(crate) fn with_defaults() -> Session {
    let threads = machine::default_threads();
    let options = Options::default().threads(threads).memory(machine::default_memory(threads));
    idle(options, Watch::new())
}

/// A session that has started no solver yet.
pub(crate) fn idle(options: Options, watch: Watch) -> Session {
    let mut session = Session::new(options, watch);
    session.observe(Progress::start(session.watch(), None));
    session
}

/// With `--run`, keeps the session in that folder. The label holds the arguments that make this
/// run no other.
pub(crate) fn resume(session: &mut Session, run: &RunFlags, label: &Label) -> Result<()> {
    let Some(path) = &run.folder else { return Ok(()) };
    let (timeout, checkpoint_every) = (session.watch().timeout(), run.checkpoint_every);
    let settings = Settings { timeout, checkpoint_every, note: |note| terminal::note(note) };
    session.keep_in(Folder::open(path, label, session.table()?, settings)?);
    Ok(())
}

/// Ends work that is owed in full. It fails if a signal or `--budget` has cut that short.
pub(crate) fn finish(session: &Session) -> Result<Exit> {
    session.finish(input::skipped())?;
    if session.stops() > 0 {
        Expired::check(session.watch())?;
    }
    Ok(exit::reached())
}

/// Reports that a limit stopped work that the command cannot do without, and gives its last error.
pub(crate) fn give_up(session: &Session, what: &str, stop: Stop) -> Expired {
    session.report(what, stop, None);
    Expired(session.watch().expired().unwrap_or(Stop::Cancelled))
}
