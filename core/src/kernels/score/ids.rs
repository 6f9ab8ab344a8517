//! Scores five to seven card ids in SIMD byte lanes, under the rule sets in which the strongest hand wins.

use seq_macro::seq;

use super::Scores;
use super::value::{LaneScorer, Ranks, store_zipped};
use crate::kernels::Column;
use crate::kernels::column::{row_of, vectors};
use crate::kernels::lookahead::Lookahead;
use crate::kernels::repeats::distinct;
use crate::kernels::rows::{beyond_deck, short_rows};
use crate::kernels::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use crate::ranking::{Rules, Score, digest};

/// Lookup tables of the low and high bytes of each rank's bit: first with the ace high, then with the ace low.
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

/// Returns the low and high bytes of the rank bit of each card id.
#[inline(always)]
pub fn rank_bits<S: Simd>(simd: S, ace_low: bool, ids: S::Vector) -> [S::Vector; 2] {
    let [low, high] = &RANK_BITS[usize::from(ace_low)];
    let ranks = simd.shr8(ids, 2);
    [simd.table(low).lookup(ranks), simd.table(high).lookup(ranks)]
}

/// Returns the suit of the flush in the low two bits of each lane. The suit is arbitrary if there is no flush.
#[inline(always)]
pub fn flush_suit<V: Vector, const CARDS: usize>(cards: &[V]) -> V {
    if CARDS == 5 {
        return cards[0];
    }
    // A flush includes at least three of any five cards in the hand, so a majority vote gives each bit of its suit.
    let [a, b, c, d, e] = [cards[0], cards[1], cards[2], cards[3], cards[4]];
    let (one_or_three, two_or_three) = (a ^ b ^ c, a & b | c & (a | b));
    two_or_three & (one_or_three | d | e) | one_or_three & d & e
}

/// An accumulator for the cards of a hand. Each rank mask is built as separate low and high bytes, so that a
/// vector holds twice as many hands.
#[derive(Clone, Copy)]
struct Sum<V> {
    /// The only suit that could make a flush.
    suit: V,
    held: [[V; 4]; 2],
    suited: [V; 2],
    in_suit: V,
    /// The low two bits are zero unless some card has a suit other than `suit`.
    unlike: V,
}

impl<V: Vector> Sum<V> {
    #[inline(always)]
    fn new(zero: V, suit: V) -> Sum<V> {
        Sum { suit, held: [[zero; 4]; 2], suited: [zero; 2], in_suit: zero, unlike: zero }
    }

    #[inline(always)]
    fn with<S: Simd<Vector = V>>(mut self, simd: S, card: V) -> Sum<V> {
        let bits = rank_bits(simd, false, card);
        let is_suited = ((card ^ self.suit) & simd.splat8(3)).eq8(simd.splat8(0));
        (self.in_suit, self.unlike) = (self.in_suit.count8(is_suited), self.unlike | card ^ self.suit);
        seq!(BYTE in 0..2 {
            let ([once, twice, thrice, quads], bit) = (self.held[BYTE], bits[BYTE]);
            self.held[BYTE] = [once | bit, twice | once & bit, thrice | twice & bit, quads | thrice & bit];
            self.suited[BYTE] = self.suited[BYTE].add8(bit & is_suited);
        });
        self
    }

    #[inline(always)]
    fn score<S: Simd<Vector = V>, const CARDS: usize>(self, simd: S, scorer: &LaneScorer<S>, out: &mut [u8]) {
        let (zero, [low, high]) = (simd.splat8(0), self.held);
        let (is_flush, suited) = match CARDS {
            5 => ((self.unlike & simd.splat8(3)).eq8(zero), [low[0], high[0]]),
            _ => (self.in_suit.gt8(simd.splat8(4)), self.suited),
        };
        let count = is_flush.select8(self.in_suit, simd.splat8(CARDS as u8));

        let held = [low[0].zip8(high[0]), low[1].zip8(high[1]), low[2].zip8(high[2]), low[3].zip8(high[3])];
        let (flush, count) = ((suited[0] & is_flush).zip8(suited[1] & is_flush), count.zip8(zero));
        let mut scores = [[zero; 2]; 2];
        seq!(HALF in 0..2 {
            scores[HALF] = scorer.scores::<CARDS, true>(Ranks {
                held: [held[0][HALF], held[1][HALF], held[2][HALF], held[3][HALF]],
                flush: flush[HALF],
                spare: [count[HALF].gt16(simd.splat16(5)), count[HALF].gt16(simd.splat16(6))],
            });
        });
        store_zipped::<S>(scores, out);
    }
}

#[inline(always)]
fn score_lanes<S: Simd, const CARDS: usize>(
    simd: S,
    scorer: &LaneScorer<S>,
    cards: &[S::Vector],
    out: &mut [u8],
) {
    let mut sum = Sum::new(simd.splat8(0), flush_suit::<_, CARDS>(cards));
    seq!(CARD in 0..7 {
        if let Some(&card) = cards[..CARDS].get(CARD) {
            sum = sum.with(simd, card);
        }
    });
    sum.score::<S, CARDS>(simd, scorer, out);
}

/// Scores seats that have two hole cards each and share a five-card board. The board is accumulated only once.
#[inline(always)]
pub fn score_with_shared_board<S: Simd>(
    simd: S,
    rules: Rules,
    holes: &[[Column; 2]],
    board: &[Column; 5],
    rows: usize,
    scores: &mut [Scores],
) {
    let scorer = LaneScorer::new(simd, rules);
    for row in vectors(simd, rows) {
        let cards = seq!(CARD in 0..5 { [#(simd.load(&board[CARD][row..]),)*] });
        let mut shared = Sum::new(simd.splat8(0), flush_suit::<_, 7>(&cards));
        seq!(CARD in 0..5 {
            shared = shared.with(simd, cards[CARD]);
        });
        for ([first, second], scores) in holes.iter().zip(&mut *scores) {
            let hand = shared.with(simd, simd.load(&first[row..])).with(simd, simd.load(&second[row..]));
            hand.score::<S, 7>(simd, &scorer, &mut bytemuck::bytes_of_mut(&mut scores.0)[4 * row..]);
        }
    }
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
            // Passing the default rules as a constant lets the compiler specialize for them.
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
    let (scorer, columns) = (LaneScorer::new(simd, rules), &columns[..CARDS]);
    for row in vectors(simd, rows) {
        let mut cards = [simd.splat8(0); 7];
        seq!(CARD in 0..7 {
            if let Some(column) = columns.get(CARD) {
                cards[CARD] = simd.load(&column[row..]);
            }
        });
        score_lanes::<S, CARDS>(simd, &scorer, &cards, &mut out[4 * row..]);
    }
}

/// Scores the strongest five cards in each row of five to seven ids, straight from a row-major array, and
/// returns the number of rows scored. It may stop a little before the end of the array or before an invalid
/// row.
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
            // Passing the default rules as a constant lets the compiler specialize for them.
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
    let (scorer, lowest) = (LaneScorer::new(simd, rules), simd.splat8(rules.deck().lowest_id()));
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
        score_lanes::<S, CARDS>(simd, &scorer, &cards, out);
        (ids, done) = (&ids[S::BYTES * CARDS..], done + S::BYTES);
    }
    done
}
