//! Finding the rows that hold a card twice.

use seq_macro::seq;

use super::Column;
use super::simd::{Simd, Vector};

const IN_REGISTERS: usize = 10;

/// A bit for each of one vector of rows in which two of these columns are equal.
#[inline(always)]
pub fn repeats<S: Simd>(simd: S, columns: &[Column], row: usize) -> u64 {
    let mut distinct = simd.splat8(u8::MAX);
    let mut cards = [distinct; IN_REGISTERS];
    seq!(CARD in 0..10 {
        if let Some(column) = columns.get(CARD) {
            cards[CARD] = simd.load(&column[row..]);
            seq!(EARLIER in 0..CARD {
                distinct = distinct.and_unequal8(cards[CARD], cards[EARLIER]);
            });
        }
    });
    for card in IN_REGISTERS..columns.len() {
        for earlier in &columns[..card] {
            distinct = distinct.and_unequal8(simd.load(&columns[card][row..]), simd.load(&earlier[row..]));
        }
    }
    (!distinct).bits8()
}
