//! The cards that a player may use, and the ways to choose five of them.

use super::{Rules, Score};
use crate::cards::{Card, CardError, Deck, Hand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    /// Any five of five to seven.
    Any(Hand),
    /// Exactly two hole cards and three from the board.
    Omaha { hole: Hand, board: Hand },
}

impl Holding {
    /// Whether a seat of so many cards, beside a board of so many, plays Omaha.
    #[inline]
    pub fn is_omaha(seat: usize, board: usize) -> bool {
        seat >= 4 && board > 0
    }

    /// A seat's cards, and the board if there is one.
    #[inline]
    pub fn of(hole: Hand, board: Hand) -> Holding {
        if Holding::is_omaha(hole.len(), board.len()) {
            Holding::Omaha { hole, board }
        } else {
            Holding::Any(hole | board)
        }
    }

    /// The seat's own cards, and the board's if those are kept apart.
    #[inline]
    pub fn parts(self) -> [Hand; 2] {
        match self {
            Holding::Any(hand) => [hand, Hand::EMPTY],
            Holding::Omaha { hole, board } => [hole, board],
        }
    }

    #[inline]
    pub fn check(self, deck: Deck) -> Result<(), CardError> {
        match self {
            Holding::Any(hand) if !(5..=7).contains(&hand.len()) => Err(CardError::HandSize(hand.len())),
            Holding::Any(hand) => deck.check(hand),
            Holding::Omaha { hole, board } => {
                CardError::check_omaha_size(hole.len(), board.len())?;
                (hole & board)
                    .iter()
                    .next()
                    .map_or_else(|| deck.check(hole | board), |card| Err(CardError::Repeated(card)))
            }
        }
    }

    /// The first choice of five cards that is `wanted`.
    #[inline]
    pub fn find_five(self, mut wanted: impl FnMut(Hand) -> bool) -> Option<Hand> {
        match self {
            Holding::Any(hand) => hand.choices(5).find(|&five| wanted(five)),
            Holding::Omaha { hole, board } => board
                .choices(3)
                .find_map(|three| hole.choices(2).map(|two| two | three).find(|&five| wanted(five))),
        }
    }

    /// Five cards that make the holding's `score`, the most telling first.
    pub fn best_five(self, rules: Rules, score: Score) -> [Card; 5] {
        let ranks = score.five_ranks(rules);
        let useful: Hand = ranks.iter().fold(Hand::EMPTY, |cards, &rank| cards | Hand::of_rank(rank));
        let narrowed = match self {
            Holding::Any(hand) => Holding::Any(hand & useful),
            Holding::Omaha { hole, board } => Holding::Omaha { hole: hole & useful, board: board & useful },
        };
        let mut five = narrowed
            .find_five(|five| rules.score_strongest(five) == score)
            .expect("the score is this holding's");
        ranks.map(|rank| {
            let card = (five & Hand::of_rank(rank)).iter().next().expect("the five cards have these ranks");
            five = five - card.into();
            card
        })
    }
}
