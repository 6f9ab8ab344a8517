//! The `Auditor`, which counts deals and runs every test that applies to them.

use croupier_core::cards::{CardError, Hand};
use croupier_core::game::{Game, Seating};
use croupier_core::kernels::{Column, Distinct, VectorLevel, decode_ids};
use croupier_core::ranking::Rules;

use super::counts::ShuffleCounts;
use super::histories::AllIns;
use super::repeats::Repeats;
use super::table::{Subsample, TableCounts, game_of};
use super::{Audit, frequency, hands, neighbours, sequence};
use crate::audit::table::testable;
use crate::output::counted;

/// Why deals could not be audited.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AuditError {
    /// A deal has a card that is repeated or not in the deck. The deals before it have been counted.
    #[error("deal {deal}: {cause}")]
    Deal {
        /// The deal's number, counted from 0 over all deals that were added.
        deal: u64,
        /// What is wrong with the deal.
        cause: CardError,
    },
    /// The ids are not a whole number of deals, or the deals have no cards.
    #[error("{length} ids are not a whole number of deals of {cards}")]
    Length {
        /// How many ids there were.
        length: usize,
        /// The number of cards in a deal.
        cards: usize,
    },
    /// No test has enough data.
    #[error("{} {} too few for any test", counted(*.0, "deal"), if *.0 == 1 { "is" } else { "are" })]
    TooFew(u64),
    /// The hand histories give no test enough data.
    #[error(
        "of these {0} hands, too few show cards that are a fair sample: the owner's, everyone's, or an all-in's"
    )]
    NoFairSample(u64),
}

/// Tests whether deals of equal length came from fair shuffles, in bounded memory.
///
/// Hands that were seen only at showdown are a biased sample, and passing does not prove that a generator is secure.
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
    game: Game,
    cards: usize,
    pub(super) counts: ShuffleCounts,
    pub(super) repeats: Repeats,
    pub(super) table: Option<TableCounts>,
}

impl Auditor {
    /// Creates an auditor for deals of `cards` cards from the deck of `rules`. It tests only the shuffle.
    pub fn new(rules: Rules, cards: usize) -> Auditor {
        Auditor::of(rules.into(), cards)
    }

    /// Creates an auditor for deals that list each seat's cards in order and then the board. It also runs the
    /// seat and street tests, which detect a rigged table.
    ///
    /// ```
    /// use croupier::{Auditor, Dealer, Game, Rules};
    ///
    /// let mut ids = vec![0; 9 * 20_000];
    /// Dealer::seeded(Rules::Standard, 9, 1)?.fill(0, &mut ids)?;
    /// let mut auditor = Auditor::seated(Game::HOLDEM.seating(2, None)?);
    /// auditor.add(&ids)?;
    /// assert!(auditor.report()?.tests.iter().any(|test| test.name == "seat_wins" && !test.failed));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn seated(seating: Seating) -> Auditor {
        let table = testable(seating)
            .map(|table| TableCounts::new(table, VectorLevel::current(), Subsample::new(table)));
        Auditor { table, ..Auditor::of(seating.game, seating.cards()) }
    }

    pub(super) fn of(game: Game, cards: usize) -> Auditor {
        Auditor { game, cards, counts: ShuffleCounts::default(), repeats: Repeats::default(), table: None }
    }

    /// Adds the next deals, each as a row of card ids, in the order in which they were dealt.
    pub fn add(&mut self, mut ids: &[u8]) -> Result<(), AuditError> {
        if self.cards == 0 || !ids.len().is_multiple_of(self.cards) {
            return Err(AuditError::Length { length: ids.len(), cards: self.cards });
        }
        let (level, rules) = (VectorLevel::current(), self.game.rules());
        let deck = rules.deck();
        let (mut columns, mut keys) = (vec![Column::default(); self.cards.min(deck.size())], Vec::new());
        while let Some(first) = ids.get(..self.cards) {
            // Decoding stops before an invalid deal, so that deal starts the next batch and is reported here.
            Hand::from_ids(first)
                .and_then(|deal| deck.check(deal))
                .map_err(|cause| AuditError::Deal { deal: self.counts.deals, cause })?;
            let rows = decode_ids(level, deck, Distinct::All, ids, &mut columns);
            self.counts.add_batch(level, rules, &columns, rows, &mut keys);
            self.repeats.add(&keys);
            keys.clear();
            if let Some(table) = &mut self.table {
                table.add(&columns, rows);
            }
            ids = &ids[rows * self.cards..];
        }
        Ok(())
    }

    /// Runs the tests on the deals so far.
    pub fn report(&self) -> Result<Audit, AuditError> {
        self.report_with(&AllIns::default())
    }

    pub(super) fn report_with(&self, all_ins: &AllIns) -> Result<Audit, AuditError> {
        let (counts, rules) = (&self.counts, self.game.rules());
        let deck = rules.deck();
        if counts.deals == 0 {
            return Err(AuditError::TooFew(0));
        }
        let mut outcomes = vec![
            ("card_frequency", frequency::by_card(counts, deck)),
            ("rank_frequency", frequency::by_rank(counts, deck)),
            ("suit_frequency", frequency::by_suit(counts, deck)),
            (
                "card_by_position",
                frequency::by_position(counts, deck, self.table.as_ref().map(TableCounts::table)),
            ),
            ("neighbouring_cards", neighbours::test(counts, deck)),
            ("hand_categories", hands::test(counts, rules)),
            ("shared_cards", sequence::shared_cards(counts, deck)),
            ("repeated_deals", self.repeats.test(counts.cards(), deck)),
        ];
        outcomes.extend(self.table.iter().flat_map(TableCounts::tests));
        let (of_all_ins, run_outs) = all_ins.tests(counts.deals).unzip();
        outcomes.extend(of_all_ins.into_iter().flatten());
        let tested = Audit::of_tests(outcomes).ok_or(AuditError::TooFew(counts.deals))?;
        let deviations = frequency::position_cells(counts, deck)
            .map(|((position, card), cell)| (position, card, cell.residual()));
        let named = Some(self.game).filter(|game| !game.is_guessed());
        Ok(Audit {
            rules,
            cards: counts.cards(),
            deals: counts.deals,
            game: named.or(self.table.as_ref().and_then(|counts| game_of(counts.table()))),
            examined: self.examined().into_iter().chain(run_outs).collect(),
            deviations: deviations.collect(),
            ..tested
        })
    }

    fn examined(&self) -> Vec<String> {
        let (deals, cards) = (self.counts.deals, counted(self.counts.cards() as u64, "card"));
        let mut sentences = vec![format!("The shuffle, in {} of {cards}.", counted(deals, "deal"))];
        match &self.table {
            Some(table) => sentences.extend(table.examined()),
            None => sentences.push(
                "Not the seats, their wins or the streets: no game is named, and the deals show no table of equal seats."
                    .to_owned(),
            ),
        }
        sentences
    }
}
