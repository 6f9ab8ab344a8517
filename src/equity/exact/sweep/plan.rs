use std::cmp::Reverse;

use croupier_core::cards::Hand;
use itertools::Itertools;

use crate::equity::holdem::by_card::ByCard;
use crate::equity::holdem::scorer::HoleList;
use crate::equity::spot::Spot;
use crate::ranges::holdem::holes;
use crate::ranges::holdem::holes::{COMBINATIONS, IDS};

/// Returns the two seats with the widest ranges, and the other seats. Both lists are in seat order.
pub fn divide(spot: &Spot) -> ([usize; 2], Vec<usize>) {
    let mut seats =
        (0..spot.seats.len()).sorted_by_key(|&seat| Reverse(spot.seats[seat].len())).collect_vec();
    seats[..2].sort_unstable();
    seats[2..].sort_unstable();
    ([seats[0], seats[1]], seats.split_off(2))
}

/// The data of a sweep that is the same on every board.
pub struct SweepPlan<'a> {
    pub spot: &'a Spot,
    pub swept: [usize; 2],
    pub others: Vec<usize>,
    /// The hands of all the seats.
    pub list: HoleList,
    /// The cards of each hand and its weights in the two swept ranges, by hand number.
    pub entries: Vec<(Hand, [f64; 2])>,
}

impl<'a> SweepPlan<'a> {
    pub fn new(spot: &'a Spot) -> SweepPlan<'a> {
        let (swept, others) = divide(spot);
        let mut entries = vec![(Hand::EMPTY, [0.0; 2]); COMBINATIONS];
        for (seat, range) in spot.seats.iter().enumerate() {
            let side = swept.iter().position(|&swept| swept == seat);
            for combo in range {
                let (hand, weights) = &mut entries[holes::number(combo.hand)];
                *hand = combo.hand;
                side.into_iter().for_each(|side| weights[side] = combo.weight);
            }
        }
        let list = entries.iter().positions(|(hand, _)| !hand.is_empty()).collect();
        SweepPlan { spot, swept, others, list, entries }
    }

    /// Returns the number of ways to give both swept seats a hand without using the `taken` cards.
    pub fn pairs_without(&self, taken: Hand) -> u64 {
        let held = |side: usize| {
            let is_held = move |(_, (hand, weights)): &(_, &(Hand, [f64; 2]))| {
                weights[side] > 0.0 && (*hand & taken).is_empty()
            };
            IDS.iter().zip(&self.entries).filter(is_held)
        };
        let mut second = ByCard::default();
        held(1).for_each(|(&ids, _)| second.insert(ids, 1));
        held(0).map(|(&ids, (_, weights))| second.beside(ids, u64::from(weights[1] > 0.0))).sum()
    }
}
