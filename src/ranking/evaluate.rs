//! Scoring one hand at a time.

use super::tables::{FLUSHES, best_straight, highest};
use super::{Category, Rules, Score};
use crate::cards::{CardError, Hand};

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
    pub fn score(self, hand: Hand) -> Result<Score, CardError> {
        if !(5..=7).contains(&hand.len()) {
            return Err(CardError::HandSize(hand.len()));
        }
        self.check_deck(hand)?;
        Ok(self.score_valid(hand))
    }

    pub(crate) fn check_deck(self, hand: Hand) -> Result<(), CardError> {
        match Hand::from_mask(hand.mask() & !self.deck().mask())?.iter().next() {
            Some(card) => Err(CardError::NotInDeck(card)),
            None => Ok(()),
        }
    }

    /// As [`Rules::score`], for a hand known to be five to seven cards of the deck.
    pub(crate) fn score_valid(self, hand: Hand) -> Score {
        if self.is_lowball() && hand.len() > 5 {
            let smaller = hand.iter().map(|card| self.score_valid(hand - card.into()));
            return smaller.max().unwrap_or_default();
        }
        if self.is_ace_low() {
            return self.score_groups(hand.suits().map(|ranks| (ranks << 1 | ranks >> 12) & 0x1fff));
        }
        // Seven cards are too few to hold a straight or a flush beside a full house or quads.
        let suits = hand.suits();
        if let Some(&suit) = suits.iter().find(|&&suit| FLUSHES[usize::from(suit)] != 0) {
            return match best_straight(self, suit) {
                0 => Score::new(self, Category::Flush, 0, FLUSHES[usize::from(suit)]),
                top => Score::new(self, Category::StraightFlush, 0, top),
            };
        }
        match best_straight(self, suits[0] | suits[1] | suits[2] | suits[3]) {
            0 => self.score_groups(suits),
            top => Score::new(self, Category::Straight, 0, top),
        }
    }

    /// The score when only equal ranks count.
    fn score_groups(self, [c, d, h, s]: [u16; 4]) -> Score {
        let once = c | d | h | s;
        let twice = c & d | h & s | (c | d) & (h | s);
        let thrice = c & d & (h | s) | h & s & (c | d);
        let quads = c & d & h & s;
        let (category, groups, candidates, places) = match twice.count_ones() {
            0 => (Category::HighCard, 0, once, 5),
            _ if quads != 0 => (Category::FourOfAKind, quads, once, 1),
            1 if thrice != 0 => (Category::ThreeOfAKind, thrice, once, 2),
            1 => (Category::Pair, twice, once, 3),
            _ if thrice != 0 => (Category::FullHouse, highest(thrice, 1), twice, 1),
            _ => (Category::TwoPairs, highest(twice, 2), once, 1),
        };
        Score::new(self, category, groups, highest(candidates & !groups, places))
    }
}
