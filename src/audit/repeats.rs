//! Tests whether identical deals recur more or less often than chance predicts.

use croupier_core::cards::Deck;
use croupier_core::kernels::VectorLevel;
use rustc_hash::FxHashMap;

use super::counts::KEY_CARDS;
use super::wording::how_often;
use super::{NotApplicable, TestResult};
use crate::stats::inference::{Cell, poisson_p_value};

/// The number of deals in a window. Each deal is compared with the earlier deals of its own window and with all
/// deals of the previous window.
const WINDOW: usize = 1 << 18;

/// Counts pairs of equal deals, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    /// The keys of the window that is being filled. `previous` holds the keys of the window before it.
    current: Vec<u64>,
    previous: Vec<u64>,
    deals: u64,
    /// The number of pairs of equal deals whose later deal is in a completed window.
    equal_pairs: u64,
}

impl Repeats {
    pub fn add(&mut self, mut keys: &[u64]) {
        self.deals += keys.len() as u64;
        while let Some(rest_of_window) = keys.split_off(..WINDOW - self.current.len()) {
            self.current.extend(rest_of_window);
            self.equal_pairs += self.pairs_in_window();
            std::mem::swap(&mut self.current, &mut self.previous);
            self.current.clear();
        }
        self.current.extend(keys);
    }

    fn pairs_in_window(&self) -> u64 {
        VectorLevel::current().accelerate(
            #[inline(always)]
            || equal_pairs(&self.previous, &self.current),
        )
    }

    /// Tests the number of equal pairs. Any two pairs are independent, so the count has a Poisson mean and variance.
    pub fn test(&self, cards: usize, deck: Deck) -> Result<TestResult, NotApplicable> {
        if cards < 3 {
            return Err(NotApplicable("deals this short repeat all the time"));
        }
        let (window, whole, rest) =
            (WINDOW as f64, (self.deals / WINDOW as u64) as f64, self.current.len() as f64);
        let within = (whole * window * (window - 1.0) + rest * (rest - 1.0)) / 2.0;
        let across = window * self.deals.saturating_sub(WINDOW as u64) as f64;
        let possible: f64 = (0..cards.min(KEY_CARDS)).map(|dealt| (deck.size() - dealt) as f64).product();
        let equal_pairs = self.equal_pairs + self.pairs_in_window();
        let cell = Cell { observed: equal_pairs as f64, expected: (within + across) / possible };
        let subject = if cards > KEY_CARDS {
            format!("The first {KEY_CARDS} cards of a deal recur")
        } else {
            "A deal recurs".to_owned()
        };
        let evidence = TestResult {
            p_value: if self.deals > 1 { poisson_p_value(equal_pairs, cell.expected) } else { 1.0 },
            surprise: cell.surprise(),
            finding: format!("{subject} in the same order {}", how_often(cell)),
            deals_needed: None,
        };
        Ok(evidence.needing(self.deals, 100.0))
    }
}

/// Counts the pairs of equal keys whose later key is in `current`.
///
/// A hash map of every key would miss the cache on each lookup. Bloom filters fit in the cache, and let only a
/// few percent of the keys through to the map.
#[inline(always)]
fn equal_pairs(previous: &[u64], current: &[u64]) -> u64 {
    const MULTIPLIERS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];
    let mut seen = BloomFilter::new(previous.len() + current.len(), MULTIPLIERS[0]);
    previous.iter().for_each(|&key| _ = seen.insert(key));
    let suspects = kept(current, |key| !seen.insert(key));

    let mut suspected = BloomFilter::new(8 * suspects.len().min(WINDOW / 4), MULTIPLIERS[1]);
    suspects.iter().for_each(|&key| _ = suspected.insert(key));
    let mut counts = FxHashMap::<u64, u64>::default();
    counts.reserve(2 * suspects.len());
    let mut count = |key| {
        let count = counts.entry(key).or_default();
        std::mem::replace(count, *count + 1)
    };
    kept(previous, |key| suspected.may_hold(key)).into_iter().for_each(|key| _ = count(key));
    kept(current, |key| suspected.may_hold(key)).into_iter().map(count).sum()
}

/// Returns the keys for which `passes` is true. The loop is branchless, because the result is unpredictable.
#[inline(always)]
fn kept(keys: &[u64], mut passes: impl FnMut(u64) -> bool) -> Vec<u64> {
    let (mut kept, mut room) = (Vec::new(), [0; 256]);
    for keys in keys.chunks(room.len()) {
        let mut count = 0;
        for &key in keys {
            room[count % room.len()] = key;
            count += usize::from(passes(key));
        }
        kept.extend(&room[..count]);
    }
    kept
}

/// A Bloom filter whose two bits for a key are in one word.
struct BloomFilter {
    words: Vec<u64>,
    multiplier: u64,
}

impl BloomFilter {
    fn new(keys: usize, multiplier: u64) -> BloomFilter {
        BloomFilter { words: vec![0; (keys / 8).next_power_of_two()], multiplier }
    }

    fn place(&self, key: u64) -> (usize, u64) {
        let hash = (key ^ key >> 30).wrapping_mul(self.multiplier);
        ((hash >> 32) as usize & (self.words.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }

    fn may_hold(&self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        self.words[word] & bits == bits
    }

    /// Inserts `key`, and returns true if it was definitely not in the filter before.
    fn insert(&mut self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        let before = self.words[word];
        self.words[word] |= bits;
        before & bits != bits
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_sieves_lose_no_pair() {
        let mut random = fastrand::Rng::with_seed(1);
        for different in [1_000, 1 << 20, 1 << 30] {
            let keys = (0..3 * WINDOW + 999).map(|_| random.u64(..different)).collect_vec();
            let mut repeats = Repeats::default();
            keys.chunks(100_003).for_each(|keys| repeats.add(keys));

            let windows = keys.iter().enumerate().map(|(deal, &key)| (key, deal / WINDOW)).counts();
            let pairs = windows.iter().map(|(&(key, window), &count)| {
                count * (count - 1) / 2 + count * windows.get(&(key, window + 1)).unwrap_or(&0)
            });
            let found = repeats.equal_pairs + repeats.pairs_in_window();
            assert_eq!(found, pairs.sum::<usize>() as u64);
        }
    }
}
