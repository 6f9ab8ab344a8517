//! Converts row-major arrays of card ids to columns.

use seq_macro::seq;

use super::column::vectors;
use super::lookahead::Lookahead;
use super::simd::{Every, Lanes, SEGMENT, Simd, Vector, VectorLevel, dispatch};
use super::transpose::{riffle16, transpose};
use super::{Column, Distinct, ROWS};
use crate::cards::Deck;

/// Transposes rows of `ids` into `columns`, one column per card, and returns the number of rows decoded.
/// Decoding stops when the batch is full, or at a row with a card that is repeated or not in the deck.
pub fn decode_ids(
    level: VectorLevel,
    deck: Deck,
    distinct: Distinct,
    ids: &[u8],
    columns: &mut [Column],
) -> usize {
    let width = columns.len();
    let rows = ROWS.min(ids.len() / width);
    dispatch!(level, simd => {
        let (lanes, mut padded) = (simd.lanes(), Vec::new());
        for row in vectors(simd, rows) {
            let ids = with_room(&ids[row * width..], lanes * width + SEGMENT, &mut padded);
            Lookahead::new(ids).fetch(lanes * width);
            let mut strays = simd.splat8(0);
            for (window, columns) in columns.chunks_mut(SEGMENT).enumerate() {
                let cards = transpose(simd.load_strided(&ids[window * SEGMENT..], width));
                seq!(CARD in 0..16 {
                    if let Some(column) = columns.get_mut(CARD) {
                        cards[CARD].store(&mut column[row..]);
                        strays = strays.max8(cards[CARD].sub8(simd.splat8(deck.lowest_id())));
                    }
                });
            }
            let invalid_lanes = beyond_deck(simd, deck, strays) | distinct.repeats(simd, columns, row);
            if let Some(lane) = invalid_lanes.first() {
                return rows.min(row + lane);
            }
        }
        rows
    }, else {
        let is_good = |&row: &usize| distinct.fill_row(deck, ids[row * width..].iter().copied(), columns, row);
        (0..rows).take_while(is_good).count()
    })
}

/// Returns the lanes that hold a card outside `deck`. `greatest` is each lane's largest offset from the
/// deck's lowest id.
#[inline(always)]
pub(super) fn beyond_deck<S: Simd>(simd: S, deck: Deck, greatest: S::Vector) -> Lanes<S::Vector> {
    greatest.max8(simd.splat8(deck.size() as u8)).eq8(greatest).lanes8()
}

/// Returns the first `reach` bytes of `bytes`. If `bytes` is shorter, returns a zero-padded copy stored in `padded`.
#[inline(always)]
pub(super) fn with_room<'a>(bytes: &'a [u8], reach: usize, padded: &'a mut Vec<u8>) -> &'a [u8] {
    #[cold]
    fn pad(bytes: &[u8], reach: usize, padded: &mut Vec<u8>) {
        bytes.clone_into(padded);
        padded.resize(reach, 0);
    }
    if bytes.len() < reach {
        pad(bytes, reach, padded);
        return &padded[..reach];
    }
    &bytes[..reach]
}

/// Transposes one vector of rows that have up to eight cards each. Two such rows fit in a segment, which
/// halves the work.
#[inline(always)]
pub(super) fn short_rows<S: Simd, const CARDS: usize, const TWO_ROWS: usize>(
    simd: S,
    ids: &[u8],
) -> [S::Vector; 8] {
    let side_by_side = const {
        let mut order = [0; SEGMENT];
        let mut at = 0;
        while at < 2 * CARDS {
            order[at] = (at / 2 + at % 2 * CARDS) as u8;
            at += 1;
        }
        order
    };
    let mut pairs: [S::Vector; 8] = simd.load_strided(ids, Every::<TWO_ROWS>);
    seq!(INDEX in 0..8 {
        pairs[INDEX] = pairs[INDEX].lookup(simd.table(&side_by_side));
    });
    riffle16(riffle16(riffle16(pairs)))
}
