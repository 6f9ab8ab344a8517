//! Weights of outcomes, and the report made from them.

use itertools::Itertools;

use super::{Equity, HiLo, Method, SeatEquity};
use crate::game::Game;
use crate::ranking::Category;

/// Sums of whole numbers below 2^53 are exact, so without weights this counts.
#[derive(Default)]
pub struct Tally {
    /// For each set of winners, a bit a seat. In hi-lo, for each seat and each of its [`Take`]s instead.
    pub outcomes: Vec<f64>,
    pub categories: Vec<[f64; Category::ALL.len()]>,
}

/// What one seat takes in hi-lo. A hex digit for each half says how many seats share it with this one, or
/// is 0 if this one does not.
pub struct Take;

impl Take {
    pub const KINDS: usize = 256;
    const NO_LOW: u32 = 15;

    #[inline(always)]
    pub fn of(seat: usize, high: u32, low: u32) -> u8 {
        let sharers = |winners: u32| (winners >> seat & 1) * winners.count_ones();
        (16 * sharers(high) + if low == 0 { Take::NO_LOW } else { sharers(low) }) as u8
    }

    /// Of the pot: by the high hand, and by the low.
    fn parts(take: usize) -> [f64; 2] {
        let part = |pot: f64, sharers: u32| if sharers == 0 { 0.0 } else { pot / f64::from(sharers) };
        match (take as u32 / 16, take as u32 % 16) {
            (high, Take::NO_LOW) => [part(1.0, high), 0.0],
            (high, low) => [part(0.5, high), part(0.5, low)],
        }
    }
}

impl Tally {
    pub fn new(game: Game, seats: usize) -> Tally {
        let outcomes = if game.is_hi_lo() { seats * Take::KINDS } else { 1 << seats };
        Tally { outcomes: vec![0.0; outcomes], categories: vec![[0.0; _]; seats] }
    }

    pub fn add(&mut self, other: &Tally) {
        let add = |ours: &mut [f64], theirs: &[f64]| {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs)
        };
        add(&mut self.outcomes, &other.outcomes);
        add(self.categories.as_flattened_mut(), other.categories.as_flattened());
    }

    /// The weight of each outcome, and the seat's parts of the pot in it.
    fn outcomes_of(&self, game: Game, seat: usize) -> Vec<(f64, [f64; 2])> {
        let share = |winners: usize| (winners >> seat & 1) as f64 / f64::from(winners.count_ones().max(1));
        match game.is_hi_lo() {
            true => (0..Take::KINDS)
                .map(|take| (self.outcomes[seat * Take::KINDS + take], Take::parts(take)))
                .collect(),
            false => self
                .outcomes
                .iter()
                .enumerate()
                .map(|(winners, &weight)| (weight, [share(winners), 0.0]))
                .collect(),
        }
    }

    pub fn report(&self, game: Game, deals: u64, seed: Option<u64>) -> Equity {
        let rules = game.rules();
        let seats = self.categories.iter().enumerate().map(|(seat, categories)| {
            let outcomes = self.outcomes_of(game, seat);
            let total: f64 = outcomes.iter().map(|(weight, _)| weight).sum();
            let mean_of_parts = |value: &dyn Fn([f64; 2]) -> f64| {
                outcomes.iter().map(|&(weight, parts)| weight * value(parts)).sum::<f64>() / total
            };
            let mean = |of_share: &dyn Fn(f64) -> f64| mean_of_parts(&|[high, low]| of_share(high + low));
            let (equity, win) = (mean(&|share| share), mean(&|share| f64::from(share == 1.0)));
            let variance = mean(&|share| (share - equity).powi(2));
            let half = |half: usize| mean_of_parts(&|parts| parts[half]);
            SeatEquity {
                seat: seat + 1,
                equity,
                win,
                tie: mean(&|share| f64::from(share > 0.0 && share < 1.0)),
                standard_error: if seed.is_some() { (variance / (deals - 1) as f64).sqrt() } else { 0.0 },
                categories: rules
                    .categories()
                    .map(|category| (category, (categories[category as usize] / total).min(1.0)))
                    .to_vec(),
                hi_lo: game.is_hi_lo().then(|| HiLo { high: half(0), low: half(1), scoop: win }),
            }
        });
        let method = if seed.is_some() { Method::Sampled } else { Method::Exact };
        Equity { rules, method, seed, deals, seats: seats.collect_vec(), game }
    }
}
