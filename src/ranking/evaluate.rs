//! Scoring one hand at a time.

use super::holding::Holding;
use super::{Rules, Score, lookup};
use crate::cards::{Card, CardError, Hand};

/// Each id's bit in a mask, and none for a byte that is no id.
static BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut id = 0;
    while id < 52 {
        bits[id] = Card::from_valid_id(id as u8).bit();
        id += 1;
    }
    bits
};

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
        let key = lookup::key(hand);
        match lookup::score(self, key) {
            Some(score) if (5..=7).contains(&key.tally()) && self.deck().holds(hand) => Ok(score),
            _ => self.score_checked(Holding::Any(hand)),
        }
    }

    /// As [`Rules::score`], from five to seven [ids](Card::id).
    #[inline]
    pub fn score_ids(self, ids: &[u8]) -> Result<Score, CardError> {
        // A bad id adds no card, and a repeated one carries, so either leaves the tally short.
        let sum = ids.iter().fold(0, |sum, &id| BITS[usize::from(id)].wrapping_add(sum));
        let hand = self.deck().among(sum);
        let key = lookup::key(hand);
        if (5..=7).contains(&ids.len()) && !self.is_lowball() {
            if usize::from(key.tally()) == ids.len() {
                return Ok(lookup::score(self, key).unwrap_or_default());
            } else if usize::from(key.tally()) == ids.len() + usize::from(super::key::FLUSH) {
                return Ok(self.score_directly(hand));
            }
        }
        self.score_unusual_ids(ids)
    }

    #[cold]
    fn score_unusual_ids(self, ids: &[u8]) -> Result<Score, CardError> {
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

    /// As [`Rules::score_directly`], but faster.
    #[inline]
    pub(crate) fn score_strongest(self, hand: Hand) -> Score {
        let key = lookup::key(hand);
        lookup::score(self, key).filter(|_| key.tally() <= 7).unwrap_or_else(|| self.score_directly(hand))
    }
}
