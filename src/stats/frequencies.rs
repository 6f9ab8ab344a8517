//! Dealing, ranking and counting.

use serde::Serialize;

use super::inference::{self, Cell, ChiSquare, LEAST_EXPECTED};
use super::odds::hands_per_category;
use crate::cards::CardError;
use crate::dealing::{DealError, Dealer};
use crate::game::sizes::HAND;
use crate::kernels::score;
use crate::ranking::{Category, CategoryCounts, Rules};

/// Half a million deals, so that threads meet seldom.
const PART_BATCHES: usize = 1024;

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
        check_size(self.cards)?;
        self.run.check()?;
        // All the hands there are can be counted a kind at a time.
        if self.is_every_hand() && numbers == (0..self.count()) {
            return Ok(Stats::new(self.rules, self.cards, None, hands_per_category(self.rules, self.cards)));
        }
        let mut counts = CategoryCounts::default();
        self.in_parts::<_, DealError>(
            numbers,
            PART_BATCHES,
            |columns, rows, part| score::count_hands(self.level, self.rules, columns, rows, part),
            |part| {
                counts += std::mem::take(part);
                Ok(())
            },
        )?;
        Ok(Stats::new(self.rules, self.cards, self.seed(), counts))
    }

    /// The statistics of shards that were counted apart, from their sums in the order of [`Category::ALL`].
    pub fn stats_of(&self, counts: [u64; 9]) -> Result<Stats, DealError> {
        check_size(self.cards)?;
        counts.into_iter().try_fold(0, u64::checked_add).ok_or(DealError::PastTheEnd(self.count()))?;
        let mut found = CategoryCounts::default();
        Category::ALL.into_iter().zip(counts).for_each(|(category, count)| found[category] = count);
        Ok(Stats::new(self.rules, self.cards, self.seed(), found))
    }
}

fn check_size(cards: usize) -> Result<(), CardError> {
    if HAND.allows(cards) { Ok(()) } else { Err(CardError::HandSize(cards)) }
}

impl Stats {
    fn new(rules: Rules, cards: usize, seed: Option<u64>, counts: CategoryCounts) -> Stats {
        let (hands, deals) = (hands_per_category(rules, cards), counts.total());
        let categories = rules.categories().map(|category| {
            let (count, probability) = (counts[category], hands[category] as f64 / hands.total() as f64);
            let share = count as f64 / deals.max(1) as f64;
            let (low, high) = if seed.is_some() { inference::interval(count, deals) } else { (share, share) };
            Frequency { category, count, share, low, high, probability }
        });
        let cells = categories
            .iter()
            .map(|row| Cell { observed: row.count as f64, expected: row.probability * deals as f64 });
        let test = seed.and_then(|_| ChiSquare::pooled(cells, LEAST_EXPECTED));
        Stats {
            rules,
            cards,
            deals,
            seed,
            chi_square: test.map(|test| test.statistic),
            degrees_of_freedom: test.map(|test| test.freedom),
            p_value: test.map(ChiSquare::p_value),
            categories: categories.to_vec(),
        }
    }
}
