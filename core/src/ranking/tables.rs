//! Lookup tables and helper functions for bit masks of ranks.

use super::{Category, Rules};
use crate::cards::Rank;

pub const RANK_MASKS: usize = 1 << 13;

/// Returns the number of ranks in a mask. It uses a table because not every processor has a popcount instruction.
#[inline]
pub const fn count(ranks: u16) -> u32 {
    static COUNTS: [u8; RANK_MASKS] = {
        let mut table = [0; RANK_MASKS];
        let mut ranks = 0;
        while ranks < RANK_MASKS {
            table[ranks] = ranks.count_ones() as u8;
            ranks += 1;
        }
        table
    };
    COUNTS[ranks as usize % RANK_MASKS] as u32
}

/// Returns the bit of the top card of the best straight in `ranks`, or 0 if there is no straight.
#[inline]
pub const fn best_straight(rules: Rules, ranks: u16) -> u16 {
    let fours = ranks & ranks << 1 & ranks << 2 & ranks << 3;
    let mut tops = fours & ranks << 4;
    if let Some(top) = rules.low_straight_top() {
        tops |= fours & (ranks >> Rank::Ace as u16) << top as u16;
    }
    if tops == 0 { 0 } else { 1 << tops.ilog2() }
}

/// The category of five sorted ranks, ignoring straights and flushes. Bit `i` of the index is set if ranks
/// `i` and `i + 1` are equal.
pub const PAIR_PATTERNS: [Category; 16] = {
    let mut table = [Category::HighCard; 16];
    let mut equal: usize = 0;
    while equal < 16 {
        let runs_of_three = equal & equal >> 1;
        table[equal] = match (equal.count_ones(), runs_of_three.count_ones()) {
            (0, _) => Category::HighCard,
            (1, _) => Category::Pair,
            (2, 0) => Category::TwoPairs,
            (2, _) => Category::ThreeOfAKind,
            (3, 1) => Category::FullHouse,
            _ => Category::FourOfAKind,
        };
        equal += 1;
    }
    table
};

/// Returns `ranks` with only its `kept` highest set bits.
#[inline]
pub const fn highest(mut ranks: u16, kept: u32) -> u16 {
    let mut spare = count(ranks).saturating_sub(kept);
    while spare > 0 {
        ranks &= ranks - 1;
        spare -= 1;
    }
    ranks
}
