//! A lookup table that scores every hand without a flush by its ranks.
//!
//! Each rank has a weight, chosen so that different combinations of up to seven ranks have different sums.
//! The sum for the seven low ranks selects a row of the table, and the sum for the six high ranks selects a
//! column.

use super::tables::{RANK_MASKS, count};
use super::{Category, Rules, Score, direct};
use crate::cards::{Hand, Rank, sizes};

/// The weight of each rank. Each is the smallest that keeps the sums distinct, given at most four cards of a rank.
const WEIGHTS: [u32; LOW_RANKS] = [1, 5, 24, 112, 521, 2247, 9244];
const LOW_RANKS: usize = 7;
const HIGH_RANKS: usize = Rank::ALL.len() - LOW_RANKS;
const FEWEST_CARDS: usize = sizes::HAND.fewest;
const MOST_CARDS: usize = sizes::HAND.most;

/// The key of an empty hand. A key's low 16 bits are the low sum, and its high 16 bits are the high sum. High
/// sums are offset to start after the last low sum, so that both can index the same array.
pub const EMPTY_KEY: u32 = (LOW_SUMS as u32) << 16;
const LOW_SUMS: usize = (4 * WEIGHTS[LOW_RANKS - 1] + 3 * WEIGHTS[LOW_RANKS - 2] + 1) as usize;

/// Returns the amount that a card of `rank` adds to a key.
pub const fn key(rank: usize) -> u32 {
    if rank < LOW_RANKS { WEIGHTS[rank] } else { WEIGHTS[rank - LOW_RANKS] << 16 }
}

/// For each set of ranks in one suit, the sum of their keys in the low 32 bits and their number above. A flush counts
/// as more cards than any hand has, so that one comparison rules out both flushes and hands of the wrong size.
static SUITS: [u64; RANK_MASKS] = {
    // A hand has four suits, so each brings a quarter of the empty hand's sum. That sum's count starts below zero, so
    // that the smallest hand brings it to zero.
    let mut table = [((EMPTY_KEY as i64 - ((FEWEST_CARDS as i64) << 32)) / 4) as u64; RANK_MASKS];
    let mut ranks = 1;
    while ranks < RANK_MASKS {
        let cards = if ranks.count_ones() == 5 { 1 + FLUSH } else { 1 };
        table[ranks] = table[ranks & (ranks - 1)]
            .wrapping_add(cards << 32 | key(ranks.trailing_zeros() as usize) as u64);
        ranks += 1;
    }
    table
};
const FLUSH: u64 = 64;
/// The four suits of a hand of five to seven cards with no flush add up to less than this.
const HAND_SUMS: u64 = ((MOST_CARDS - FEWEST_CARDS + 1) as u64) << 32;

/// The score of each set of five to seven ranks in one suit, under the standard rules.
static FLUSHES: [Score; RANK_MASKS] = {
    let mut table = [Score(0); RANK_MASKS];
    let mut ranks = 0b11111;
    while ranks < RANK_MASKS {
        table[ranks] = direct::score_flush(Rules::Standard, ranks as u16);
        ranks += 1;
    }
    table
};

/// Looks up the score of a flush of five to seven `ranks`. Returns `None` if the
/// table does not cover this hand under `rules`.
#[inline(always)]
pub fn score_flush(rules: Rules, ranks: u16) -> Option<Score> {
    const WHEEL: Score = Score::new(Rules::Standard, Category::StraightFlush, 0, 1 << Rank::Five as u16);
    let score = FLUSHES[usize::from(ranks) % RANK_MASKS];
    (rules == Rules::Standard || rules == Rules::AceHigh && score != WHEEL).then_some(score)
}

/// Looks up the score for the `key` of five to seven distinct cards with no flush. Returns `None` if the
/// table does not cover this hand under `rules`.
#[inline(always)]
pub fn score(rules: Rules, key: u32) -> Option<Score> {
    const WHEEL: Score = Score::new(Rules::Standard, Category::Straight, 0, 1 << Rank::Five as u16);
    let (row, column) = (TABLE.places[key as usize % (1 << 16)], TABLE.places[key as usize >> 16]);
    let score = *TABLE.scores.get(2 * usize::from(row) + usize::from(column))?;
    match rules {
        Rules::Standard => Some(score),
        Rules::AceHigh if score != WHEEL => Some(score),
        _ => None,
    }
}

impl Rules {
    /// Like [`direct::score`], but tries the faster lookup table first.
    #[inline]
    pub(crate) fn score_strongest(self, hand: Hand) -> Score {
        self.look_up(hand).unwrap_or_else(|| direct::score(self, hand))
    }

    /// Looks up the score of `hand`. Returns `None` if the hand has the wrong size or the table does not cover it.
    #[inline]
    pub(crate) fn look_up(self, hand: Hand) -> Option<Score> {
        let sum = hand
            .suits()
            .iter()
            .fold(0u64, |sum, &ranks| sum.wrapping_add(SUITS[usize::from(ranks) % RANK_MASKS]));
        if sum < HAND_SUMS { score(self, sum as u32) } else { self.look_up_flush(hand, sum) }
    }

    #[cold]
    #[inline(never)]
    fn look_up_flush(self, hand: Hand, sum: u64) -> Option<Score> {
        let flush = hand.suits().iter().map(|&ranks| if count(ranks) >= 5 { ranks } else { 0 }).sum();
        score_flush(self, flush).filter(|_| sum.wrapping_sub(FLUSH << 32) < HAND_SUMS)
    }
}

/// The scores of all hands without a flush, under the standard rules.
struct ScoreTable {
    /// Maps a low sum to half the index at which its row starts, and a high sum to its column.
    places: [u16; 1 << 16],
    scores: [Score; SCORES],
}

/// The table's length: 73,775 combinations of ranks, plus the padding that starts each row at an even index.
const SCORES: usize = 76_673;

#[allow(long_running_const_eval, reason = "it scores every hand's ranks")]
static TABLE: ScoreTable = {
    let (low, high) = (&Parts::of(0, LOW_RANKS), &Parts::of(LOW_RANKS, HIGH_RANKS));
    let mut table = ScoreTable { places: [0; _], scores: [Score(0); _] };
    let mut column = 0;
    while column < high.starts[MOST_CARDS + 1] {
        table.places[LOW_SUMS + high.list[column].sum] = column as u16;
        column += 1;
    }
    let (mut row, mut used) = (0, high.starts[FEWEST_CARDS]);
    while row < low.starts[MOST_CARDS + 1] {
        // A row stores only the columns that bring the hand to five, six or seven cards.
        let Part { sum, cards, held: [once, twice, thrice, quads] } = low.list[row];
        let mut column = high.starts[FEWEST_CARDS.saturating_sub(cards)];
        let (start, end) = ((used - column).next_multiple_of(2), high.starts[MOST_CARDS - cards + 1]);
        table.places[sum] = (start / 2) as u16;
        while column < end {
            let rest = high.list[column].held;
            let held = [once | rest[0], twice | rest[1], thrice | rest[2], quads | rest[3]];
            table.scores[start + column] = direct::score_unsuited(Rules::Standard, held);
            column += 1;
        }
        (row, used) = (row + 1, start + end);
    }
    assert!(used == SCORES);
    table
};

/// A combination of ranks drawn from only the low ranks or only the high ranks.
#[derive(Clone, Copy)]
struct Part {
    sum: usize,
    cards: usize,
    /// The ranks held at least once, twice, three and four times.
    held: [u16; 4],
}

/// Every `Part` of up to seven cards, ordered by number of cards.
struct Parts {
    list: [Part; 4096],
    /// For each number of cards, the index in `list` of the first part of that size.
    starts: [usize; MOST_CARDS + 2],
}

impl Parts {
    /// Lists the parts for `ranks` consecutive ranks, starting at `lowest`. Each part extends a smaller part
    /// with one card that ranks at least as high as all of its cards.
    const fn of(lowest: usize, ranks: usize) -> Parts {
        let mut parts = Parts { list: [Part { sum: 0, cards: 0, held: [0; 4] }; _], starts: [1; _] };
        let (mut smaller, mut count) = (0, 1);
        parts.starts[0] = 0;
        while parts.list[smaller].cards < MOST_CARDS {
            let Part { sum, cards, held: [once, twice, thrice, quads] } = parts.list[smaller];
            let mut rank = 0;
            while rank < ranks {
                let bit = 1 << (lowest + rank);
                if once >> 1 < bit && quads & bit == 0 {
                    let held = [once | bit, twice | once & bit, thrice | twice & bit, quads | thrice & bit];
                    parts.list[count] = Part { sum: sum + WEIGHTS[rank] as usize, cards: cards + 1, held };
                    count += 1;
                }
                rank += 1;
            }
            (parts.starts[cards + 2], smaller) = (count, smaller + 1);
        }
        parts
    }
}
