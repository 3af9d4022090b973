//! The flags that choose what a sweep shows, and their form in a run folder.

use clap::{Args, ValueEnum};
use dotbox_graph::Winner;
use dotbox_run::folder::Label;

use crate::flags::name_of;
use crate::output::Format;

/// For a command that prints the results of many graphs.
#[derive(Clone, Debug, Args)]
pub(crate) struct SweepFlags {
    /// How to print the results; graph6 and sparse6 give the graphs themselves
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) format: Option<SweepFormat>,

    /// Keep only the graphs with this winner (p1, p2 or tie), or one of several, as in p2,tie
    #[arg(long, value_name = "WINNER", value_parser = winner, value_delimiter = ',')]
    pub(super) only: Vec<Winner>,

    /// Keep only the graphs of which this is true, such as 'girth >= 5 and winner == P2'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub(crate) condition: Option<String>,

    /// Print these columns: parameters, or any expressions, such as 'n, girth, margin as W'
    #[arg(long, value_name = "EXPR,...", allow_hyphen_values = true, conflicts_with = "summary")]
    pub(super) columns: Option<String>,

    /// Print a grid of margins, or of the one column given, with a column for each value of this
    #[arg(long, value_name = "PARAMETER", conflicts_with = "summary")]
    pub(super) pivot: Option<String>,

    /// Count the graphs by margin and show the extremes, in place of a row for each
    #[arg(long)]
    pub(super) summary: bool,

    /// Count the graphs apart by the value of this, such as vertices or girth
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, requires = "summary")]
    by: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum SweepFormat {
    #[default]
    Text,
    Csv,
    Json,
    Markdown,
    Latex,
    #[value(alias = "g6")]
    Graph6,
    #[value(alias = "s6")]
    Sparse6,
}

impl SweepFormat {
    pub(super) fn of_rows(self) -> Option<Format> {
        Format::from_str(&name_of(&self), false).ok()
    }
}

fn winner(word: &str) -> Result<Winner, &'static str> {
    let mut all = [Winner::P1, Winner::P2, Winner::Tie].into_iter();
    all.find(|own| own.to_string().eq_ignore_ascii_case(word)).ok_or("write p1, p2 or tie")
}

impl SweepFlags {
    /// The flags as a run folder keeps them.
    pub(crate) fn to_view(&self) -> [(&'static str, String); 7] {
        let only = Vec::from_iter(self.only.iter().map(Winner::to_string)).join(",");
        [
            ("format", self.format.as_ref().map(name_of).unwrap_or_default()),
            ("only", only.to_lowercase()),
            ("summary", self.summary.to_string()),
            ("by", self.by.clone().unwrap_or_default()),
            ("columns", self.columns.clone().unwrap_or_default()),
            ("pivot", self.pivot.clone().unwrap_or_default()),
            ("where", self.condition.clone().unwrap_or_default()),
        ]
    }

    /// Takes what was not given from a run folder's flags; with `all`, only the format.
    pub(crate) fn or_view(mut self, label: &Label, all: bool) -> Self {
        let of_rows = |format: &SweepFormat| !self.summary || format.of_rows().is_some();
        let theirs = label.view("format").and_then(|name| SweepFormat::from_str(name, true).ok());
        self.format = self.format.or(theirs.filter(of_rows));
        if !all && self.only.is_empty() {
            self.only =
                label.view("only").unwrap_or_default().split(',').flat_map(winner).collect();
        }
        let text = |flag| label.view(flag).filter(|text| !text.is_empty()).map(str::to_owned);
        self.condition = self.condition.or(text("where").filter(|_| !all));
        if !all && !self.summary && !self.chooses_cells() && !self.writes_graphs() {
            self.summary = label.view("summary") == Some("true");
            (self.by, self.columns, self.pivot) = (text("by"), text("columns"), text("pivot"));
        }
        self
    }

    /// The format, if the flags ask for nothing but every row.
    pub(crate) fn plain_rows(&self) -> Option<Format> {
        let is_plain = self.only.is_empty() && !self.summary;
        let has_expression = self.condition.is_some() || self.chooses_cells();
        self.format.unwrap_or_default().of_rows().filter(|_| is_plain && !has_expression)
    }

    /// The expression of `--by`, unless a summary has that column anyway. A size may be in any case.
    pub(super) fn grouping(&self) -> Option<&str> {
        let by = self.by.as_deref()?.trim();
        let mut sizes = ["vertices", "coins", "strings"].into_iter();
        let by = sizes.find(|size| size.eq_ignore_ascii_case(by)).unwrap_or(by);
        (by != "winner" && by != "margin").then_some(by)
    }

    pub(super) fn chooses_cells(&self) -> bool {
        self.columns.is_some() || self.pivot.is_some()
    }

    pub(crate) fn writes_graphs(&self) -> bool {
        self.format.is_some_and(|format| format.of_rows().is_none())
    }
}
