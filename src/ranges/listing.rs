//! Lists the individual hands of a range.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use croupier_core::cards::Hand;
use croupier_core::cards::sizes::HOLDEM_HOLE;
use croupier_core::game::Game;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::holdem::holes::COMBINATIONS;
use super::{HandRange, RangeError};

/// The hands of a hold'em range, and its size.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RangeListing {
    /// The number of hands, ignoring their weights.
    pub combinations: usize,
    /// The range's share of all 1,326 hands, by weight.
    pub share: f64,
    /// The hands, highest ranks first.
    pub hands: Vec<WeightedHand>,
}

/// One hand of a range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WeightedHand {
    /// The two hole cards.
    #[serde(serialize_with = "as_word")]
    pub hand: Hand,
    /// The hand's weight, which is above 0 and at most 1.
    pub weight: f64,
}

/// Returns a key that sorts hands from high to low, by their ranks and then by their suits.
pub fn highest_first(hand: Hand) -> impl Ord {
    let (ranks, cards): (ArrayVec<_, 7>, ArrayVec<_, 7>) =
        hand.iter().take(7).map(|card| (card.rank(), card)).unzip();
    Reverse((ranks, cards))
}

pub fn as_word<S: Serializer>(hand: &Hand, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&hand.iter().format(""))
}

impl HandRange {
    /// Lists the hands that use none of the `dead` cards. Fails for a seat of a game other than hold'em.
    pub fn list(&self, dead: Hand) -> Result<RangeListing, RangeError> {
        self.list_for(Game::GUESSED, dead)
    }

    /// Like [`HandRange::list`], but also leaves out the cards that the deck of `game` lacks.
    pub fn list_for(&self, game: Game, dead: Hand) -> Result<RangeListing, RangeError> {
        if !self.is_holdem() || !game.is_guessed() && !HOLDEM_HOLE.allows(game.usual_hole(0)) {
            return Err(RangeError::NotHoldem);
        }
        let left = game.rules().deck().cards() - dead;
        let live = self.hands().filter(|&(hand, _)| (hand - left).is_empty());
        let mut hands = live.map(|(hand, weight)| WeightedHand { hand, weight }).collect_vec();
        hands.sort_by_cached_key(|held| highest_first(held.hand));
        let weight = hands.iter().fold(0.0, |sum, hand| sum + hand.weight);
        Ok(RangeListing { combinations: hands.len(), share: weight / COMBINATIONS as f64, hands })
    }
}
