//! Finding the rows that hold a card twice.

use seq_macro::seq;

use super::Column;
use super::simd::{Simd, Vector};

/// Which cards of a row must differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Distinct {
    /// All of them.
    #[default]
    All,
    /// Those of one seat and the board. There is a bit for each card at which a seat ends, and
    /// the cards after the last seat are the board.
    WithinSeats(u64),
}

impl Distinct {
    /// A bit for each of one vector of rows that breaks this.
    #[inline(always)]
    pub(super) fn repeats<S: Simd>(self, simd: S, columns: &[Column], row: usize) -> u64 {
        let (seat_ends, first_unchecked, mut distinct) = match self {
            Distinct::All => (0, IN_REGISTERS, all_distinct(simd, columns, row)),
            Distinct::WithinSeats(ends) => (ends, 1, simd.splat8(u8::MAX)),
        };
        for card in first_unchecked..columns.len() {
            let (later_ends, ends_so_far) = (seat_ends >> card >> 1, seat_ends & u64::MAX >> (63 - card));
            let (is_board, seat_start) = (later_ends == 0, (ends_so_far | 1).ilog2() as usize);
            for earlier in &columns[if is_board { 0 } else { seat_start }..card] {
                distinct =
                    distinct.and_unequal8(simd.load(&columns[card][row..]), simd.load(&earlier[row..]));
            }
        }
        (!distinct).bits8()
    }
}

const IN_REGISTERS: usize = 10;

/// A mask of the rows in which the first [`IN_REGISTERS`] columns all differ.
#[inline(always)]
fn all_distinct<S: Simd>(simd: S, columns: &[Column], row: usize) -> S::Vector {
    let mut cards = [simd.splat8(0); IN_REGISTERS];
    seq!(CARD in 0..10 {
        if let Some(column) = columns.get(CARD) {
            cards[CARD] = simd.load(&column[row..]);
        }
    });
    distinct(simd, &cards[..columns.len().min(IN_REGISTERS)])
}

/// A mask of the lanes in which up to ten cards all differ.
#[inline(always)]
pub(super) fn distinct<S: Simd>(simd: S, cards: &[S::Vector]) -> S::Vector {
    // Each comparison waits for the last of its chain, so there are several chains.
    let mut chains = [simd.splat8(u8::MAX); 4];
    seq!(CARD in 1..10 {
        if let Some(&card) = cards.get(CARD) {
            seq!(EARLIER in 0..CARD {
                let chain = &mut chains[(CARD + EARLIER) % 4];
                *chain = chain.and_unequal8(card, cards[EARLIER]);
            });
        }
    });
    chains[0] & chains[1] & chains[2] & chains[3]
}
