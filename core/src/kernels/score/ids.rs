//! Five to seven ids in byte lanes, under the rule sets in which the strongest hand wins.

use seq_macro::seq;

use super::Scores;
use super::value::{Ranks, Valuer, store_zipped};
use crate::kernels::Column;
use crate::kernels::column::{row_of, vectors};
use crate::kernels::lookahead::Lookahead;
use crate::kernels::repeats::distinct;
use crate::kernels::rows::{beyond_deck, short_rows};
use crate::kernels::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use crate::ranking::{Rules, Score, digest};

/// The low and the high byte of each rank's bit, with the ace on top and with the ace below the two.
const RANK_BITS: [[[u8; SEGMENT]; 2]; 2] = {
    let mut tables = [[[0; SEGMENT]; 2]; 2];
    let mut rank = 0;
    while rank < 13 {
        [tables[0][0][rank], tables[0][1][rank]] = (1u16 << rank).to_le_bytes();
        [tables[1][0][rank], tables[1][1][rank]] = (1u16 << ((rank + 1) % 13)).to_le_bytes();
        rank += 1;
    }
    tables
};

/// The low and the high byte of the bit of each id's rank.
#[inline(always)]
pub fn rank_bits<S: Simd>(simd: S, ace_low: bool, ids: S::Vector) -> [S::Vector; 2] {
    let [low, high] = &RANK_BITS[usize::from(ace_low)];
    let ranks = simd.shr8(ids, 2);
    [simd.table(low).lookup(ranks), simd.table(high).lookup(ranks)]
}

/// In its low two bits, the suit of the flush if there is one.
#[inline(always)]
pub fn flush_suit<V: Vector, const CARDS: usize>(cards: &[V]) -> V {
    if CARDS == 5 {
        return cards[0];
    }
    // A flush takes in three of any five cards, so each bit of its suit is their majority.
    let [a, b, c, d, e] = [cards[0], cards[1], cards[2], cards[3], cards[4]];
    let (one_or_three, two_or_three) = (a ^ b ^ c, a & b | c & (a | b));
    two_or_three & (one_or_three | d | e) | one_or_three & d & e
}

#[inline(always)]
fn score_lanes<S: Simd, const CARDS: usize>(
    simd: S,
    valuer: &Valuer<S>,
    cards: &[S::Vector],
    out: &mut [u8],
) {
    let zero = simd.splat8(0);
    let suit = flush_suit::<_, CARDS>(cards);

    // Masks of ranks are built a byte at a time, twice as many to a vector.
    let (mut held, mut suited, mut in_suit, mut unlike) = ([[zero; 4]; 2], [zero; 2], zero, zero);
    seq!(CARD in 0..7 {
        if let Some(&card) = cards[..CARDS].get(CARD) {
            let bits = rank_bits(simd, false, card);
            let is_suited = ((card ^ suit) & simd.splat8(3)).eq8(zero);
            (in_suit, unlike) = (in_suit.count8(is_suited), unlike | card ^ suit);
            seq!(BYTE in 0..2 {
                let ([once, twice, thrice, quads], bit) = (held[BYTE], bits[BYTE]);
                held[BYTE] = [once | bit, twice | once & bit, thrice | twice & bit, quads | thrice & bit];
                suited[BYTE] = suited[BYTE].add8(bit & is_suited);
            });
        }
    });
    let mut is_flush = in_suit.gt8(simd.splat8(4));
    if CARDS == 5 {
        (is_flush, suited) = ((unlike & simd.splat8(3)).eq8(zero), [held[0][0], held[1][0]]);
    }
    let count = is_flush.select8(in_suit, simd.splat8(CARDS as u8));

    let [low, high] = held;
    let held = [low[0].zip8(high[0]), low[1].zip8(high[1]), low[2].zip8(high[2]), low[3].zip8(high[3])];
    let (flush, count) = ((suited[0] & is_flush).zip8(suited[1] & is_flush), count.zip8(zero));
    let mut scores = [[zero; 2]; 2];
    seq!(HALF in 0..2 {
        scores[HALF] = valuer.scores::<CARDS, true>(Ranks {
            held: [held[0][HALF], held[1][HALF], held[2][HALF], held[3][HALF]],
            flush: flush[HALF],
            spare: [count[HALF].gt16(simd.splat16(5)), count[HALF].gt16(simd.splat16(6))],
        });
    });
    store_zipped::<S>(scores, out);
}

pub fn columns<const CARDS: usize>(
    level: VectorLevel,
    rules: Rules,
    columns: &[&Column],
    scores: &mut Scores,
    rows: usize,
) {
    dispatch!(level, simd => score_columns::<_, CARDS>(simd, rules, columns, rows, bytemuck::bytes_of_mut(&mut scores.0)), else {
        let columns: &[&Column; CARDS] = &std::array::from_fn(|card| columns[card]);
        let scores = scores.0[..rows].iter_mut().enumerate();
        match rules {
            // The usual rules are compiled in.
            Rules::Standard => scores.for_each(|(row, score)| *score = digest::score_checked(Rules::Standard, move || row_of::<CARDS>(columns, row))),
            _ => scores.for_each(|(row, score)| *score = digest::score_checked(rules, move || row_of::<CARDS>(columns, row))),
        }
    });
}

#[inline(always)]
fn score_columns<S: Simd, const CARDS: usize>(
    simd: S,
    rules: Rules,
    columns: &[&Column],
    rows: usize,
    out: &mut [u8],
) {
    let (valuer, columns) = (Valuer::new(simd, rules), &columns[..CARDS]);
    for row in vectors(simd, rows) {
        let mut cards = [simd.splat8(0); 7];
        seq!(CARD in 0..7 {
            if let Some(column) = columns.get(CARD) {
                cards[CARD] = simd.load(&column[row..]);
            }
        });
        score_lanes::<S, CARDS>(simd, &valuer, &cards, &mut out[4 * row..]);
    }
}

/// Scores rows of five to seven ids straight from an array, and says how many. It stops a little
/// before the end, or before a bad row. The strongest five play.
pub fn id_rows(level: VectorLevel, rules: Rules, ids: &[u8], width: usize, scores: &mut [Score]) -> usize {
    match width {
        5 => rows_of::<5, 10>(level, rules, ids, scores),
        6 => rows_of::<6, 12>(level, rules, ids, scores),
        7 => rows_of::<7, 14>(level, rules, ids, scores),
        _ => 0,
    }
}

fn rows_of<const CARDS: usize, const TWO_ROWS: usize>(
    level: VectorLevel,
    rules: Rules,
    ids: &[u8],
    scores: &mut [Score],
) -> usize {
    dispatch!(level, simd => score_rows::<_, CARDS, TWO_ROWS>(simd, rules, ids, bytemuck::cast_slice_mut(scores)), else {
        let rows = ids.as_chunks::<CARDS>().0.iter().zip(scores);
        match rules {
            // The usual rules are compiled in.
            Rules::Standard => rows.map_while(|(ids, place)| Rules::Standard.score_ids(ids).map(|score| *place = score).ok()).count(),
            _ => rows.map_while(|(ids, place)| rules.score_ids(ids).map(|score| *place = score).ok()).count(),
        }
    })
}

#[inline(always)]
fn score_rows<S: Simd, const CARDS: usize, const TWO_ROWS: usize>(
    simd: S,
    rules: Rules,
    mut ids: &[u8],
    out: &mut [u8],
) -> usize {
    let (valuer, lowest) = (Valuer::new(simd, rules), simd.splat8(rules.deck().lowest_id()));
    let mut done = 0;
    for out in out.chunks_exact_mut(4 * S::BYTES) {
        let Some(rows) = ids.get(..S::BYTES * CARDS + SEGMENT) else { break };
        let cards = short_rows::<S, CARDS, TWO_ROWS>(simd, rows);
        Lookahead::new(rows).fetch(S::BYTES * CARDS);
        Lookahead::new(out).fetch(4 * S::BYTES);
        let mut greatest = simd.splat8(0);
        seq!(CARD in 0..7 {
            if let Some(card) = cards[..CARDS].get(CARD) {
                greatest = greatest.max8(card.sub8(lowest));
            }
        });
        if !(beyond_deck(simd, rules.deck(), greatest) | (!distinct(simd, &cards[..CARDS])).lanes8())
            .is_empty()
        {
            break;
        }
        score_lanes::<S, CARDS>(simd, &valuer, &cards, out);
        (ids, done) = (&ids[S::BYTES * CARDS..], done + S::BYTES);
    }
    done
}
