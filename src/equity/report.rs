use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;
use croupier_core::ranking::{Category, Rules};
use serde::{Deserialize, Serialize, Serializer};

use crate::ranges::listing::as_word;

/// The result of a [`Matchup`](super::Matchup).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equity {
    /// The rules in force.
    pub rules: Rules,
    /// The method that computed the result.
    pub method: Method,
    /// The number of deals sampled. For an exact result, it is the number of distinct deals, ignoring their weights.
    pub deals: u64,
    /// The seed of the sample, or `None` if the answer is exact.
    pub seed: Option<u64>,
    /// The result of each seat, in the order that the seats were given.
    pub seats: Vec<SeatEquity>,
    /// The game that is played.
    pub game: Game,
    /// With [`Each::Hand`](super::Each::Hand), the results for each hand that the first seat can be dealt, highest
    /// ranks first. A sample lists only the hands that were dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<Vec<HandEquity>>,
    /// With [`Each::Card`](super::Each::Card), the results for each card that can come next, highest ranks first. A
    /// sample lists only the cards that were dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<Vec<CardEquity>>,
    /// What the percentages of Omaha ranges are ordered by, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
    /// The number of cards that each seat holds. It is left out of JSON and CSV.
    #[serde(skip)]
    pub hole: usize,
}

/// The two ways to compute an [`Equity`].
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
    /// The seat's number, counted from 1.
    pub seat: usize,
    /// The seat's average share of the pot.
    pub equity: f64,
    /// How often the seat takes the whole pot.
    pub win: f64,
    /// How often the seat takes only part of the pot.
    pub tie: f64,
    /// The standard error of `equity`. It is 0 if the result is exact.
    pub standard_error: f64,
    /// How often the seat ends with each hand category, the best category first.
    #[serde(serialize_with = "with_names")]
    pub categories: Vec<(Category, f64)>,
    /// The high and low parts of the equity, in a hi-lo game.
    #[serde(flatten)]
    pub hi_lo: Option<HiLo>,
}

/// A seat's hi-lo equity, split by how it is won. `high` and `low` add up to the equity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HiLo {
    /// The share of the pot that the seat's high hand wins. When there is no low, it can win the whole pot.
    pub high: f64,
    /// The share of the pot that the seat's low hand wins.
    pub low: f64,
    /// How often the seat takes the whole pot.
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

/// The breakdown of an equity that [`Matchup::each`](super::Matchup::each) asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Each {
    /// Each hand of the first seat, in hold'em or Omaha
    Hand,
    /// Each card that may come next, on a flop or a turn
    Card,
}

/// How the first seat does when it holds one hand of its range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandEquity {
    /// The hole cards.
    #[serde(serialize_with = "as_word")]
    pub hand: Hand,
    /// The hand's weight in the range.
    pub weight: f64,
    /// The hand's average share of the pot.
    pub equity: f64,
    /// How often the hand takes the whole pot.
    pub win: f64,
    /// How often the hand takes only part of the pot.
    pub tie: f64,
    /// How often the seat holds this hand, given its weight and the cards that the other seats need. It weights the
    /// average of the hands in a cell of the grid, and is left out of JSON and CSV.
    #[serde(skip)]
    pub frequency: f64,
    /// In Omaha, the number of hands that this row stands for. They differ only by a renaming of suits that changes
    /// nothing about the matchup, so their results are the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combinations: Option<u64>,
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
