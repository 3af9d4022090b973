//! `dotbox report`

use std::path::{Path, PathBuf};

use anyhow::Result;
use dotbox_experiments::report::{Report, ReportFolder};

use crate::exit::Exit;
use crate::flags::SolverFlags;
use crate::{session, terminal};

/// Regenerate the tables and the claims, and write the findings as Markdown, with plots
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The folder for README.md and the other pages, with claims.csv, tables/, plots/ and proofs/; its records.csv, certified.csv
    /// and certified-records.csv are cited [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Leave out the graphs with more strings than this, for a quick look
    #[arg(long, value_name = "N", requires = "out")]
    max_strings: Option<usize>,

    /// Also prove and verify each row of the tables and each counterexample that is named, into
    /// certified.csv and certificates/
    #[arg(long)]
    certify: bool,

    #[command(flatten)]
    solver: SolverFlags,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let session = session::start(&args.solver)?;
    let folder = ReportFolder::open(args.out.as_deref().unwrap_or(Path::new("results")))?;
    if !args.certify {
        folder.vet_certified()?;
    }
    let report = Report::compute(&mut &session, args.max_strings)?;
    session.check_cancelled()?;
    let note = |note: &str| terminal::note(note);
    let report = match report {
        Some(report) if !args.certify || folder.certify(&report, &session, note)? => report,
        _ => {
            let advice = "raise it, or try --max-strings";
            terminal::complain(format_args!(
                "a limit stopped a search, so no report was written; {advice}"
            ));
            return Ok(Exit::Stopped);
        }
    };
    let page = folder.write(&report)?;
    let surprises = report.surprises();
    surprises.iter().for_each(terminal::complain);
    terminal::note(format_args!("wrote {}, with its tables and plots", page.display()));
    Ok(if surprises.is_empty() { Exit::Done } else { Exit::Surprise })
}
