//! Counts hand categories without computing scores. Kickers are not needed, so nearly all the work fits in byte lanes.

use seq_macro::seq;

use super::ids::flush_suit;
use super::{HandColumns, Scores, count_categories, count_royal_flushes};
use crate::cards::Rank;
use crate::game::{Choice, Game};
use crate::kernels::Column;
use crate::kernels::column::vectors;
use crate::kernels::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use crate::ranking::Category::{self, *};
use crate::ranking::{CategoryCounts, Rules};

/// Adds the category of each row to `counts`, and returns the number of royal flushes. Each row must be a
/// validated hand of five to seven cards.
pub fn count_hands(
    level: VectorLevel,
    rules: Rules,
    columns: &[Column],
    rows: usize,
    counts: &mut CategoryCounts,
) -> u64 {
    let game = Game::OWN_CARDS.ranked_by(rules);
    let by_scores = |counts: &mut CategoryCounts| {
        let mut scores = Scores::default();
        HandColumns::new(game, columns, 0..columns.len(), 0..0).score(level, rows, &mut scores);
        count_categories(level, rules, &scores.0[..rows], counts);
        count_royal_flushes(level, rules, &scores.0[..rows])
    };
    seq!(CARDS in 5..=7 {
        if columns.len() == CARDS && game.choice() == Choice::Strongest {
            return dispatch!(level, simd => count_rows::<_, CARDS>(simd, rules, columns, rows, counts), else by_scores(counts));
        }
    });
    by_scores(counts)
}

/// The index of each byte lane.
const LANE_NUMBERS: [u8; 64] = seq!(LANE in 0..64 { [#(LANE,)*] });

/// A hand's category, ignoring straights and flushes. The index is the number of two-card combinations of
/// equal rank, plus the size of the largest group, minus one.
const BY_PAIRS: [u8; SEGMENT] = {
    let mut table = [FourOfAKind as u8; SEGMENT];
    (table[0], table[1 + 1], table[2 + 1], table[3 + 1]) =
        (HighCard as u8, Pair as u8, TwoPairs as u8, TwoPairs as u8);
    (table[3 + 2], table[4 + 2], table[5 + 2], table[6 + 2]) =
        (ThreeOfAKind as u8, FullHouse as u8, FullHouse as u8, FullHouse as u8);
    table
};

const ACE_BIT: u32 = Rank::Ace as u32 + 1;

/// Returns lookup tables of the low and high bytes of each rank's bit, for finding straights. Bit 1 is the
/// two. If the ace can play low, it also has the bit just below the deck's lowest rank.
fn run_bits(rules: Rules) -> [[u8; SEGMENT]; 2] {
    let low_ace = rules.low_straight_top().map_or(0, |top| 1 << (top as u16 - 3));
    let bits = |rank: usize| if rank == Rank::Ace as usize { 2 << rank | low_ace } else { 2u32 << rank };
    [0, 8].map(|shift| std::array::from_fn(|rank| (bits(rank) >> shift) as u8))
}

#[inline(always)]
fn count_rows<S: Simd, const CARDS: usize>(
    simd: S,
    rules: Rules,
    columns: &[Column],
    rows: usize,
    counts: &mut CategoryCounts,
) -> u64 {
    let (columns, zero, [low_bits, high_bits]) = (&columns[..CARDS], simd.splat8(0), run_bits(rules));
    // A batch has too few vectors to overflow these one-byte counters.
    let (mut found, mut royal_flushes) = ([zero; 8], 0);
    for row in vectors(simd, rows) {
        let (mut cards, mut ranks) = ([zero; 7], [zero; 7]);
        let (mut low, mut high, mut pairs, mut largest) = (zero, zero, zero, zero);
        seq!(CARD in 0..7 {
            if let Some(column) = columns.get(CARD) {
                cards[CARD] = simd.load(&column[row..]);
                ranks[CARD] = simd.shr8(cards[CARD], 2);
                (low, high) = (low | simd.table(&low_bits).lookup(ranks[CARD]), high | simd.table(&high_bits).lookup(ranks[CARD]));
                let mut earlier = zero;
                seq!(EARLIER in 0..CARD {
                    earlier = earlier.count8(ranks[CARD].eq8(ranks[EARLIER]));
                });
                (pairs, largest) = (pairs.add8(earlier), largest.max8(earlier));
            }
        });
        let (suit, mut in_suit) = (flush_suit::<_, CARDS>(&cards), zero);
        seq!(CARD in 0..7 {
            if let Some(&card) = cards[..CARDS].get(CARD) {
                in_suit = in_suit.count8(((card ^ suit) & simd.splat8(3)).eq8(zero));
            }
        });
        let [first, second] = low.zip8(high);
        let no_straight = runs_of_five(first).unzip16(runs_of_five(second)).eq8(zero);
        let is_flush = in_suit.gt8(simd.splat8(4));

        let by_pairs = simd.table(&BY_PAIRS).lookup(pairs.add8(largest));
        let categories = is_flush
            .select8(simd.splat8(Flush as u8), no_straight.select8(by_pairs, simd.splat8(Straight as u8)));
        let is_wanted = simd.splat8((rows - row).min(S::BYTES) as u8).gt8(simd.load(&LANE_NUMBERS));
        let mut categories = categories | !is_wanted;
        // Few hands have both a straight and a flush, so check for straight flushes only when some lane does.
        if !(is_flush & !no_straight).lanes8().is_empty() {
            let (mut low, mut high) = (zero, zero);
            seq!(CARD in 0..7 {
                if let Some(column) = columns.get(CARD) {
                    let card = simd.load(&column[row..]);
                    let is_suited = ((card ^ suit) & simd.splat8(3)).eq8(zero) & is_wanted;
                    low = low | simd.table(&low_bits).lookup(simd.shr8(card, 2)) & is_suited;
                    high = high | simd.table(&high_bits).lookup(simd.shr8(card, 2)) & is_suited;
                }
            });
            let [first, second] = low.zip8(high);
            let [first, second] = [runs_of_five(first), runs_of_five(second)];
            let is_straight_flush = !first.unzip16(second).eq8(zero);
            counts[StraightFlush] += u64::from(zero.count8(is_straight_flush).sum8());
            royal_flushes += u64::from(first.shr16(ACE_BIT).unzip16(second.shr16(ACE_BIT)).sum8());
            categories = categories | is_straight_flush;
        }
        seq!(CATEGORY in 0..8 {
            found[CATEGORY] = found[CATEGORY].count8(categories.eq8(simd.splat8(CATEGORY)));
        });
    }
    seq!(CATEGORY in 0..8 {
        counts[Category::ALL[CATEGORY]] += u64::from(found[CATEGORY].sum8());
    });
    royal_flushes
}

#[inline(always)]
fn runs_of_five<V: Vector>(ranks: V) -> V {
    let twos = ranks & ranks.shl16(1);
    twos & twos.shl16(2) & ranks.shl16(4)
}
