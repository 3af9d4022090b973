//! The claims file, which is TOML. Every version that was ever released must still be read.

use std::fmt::Display;
use std::ops::Range;

use dotbox_graph::enumerate::Enumeration;
use dotbox_graph::spec::with_ranges;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::case::subject::{Part, Quantifier};
use crate::claim::domain::{Domain, END, Source};
use crate::expression::Expression;
use crate::predicate::Predicate;
use crate::{Claim, Verdict};

const VERSION: i64 = 1;

/// Read first and alone, since a later version may have keys that this one does not know.
#[derive(Deserialize)]
struct Head {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    claim: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: Spanned<String>,
    #[serde(default)]
    source: String,
    statement: Option<String>,
    #[serde(default)]
    note: String,
    on: Option<Graphs>,
    #[serde(rename = "for")]
    ranges: Option<Graphs>,
    enumerate: Option<Enumeration>,
    to: Option<usize>,
    each: Option<Part>,
    some: Option<Part>,
    given: Option<Spanned<String>>,
    expect: Option<Spanned<String>>,
    predicate: Option<Spanned<String>>,
    #[serde(default)]
    verdict: Recorded,
    counterexample: Option<String>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "`on` and `for` take a GRAPH or a range in quotes, or a list of them"
)]
enum Graphs {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Recorded {
    #[default]
    Holds,
    Refuted,
    Proved,
}

/// A problem, and the bytes of the file that have it.
struct Fault(Range<usize>, String);

fn fault<T>(at: Range<usize>, problem: impl Display) -> Result<T, Fault> {
    Err(Fault(at, problem.to_string()))
}

impl Claim {
    /// The claims of a claims file.
    pub fn parse_file(text: &str) -> anyhow::Result<Vec<Self>> {
        claims(text).map_err(|Fault(at, problem)| {
            let line = 1 + text.bytes().take(at.start).filter(|&byte| byte == b'\n').count();
            anyhow::anyhow!("line {line}: {problem}")
        })
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    toml::from_str(text).or_else(|error| fault(error.span().unwrap_or(0..0), error.message()))
}

fn claims(text: &str) -> Result<Vec<Claim>, Fault> {
    let Some(version) = read::<Head>(text)?.version else {
        return fault(0..0, format!("a claims file starts with the line `version = {VERSION}`"));
    };
    if *version.get_ref() != VERSION {
        let problem =
            format!("this release reads claims files of version {VERSION}; update dotbox");
        return fault(version.span(), problem);
    }
    let mut claims: Vec<Claim> = Vec::new();
    for entry in read::<File>(text)?.claim {
        if claims.iter().any(|claim| claim.id == *entry.id.get_ref()) {
            return entry.fault("an earlier claim has the same id");
        }
        claims.push(entry.into_claim()?);
    }
    if claims.is_empty() {
        return fault(version.span(), "there are no claims; start each with the line `[[claim]]`");
    }
    Ok(claims)
}

/// Joins the lines of a long text.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Entry {
    fn fault<T>(&self, problem: impl Display) -> Result<T, Fault> {
        fault(self.id.span(), format!("in the claim {:?}, {problem}", self.id.get_ref()))
    }

    fn into_claim(self) -> Result<Claim, Fault> {
        if self.id.get_ref().trim().is_empty() {
            return self.fault("the id is empty");
        }
        let verdict = match self.verdict {
            Recorded::Refuted => Verdict::Refuted,
            Recorded::Holds => Verdict::Holds,
            Recorded::Proved => Verdict::Proved,
        };
        let in_symbols = self.expect.as_ref().or(self.predicate.as_ref()).map(Spanned::get_ref);
        let domain = self.domain()?;
        let quantifier = match (self.each, self.some) {
            (Some(_), Some(_)) => return self.fault("give either `each` or `some`"),
            (each, some) => each.map(Quantifier::Each).or(some.map(Quantifier::Some)),
        };
        Ok(Claim {
            predicate: self.predicate(&domain, quantifier)?.into(),
            given: self.given.as_ref().map(|given| one_line(given.get_ref())),
            quantifier,
            expect: one_line(in_symbols.map_or("", String::as_str)),
            domain,
            statement: one_line(self.statement.as_ref().or(in_symbols).map_or("", String::as_str)),
            source: one_line(&self.source),
            note: one_line(&self.note),
            id: self.id.into_inner(),
            verdict,
            counterexample: self.counterexample,
        })
    }

    fn domain(&self) -> Result<Domain, Fault> {
        let graphs = match (&self.on, self.enumerate, self.to) {
            (Some(Graphs::One(graph)), None, _) => vec![graph.clone()],
            (Some(Graphs::Several(graphs)), None, _) if !graphs.is_empty() => graphs.clone(),
            (None, Some(_), _) if self.ranges.is_some() => return self.fault("`for` needs `on`"),
            (None, Some(kind), Some(end)) => {
                let domain = Domain::new(Source::Enumerated(kind), Some(end));
                return domain.to(end).or_else(|reason| self.fault(reason));
            }
            (None, Some(_), None) => return self.fault("`to` must give the most strings"),
            _ => return self.fault("give the graphs with either `on` or `enumerate`"),
        };
        let ranges = match &self.ranges {
            Some(Graphs::One(range)) => std::slice::from_ref(range),
            Some(Graphs::Several(ranges)) => ranges,
            None => &[],
        };
        let graphs = with_ranges(&graphs, ranges, false).or_else(|error| self.fault(error))?;
        match (graphs.iter().any(|graph| graph.contains(END)), self.to) {
            (true, None) => self.fault(format!("`on` has {END}, so `to` must give its value")),
            (false, Some(_)) => self.fault(format!("`to` needs a {END} in `on` to stand for")),
            _ => Ok(Domain::new(Source::Graphs(graphs), self.to)),
        }
    }

    fn predicate(
        &self,
        domain: &Domain,
        quantifier: Option<Quantifier>,
    ) -> Result<Predicate, Fault> {
        let expression = |text: &Spanned<String>| -> Result<Expression, Fault> {
            let read = domain.condition(&one_line(text.get_ref()), quantifier);
            read.or_else(|error| fault(text.span(), error))
        };
        let given = self.given.as_ref().map(expression).transpose()?;
        match (&self.expect, &self.predicate) {
            (Some(expect), None) => Ok(Predicate::stated(quantifier, given, expression(expect)?)),
            (None, Some(_)) if quantifier.is_some() => {
                self.fault("`each` and `some` need `expect`")
            }
            (None, Some(name)) => {
                Predicate::named(name.get_ref(), given).or_else(|why| fault(name.span(), why))
            }
            _ => self.fault("give either `expect` or `predicate`"),
        }
    }
}
