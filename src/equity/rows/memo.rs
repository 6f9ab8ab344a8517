//! A cache of bounded size that threads share.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 32;

/// A sharded map of computed values. An evicted value is computed again, so eviction never changes a result.
pub struct Cache<K, V> {
    shards: [Mutex<FxHashMap<K, V>>; SHARDS],
    most: usize,
}

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    /// Creates a cache that holds up to `most` entries.
    pub fn new(most: usize) -> Cache<K, V> {
        Cache { shards: Default::default(), most }
    }

    fn shard(&self, key: &K) -> MutexGuard<'_, FxHashMap<K, V>> {
        // Pick the shard from the middle bits of the hash, since the maps use the bits at both ends.
        let shard = (FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS;
        self.shards[shard].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the value for `key`, calling `make` if it is missing. No lock is held while `make` runs, so two threads
    /// may both run it.
    pub fn try_get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        if let Some(known) = self.shard(&key).get(&key) {
            return Ok(known.clone());
        }
        let (made, mut shard) = (make()?, self.shard(&key));
        if shard.len() >= self.most / SHARDS {
            shard.clear();
        }
        Ok(shard.entry(key).or_insert(made).clone())
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let Ok(value) = self.try_get(key, || Ok::<_, std::convert::Infallible>(make()));
        value
    }
}
