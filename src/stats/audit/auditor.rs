//! All the tests together, and their one verdict.

use serde::Serialize;

use super::counts::Counts;
use super::sequence::Repeats;
use super::{Outcome, Untested, frequency, hands, neighbours, sequence};
use crate::cards::{Card, CardError, Hand};
use crate::kernels::{Column, Distinct, VectorLevel, decode_ids};
use crate::ranking::Rules;
use crate::stats::inference::least_of;

/// Fair deals fail about this often.
const SIGNIFICANCE: f64 = 0.01;

/// Why deals could not be audited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// A deal with a card that is repeated or not in the deck. Those before it have been counted.
    #[error("deal {deal}: {cause}")]
    Deal {
        /// Counted from 0, over all that were added.
        deal: u64,
        /// What is wrong with it.
        cause: CardError,
    },
    /// Ids that are not a whole number of deals, or deals of no cards.
    #[error("{length} ids are not a whole number of deals of {cards}")]
    Length {
        /// How many ids there were.
        length: usize,
        /// The cards in a deal.
        cards: usize,
    },
    /// No test has enough data.
    #[error("{0} deals are too few for any test")]
    TooFew(u64),
}

/// Tests whether deals of equal length came from fair shuffles, in bounded memory.
///
/// Hands that were seen only at showdown are no fair sample, and passing does not prove that a
/// generator is secure.
///
/// ```
/// use croupier::{Auditor, Rules};
///
/// let mut auditor = Auditor::new(Rules::Standard, 5);
/// auditor.add(&[0, 4, 8, 12, 17].repeat(1000))?;
/// assert!(!auditor.report()?.passed);
/// # Ok::<(), croupier::AuditError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Auditor {
    rules: Rules,
    cards: usize,
    counts: Counts,
    repeats: Repeats,
}

/// The report of an [`Auditor`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The rules in force.
    pub rules: Rules,
    /// The cards in each deal.
    pub cards: usize,
    /// How many deals were tested.
    pub deals: u64,
    /// The verdict, at 99% over all tests together.
    pub passed: bool,
    /// The bad lines passed over, if the deals came from files.
    pub errors: u64,
    /// Every test, including those with no say.
    pub tests: Vec<AuditTest>,
    /// How often fair deals would give some test a result as odd as the oddest here.
    pub p_value: f64,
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
    /// `None` if it has too little data, and so no say.
    pub p_value: Option<f64>,
    /// Whether this test alone fails the audit.
    pub failed: bool,
    /// What is off, in plain words.
    pub finding: String,
}

impl Auditor {
    /// For deals of `cards` cards, from the deck of these rules.
    pub fn new(rules: Rules, cards: usize) -> Auditor {
        Auditor { rules, cards, counts: Counts::default(), repeats: Repeats::default() }
    }

    /// Takes the next deals, a row of ids each, in the order in which they were dealt.
    pub fn add(&mut self, mut ids: &[u8]) -> Result<(), AuditError> {
        if self.cards == 0 || !ids.len().is_multiple_of(self.cards) {
            return Err(AuditError::Length { length: ids.len(), cards: self.cards });
        }
        let (level, deck) = (VectorLevel::current(), self.rules.deck());
        let (mut columns, mut keys) = (vec![Column::default(); self.cards.min(deck.size())], Vec::new());
        while let Some(first) = ids.get(..self.cards) {
            // A bad deal stops a batch, and so comes to be the first of the next.
            Hand::from_ids(first)
                .and_then(|deal| deck.check(deal))
                .map_err(|cause| AuditError::Deal { deal: self.counts.deals, cause })?;
            let rows = decode_ids(level, deck, Distinct::All, ids, &mut columns);
            self.counts.add_batch(level, self.rules, &columns, rows, &mut keys);
            self.repeats.add(&keys);
            keys.clear();
            ids = &ids[rows * self.cards..];
        }
        Ok(())
    }

    pub(super) fn append(&mut self, counts: &Counts, keys: &[u64]) {
        self.counts.append(counts);
        self.repeats.add(keys);
    }

    /// Runs the tests on the deals so far.
    pub fn report(&self) -> Result<Audit, AuditError> {
        let (counts, deck) = (&self.counts, self.rules.deck());
        if counts.deals == 0 {
            return Err(AuditError::TooFew(0));
        }
        let outcomes = [
            ("card_frequency", frequency::by_class(counts, deck, |card| card, |card| format!("{card} is"))),
            (
                "rank_frequency",
                frequency::by_class(counts, deck, Card::rank, |rank| {
                    format!("The {rank:?} is").to_lowercase().replacen('t', "T", 1)
                }),
            ),
            ("suit_frequency", frequency::by_class(counts, deck, Card::suit, |suit| format!("{suit:?} are"))),
            ("card_by_position", frequency::by_position(counts, deck)),
            ("neighbouring_cards", neighbours::test(counts, deck)),
            ("hand_categories", hands::test(counts, self.rules)),
            ("shared_cards", sequence::shared_cards(counts, deck)),
            ("repeated_deals", self.repeats.test(counts.cards(), deck)),
        ];
        let p_values: Vec<_> =
            outcomes.iter().flat_map(|(_, outcome)| outcome).map(|outcome| outcome.p_value).collect();
        let overall = |p_value| least_of(p_values.len(), p_value);
        let p_value =
            overall(p_values.iter().copied().reduce(f64::min).ok_or(AuditError::TooFew(counts.deals))?);
        let tests = outcomes.into_iter().map(|(name, outcome)| {
            let failed = outcome.as_ref().is_ok_and(|outcome| overall(outcome.p_value) < SIGNIFICANCE);
            let (p_value, finding) = match outcome {
                Ok(Outcome { p_value, finding }) if failed => (Some(p_value), finding),
                Ok(Outcome { p_value, .. }) => (Some(p_value), "Nothing beyond chance".to_owned()),
                Err(Untested::Needs(deals)) => {
                    (None, format!("Too little data: it needs {} deals", deals.ceil()))
                }
                Err(Untested::Because(reason)) => (None, format!("Does not apply: {reason}")),
            };
            AuditTest { name, p_value, failed, finding }
        });
        let deviations = frequency::position_cells(counts, deck)
            .map(|((position, card), cell)| (position, card, cell.residual()));
        Ok(Audit {
            rules: self.rules,
            errors: 0,
            deviations: deviations.collect(),
            deals: counts.deals,
            cards: counts.cards(),
            passed: p_value >= SIGNIFICANCE,
            p_value,
            tests: tests.collect(),
        })
    }
}
