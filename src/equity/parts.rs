//! An equity taken apart, by the first seat's hand or by the next card.

use croupier_core::cards::{Card, Hand};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::exact::symmetry::Symmetry;
use super::spot::Spot;
use super::tally::{self, Tally};
use crate::ranges::HandRange;
use crate::ranges::holdem::holes;
use crate::ranges::listing::{as_word, highest_first};

/// What [`Matchup::each`](super::Matchup::each) takes an equity apart by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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

impl Tally {
    /// One part. A deal that stood for its renamings under `symmetry` was tallied under just one of their
    /// names. In a sample, the same sum pools the parts that are alike.
    fn whole_part(&self, cards: Hand, symmetry: &Symmetry, number: fn(Hand) -> usize) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        // In one order, so that parts that are alike round alike.
        for number in symmetry.renamings_of(cards).map(number).sorted_unstable() {
            tally::add(&mut sums, &self.parts[number * self.width..]);
        }
        sums
    }

    /// Those that were dealt at all. `range` is the first seat as it was given.
    pub fn hands(&self, spot: &Spot, range: &HandRange) -> Vec<HandEquity> {
        let hands = spot.seats[0].iter().filter_map(|combo| {
            let mut by_sharers = self.whole_part(combo.hand, &spot.symmetry, holes::number);
            by_sharers.iter_mut().for_each(|weight| *weight = weight.max(0.0));
            let (total, split) = (by_sharers.iter().sum::<f64>(), by_sharers[2..].iter().sum::<f64>());
            let won = by_sharers[1..].iter().zip(1..).map(|(weight, sharers)| weight / f64::from(sharers));
            (total > 0.0).then(|| HandEquity {
                hand: combo.hand,
                weight: range.weight_of(combo.hand).unwrap_or(1.0),
                equity: won.sum::<f64>() / total,
                win: by_sharers[1] / total,
                tie: split / total,
                frequency: total,
            })
        });
        let mut hands = hands.sorted_by_cached_key(|part| highest_first(part.hand)).collect_vec();
        let total: f64 = hands.iter().map(|part| part.frequency).sum();
        hands.iter_mut().for_each(|part| part.frequency /= total);
        hands
    }

    /// Those that came at all.
    pub fn cards(&self, spot: &Spot) -> Vec<CardEquity> {
        let id = |card: Hand| card.iter().map(|card| usize::from(card.id())).sum();
        let cards = spot.live.iter().filter_map(|card| {
            let part = self.whole_part(card.into(), &spot.symmetry, id);
            let equity = |seat| {
                let outcomes = tally::outcomes_of(&part, spot.game, seat);
                let total: f64 = outcomes.iter().map(|(weight, _)| weight).sum();
                let won: f64 = outcomes.iter().map(|(weight, [high, low])| weight * (high + low)).sum();
                (total > 0.0).then(|| won / total)
            };
            Some(CardEquity { card, equities: (0..spot.seats.len()).map(equity).collect::<Option<_>>()? })
        });
        cards.collect()
    }
}
