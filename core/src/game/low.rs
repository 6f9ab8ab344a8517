//! Scores the low half of hi-lo games. The ranks from ace to eight fit in a one-byte bit mask. Between two
//! masks of five ranks, the smaller number is the better low.

use super::{Choice, Game};
use crate::cards::{Card, Hand, Rank};
use crate::ranking::{Category, Rules, Score};

/// The bit for each rank in a low mask, or 0 for a rank that is too high to count toward a low.
pub const BITS: [u8; 16] = [2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1, 0, 0, 0];

impl Game {
    /// Like [`Game::score_low`], but the cards must already have been validated. Returns [`Score::default`]
    /// if there is no low.
    #[doc(hidden)]
    pub fn low_valid(self, hole: Hand, board: Hand) -> Score {
        if self.is_hi_lo() {
            score(self.choice(), low_ranks(hole), low_ranks(board))
        } else {
            Score::default()
        }
    }

    /// Returns the five cards that make `low`, the highest first. `low` must be the low score of `hole` and `board`.
    #[doc(hidden)]
    pub fn five_that_make_low(self, low: Score, hole: Hand, board: Hand) -> [Card; 5] {
        self.ranked_by(Rules::AceToFive).five_that_make(low, hole, board)
    }
}

fn low_ranks(cards: Hand) -> u8 {
    let ranks = cards.suits().into_iter().fold(0, |all, ranks| all | ranks);
    (ranks << 1 | ranks >> Rank::Ace as u16) as u8
}

/// Scores the best low, given the masks of low ranks in the hole cards and on the board. Returns the default
/// score if there is no low.
#[inline]
pub fn score(choice: Choice, hole: u8, board: u8) -> Score {
    let best = match choice {
        Choice::TwoAndThree => {
            let pairs = bits(hole).flat_map(|high| bits(hole & (high - 1)).map(move |low| high | low));
            pairs.filter_map(|pair| Some(pair | lowest(board & !pair, 3)?)).min()
        }
        _ => lowest(hole | board, 5),
    };
    best.map_or(Score::default(), |ranks| Score::new(Rules::AceToFive, Category::HighCard, 0, ranks.into()))
}

#[inline]
fn bits(mut ranks: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let bit = ranks & ranks.wrapping_neg();
        ranks ^= bit;
        (bit != 0).then_some(bit)
    })
}

#[inline]
fn lowest(ranks: u8, count: usize) -> Option<u8> {
    (ranks.count_ones() as usize >= count).then(|| bits(ranks).take(count).sum())
}
