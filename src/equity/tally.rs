//! Weights of outcomes, and the report made from them.

use super::table::Table;
use crate::kernels::score::{self, Scores, Seat};
use crate::kernels::{Column, ROWS};
use crate::ranking::{Category, Rules};

/// The answer to a [`Matchup`](super::Matchup).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equity {
    /// The rules in force.
    pub rules: Rules,
    /// The seed of the sample, or `None` if the answer is exact.
    pub seed: Option<u64>,
    /// How many deals were sampled; or if exact, how many different ones there are, whatever their weights.
    pub deals: u64,
    /// In the order given.
    pub seats: Vec<SeatEquity>,
}

/// One seat's part of an [`Equity`]. Each number is from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatEquity {
    /// Its share of the pot.
    pub equity: f64,
    /// How often it wins outright.
    pub win: f64,
    /// How often it splits the pot.
    pub tie: f64,
    /// Of the equity. It is 0 if the answer is exact.
    pub standard_error: f64,
    /// How often it ends with each category, the best first.
    pub categories: Vec<(Category, f64)>,
}

/// Sums of whole numbers below 2^53 are exact, so without weights this counts.
#[derive(Default)]
pub struct Tally {
    /// For each set of winners, a bit a seat.
    pub by_winners: Vec<f64>,
    pub categories: Vec<[f64; Category::ALL.len()]>,
}

impl Tally {
    pub fn new(seats: usize) -> Tally {
        Tally { by_winners: vec![0.0; 1 << seats], categories: vec![[0.0; _]; seats] }
    }

    pub fn add(&mut self, other: &Tally) {
        let add = |ours: &mut [f64], theirs: &[f64]| {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs)
        };
        add(&mut self.by_winners, &other.by_winners);
        add(self.categories.as_flattened_mut(), other.categories.as_flattened());
    }

    pub fn report(&self, rules: Rules, deals: u64, seed: Option<u64>) -> Equity {
        let total: f64 = self.by_winners.iter().sum();
        let seats = self.categories.iter().enumerate().map(|(seat, categories)| {
            // The mean of some function of the seat's share of the pot.
            let mean = |of_share: &dyn Fn(f64) -> f64| {
                let share =
                    |winners: usize| (winners >> seat & 1) as f64 / f64::from(winners.count_ones().max(1));
                self.by_winners
                    .iter()
                    .enumerate()
                    .map(|(winners, weight)| weight * of_share(share(winners)))
                    .sum::<f64>()
                    / total
            };
            let equity = mean(&|share| share);
            let variance = mean(&|share| (share - equity).powi(2));
            SeatEquity {
                equity,
                win: mean(&|share| f64::from(share == 1.0)),
                tie: mean(&|share| f64::from(share > 0.0 && share < 1.0)),
                standard_error: if seed.is_some() { (variance / (deals - 1) as f64).sqrt() } else { 0.0 },
                categories: rules
                    .categories()
                    .map(|category| (category, (categories[category as usize] / total).min(1.0)))
                    .to_vec(),
            }
        });
        Equity { rules, seed, deals, seats: seats.collect() }
    }
}

/// A batch of deals, and how they come out.
pub struct Showdowns {
    pub columns: Vec<Column>,
    pub seats: Vec<Seat>,
    pub scores: Vec<Scores>,
    /// For each row, a bit for each winner.
    pub winners: [u32; ROWS],
}

impl Showdowns {
    pub fn new(cards: usize, seats: Vec<Seat>) -> Showdowns {
        Showdowns {
            columns: vec![Column::default(); cards],
            scores: vec![Scores::default(); seats.len()],
            seats,
            winners: [0; ROWS],
        }
    }

    /// Rows may hold a card twice, to stand for a kind of deal or to be ignored.
    pub fn play(&mut self, table: &Table, rows: usize) {
        for (seat, scores) in self.seats.iter().zip(&mut self.scores) {
            score::seat_in_lanes(table.level, table.rules, &self.columns, seat, rows, scores);
        }
        table.level.accelerate(
            #[inline(always)]
            || score::find_winners(&self.scores, &mut self.winners[..rows]),
        );
    }
}
