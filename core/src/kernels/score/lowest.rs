//! Scores the best five of five to seven card ids under `ace-to-five`, without trying every combination.

use seq_macro::seq;

use super::Scores;
use super::ids::rank_bits;
use super::value::{LaneScorer, Ranks, store_zipped};
use crate::kernels::Column;
use crate::kernels::column::{row_of, vectors};
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::ranking::{Rules, digest};

const RULES: Rules = Rules::AceToFive;

pub fn best(level: VectorLevel, cards: &[&Column], scores: &mut Scores, rows: usize) {
    dispatch!(level, simd => score_rows(simd, cards, rows, bytemuck::bytes_of_mut(&mut scores.0)), else {
        for (row, score) in scores.0[..rows].iter_mut().enumerate() {
            *score = match cards.len() {
                5 => digest::score_checked::<5>(RULES, || row_of(cards, row)),
                6 => digest::score_checked::<6>(RULES, || row_of(cards, row)),
                _ => digest::score_checked::<7>(RULES, || row_of(cards, row)),
            };
        }
    });
}

#[inline(always)]
fn score_rows<S: Simd>(simd: S, cards: &[&Column], rows: usize, out: &mut [u8]) {
    let (scorer, zero, invert) =
        (LaneScorer::new(simd, RULES), simd.splat8(0), simd.splat32(RULES.inversion()));
    for row in vectors(simd, rows) {
        let mut held = [[zero; 4]; 2];
        for card in cards {
            let bits = rank_bits(simd, true, simd.load(&card[row..]));
            seq!(BYTE in 0..2 {
                let ([once, twice, thrice, quads], bit) = (held[BYTE], bits[BYTE]);
                held[BYTE] = [once | bit, twice | once & bit, thrice | twice & bit, quads | thrice & bit];
            });
        }
        let ([low, high], mut scores) = (held, [[zero; 2]; 2]);
        let zipped = [low[0].zip8(high[0]), low[1].zip8(high[1]), low[2].zip8(high[2]), low[3].zip8(high[3])];
        seq!(HALF in 0..2 {
            let held = lowest_five(simd, [zipped[0][HALF], zipped[1][HALF], zipped[2][HALF], zipped[3][HALF]]);
            let [first, second] = scorer.scores::<5, false>(Ranks { held, flush: zero, spare: [zero; 2] });
            scores[HALF] = [first ^ invert, second ^ invert];
        });
        store_zipped::<S>(scores, &mut out[4 * row..]);
    }
}

/// Selects one card of each rank from the lowest up, then a second card of each, and so on until there are five.
#[inline(always)]
fn lowest_five<S: Simd>(simd: S, mut held: [S::Vector; 4]) -> [S::Vector; 4] {
    /// The most cards taken from each layer of `held`. Five cards have at most two pairs, and at most one
    /// three or four of a kind.
    const MOST_TAKEN: [usize; 4] = [5, 2, 1, 1];
    let (zero, mut wanted) = (simd.splat16(0), simd.splat16(5));
    seq!(LAYER in 0..4 {
        let mut rest = held[LAYER];
        for _ in 0..MOST_TAKEN[LAYER] {
            // A true mask lane equals -1, so adding `takes` both clears the lowest bit of `rest` and
            // decrements `wanted`.
            let takes = rest.min16(wanted).gt16(zero);
            (rest, wanted) = (rest & rest.add16(takes), wanted.add16(takes));
        }
        held[LAYER] = held[LAYER] ^ rest;
    });
    held
}
