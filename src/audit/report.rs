//! The report types of an audit.

use croupier_core::cards::Card;
use croupier_core::game::Game;
use croupier_core::ranking::Rules;
use serde::Serialize;

use crate::output::Outcome;

/// The report of an [`Auditor`](super::Auditor).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The rules in force.
    pub rules: Rules,
    /// The number of cards in each deal, or 0 for hand histories.
    pub cards: usize,
    /// How many deals were tested.
    pub deals: u64,
    /// Whether the outcome is [`Outcome::Passed`].
    pub passed: bool,
    /// The number of bad lines that were skipped, if the deals came from files.
    pub errors: u64,
    /// Every test, including those that do not apply or have too little data.
    pub tests: Vec<AuditTest>,
    /// The overall p-value: the probability that fair deals give some test a result as extreme as the most
    /// extreme one here.
    pub p_value: f64,
    /// The game that was named, or that was inferred from the seats.
    pub game: Option<Game>,
    /// Sentences that describe what was read, and what was and was not tested.
    pub examined: Vec<String>,
    /// The finding that best explains the failure, if the audit failed. One fault often fails several tests.
    pub finding: Option<String>,
    /// How many tests had too little data.
    pub untested: usize,
    /// Roughly how many deals would give all of the `untested` tests enough data.
    pub deals_needed: Option<u64>,
    /// The verdict, at 99% confidence over all tests together. It is unchecked if nothing failed, but most
    /// tests had too little data or some input was skipped.
    pub outcome: Outcome,
    /// The number of history hands that were skipped as duplicates, having the site and number of an earlier hand.
    pub copies: u64,
    /// The number of files that may hold hand histories but were not read to the end.
    pub unread_files: u64,
    /// For each position (from 0) and each card, the count's distance from its expected value in standard deviations.
    #[serde(skip)]
    pub deviations: Vec<(usize, Card, f64)>,
}

/// One test of an [`Audit`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AuditTest {
    /// The test's name, such as `card_by_position`.
    pub name: &'static str,
    /// The test's p-value, or `None` if the test does not apply, or has too little data and found nothing.
    pub p_value: Option<f64>,
    /// Whether this test alone fails the audit.
    pub failed: bool,
    /// A description of what the test found, or of why it could not run.
    pub finding: String,
}
