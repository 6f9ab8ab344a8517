//! Scores card ids through a digest: a single sum that holds everything needed to validate and score a hand.
//!
//! From the lowest bits up, a digest holds the lookup key of the ranks, a count for each suit, and a
//! checksum. Each id adds the top bits of `2^id * MULTIPLIER` to the checksum. If no id is repeated, the
//! checksum therefore matches the bit set of the ids times `MULTIPLIER`.

use super::{Rules, Score, direct, lookup};
use crate::cards::sizes;

const KEY_BITS: u32 = u32::BITS;
const SUIT_BITS: u32 = 16;
const CHECKSUM_SHIFT: u32 = KEY_BITS + SUIT_BITS;
/// The checksum's multiplier. In a hand of up to seven cards, repeated ids always put the checksum more than
/// [`SLACK`] from its expected value. A test checks every case.
const MULTIPLIER: u64 = 0xa02a_c240_ae41_bc79;
/// The checksum's tolerance. The bits truncated from seven products, and the fields stored in their place,
/// change the checksum by less than this.
const SLACK: u64 = 8 << CHECKSUM_SHIFT;

/// The initial suit counts. Each 4-bit count starts at three, so that a suit's fifth card sets its top bit.
const NO_SUITS: u64 = 0x3333 << KEY_BITS;
const FLUSHES: u64 = 0x8888 << KEY_BITS;
/// The amount that an invalid id adds to a digest. Any number of invalid ids, mixed with any valid ids, sets
/// a bit of `FLUSHES`, which sends the hand to the slow path.
const BAD_ID: u64 = 0x5321 << KEY_BITS;

const NO_CARDS: u64 = SLACK | NO_SUITS | lookup::EMPTY_KEY as u64;

/// The amount that each id adds to a digest.
static DIGEST_INCREMENTS: [u64; 256] = {
    let mut table = [BAD_ID; 256];
    let mut id = 0;
    while id < 52 {
        let checksum = MULTIPLIER << id >> CHECKSUM_SHIFT << CHECKSUM_SHIFT;
        table[id] = checksum | 1 << (KEY_BITS as usize + 4 * (id % 4)) | lookup::key(id / 4) as u64;
        id += 1;
    }
    table
};

/// The digest and the bit set of each single id. Looking up the first card is faster than adding it to an empty hand.
static SINGLE_CARD_DIGESTS: [[u64; 256]; 2] = {
    let mut tables = [[0; 256]; 2];
    let mut id = 0;
    while id < 256 {
        (tables[0][id], tables[1][id]) = (NO_CARDS.wrapping_add(DIGEST_INCREMENTS[id]), 1 << (id % 64));
        id += 1;
    }
    tables
};

#[inline(always)]
fn digest_and_set(first: u8, rest: &[u8]) -> (u64, u64) {
    let alone = (SINGLE_CARD_DIGESTS[0][usize::from(first)], SINGLE_CARD_DIGESTS[1][usize::from(first)]);
    rest.iter().fold(alone, |(digest, set), &id| {
        (digest.wrapping_add(DIGEST_INCREMENTS[usize::from(id)]), set | 1 << (id % 64))
    })
}

/// Scores five to seven card ids on the fast path. Returns `None` if they are not a valid hand, or if the
/// fast path does not cover this hand under `rules`.
#[inline(always)]
pub fn score(rules: Rules, ids: &[u8]) -> Option<Score> {
    let (&first, rest) = ids.split_first().filter(|_| sizes::HAND.allows(ids.len()))?;
    let (digest, set) = digest_and_set(first, rest);
    if digest.wrapping_sub(set.wrapping_mul(MULTIPLIER)) >= 2 * SLACK {
        return None;
    }
    if digest & FLUSHES == 0 {
        lookup::score(rules, digest as u32)
    } else {
        score_flush(rules, ids, digest, set)
    }
}

/// Scores the strongest five of five to seven ids that have already been validated. A repeated id counts
/// twice, as it does in the SIMD kernels.
///
/// `ids` is called again for the rare hand that is not in the lookup table, so that the common path does not
/// have to keep the ids.
#[inline(always)]
pub fn score_checked<const CARDS: usize>(rules: Rules, ids: impl Fn() -> [u8; CARDS]) -> Score {
    let digest =
        ids().iter().fold(NO_CARDS, |digest, &id| digest.wrapping_add(DIGEST_INCREMENTS[usize::from(id)]));
    match lookup::score(rules, digest as u32) {
        Some(score) if digest & FLUSHES == 0 => score,
        _ => score_by_rules(rules, ids, digest),
    }
}

#[inline(never)]
fn score_by_rules<const CARDS: usize>(rules: Rules, ids: impl Fn() -> [u8; CARDS], digest: u64) -> Score {
    let ids = ids();
    if digest & FLUSHES != 0 && !rules.is_ace_low() {
        let set = ids.iter().fold(0, |set, id| set | 1 << (id % 64));
        return direct::score_flush(rules, every_fourth_bit(set >> flush_suit(digest)));
    }
    let held = ids.iter().map(|id| 1 << (id / 4 % 16)).fold([0; 4], |[once, twice, thrice, quads], bit| {
        [once | bit, twice | once & bit, thrice | twice & bit, quads | thrice & bit]
    });
    direct::score_unsuited(rules, held)
}

#[inline(always)]
fn flush_suit(digest: u64) -> u32 {
    (digest & FLUSHES).trailing_zeros() / 4 % 4
}

#[cold]
#[inline(never)]
fn score_flush(rules: Rules, ids: &[u8], digest: u64, set: u64) -> Option<Score> {
    let are_cards = ids.iter().fold(0, |greatest, &id| id.max(greatest)) < 52;
    lookup::score_flush(rules, every_fourth_bit(set >> flush_suit(digest))).filter(|_| are_cards)
}

/// Packs bits 0, 4, 8 and so on into adjacent bits. Each multiplication adds shifted copies of the input, so
/// that the wanted bits land next to one another.
#[inline(always)]
fn every_fourth_bit(bits: u64) -> u16 {
    let apart = bits & 0x1111_1111_1111_1111;
    let four_in_each_lane = apart.wrapping_mul(0x1248) >> 12 & 0x000f_000f_000f_000f;
    (four_in_each_lane.wrapping_mul(0x0001_0010_0100_1000) >> 48) as u16
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    /// Only the repeated ids need checking: an id that appears once adds the same amount to both sides of the
    /// comparison, to within the slack.
    #[test]
    fn no_repeats_can_pass_for_none() {
        for repeated in (1..=3).flat_map(|count| (0..52).combinations(count)) {
            for extras in (1..=7 - repeated.len())
                .flat_map(|count| repeated.iter().combinations_with_replacement(count))
            {
                let excess = extras.iter().fold(0u64, |sum, &&id| sum.wrapping_add(MULTIPLIER << id));
                assert!((excess as i64).unsigned_abs() >= 2 * SLACK, "{extras:?}");
            }
        }
    }

    /// The fallback gives the same scores, so only this test would fail if the fast path were never taken.
    #[test]
    fn it_scores_good_hands_itself() {
        for ids in (0..52).step_by(3).combinations(7).chain((0..52).step_by(4).combinations(5)) {
            let expected = direct::score(Rules::Standard, crate::cards::Hand::from_ids(&ids).unwrap());
            assert_eq!(score(Rules::Standard, &ids), Some(expected), "{ids:?}");
        }
    }

    #[test]
    fn bad_ids_always_show() {
        for ids in [0, 1, 2, 3, 52].into_iter().combinations_with_replacement(7).filter(|ids| ids[6] == 52) {
            for length in 5..=7 {
                assert_ne!(digest_and_set(ids[7 - length], &ids[8 - length..]).0 & FLUSHES, 0, "{ids:?}");
            }
        }
    }
}
