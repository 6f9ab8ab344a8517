//! A score worked out from the masks of the four suits. It serves for any hand.

use super::tables::{FLUSHES, best_straight, count, highest};
use super::{Category, Rules, Score};
use crate::cards::Hand;

impl Rules {
    /// The strongest five of five to seven cards: in lowball, the best only if there are just five.
    pub(crate) fn score_directly(self, hand: Hand) -> Score {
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
        let (category, groups, candidates, places) = match count(twice) {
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
