//! A cache of search results, keyed by pattern. It is shared between threads and has a memory limit.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::grid::{Grid, Letters, Pattern, at_places, each};

const SHARDS: usize = 64;
const WAYS: usize = 4;

/// A cached result. The key is the mask of one subsequence that has the pattern, so it is exact in only eight bytes.
#[derive(Clone, Copy, Default)]
struct MemoEntry {
    letters: Letters,
    /// A bit mask of the pattern's positions that are in Odd's witness, or 0 if Even wins.
    witness: u64,
    hash: u32,
    length: u8,
}

#[derive(Default)]
struct MemoShard {
    buckets: Vec<[MemoEntry; WAYS]>,
    stored: usize,
}

pub struct Memo {
    shards: [Mutex<MemoShard>; SHARDS],
    most_buckets: usize,
}

impl Memo {
    pub fn new(bytes: usize) -> Memo {
        // Reserve the memory of one extra shard, since a growing shard holds both its old and its new buckets.
        let most_buckets = (bytes / (SHARDS + 1) / size_of::<[MemoEntry; WAYS]>()).max(1);
        Memo { shards: std::array::from_fn(|_| Mutex::default()), most_buckets }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, MemoShard> {
        self.shards[(hash >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the cached witness as a subset of `letters`, or `None` on a miss. The witness is empty if Even wins.
    pub fn get(&self, grid: &Grid, letters: Letters, pattern: &Pattern, hash: u64) -> Option<Letters> {
        let entry = *self
            .shard(hash)
            .bucket(hash as u32)?
            .iter()
            .find(|entry| entry.hash == hash as u32 && entry.letters != 0)?;
        let is_same = entry.letters == letters || grid.pattern(entry.letters) == *pattern;
        is_same.then(|| if entry.witness == 0 { 0 } else { at_places(letters, entry.witness) })
    }

    pub fn insert(&self, letters: Letters, hash: u64, witness: Letters) {
        let witness =
            each(letters).enumerate().fold(0, |places, (place, at)| places | (witness >> at & 1) << place);
        let mut shard = self.shard(hash);
        if shard.stored >= 2 * shard.buckets.len() && shard.buckets.len() < self.most_buckets {
            let size = (4 * shard.buckets.len()).clamp(1, self.most_buckets);
            let old = std::mem::replace(&mut shard.buckets, vec![Default::default(); size]);
            old.as_flattened()
                .iter()
                .filter(|entry| entry.letters != 0)
                .for_each(|&entry| shard.place(entry));
        }
        shard.stored += 1;
        shard.place(MemoEntry { letters, witness, hash: hash as u32, length: letters.count_ones() as u8 });
    }
}

impl MemoShard {
    fn bucket(&mut self, hash: u32) -> Option<&mut [MemoEntry; WAYS]> {
        let index = (u64::from(hash) * self.buckets.len() as u64) >> 32;
        self.buckets.get_mut(index as usize)
    }

    /// Stores `entry`. A full bucket evicts its shortest word, which is the cheapest to solve again.
    fn place(&mut self, entry: MemoEntry) {
        if let Some(victim) =
            self.bucket(entry.hash).and_then(|bucket| bucket.iter_mut().min_by_key(|entry| entry.length))
        {
            *victim = entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Grid, Letters, Memo};

    #[test]
    fn only_the_same_pattern_is_a_hit_whatever_the_hash() {
        let (grid, memo) = (Grid::new(&[2, 1, 3, 5, 4, 6]), Memo::new(1 << 20));
        let get = |letters: Letters| memo.get(&grid, letters, &grid.pattern(letters), 7);
        memo.insert(0b000_111, 7, 0b000_101);
        assert_eq!([0b000_111, 0b111_000, 0b001_110].map(get), [Some(0b000_101), Some(0b101_000), None]);
    }

    #[test]
    fn it_grows_without_forgetting_much() {
        let (grid, memo) = (Grid::new(&[0; 16]), Memo::new(1 << 20));
        let hash = |letters: Letters| letters.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (1..5_000).for_each(|letters| memo.insert(letters, hash(letters), 0));
        let is_kept =
            |&letters: &Letters| memo.get(&grid, letters, &grid.pattern(letters), hash(letters)).is_some();
        assert!((1..5_000).filter(is_kept).count() > 4_500);
    }
}
