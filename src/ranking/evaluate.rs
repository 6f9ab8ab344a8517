//! Scoring one hand at a time.

use super::holding::Holding;
use super::tables::{RANK_MASKS, count};
use super::{Rules, Score, digest, direct, lookup};
use crate::cards::{Card, CardError, Hand};

impl Rules {
    /// The score of the best five of a hand's five, six or seven cards.
    ///
    /// ```
    /// use croupier::{Category, Rules};
    ///
    /// let wheel = "Ah 2c 3d 4s 5h".parse()?;
    /// assert_eq!(Rules::Standard.score(wheel)?.category(), Category::Straight);
    /// assert_eq!(Rules::AceHigh.score(wheel)?.category(), Category::HighCard);
    /// # Ok::<(), croupier::CardError>(())
    /// ```
    #[inline]
    pub fn score(self, hand: Hand) -> Result<Score, CardError> {
        match self.score_common(hand) {
            Some(score) => Ok(score),
            None => self.score_checked(Holding::Any(hand)),
        }
    }

    /// As [`Rules::score`], from five to seven [ids](Card::id).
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
        self.score_checked(Holding::Any(Hand::from_ids(ids)?))
    }

    /// The score of the best hand of exactly two of four to six hole cards and three of three to
    /// five board cards.
    ///
    /// ```
    /// use croupier::Rules;
    ///
    /// let score = Rules::Standard.score_omaha("Ah Kd Qc 2s".parse()?, "Kh 9h 7h 4h 3c".parse()?)?;
    /// assert_eq!(score.to_string(), "Pair of kings"); // one heart is no flush
    /// # Ok::<(), croupier::CardError>(())
    /// ```
    pub fn score_omaha(self, hole: Hand, board: Hand) -> Result<Score, CardError> {
        self.score_checked(Holding::Omaha { hole, board })
    }

    /// The five cards that [`Rules::score`] plays, the most telling first.
    pub fn best_five(self, hand: Hand) -> Result<[Card; 5], CardError> {
        Ok(Holding::Any(hand).best_five(self, self.score(hand)?))
    }

    /// The five cards that [`Rules::score_omaha`] plays, the most telling first.
    pub fn best_five_omaha(self, hole: Hand, board: Hand) -> Result<[Card; 5], CardError> {
        Ok(Holding::Omaha { hole, board }.best_five(self, self.score_omaha(hole, board)?))
    }

    fn score_checked(self, holding: Holding) -> Result<Score, CardError> {
        holding.check(self.deck())?;
        Ok(self.score_holding(holding))
    }

    /// For a holding that has been checked.
    pub(crate) fn score_holding(self, holding: Holding) -> Score {
        match holding {
            Holding::Any(hand) if !self.is_lowball() => self.score_strongest(hand),
            _ => {
                let mut best = Score::default();
                holding.find_five(|five| {
                    best = best.max(self.score_strongest(five));
                    false
                });
                best
            }
        }
    }

    /// As [`direct::score`], but faster.
    #[inline]
    pub(crate) fn score_strongest(self, hand: Hand) -> Score {
        self.score_common(hand).unwrap_or_else(|| direct::score(self, hand))
    }

    /// If it is a good hand that the table has.
    #[inline]
    fn score_common(self, hand: Hand) -> Option<Score> {
        let [c, d, h, s] = hand.suits().map(count);
        // Only a suit of five or more carries into the fourth bit.
        let has_flush = ((c + 3) | (d + 3) | (h + 3) | (s + 3)) >= 8;
        if has_flush || !(5..=7).contains(&(c + d + h + s)) {
            return None;
        }
        let keys = hand.suits().map(|ranks| lookup::KEYS[usize::from(ranks) % RANK_MASKS]);
        lookup::score(self, lookup::EMPTY_KEY + keys.iter().sum::<u32>())
    }
}
