//! The low half of hi-lo. The ranks from ace to eight are the bits of one byte, and the lesser of two such
//! masks of five ranks is the better low.

use super::{Choice, Game};
use crate::cards::{Card, Hand, Rank};
use crate::ranking::{Category, Rules, Score};

/// Each rank's bit, or none.
pub const BITS: [u8; 16] = [2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1, 0, 0, 0];

impl Game {
    /// [`Game::score_low`], for cards that have been checked. No low is [`Score::default`].
    #[doc(hidden)]
    pub fn low_valid(self, hole: Hand, board: Hand) -> Score {
        if self.is_hi_lo() {
            score(self.choice(), low_ranks(hole), low_ranks(board))
        } else {
            Score::default()
        }
    }

    /// The five cards that make the seat's own `low`, the highest first.
    #[doc(hidden)]
    pub fn five_that_make_low(self, low: Score, hole: Hand, board: Hand) -> [Card; 5] {
        self.ranked_by(Rules::AceToFive).five_that_make(low, hole, board)
    }
}

fn low_ranks(cards: Hand) -> u8 {
    let ranks = cards.suits().into_iter().fold(0, |all, ranks| all | ranks);
    (ranks << 1 | ranks >> Rank::Ace as u16) as u8
}

/// From the low ranks of a seat and of the board.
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
