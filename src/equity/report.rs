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
