//! `dotbox families`

use anyhow::Result;

use crate::exit::Exit;
use crate::flags::FormatFlag;
use crate::output::{Cell, Column, RowWriter};
use crate::terminal;

/// List the families of graphs and the operations on them, with their parameters
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    output: FormatFlag,
}

pub(crate) fn run(args: &Args) -> Result<Exit> {
    let columns = [Column::text("family"), Column::text("parameters"), Column::wide("description")];
    let mut rows = RowWriter::new(terminal::stdout(), args.output.format, columns);
    for row in dotbox_graph::spec::listing() {
        rows.row(row.map(Cell::from))?;
    }
    rows.finish()?;
    Ok(Exit::Done)
}
