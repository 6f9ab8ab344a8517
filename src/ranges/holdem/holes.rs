//! The 1,326 hold'em hands by number.

use croupier_core::cards::{Card, Hand};

/// All hold'em hands.
pub const COMBINATIONS: usize = 1326;

/// The higher id and the lower one of each hand, in PioSolver's order.
pub static IDS: [[u8; 2]; COMBINATIONS] = {
    let (mut ids, mut number) = ([[1, 0]; COMBINATIONS], 1);
    while number < COMBINATIONS {
        let [high, low] = ids[number - 1];
        ids[number] = if low + 1 < high { [high, low + 1] } else { [high + 1, 0] };
        number += 1;
    }
    ids
};

/// Of two different ids, in either order.
#[inline]
pub fn number_of_ids(first: u8, second: u8) -> usize {
    let (high, low) = (usize::from(first.max(second)), usize::from(first.min(second)));
    high * (high - 1) / 2 + low
}

/// Of two cards.
#[inline]
pub fn number(hole: Hand) -> usize {
    let mut ids = hole.by_suit().map(Card::id);
    number_of_ids(ids.next().unwrap_or(1), ids.next().unwrap_or(0))
}

#[inline]
pub fn hand(number: usize) -> Hand {
    IDS[number].into_iter().map(Card::from_valid_id).collect()
}
