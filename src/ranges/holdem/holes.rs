//! Numbers the 1,326 hold'em hands.

use croupier_core::cards::{Card, Hand};

/// The number of distinct hold'em hands.
pub const COMBINATIONS: usize = 1326;

/// The higher and the lower card id of each hand, in PioSolver's order.
pub static IDS: [[u8; 2]; COMBINATIONS] = {
    let (mut ids, mut number) = ([[1, 0]; COMBINATIONS], 1);
    while number < COMBINATIONS {
        let [high, low] = ids[number - 1];
        ids[number] = if low + 1 < high { [high, low + 1] } else { [high + 1, 0] };
        number += 1;
    }
    ids
};

/// Returns the number of the hand with these two card ids, which must differ and may be in either order.
#[inline]
pub fn number_of_ids(first: u8, second: u8) -> usize {
    let (high, low) = (usize::from(first.max(second)), usize::from(first.min(second)));
    high * (high - 1) / 2 + low
}

/// Returns the number of a two-card hand.
#[inline]
pub fn number(hole: Hand) -> usize {
    let mut ids = hole.by_suit().map(Card::id);
    number_of_ids(ids.next().unwrap_or(1), ids.next().unwrap_or(0))
}

#[inline]
pub fn hand(number: usize) -> Hand {
    IDS[number].into_iter().map(Card::from_valid_id).collect()
}
