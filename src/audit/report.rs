//! What an audit says.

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
    /// The cards in each deal, or 0 for hand histories.
    pub cards: usize,
    /// How many deals were tested.
    pub deals: u64,
    /// Whether the outcome is [`Outcome::Passed`].
    pub passed: bool,
    /// The bad lines passed over, if the deals came from files.
    pub errors: u64,
    /// Every test, including those with no say.
    pub tests: Vec<AuditTest>,
    /// How often fair deals would give some test a result as odd as the oddest here.
    pub p_value: f64,
    /// The game that was named, or that the seats show.
    pub game: Option<Game>,
    /// What was read, and what was and was not tested, in sentences.
    pub examined: Vec<String>,
    /// If it failed, the finding that best explains why. One fault often fails several tests.
    pub finding: Option<String>,
    /// How many tests had too little data.
    pub untested: usize,
    /// About how many deals would give all of those a say.
    pub deals_needed: Option<u64>,
    /// The verdict, at 99% over all tests together. It is unchecked if nothing failed, but most tests had too
    /// little data or some input was skipped.
    pub outcome: Outcome,
    /// The hands of histories that were left out because the same site and number had come before.
    pub copies: u64,
    /// The files that may hold histories, but were not read to their end.
    pub unread_files: u64,
    /// For each position from 0 and each card, how many standard deviations its count is from chance.
    #[serde(skip)]
    pub deviations: Vec<(usize, Card, f64)>,
}

/// One test of an [`Audit`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AuditTest {
    /// Such as `card_by_position`.
    pub name: &'static str,
    /// `None` if it does not apply, or has too little data and found nothing.
    pub p_value: Option<f64>,
    /// Whether this test alone fails the audit.
    pub failed: bool,
    /// What is off, in plain words.
    pub finding: String,
}
