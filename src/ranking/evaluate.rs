//! Scoring one hand at a time.

use super::holding::Holding;
use super::tables::count;
use super::{Rules, Score, lookup};
use crate::cards::{Card, CardError, Hand};

/// A mask has three spare bits above each suit, in which the cards of that suit can be counted.
const SUIT_COUNT_SHIFT: u32 = 13;

/// Each id's bit in a mask and one for its suit's count, or nothing for a byte that is no id.
static BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut id = 0;
    while id < 52 {
        bits[id] = Card::from_valid_id(id as u8).bit() | 1 << (16 * (id as u32 % 4) + SUIT_COUNT_SHIFT);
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
        match self.score_common(hand) {
            Some(score) => Ok(score),
            None => self.score_checked(Holding::Any(hand)),
        }
    }

    /// As [`Rules::score`], from five to seven [ids](Card::id).
    #[inline]
    pub fn score_ids(self, ids: &[u8]) -> Result<Score, CardError> {
        // A bad id adds no card, and a repeated one carries, so either leaves too few cards in the sum.
        let sum = ids.iter().fold(0, |sum, &id| BITS[usize::from(id)].wrapping_add(sum));
        let fives_or_more = sum & (sum << 1 | sum << 2) & Hand::EVERY_SUIT << (SUIT_COUNT_SHIFT + 2);
        match lookup::score(self, sum, ids.len()) {
            Some(score) if fives_or_more == 0 => Ok(score),
            _ => match self.deck().among(sum) {
                hand if hand.len() == ids.len() && (5..=7).contains(&ids.len()) && !self.is_lowball() => {
                    Ok(self.score_directly(hand))
                }
                _ => self.score_unusual_ids(ids),
            },
        }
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
        self.score_common(hand).unwrap_or_else(|| self.score_directly(hand))
    }

    /// If it is a good hand of the common kinds.
    #[inline]
    fn score_common(self, hand: Hand) -> Option<Score> {
        let [c, d, h, s] = hand.suits().map(count);
        // Only a suit of five or more carries into the fourth bit.
        let has_flush = ((c + 3) | (d + 3) | (h + 3) | (s + 3)) >= 8;
        lookup::score(self, hand.mask(), (c + d + h + s) as usize).filter(|_| !has_flush)
    }
}
