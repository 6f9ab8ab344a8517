//! The score of a hand that is no flush, by a perfect hash of its ranks.

use super::key::{BUCKETS, HIGH_RULES, Key, SLOTS};
use super::{Rules, Score};
use crate::cards::Hand;

macro_rules! built {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}

/// For each mask of one suit's ranks, the sum of their keys.
static SUIT_KEYS: [u64; 1 << 13] = built!("suit_keys");
static SHIFTS: [u16; BUCKETS] = built!("shifts");
/// For each slot, a number shared by the hands that score alike.
static PATTERNS: [u16; SLOTS] = built!("patterns");
static SCORES: [[u32; built!("pattern_count")]; HIGH_RULES.len()] = built!("scores");

const _: () = {
    use super::tables::{FLUSHES, STRAIGHTS};
    let ours = size_of_val(&SUIT_KEYS) + size_of_val(&SHIFTS) + size_of_val(&PATTERNS) + size_of_val(&SCORES);
    assert!(
        ours + size_of_val(&FLUSHES) + size_of_val(&STRAIGHTS) < 480 << 10,
        "the tables must stay in the second cache"
    );
};

#[inline]
pub fn key(hand: Hand) -> Key {
    Key(hand
        .suits()
        .iter()
        .fold(0, |sum, &suit| SUIT_KEYS[usize::from(suit) % SUIT_KEYS.len()].wrapping_add(sum)))
}

/// For a key whose tally is 5 to 7. Lowball has no table.
#[inline]
pub fn score(rules: Rules, key: Key) -> Option<Score> {
    let pattern = PATTERNS[(key.slot() + usize::from(SHIFTS[key.bucket()])) % SLOTS];
    SCORES.get(rules as usize)?.get(usize::from(pattern)).map(|&bits| Score(bits))
}
