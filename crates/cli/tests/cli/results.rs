//! The certificates that are committed in `results/`, against what they are cited for.

use std::fs::{self, File};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use dotbox_claims::{Extent, Solve, Verdict};
use dotbox_experiments::claims::{built_in, finite};
use dotbox_experiments::tables::Table;
use dotbox_graph::spec::{Item, Sequence, Spec};
use dotbox_graph::{Bounds, Margin};
use dotbox_proof::{Limits, Statement};
use dotbox_solver::Goal;

use crate::support::{Run, command, dotbox};

const MAX_BYTES: u64 = 20_000_000;

fn results() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../results"))
}

/// Each certificate's file name, and what the checker finds it to prove.
static PROVED: LazyLock<Vec<(String, Statement)>> = LazyLock::new(|| {
    let entries = fs::read_dir(results().join("certificates")).unwrap();
    let verified = entries.map(Result::unwrap).map(|entry| {
        let name = entry.file_name().into_string().unwrap();
        let verified = dotbox_proof::verify(File::open(entry.path()).unwrap(), &Limits::default());
        let statement = verified.unwrap_or_else(|error| panic!("{name}: {error}"));
        (name, statement)
    });
    verified.collect()
});

fn item(graph: &str) -> Item {
    graph.parse::<Spec>().unwrap().items().next().unwrap()
}

fn rows(path: &Path) -> Vec<csv::StringRecord> {
    csv::Reader::from_path(path).unwrap().into_records().map(Result::unwrap).collect()
}

fn bounds(lower: &str, upper: &str) -> Bounds {
    Bounds { lower: Margin(lower.parse().unwrap()), upper: Margin(upper.parse().unwrap()) }
}

#[test]
fn each_certificate_proves_the_result_that_it_is_listed_for() {
    let folder = results();
    let listed = rows(&folder.join("certified.csv"));
    let mut bytes = 0;
    for (name, statement) in &*PROVED {
        let letters = |text: &str| text.replace(|it: char| !it.is_alphanumeric(), "");
        let row = listed
            .iter()
            .find(|row| {
                letters(&row[3]) + "cert" == letters(name)
                    && statement.is_about(&item(&row[0]).graph)
            })
            .expect(name);
        let proved = statement.bounds();
        assert_eq!(proved.intersect(bounds(&row[1], &row[2])), proved, "{name}");
        bytes += folder.join("certificates").join(name).metadata().unwrap().len();
    }
    assert!((1..=MAX_BYTES).contains(&bytes), "{bytes}");

    let page = fs::read_to_string(folder.join("claims.md")).unwrap();
    for link in page.split("](certificates/").skip(1) {
        let name = link.split(')').next().unwrap();
        assert!(PROVED.iter().any(|own| own.0 == name), "{name}");
    }
}

#[test]
fn every_row_of_the_tables_is_listed_with_its_margin() {
    let folder = results();
    let listed = rows(&folder.join("certified.csv"));
    let tables = fs::read_dir(folder.join("tables")).unwrap();
    let all: Vec<_> = tables.flat_map(|table| rows(&table.unwrap().path())).collect();
    assert_eq!(
        all.len(),
        Table::all().iter().map(|table| table.printed.iter().len()).sum::<usize>()
    );
    for row in all {
        let margin = Margin(row[3].parse::<i32>().unwrap() - row[4].parse::<i32>().unwrap());
        let own = listed.iter().find(|own| own[0] == row[1]).expect(&row[1]);
        assert_eq!(bounds(&own[1], &own[2]), Bounds::exactly(margin), "{}", &row[1]);
    }
}

/// Knows what the certificates prove, and searches nothing.
struct Certificates;

impl Solve for Certificates {
    fn solve(&mut self, _: Goal, graphs: &[&Item]) -> Result<Vec<Bounds>> {
        let proved = |Item { graph, .. }: &Item| {
            let about = PROVED.iter().filter(|own| own.1.is_about(graph));
            about
                .map(|own| own.1.bounds())
                .fold(Bounds::of_coins(graph.coin_count()), Bounds::intersect)
        };
        Ok(graphs.iter().copied().map(proved).collect())
    }

    fn nimstring(&mut self, _: &Item) -> Result<Option<dotbox_solver::nimstring::Value>> {
        Ok(None)
    }
}

#[test]
fn the_certificates_alone_refute_each_false_claim() {
    for claim in finite().filter(|claim| claim.verdict == Verdict::Refuted) {
        let case = item(claim.counterexample.as_ref().unwrap());
        let finding = claim.check([Ok(case)], &mut Certificates, Extent::All, |_| Ok(()));
        assert_eq!(finding.unwrap().verdict(), Verdict::Refuted, "{}", claim.id);
    }
}

/// The checker and the solver share no code, and neither knows the claim.
#[test]
fn each_certificate_of_a_family_is_about_its_claim_and_agrees_with_the_solver_further_on() {
    let (page, mut count) = (fs::read_to_string(results().join("proofs.md")).unwrap(), 0);
    for claim in built_in().filter(|it| page.contains(&format!("(proofs/{}.cert)", it.id))) {
        let mut verify = command("verify --format csv");
        let run = verify.arg(results().join(format!("proofs/{}.cert", claim.id))).output();
        let run = Run::from(run.unwrap()).exits(0);
        let sequences = claim.range().parse::<Spec>().unwrap().sequences().unwrap();
        for (at, graph) in run.column("graph").iter().enumerate() {
            let member = |it: &_| (1..20).find(|&n| Sequence::name(it, n) == *graph);
            let (sequence, n) =
                sequences.iter().find_map(|it| Some((it, member(it)?))).expect(graph);
            let cell = |name| run.column(name)[at].parse::<i128>().ok();
            let later = sequence.name(n + 3 * cell("period").unwrap_or(0));
            let solved =
                dotbox(&format!("solve {later} --format csv --threads 1")).column("margin");
            let first = solved[0].parse::<i128>().unwrap() - 3 * cell("drift").unwrap_or(0);
            assert!(
                cell("lower") <= Some(first) && cell("upper").is_none_or(|it| first <= it),
                "{later}"
            );
        }
        count += 1;
    }
    assert_eq!(count, fs::read_dir(results().join("proofs")).unwrap().count());
}

#[test]
fn the_findings_are_short_and_weigh_each_false_statement_of_the_paper_once() {
    let page = fs::read_to_string(results().join("README.md")).unwrap();
    assert!(page.lines().count() <= 200);
    let words = include_str!("../../../../experiments/data/findings.toml");
    assert_eq!(page.matches("```sh").count(), words.matches("[[finding]]").count());
    for claim in finite().filter(|claim| !claim.source.starts_with("Ours")) {
        let rows = page.matches(&format!("(claims.md#{}) |", claim.id)).count();
        assert_eq!(rows, usize::from(claim.verdict == Verdict::Refuted), "{}", claim.id);
    }
    for link in page.split("](plots/").skip(1) {
        assert!(results().join("plots").join(link.split(')').next().unwrap()).exists(), "{link}");
    }
}
