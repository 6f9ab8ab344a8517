//! The score of every hand that has no flush, looked up by its ranks.
//!
//! Each rank has a weight, and the weights of up to seven cards never sum to those of other ranks. One
//! sum for the seven low ranks picks a row of the table, and one for the six high ranks a column.

use super::tables::{RANK_MASKS, count};
use super::{Category, Rules, Score, direct};
use crate::cards::{Hand, Rank, sizes};

/// Each is the least that keeps the sums apart, given at most four cards of a rank.
const WEIGHTS: [u32; LOW_RANKS] = [1, 5, 24, 112, 521, 2247, 9244];
const LOW_RANKS: usize = 7;
const HIGH_RANKS: usize = Rank::ALL.len() - LOW_RANKS;
const FEWEST_CARDS: usize = sizes::HAND.fewest;
const MOST_CARDS: usize = sizes::HAND.most;

/// The key of no cards. Its halves are the two sums, of which the high one starts where the low one ends.
pub const EMPTY_KEY: u32 = (LOW_SUMS as u32) << 16;
const LOW_SUMS: usize = (4 * WEIGHTS[LOW_RANKS - 1] + 3 * WEIGHTS[LOW_RANKS - 2] + 1) as usize;

/// What a card of this rank adds to a key.
pub const fn key(rank: usize) -> u32 {
    if rank < LOW_RANKS { WEIGHTS[rank] } else { WEIGHTS[rank - LOW_RANKS] << 16 }
}

/// For each mask of ranks, the sum of their keys.
static KEYS: [u32; RANK_MASKS] = {
    let mut table = [0u32; RANK_MASKS];
    let mut ranks = 1;
    while ranks < RANK_MASKS {
        table[ranks] = table[ranks & (ranks - 1)] + key(ranks.trailing_zeros() as usize);
        ranks += 1;
    }
    table
};

/// The score of five to seven different cards that hold no flush, unless the rules must be asked.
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
    /// As [`direct::score`], but faster.
    #[inline]
    pub(crate) fn score_strongest(self, hand: Hand) -> Score {
        self.look_up(hand).unwrap_or_else(|| direct::score(self, hand))
    }

    /// If it is a good hand that the table has.
    #[inline]
    pub(crate) fn look_up(self, hand: Hand) -> Option<Score> {
        let [c, d, h, s] = hand.suits().map(count);
        // Only a suit of five or more carries into the fourth bit.
        let has_flush = ((c + 3) | (d + 3) | (h + 3) | (s + 3)) >= 8;
        if has_flush || !sizes::HAND.allows((c + d + h + s) as usize) {
            return None;
        }
        let keys = hand.suits().map(|ranks| KEYS[usize::from(ranks) % RANK_MASKS]);
        score(self, EMPTY_KEY + keys.iter().sum::<u32>())
    }
}

/// Under the standard rules.
struct ScoreTable {
    /// For a low sum, half the place where its row starts. For a high sum, its column.
    places: [u16; 1 << 16],
    scores: [Score; SCORES],
}

/// The 73,775 ways for a hand's ranks to fall, and what is lost by starting rows at even places.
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
        // A row keeps only the columns that bring it to five, six or seven cards.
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

/// The ranks of a hand's low cards, or of its high ones.
#[derive(Clone, Copy)]
struct Part {
    sum: usize,
    cards: usize,
    /// The ranks held at least once, twice, three and four times.
    held: [u16; 4],
}

/// Every part of up to seven cards, the smallest first.
struct Parts {
    list: [Part; 4096],
    /// Where those of each size start.
    starts: [usize; MOST_CARDS + 2],
}

impl Parts {
    /// Each part is a smaller one, and a card no lower than any of that one's.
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
