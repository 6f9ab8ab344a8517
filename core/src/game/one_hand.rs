//! Shortcuts for scoring one hand, without naming its game.

use super::Game;
use crate::cards::{Card, CardError, Hand, sizes};
use crate::ranking::{Rules, Score, digest};

impl Rules {
    /// Returns the score of the best five cards in a hand of five, six or seven cards.
    ///
    /// ```
    /// use croupier_core::{Category, Rules};
    ///
    /// let wheel = "Ah 2c 3d 4s 5h".parse()?;
    /// assert_eq!(Rules::Standard.score(wheel)?.category(), Category::Straight);
    /// assert_eq!(Rules::AceHigh.score(wheel)?.category(), Category::HighCard);
    /// # Ok::<(), croupier_core::CardError>(())
    /// ```
    #[inline]
    pub fn score(self, hand: Hand) -> Result<Score, CardError> {
        match self.look_up(hand) {
            Some(score) => Ok(score),
            None => self.score_other(hand),
        }
    }

    /// Like [`Rules::score`], but takes five to seven card [ids](Card::id).
    #[inline(always)]
    pub fn score_ids(self, ids: &[u8]) -> Result<Score, CardError> {
        match digest::score(self, ids) {
            Some(score) => Ok(score),
            None => self.score_other_ids(ids),
        }
    }

    #[cold]
    #[inline(never)]
    fn score_other_ids(self, ids: &[u8]) -> Result<Score, CardError> {
        self.score_other(Hand::from_ids(ids)?)
    }

    #[cold]
    #[inline(never)]
    fn score_other(self, hand: Hand) -> Result<Score, CardError> {
        if !sizes::HAND.allows(hand.len()) {
            return Err(CardError::HandSize(hand.len()));
        }
        Game::OWN_CARDS.ranked_by(self).score_cards(hand, Hand::EMPTY)
    }

    /// Returns the score of the best Omaha hand, which uses exactly two of the four to six hole cards and
    /// three of the three to five board cards.
    ///
    /// ```
    /// use croupier_core::Rules;
    ///
    /// let score = Rules::Standard.score_omaha("Ah Kd Qc 2s".parse()?, "Kh 9h 7h 4h 3c".parse()?)?;
    /// assert_eq!(score.to_string(), "Pair of kings"); // one heart is no flush
    /// # Ok::<(), croupier_core::CardError>(())
    /// ```
    pub fn score_omaha(self, hole: Hand, board: Hand) -> Result<Score, CardError> {
        if !Game::OMAHA.allows(hole.len(), board.len()) {
            return Err(CardError::OmahaSize { hole: hole.len(), board: board.len() });
        }
        Game::OMAHA.ranked_by(self).score_cards(hole, board)
    }

    /// Returns the five cards that [`Rules::score`] plays, the most significant first.
    pub fn best_five(self, hand: Hand) -> Result<[Card; 5], CardError> {
        Ok(Game::OWN_CARDS.ranked_by(self).five_that_make(self.score(hand)?, hand, Hand::EMPTY))
    }

    /// Returns the five cards that [`Rules::score_omaha`] plays, the most significant first.
    pub fn best_five_omaha(self, hole: Hand, board: Hand) -> Result<[Card; 5], CardError> {
        Ok(Game::OMAHA.ranked_by(self).five_that_make(self.score_omaha(hole, board)?, hole, board))
    }
}
