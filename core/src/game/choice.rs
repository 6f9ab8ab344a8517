//! The ways to choose the five cards that play.

use super::Game;
use crate::cards::{Card, Hand};
use crate::ranking::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Any five, and the best of them can be read off the whole hand.
    Strongest,
    /// Likewise, where the best have the fewest pairs and then the lowest ranks.
    Lowest,
    /// Any five, each of which must be tried.
    AnyFive,
    /// Each two hole cards with each three from the board.
    TwoAndThree,
}

impl Game {
    #[doc(hidden)]
    #[inline]
    pub fn choice(self) -> Choice {
        match self.variant.choice {
            Choice::AnyFive if !self.rules.is_lowball() => Choice::Strongest,
            Choice::AnyFive if self.rules.is_ace_low() => Choice::Lowest,
            choice => choice,
        }
    }

    /// [`Game::score`], for cards that have been checked.
    #[doc(hidden)]
    pub fn score_valid(self, hole: Hand, board: Hand) -> Score {
        if matches!(self.choice(), Choice::Strongest | Choice::Lowest) {
            return self.rules.score_strongest(hole | board);
        }
        let mut best = Score::default();
        self.find_five(hole, board, |five| {
            best = best.max(self.rules.score_strongest(five));
            false
        });
        best
    }

    /// Five cards that make the seat's own `score`, the most telling first.
    #[doc(hidden)]
    pub fn five_that_make(self, score: Score, hole: Hand, board: Hand) -> [Card; 5] {
        let ranks = score.five_ranks(self.rules);
        let useful: Hand = ranks.iter().fold(Hand::EMPTY, |cards, &rank| cards | Hand::of_rank(rank));
        let mut five = self
            .find_five(hole & useful, board & useful, |five| self.rules.score_strongest(five) == score)
            .expect("the score is that of these cards");
        ranks.map(|rank| {
            let card = (five & Hand::of_rank(rank)).iter().next().expect("the five cards have these ranks");
            five = five - card.into();
            card
        })
    }

    /// The first choice of five cards that is `wanted`.
    #[inline]
    fn find_five(self, hole: Hand, board: Hand, mut wanted: impl FnMut(Hand) -> bool) -> Option<Hand> {
        match self.choice() {
            Choice::Strongest | Choice::Lowest | Choice::AnyFive => {
                (hole | board).choices(5).find(|&five| wanted(five))
            }
            Choice::TwoAndThree => board
                .choices(3)
                .find_map(|three| hole.choices(2).map(|two| two | three).find(|&five| wanted(five))),
        }
    }
}
