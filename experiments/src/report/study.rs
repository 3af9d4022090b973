//! What the pages are written from: the report, the records, and what is certified.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use dotbox_claims::{Counterexample, Verdict};
use dotbox_core::text::brief;
use dotbox_graph::Bounds;
use dotbox_run::records::Record;
use dotbox_run::rows::escape;

use super::certificates::{Certified, MARK};
use super::computation::{Checked, Report};

/// A report, with the records of longer runs and the lists of certified results beside it.
#[derive(Debug)]
pub(super) struct Study<'a> {
    pub(super) report: &'a Report,
    pub(super) records: &'a [Record],
    pub(super) certified: Certified,
    certified_records: &'a Certified,
    /// What the report and the records prove of each member of a family.
    pub(super) known: BTreeMap<String, Bounds>,
    /// A claim's id, a recorded graph that it speaks of, and what the records say of it there.
    bearings: Vec<(&'a str, &'a str, Verdict)>,
}

impl<'a> Study<'a> {
    pub(super) fn new(
        report: &'a Report,
        records: &'a [Record],
        certified: Certified,
        certified_records: &'a Certified,
    ) -> Result<Self> {
        let mut known = report.computed.clone();
        for record in records.iter().chain(&certified_records.0) {
            let bounds = known.entry(record.item.name.clone()).or_insert(record.bounds);
            *bounds = bounds.intersect(record.bounds);
            ensure!(
                bounds.lower <= bounds.upper,
                "{}: another result on {} contradicts this; find which is wrong",
                record.place,
                brief(&record.item.name)
            );
        }
        let mut bearings = Vec::new();
        for Checked { claim, .. } in &report.claims {
            for Record { item, .. } in records {
                let bearing = claim.bearing(item, |graph| known.get(&graph.name).copied())?;
                bearings.extend(bearing.map(|verdict| (&*claim.id, &*item.name, verdict)));
            }
        }
        Ok(Self { report, records, certified, certified_records, known, bearings })
    }

    /// The graphs whose records give this verdict on a claim.
    pub(super) fn recorded(&self, id: &str, verdict: Verdict) -> Vec<&str> {
        let bearings = self.bearings.iter().filter(|own| own.0 == id && own.2 == verdict);
        bearings.map(|own| own.1).collect()
    }

    /// What the certificates of a graph prove together, if it has any.
    pub(super) fn certified_bounds(&self, graph: &str) -> Option<Bounds> {
        let all = self.certified.0.iter().chain(&self.certified_records.0);
        all.filter(|own| own.item.name == graph).map(|own| own.bounds).reduce(Bounds::intersect)
    }

    /// The name of a counterexample, with its mark.
    pub(super) fn marked(&self, failure: &Counterexample) -> String {
        let name = escape::markdown(&failure.graph);
        if self.certified.has_counterexample(failure) { format!("{name} {MARK}") } else { name }
    }
}
