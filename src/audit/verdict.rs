//! Combines the results of any number of tests into one verdict.

use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::{Audit, AuditTest};
use crate::output::{Outcome, counted};
use crate::stats::inference::{ChiSquare, least_of};

/// The significance level: fair deals fail the audit about this often.
const SIGNIFICANCE: f64 = 0.01;

/// A test's name and its result.
pub type NamedTest = (&'static str, Result<TestResult, NotApplicable>);

/// The result of one statistical test.
pub struct TestResult {
    pub p_value: f64,
    /// Roughly the negative logarithm of the p-value. It still orders tests whose p-values all underflow to 0.
    pub surprise: f64,
    /// A description of the count that deviates most from chance.
    pub finding: String,
    /// Roughly how many deals the test needs, if it has too few to detect anything but an extreme bias.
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

    /// Doubles the surprise of a test that names a specific dealer fault. This keeps a more general test, which
    /// sees the same fault slightly more clearly, from supplying the report's main finding.
    pub fn with_doubled_surprise(self) -> TestResult {
        TestResult { surprise: 2.0 * self.surprise, ..self }
    }
}

/// The reason why a test cannot apply to deals of this kind, however many there are.
pub struct NotApplicable(pub &'static str);

impl Audit {
    /// Combines `tests` into a verdict, and leaves the fields that describe the deals at their defaults.
    /// Returns `None` if no test applies.
    pub(super) fn of_tests(tests: Vec<NamedTest>) -> Option<Audit> {
        let applied = tests.iter().flat_map(|(_, evidence)| evidence).collect_vec();
        let overall = |evidence: &TestResult| least_of(applied.len(), evidence.p_value);
        let fails = |evidence: &TestResult| overall(evidence) < SIGNIFICANCE;
        let p_value = applied.iter().copied().map(overall).reduce(f64::min)?;
        // One fault fails many tests, but the test that targets it fails most clearly, so that test names the cause.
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
