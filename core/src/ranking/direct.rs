//! A score worked out from the masks of the four suits. It serves for any hand.

use std::ops::{BitAnd, BitOr};

use super::tables::{best_straight, count, highest};
use super::{Category, Rules, Score};
use crate::cards::Hand;

/// The strongest five of five to seven cards: in lowball, the best only if there are just five.
pub fn score(rules: Rules, hand: Hand) -> Score {
    if rules.is_ace_low() {
        return score_groups(rules, held(hand.suits().map(|ranks| (ranks << 1 | ranks >> 12) & 0x1fff)));
    }
    // Seven cards are too few to hold a straight or a flush beside a full house or quads.
    let flush = hand.suits().iter().fold(0, |flush, &suit| flush | if count(suit) >= 5 { suit } else { 0 });
    if flush == 0 { score_unsuited(rules, held(hand.suits())) } else { score_flush(rules, flush) }
}

/// The score of five to seven ranks of one suit.
#[inline]
pub fn score_flush(rules: Rules, ranks: u16) -> Score {
    match best_straight(rules, ranks) {
        0 => Score::new(rules, Category::Flush, 0, highest(ranks, 5)),
        top => Score::new(rules, Category::StraightFlush, 0, top),
    }
}

/// The ranks held at least once, twice, three and four times.
#[inline(always)]
pub fn held<T: Copy + BitAnd<Output = T> + BitOr<Output = T>>([c, d, h, s]: [T; 4]) -> [T; 4] {
    let (either_minor, both_minors, either_major, both_majors) = (c | d, c & d, h | s, h & s);
    [
        either_minor | either_major,
        both_minors | both_majors | either_minor & either_major,
        both_minors & either_major | both_majors & either_minor,
        both_minors & both_majors,
    ]
}

/// The score when there is no flush.
pub const fn score_unsuited(rules: Rules, held: [u16; 4]) -> Score {
    match best_straight(rules, held[0]) {
        0 => score_groups(rules, held),
        top => Score::new(rules, Category::Straight, 0, top),
    }
}

/// The score when only equal ranks count.
const fn score_groups(rules: Rules, [once, twice, thrice, quads]: [u16; 4]) -> Score {
    let (category, groups, candidates, places) = match count(twice) {
        0 => (Category::HighCard, 0, once, 5),
        _ if quads != 0 => (Category::FourOfAKind, quads, once, 1),
        1 if thrice != 0 => (Category::ThreeOfAKind, thrice, once, 2),
        1 => (Category::Pair, twice, once, 3),
        _ if thrice != 0 => (Category::FullHouse, highest(thrice, 1), twice, 1),
        _ => (Category::TwoPairs, highest(twice, 2), once, 1),
    };
    Score::new(rules, category, groups, highest(candidates & !groups, places))
}
