//! Finds the best hand by scoring every five-card combination. Omaha needs this, and so does
//! `deuce-to-seven`, where the strongest five cards do not identify the best hand.
//!
//! Each combination is split into two cards (the pair) and three cards (the triple). The rank masks of each
//! pair and triple are computed once, so a combination costs only one merge.

use super::Scores;
use super::ids::rank_bits;
use super::value::{LaneScorer, Ranks, store_zipped};
use crate::cards::sizes;
use crate::kernels::Column;
use crate::kernels::column::{row_of, vectors};
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::ranking::{Rules, Score, digest};

pub const MOST_CARDS: usize = sizes::OMAHA_HAND.most;
/// The number of ways to choose three cards out of five.
const MOST_TRIPLES: usize = 10;

/// Scores the best five cards in each row. If `hole` is given, a hand uses two of the first `hole` cards and
/// three of the rest. Otherwise any five cards may play.
pub fn best(
    level: VectorLevel,
    rules: Rules,
    cards: &[&Column],
    hole: Option<usize>,
    scores: &mut Scores,
    rows: usize,
) {
    let out = &mut scores.0;
    dispatch!(level, simd => match rules.is_ace_low() {
        true => best_of_rows::<_, false>(simd, rules, cards, hole, rows, bytemuck::bytes_of_mut(out)),
        false => best_of_rows::<_, true>(simd, rules, cards, hole, rows, bytemuck::bytes_of_mut(out)),
    }, else one_at_a_time(rules, cards, hole, &mut out[..rows]));
}

fn one_at_a_time(rules: Rules, cards: &[&Column], hole: Option<usize>, scores: &mut [Score]) {
    scores.fill(Score::default());
    let is_allowed =
        |chosen: u32| chosen.count_ones() == 5 && hole.is_none_or(|hole| (chosen >> hole).count_ones() == 3);
    for chosen in (0..1 << cards.len()).filter(|&chosen| is_allowed(chosen)) {
        let mut five = [cards[0]; 5];
        five.iter_mut()
            .zip((0..cards.len()).filter(|card| chosen >> card & 1 == 1))
            .for_each(|(column, card)| *column = cards[card]);
        for (row, best) in scores.iter_mut().enumerate() {
            *best = digest::score_checked::<5>(rules, || row_of(&five, row)).max(*best);
        }
    }
}

/// The rank masks and the suit of one to three cards.
#[derive(Clone, Copy)]
struct HandPart<V> {
    once: V,
    twice: V,
    thrice: V,
    /// The bit of the suit that all the cards share, or 0 if their suits differ.
    suit: V,
}

impl<V: Vector> HandPart<V> {
    #[inline(always)]
    fn with_card(self, card: HandPart<V>) -> HandPart<V> {
        HandPart {
            once: self.once | card.once,
            twice: self.twice | self.once & card.once,
            thrice: self.twice & card.once,
            suit: self.suit & card.suit,
        }
    }
}

#[inline(always)]
fn best_of_rows<S: Simd, const RUNS: bool>(
    simd: S,
    rules: Rules,
    columns: &[&Column],
    hole: Option<usize>,
    rows: usize,
    out: &mut [u8],
) {
    const SUIT_BITS: [u8; 16] = [1, 2, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let (scorer, zero) = (LaneScorer::new(simd, rules), simd.splat8(0));
    let invert = simd.splat32(rules.inversion());
    let nothing = HandPart { once: zero, twice: zero, thrice: zero, suit: zero };
    let (mut halves, mut triples) = ([[nothing; MOST_CARDS]; 2], [(nothing, 0); MOST_TRIPLES]);
    let (pair_end, triple_start) = (hole.unwrap_or(columns.len() - 3), hole.unwrap_or(2));

    for row in vectors(simd, rows) {
        for (card, column) in columns.iter().enumerate() {
            let ids = simd.load(&column[row..]);
            let [low, high] = rank_bits(simd, !RUNS, ids);
            let (ranks, suits) =
                (low.zip8(high), simd.table(&SUIT_BITS).lookup(ids & simd.splat8(3)).zip8(zero));
            (halves[0][card].once, halves[0][card].suit) = (ranks[0], suits[0]);
            (halves[1][card].once, halves[1][card].suit) = (ranks[1], suits[1]);
        }
        let mut scores = [[zero; 2]; 2];
        for (cards, scores) in halves.iter().zip(&mut scores) {
            let cards = &cards[..columns.len()];
            let mut count = 0;
            for first in triple_start..cards.len() {
                for second in first + 1..cards.len() {
                    for &third in &cards[second + 1..] {
                        triples[count] = (cards[first].with_card(cards[second]).with_card(third), first);
                        count += 1;
                    }
                }
            }
            let mut best = [zero; 2];
            for second in 1..pair_end {
                for &first in &cards[..second] {
                    let pair = first.with_card(cards[second]);
                    for (triple, _) in triples[..count].iter().filter(|&&(_, start)| start > second) {
                        let [low, high] = scorer.scores::<5, RUNS>(merged(zero, &pair, triple));
                        best = [best[0].max32(low ^ invert), best[1].max32(high ^ invert)];
                    }
                }
            }
            *scores = best;
        }
        store_zipped::<S>(scores, &mut out[4 * row..]);
    }
}

#[inline(always)]
fn merged<V: Vector>(zero: V, pair: &HandPart<V>, triple: &HandPart<V>) -> Ranks<V> {
    let held = [
        pair.once | triple.once,
        pair.twice | triple.twice | pair.once & triple.once,
        triple.thrice | pair.twice & triple.once | pair.once & triple.twice,
        pair.twice & triple.twice | pair.once & triple.thrice,
    ];
    // With exactly five cards, `flush` only needs to be non-zero for a flush. It does not need to hold the ranks.
    Ranks { held, flush: pair.suit & triple.suit, spare: [zero; 2] }
}
