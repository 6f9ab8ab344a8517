//! The categories of a dealer's hands.

use croupier_core::cards::CardError;
use croupier_core::game::{Game, Seating};
use croupier_core::ranking::{Category, Rules};
use serde::Serialize;

use super::counting::Counting;
use super::{CategoryShare, Shard, Share, TableStats};
use crate::dealing::{DealError, Dealer};
use crate::run::Run;

/// How often each category came up, beside how often it should.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The rules in force.
    pub rules: Rules,
    /// The cards in each hand.
    pub cards: usize,
    /// How many hands were counted.
    pub deals: u64,
    /// The seed, if the hands were a random sample.
    pub seed: Option<u64>,
    /// Pearson's statistic, with categories too rare to test pooled. `None` if there were too few
    /// deals, or if they were no random sample.
    pub chi_square: Option<f64>,
    /// How often chance would stray as far.
    pub p_value: Option<f64>,
    /// All nine categories, the best first.
    pub categories: Vec<Frequency>,
    /// Those of `chi_square`.
    pub degrees_of_freedom: Option<usize>,
}

/// One category's row of [`Stats`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frequency {
    /// Which category.
    pub category: Category,
    /// How many hands were in it.
    pub count: u64,
    /// Its share of the hands.
    pub share: f64,
    /// The bottom of a 95% interval for the share. Where nothing was sampled, the share itself.
    pub low: f64,
    /// The top of that interval.
    pub high: f64,
    /// Its exact probability.
    pub probability: f64,
}

impl Dealer {
    /// Deals and ranks `count` hands of five to seven cards, from deal number `skip` on.
    ///
    /// ```
    /// use croupier::{Dealer, Rules};
    ///
    /// let every_hand = Dealer::every_hand(Rules::Standard, 5)?;
    /// assert_eq!(every_hand.stats(0, every_hand.count())?.categories[0].count, 40);
    ///
    /// let sample = Dealer::seeded(Rules::Standard, 7, 1)?.stats(0, 100_000)?;
    /// assert!(sample.categories.iter().all(|row| (row.share - row.probability).abs() < 0.01));
    /// # Ok::<(), croupier::DealError>(())
    /// ```
    pub fn stats(&self, skip: u64, count: u64) -> Result<Stats, DealError> {
        let numbers = self.numbers(skip, count)?;
        self.counting()?.stats(numbers).map(Stats::new)
    }

    /// The statistics of shards that were counted apart, from their sums in the order of [`Category::ALL`].
    pub fn stats_of(&self, counts: [u64; 9]) -> Result<Stats, DealError> {
        let counting = self.clone().run(&Run::new()).counting()?;
        let deals =
            counts.into_iter().try_fold(0, u64::checked_add).ok_or(DealError::PastTheEnd(self.count()))?;
        Ok(Stats::new(counting.report(&Shard { deals, first: counts, ..Shard::default() }, false)?))
    }

    /// With all the cards of a deal as one seat's.
    fn counting(&self) -> Result<Counting, DealError> {
        let game = Game::from(self.rules).fitted(self.cards, 0);
        let game = game.map_err(|_| CardError::HandSize(self.cards))?;
        Ok(Counting { dealer: self.clone(), seating: Seating::of(game, 1, self.cards, 0), least: None })
    }
}

impl Stats {
    fn new(stats: TableStats) -> Stats {
        let TableStats { rules, cards, deals, seed, chi_square, p_value, degrees_of_freedom, .. } = stats;
        let categories = stats.categories.into_iter().map(|CategoryShare { category, found }| {
            let Share { count, share, low, high, probability } = found;
            // A seat's own cards are always quick to count.
            Frequency { category, count, share, low, high, probability: probability.unwrap_or(f64::NAN) }
        });
        let categories = categories.collect();
        Stats { rules, cards, deals, seed, chi_square, p_value, categories, degrees_of_freedom }
    }
}
