use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;
use croupier_core::ranking::{Category, Rules};
use serde::{Deserialize, Serialize, Serializer};

use crate::ranges::listing::as_word;

/// The answer to a [`Matchup`](super::Matchup).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equity {
    /// The rules in force.
    pub rules: Rules,
    /// How it was worked out.
    pub method: Method,
    /// How many deals were sampled; or if exact, how many different ones there are, whatever their weights.
    pub deals: u64,
    /// The seed of the sample, or `None` if the answer is exact.
    pub seed: Option<u64>,
    /// In the order given.
    pub seats: Vec<SeatEquity>,
    /// What is played.
    pub game: Game,
    /// With [`Each::Hand`](super::Each::Hand): those of the first seat that can be dealt, the highest ranks first.
    /// A sample has those that came up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<Vec<HandEquity>>,
    /// With [`Each::Card`](super::Each::Card): likewise, the cards that can come next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<Vec<CardEquity>>,
}

/// The two ways to work out an [`Equity`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Every deal was counted.
    Exact,
    /// Random deals were played out.
    Sampled,
}

/// One seat's part of an [`Equity`]. Each share is from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatEquity {
    /// Which seat, counted from 1.
    pub seat: usize,
    /// Its share of the pot.
    pub equity: f64,
    /// How often it takes the whole pot.
    pub win: f64,
    /// How often it takes a part of it.
    pub tie: f64,
    /// Of the equity. It is 0 if the answer is exact.
    pub standard_error: f64,
    /// How often it ends with each category, the best first.
    #[serde(serialize_with = "with_names")]
    pub categories: Vec<(Category, f64)>,
    /// In hi-lo.
    #[serde(flatten)]
    pub hi_lo: Option<HiLo>,
}

/// Where a seat's equity in hi-lo comes from. `high` and `low` add up to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HiLo {
    /// The share of the pot that its high hand wins, which is up to the whole where there is no low.
    pub high: f64,
    /// The share that its low wins.
    pub low: f64,
    /// How often it takes the whole pot.
    pub scoop: f64,
}

fn with_names<S: Serializer>(categories: &[(Category, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Ending {
        category: Category,
        share: f64,
    }
    serializer.collect_seq(categories.iter().map(|&(category, share)| Ending { category, share }))
}

/// What [`Matchup::each`](super::Matchup::each) takes an equity apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Each {
    /// Each hand of the first seat, in hold'em
    Hand,
    /// Each card that may come next, on a flop or a turn
    Card,
}

/// How the first seat does when it holds one hand of its range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandEquity {
    /// Its two cards.
    #[serde(serialize_with = "as_word")]
    pub hand: Hand,
    /// In the range.
    pub weight: f64,
    /// Its share of the pot.
    pub equity: f64,
    /// How often it takes the whole pot.
    pub win: f64,
    /// How often it takes a part of it.
    pub tie: f64,
    /// How often the seat holds it, given its weight and the cards that the other seats need.
    /// It is what averages the hands into a cell of the grid, and is left out of JSON and CSV.
    #[serde(skip)]
    pub frequency: f64,
}

/// How the seats do when one card comes next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CardEquity {
    /// The card.
    pub card: Card,
    /// Each seat's share of the pot.
    pub equities: Vec<f64>,
}
