//! Builds the tables of `src/ranking/lookup.rs` from the crate's own definition of the rules.
//! There are too many hands for `const` evaluation to do it in good time.

#![allow(dead_code, unused_imports)]

#[path = "src/cards/mod.rs"]
mod cards;
#[path = "src/ranking"]
mod ranking {
    mod category;
    mod describe;
    mod direct;
    pub mod key;
    mod rules;
    mod score;
    mod tables;

    pub use {category::Category, rules::Rules, score::Score};
}

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use cards::{Card, Hand};
use ranking::key::{BUCKETS, FLUSH, HIGH_RULES, Key, SLOTS};

fn main() -> std::io::Result<()> {
    let mut hands = Vec::new();
    collect_unsuited(Hand::EMPTY, 0, &mut hands);

    // Hands that score alike under every rule set share a pattern.
    let mut patterns = BTreeMap::new();
    let mut pattern_of = |hand: Hand| {
        let next = patterns.len() as u16;
        *patterns.entry(HIGH_RULES.map(|rules| u32::from(rules.score_directly(hand)))).or_insert(next)
    };
    let hands: Vec<(Hand, u16)> = hands.into_iter().map(|hand| (hand, pattern_of(hand))).collect();
    let mut scores = vec![[0; HIGH_RULES.len()]; patterns.len()];
    for (by_rules, pattern) in patterns {
        scores[usize::from(pattern)] = by_rules;
    }

    let (keys, shifts, slots) =
        (0..).find_map(|seed| perfect_hash(seed, &hands)).expect("the seeds never end");
    let scores: Vec<Vec<u32>> =
        (0..HIGH_RULES.len()).map(|rules| scores.iter().map(|by_rules| by_rules[rules]).collect()).collect();
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets this"));
    let table = |name: &str, text: String| std::fs::write(folder.join(name), text);
    table("suit_keys.rs", format!("{keys:?}"))?;
    table("shifts.rs", format!("{shifts:?}"))?;
    table("patterns.rs", format!("{slots:?}"))?;
    table("scores.rs", format!("{scores:?}"))?;
    table("pattern_count.rs", scores[0].len().to_string())?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

/// One hand for each multiset of five to seven ranks. The suits take turns, so none is a flush.
fn collect_unsuited(hand: Hand, rank: u8, hands: &mut Vec<Hand>) {
    if rank == 13 {
        return hands.extend((hand.len() >= 5).then_some(hand));
    }
    for copies in 0..=(7 - hand.len()).min(4) {
        let cards = (0..copies).map(|copy| Card::from_valid_id(4 * rank + (hand.len() + copy) as u8 % 4));
        collect_unsuited(hand | cards.collect(), rank + 1, hands);
    }
}

/// Gives each rank a random key, then shifts each bucket, the fullest first, onto free slots.
fn perfect_hash(seed: u32, hands: &[(Hand, u16)]) -> Option<(Vec<u64>, Vec<u16>, Vec<u16>)> {
    let rank_key = |rank: usize| {
        let mut hasher = DefaultHasher::new();
        (seed, rank).hash(&mut hasher);
        hasher.finish() << 8 | 1
    };
    let mut keys = vec![0u64];
    for rank in 0..13 {
        keys.extend(keys.clone().iter().map(|key| key.wrapping_add(rank_key(rank))));
    }
    keys.iter_mut().filter(|key| Key(**key).tally() >= 5).for_each(|key| *key += u64::from(FLUSH));

    let mut buckets: Vec<(usize, Vec<(usize, u16)>)> =
        (0..BUCKETS).map(|bucket| (bucket, Vec::new())).collect();
    for &(hand, pattern) in hands {
        let key = Key(hand.suits().iter().fold(0, |sum, &suit| keys[usize::from(suit)].wrapping_add(sum)));
        let bucket = &mut buckets[key.bucket()].1;
        if bucket.iter().any(|&(slot, other)| slot == key.slot() && other != pattern) {
            return None;
        }
        bucket.push((key.slot(), pattern));
    }
    buckets.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.len()));

    let (mut shifts, mut slots) = (vec![0; BUCKETS], vec![None; SLOTS]);
    for (bucket, entries) in buckets {
        let fits = |shift: usize| {
            entries
                .iter()
                .all(|&(slot, pattern)| slots[(slot + shift) % SLOTS].is_none_or(|there| there == pattern))
        };
        shifts[bucket] = (0..=u16::MAX).find(|&shift| fits(shift.into()))?;
        for (slot, pattern) in entries {
            slots[(slot + usize::from(shifts[bucket])) % SLOTS] = Some(pattern);
        }
    }
    Some((keys, shifts, slots.into_iter().map(Option::unwrap_or_default).collect()))
}
