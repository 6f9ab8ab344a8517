//! Lookup tables, worked out from the rules at compile time.

use super::{Category, Rules};
use crate::cards::Rank;

pub const RANK_MASKS: usize = 1 << 13;

/// How many ranks a mask has. Not every processor has an instruction for that.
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

/// For each mask of ranks, its five highest, or 0 if it has fewer. For one suit's mask, that is its flush.
pub static FLUSHES: [u16; RANK_MASKS] = {
    let mut table = [0; RANK_MASKS];
    let mut ranks = 0;
    while ranks < RANK_MASKS {
        if ranks.count_ones() >= 5 {
            table[ranks] = highest(ranks as u16, 5);
        }
        ranks += 1;
    }
    table
};

/// For each mask of ranks, a bit for the top card of each straight in it.
/// Straights that an ace begins are included: [`best_straight`] says which count.
pub static STRAIGHTS: [u16; RANK_MASKS] = {
    let mut table = [0; RANK_MASKS];
    let mut index = 0;
    while index < RANK_MASKS {
        let ranks = index as u16;
        let fours = ranks & ranks << 1 & ranks << 2 & ranks << 3;
        table[index] = fours & ranks << 4;
        if ranks >> Rank::Ace as u16 != 0 {
            table[index] |= fours & 1 << Rank::Five as u16;
            table[index] |= (fours >> Rank::Nine as u16 & 1) * ACE_TO_NINE;
        }
        index += 1;
    }
    table
};

/// Stands for A-6-7-8-9 in [`STRAIGHTS`], where the nine's own bit is taken by 5-6-7-8-9.
const ACE_TO_NINE: u16 = 1;

/// The bit of the top card of the best straight among `ranks`, or 0.
#[inline]
pub const fn best_straight(rules: Rules, ranks: u16) -> u16 {
    let tops = STRAIGHTS[ranks as usize % RANK_MASKS];
    let ordinary = tops & !(ACE_TO_NINE | 1 << Rank::Five as u16);
    let low = match rules.low_straight_top() {
        Some(Rank::Nine) => (tops & ACE_TO_NINE) << Rank::Nine as u16,
        Some(top) => tops & 1 << top as u16,
        None => 0,
    };
    if ordinary | low == 0 { 0 } else { 1 << (ordinary | low).ilog2() }
}

/// The category of five sorted ranks, apart from straights and flushes.
/// Bit `i` of the index says that ranks `i` and `i + 1` are equal.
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

/// So many of the highest bits of a mask.
#[inline]
pub const fn highest(mut ranks: u16, kept: u32) -> u16 {
    let mut spare = count(ranks).saturating_sub(kept);
    while spare > 0 {
        ranks &= ranks - 1;
        spare -= 1;
    }
    ranks
}
