//! Finds the rows that contain a repeated card.

use seq_macro::seq;

use super::simd::{Lanes, Simd, Vector};
use super::{Column, ROWS};
use crate::cards::Deck;

/// Which cards of a row must differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Distinct {
    /// All the cards must differ.
    #[default]
    All,
    /// The cards of each seat, together with the board, must differ. The mask has a bit set at the position
    /// just after each seat's last card. The cards after the last seat are the board.
    WithinSeats(u64),
}

impl Distinct {
    /// Returns the lanes that have a forbidden repeat, in the vector of rows that starts at `row`.
    #[inline(always)]
    pub(super) fn repeats<S: Simd>(self, simd: S, columns: &[Column], row: usize) -> Lanes<S::Vector> {
        let (first_unchecked, mut distinct) = match self {
            Distinct::All => (IN_REGISTERS, all_distinct(simd, columns, row)),
            Distinct::WithinSeats(_) => (1, simd.splat8(u8::MAX)),
        };
        for card in first_unchecked..columns.len() {
            for earlier in &columns[self.first_column_to_compare(card)..card] {
                distinct =
                    distinct.and_unequal8(simd.load(&columns[card][row..]), simd.load(&earlier[row..]));
            }
        }
        (!distinct).lanes8()
    }

    /// Writes `ids` to one row of `columns`. Returns true if all the cards are in `deck` and there is no
    /// forbidden repeat.
    #[inline(always)]
    pub(super) fn fill_row(
        self,
        deck: Deck,
        ids: impl Iterator<Item = u8>,
        columns: &mut [Column],
        row: usize,
    ) -> bool {
        // The sum of the bits equals their OR only if no card is repeated.
        let (mut joined, mut added) = (0u64, 0u64);
        for (column, id) in columns.iter_mut().zip(ids) {
            column[row % ROWS] = id;
            (joined, added) =
                (joined | ID_BITS[usize::from(id)], added.wrapping_add(ID_BITS[usize::from(id)]));
        }
        let in_deck = (1 << 52) - (1 << deck.lowest_id());
        joined & !in_deck == 0 && (joined == added || self.allows_repeats(columns, row))
    }

    #[cold]
    fn allows_repeats(self, columns: &[Column], row: usize) -> bool {
        (1..columns.len()).all(|card| {
            columns[self.first_column_to_compare(card)..card]
                .iter()
                .all(|rival| rival[row] != columns[card][row])
        })
    }

    /// Returns the first column that column `card` must differ from. It must differ from every column from
    /// there up to `card`.
    #[inline(always)]
    fn first_column_to_compare(self, card: usize) -> usize {
        let Distinct::WithinSeats(ends) = self else { return 0 };
        let (later_ends, ends_so_far) = (ends >> card >> 1, ends & u64::MAX >> (63 - card));
        if later_ends == 0 { 0 } else { (ends_so_far | 1).ilog2() as usize }
    }
}

/// The bit for each card id. Any byte that is not a valid id maps to the top bit.
static ID_BITS: [u64; 256] = {
    let mut table = [1 << 63; 256];
    let mut id = 0;
    while id < 52 {
        table[id] = 1 << id;
        id += 1;
    }
    table
};

const IN_REGISTERS: usize = 10;

/// Returns a mask of the rows in which the first [`IN_REGISTERS`] columns all differ.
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

/// Returns a mask of the lanes in which all of `cards` differ. There may be up to ten cards.
#[inline(always)]
pub(super) fn distinct<S: Simd>(simd: S, cards: &[S::Vector]) -> S::Vector {
    // Each comparison depends on the previous one in its chain, so several chains run in parallel.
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
