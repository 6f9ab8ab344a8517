//! The ways to choose the five cards that play.

use super::Game;
use crate::cards::{Card, Hand};
use crate::ranking::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Any five cards may play, and the best five can be computed directly from the whole hand.
    Strongest,
    /// Any five cards may play, and the best five have the fewest pairs and then the lowest ranks. They can
    /// also be computed directly.
    Lowest,
    /// Any five cards may play, and every combination must be scored to find the best.
    AnyFive,
    /// Exactly two hole cards and three board cards play, and every such combination must be scored.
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

    /// Like [`Game::score`], but the cards must already have been validated.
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

    /// Returns five cards that make `score`, the most significant first. `score` must be the score of `hole`
    /// and `board`.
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

    /// Returns the first legal five-card combination for which `wanted` returns true.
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
