//! Weights of outcomes, and the report made from them.

use super::{Equity, Method, SeatEquity};
use crate::ranking::{Category, Rules};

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
                seat: seat + 1,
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
        let method = if seed.is_some() { Method::Sampled } else { Method::Exact };
        Equity { rules, method, seed, deals, seats: seats.collect() }
    }
}
