//! Any number of tests, and their one verdict.

use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::wording::counted;
use super::{Audit, AuditTest};
use crate::output::Outcome;
use crate::stats::inference::{ChiSquare, least_of};

/// Fair deals fail about this often.
const SIGNIFICANCE: f64 = 0.01;

/// A test's name, and what came of it.
pub type NamedTest = (&'static str, Result<TestResult, NotApplicable>);

/// What a test makes of the counts.
pub struct TestResult {
    pub p_value: f64,
    /// About the p-value's negative logarithm, which still orders tests when their p-values are all 0.
    pub surprise: f64,
    /// What is furthest from chance, in plain words.
    pub finding: String,
    /// About how many deals the test needs, if it has too few to show any but an extreme fault.
    pub deals_needed: Option<u64>,
}

impl TestResult {
    pub fn of(test: ChiSquare, finding: String) -> TestResult {
        TestResult { p_value: test.p_value(), surprise: test.surprise(), finding, deals_needed: None }
    }

    /// Notes that the test has too little data, if there are fewer `deals` than `needed`.
    pub fn needing(self, deals: u64, needed: f64) -> TestResult {
        TestResult { deals_needed: ((deals as f64) < needed).then_some(needed.ceil() as u64), ..self }
    }

    /// For a test that names something a dealer does. A wider test that sees the same fault a little more
    /// clearly should not lead the report in its place.
    pub fn naming_a_cause(self) -> TestResult {
        TestResult { surprise: 2.0 * self.surprise, ..self }
    }
}

/// Why no number of such deals would give a test anything to count.
pub struct NotApplicable(pub &'static str);

impl Audit {
    /// The verdict of some tests, with nothing said of the deals. It is `None` if no test applies.
    pub(super) fn of_tests(tests: Vec<NamedTest>) -> Option<Audit> {
        let applied = tests.iter().flat_map(|(_, evidence)| evidence).collect_vec();
        let overall = |evidence: &TestResult| least_of(applied.len(), evidence.p_value);
        let fails = |evidence: &TestResult| overall(evidence) < SIGNIFICANCE;
        let p_value = applied.iter().copied().map(overall).reduce(f64::min)?;
        // One fault fails many tests, but most of all the one that looks for just that.
        let cause =
            applied.iter().filter(|test| fails(test)).max_by(|a, b| a.surprise.total_cmp(&b.surprise));
        let needs =
            applied.iter().filter(|test| !fails(test)).filter_map(|test| test.deals_needed).collect_vec();
        let reported = tests.iter().map(|&(name, ref evidence)| {
            let (p_value, finding) = match evidence {
                Ok(test) if fails(test) => (Some(test.p_value), test.finding.clone()),
                Ok(TestResult { deals_needed: Some(deals), .. }) => {
                    (None, format!("Too little data: it needs {}", counted(*deals, "deal")))
                }
                Ok(test) => (Some(test.p_value), "Nothing beyond chance".to_owned()),
                Err(NotApplicable(reason)) => (None, format!("Does not apply: {reason}")),
            };
            AuditTest { name, p_value, failed: evidence.as_ref().is_ok_and(fails), finding }
        });
        let outcome = Outcome::of(cause.is_some(), 2 * needs.len() <= applied.len());
        Some(Audit {
            rules: Rules::Standard,
            cards: 0,
            deals: 0,
            passed: outcome == Outcome::Passed,
            errors: 0,
            tests: reported.collect(),
            p_value,
            game: None,
            examined: Vec::new(),
            finding: cause.map(|test| test.finding.clone()),
            untested: needs.len(),
            deals_needed: needs.into_iter().max(),
            outcome,
            copies: 0,
            unread_files: 0,
            deviations: Vec::new(),
        })
    }
}
