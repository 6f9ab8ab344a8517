//! Computes a score directly from the rank masks of the four suits. This works for any hand and any rule set.

use std::ops::{BitAnd, BitOr};

use super::tables::{best_straight, count, highest};
use super::{Category, Rules, Score};
use crate::cards::Hand;

/// Scores the strongest five of five to seven cards. Under `ace-to-five` this is the best low hand. Under
/// `deuce-to-seven` it is only sure to be the best hand if there are exactly five cards.
pub fn score(rules: Rules, hand: Hand) -> Score {
    if rules.is_ace_low() {
        return score_unsuited(rules, held(hand.suits()));
    }
    // A hand of up to seven cards cannot hold a straight or a flush as well as a full house or quads.
    let flush = hand.suits().iter().fold(0, |flush, &suit| flush | if count(suit) >= 5 { suit } else { 0 });
    if flush == 0 { score_unsuited(rules, held(hand.suits())) } else { score_flush(rules, flush) }
}

/// Scores a flush or straight flush, given the mask of five to seven ranks in one suit.
#[inline]
pub const fn score_flush(rules: Rules, ranks: u16) -> Score {
    match best_straight(rules, ranks) {
        0 => Score::new(rules, Category::Flush, 0, highest(ranks, 5)),
        top => Score::new(rules, Category::StraightFlush, 0, top),
    }
}

/// Converts the rank masks of the four suits to masks of the ranks held at least once, twice, three and four times.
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

/// Scores a hand that has no flush.
pub const fn score_unsuited(rules: Rules, held: [u16; 4]) -> Score {
    if rules.is_ace_low() {
        return score_groups(rules, lowest_five(held));
    }
    match best_straight(rules, held[0]) {
        0 => score_groups(rules, held),
        top => Score::new(rules, Category::Straight, 0, top),
    }
}

/// Selects the best five cards for ace-to-five, with the ace moved below the two. It takes one card of each
/// rank from the lowest up, then a second card of each, and so on until it has five.
const fn lowest_five([once, twice, thrice, quads]: [u16; 4]) -> [u16; 4] {
    let layers = once as u64 | (twice as u64) << 16 | (thrice as u64) << 32 | (quads as u64) << 48;
    let layers = (layers << 1) & (0x1ffe * Hand::EVERY_SUIT) | (layers >> 12) & Hand::EVERY_SUIT;
    let (mut rest, mut taken) = (layers, 0);
    while taken < 5 {
        (rest, taken) = (rest & rest.wrapping_sub(1), taken + 1);
    }
    let five = layers ^ rest;
    [five as u16, (five >> 16) as u16, (five >> 32) as u16, (five >> 48) as u16]
}

/// Scores a hand by its pairs, trips, quads and kickers, ignoring straights and flushes.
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
