//! Scores the low half of hi-lo games. The eight low ranks fit in a byte lane, so this is far cheaper than
//! scoring the high half.

use super::value::store_zipped;
use super::{HandColumns, Scores};
use crate::cards::sizes;
use crate::game::{Choice, low};
use crate::kernels::Column;
use crate::kernels::column::vectors;
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::ranking::{Category, Rules, Score};

impl HandColumns<'_> {
    /// Like [`HandColumns::score`], but scores the low hand. A row with no low gets [`Score::default`].
    pub fn score_low(&self, level: VectorLevel, rows: usize, scores: &mut Scores) {
        let ((hole, board), choice) = (self.cards().split_at(self.hole), self.game.choice());
        dispatch!(level, simd => score_rows(simd, choice, hole, board, rows, bytemuck::bytes_of_mut(&mut scores.0)), else {
            for (row, score) in scores.0[..rows].iter_mut().enumerate() {
                let ranks = |cards: &[&Column]| cards.iter().fold(0, |ranks, card| ranks | low::BITS[usize::from(card[row] / 4) % 16]);
                *score = low::score(choice, ranks(hole), ranks(board));
            }
        });
    }
}

#[inline(always)]
fn score_rows<S: Simd>(
    simd: S,
    choice: Choice,
    hole: &[&Column],
    board: &[&Column],
    rows: usize,
    out: &mut [u8],
) {
    let top_byte = u32::from(Score::new(Rules::AceToFive, Category::HighCard, 0, 0)).to_le_bytes()[3];
    let zero = simd.splat8(0);
    for row in vectors(simd, rows) {
        let (mut held, mut shared) = ([zero; sizes::HAND.most], zero);
        for (bit, card) in held.iter_mut().zip(hole) {
            *bit = low_bit(simd, card, row);
        }
        for card in board {
            shared = shared | low_bit(simd, card, row);
        }
        // Low masks are inverted, as they are in a score, so a greater value is a better low and 0 means no low.
        let (held, mut best) = (&held[..hole.len()], zero);
        if choice == Choice::TwoAndThree {
            for (place, &second) in held.iter().enumerate() {
                for &first in &held[..place] {
                    let (pair, is_no_pair) =
                        (first | second, first.eq8(second) | first.min8(second).eq8(zero));
                    best = best.max8(without_lowest::<S, 3>(simd, shared & !pair) & !(pair | is_no_pair));
                }
            }
        } else {
            for &bit in held {
                shared = shared | bit;
            }
            best = without_lowest::<S, 5>(simd, shared);
        }
        let is_low = !best.eq8(zero);
        let (bottom, top) = (best.zip8(is_low), is_low.zip8(is_low & simd.splat8(top_byte)));
        store_zipped::<S>([bottom[0].zip16(top[0]), bottom[1].zip16(top[1])], &mut out[4 * row..]);
    }
}

#[inline(always)]
fn low_bit<S: Simd>(simd: S, card: &Column, row: usize) -> S::Vector {
    simd.table(&low::BITS).lookup(simd.shr8(simd.load(&card[row..]), 2))
}

/// Returns the complement of the `COUNT` lowest bits set in `ranks`, or 0 if fewer than `COUNT` bits are set.
#[inline(always)]
fn without_lowest<S: Simd, const COUNT: usize>(simd: S, ranks: S::Vector) -> S::Vector {
    let (one, mut rest) = (simd.splat8(1), ranks);
    for _ in 1..COUNT {
        rest = rest & rest.sub8(one);
    }
    let lowest = ranks ^ rest & rest.sub8(one);
    !(lowest | rest.eq8(simd.splat8(0)))
}
