//! Any number of tests, and their one verdict.

use itertools::Itertools;

use super::AuditTest;
use super::wording::counted;
use crate::stats::inference::{ChiSquare, least_of};

/// Fair deals fail about this often.
const SIGNIFICANCE: f64 = 0.01;

/// A test's name, and what came of it.
pub type Tested = (&'static str, Result<Outcome, Untested>);

/// What a test makes of the counts, unless it has too little data.
pub struct Outcome {
    pub p_value: f64,
    /// About the p-value's negative logarithm, which still orders tests when their p-values are all 0.
    pub surprise: f64,
    /// What is furthest from chance, in plain words.
    pub finding: String,
}

impl Outcome {
    pub fn of(test: ChiSquare, finding: String) -> Outcome {
        Outcome { p_value: test.p_value(), surprise: test.surprise(), finding }
    }

    /// For a test that names something a dealer does. A wider test that sees the same fault a little more
    /// clearly should not lead the report in its place.
    pub fn naming_a_cause(self) -> Outcome {
        Outcome { surprise: 2.0 * self.surprise, ..self }
    }
}

/// Why a test has no say.
pub enum Untested {
    /// It needs about this many deals.
    Needs(f64),
    /// No number of such deals would do.
    Because(&'static str),
}

impl Untested {
    /// Fails if there are fewer deals than `needed`.
    pub fn unless_enough(deals: u64, needed: f64) -> Result<(), Untested> {
        if deals as f64 >= needed { Ok(()) } else { Err(Untested::Needs(needed)) }
    }
}

/// Its fields are those of [`Audit`](super::Audit).
pub struct Verdict {
    pub p_value: f64,
    pub passed: bool,
    pub tests: Vec<AuditTest>,
    pub finding: Option<String>,
    pub untested: usize,
    pub deals_needed: Option<u64>,
}

impl Verdict {
    /// `None` if no test has a say.
    pub fn of(tests: Vec<Tested>) -> Option<Verdict> {
        let outcomes = tests.iter().flat_map(|(_, outcome)| outcome).collect_vec();
        let overall = |outcome: &Outcome| least_of(outcomes.len(), outcome.p_value);
        let fails = |outcome: &Outcome| overall(outcome) < SIGNIFICANCE;
        let p_value = outcomes.iter().copied().map(overall).reduce(f64::min)?;
        // One fault fails many tests, but most of all the one that looks for just that.
        let cause =
            outcomes.iter().filter(|test| fails(test)).max_by(|a, b| a.surprise.total_cmp(&b.surprise));
        let needs = tests.iter().filter_map(|(_, outcome)| match outcome {
            Err(Untested::Needs(deals)) => Some(deals.ceil() as u64),
            _ => None,
        });
        let reported = tests.iter().map(|&(name, ref outcome)| {
            let finding = match outcome {
                Ok(outcome) if fails(outcome) => outcome.finding.clone(),
                Ok(_) => "Nothing beyond chance".to_owned(),
                Err(Untested::Needs(deals)) => {
                    format!("Too little data: it needs {}", counted(deals.ceil() as u64, "deal"))
                }
                Err(Untested::Because(reason)) => format!("Does not apply: {reason}"),
            };
            let outcome = outcome.as_ref().ok();
            AuditTest {
                name,
                p_value: outcome.map(|test| test.p_value),
                failed: outcome.is_some_and(fails),
                finding,
            }
        });
        Some(Verdict {
            p_value,
            passed: cause.is_none(),
            tests: reported.collect(),
            finding: cause.map(|outcome| outcome.finding.clone()),
            untested: needs.clone().count(),
            deals_needed: needs.max(),
        })
    }
}
