//! Hands that are there twice, as downloads that overlap leave them. Copies make chance look like a fault.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::formats::histories::History;

const KEPT: usize = 4096;

/// How often each of the hands with the least hashes came. That is a fair sample, whatever their order.
#[derive(Clone, Default)]
pub struct Copies(BTreeMap<u64, u64>);

impl Copies {
    pub fn add(&mut self, hand: &History) {
        self.count(BuildHasherDefault::<DefaultHasher>::new().hash_one((&hand.number, hand.seen)), 1);
    }

    pub fn join(&mut self, other: Copies) {
        other.0.into_iter().for_each(|(hash, times)| self.count(hash, times));
    }

    fn count(&mut self, hash: u64, times: u64) {
        *self.0.entry(hash).or_default() += times;
        if self.0.len() > KEPT {
            self.0.pop_last();
        }
    }

    pub fn warning(&self) -> Option<String> {
        let hands: u64 = self.0.values().sum();
        let percent = (100 * (hands - self.0.len() as u64)).checked_div(hands)?;
        (percent > 0).then(|| {
            format!("about {percent}% of the hands are copies of others, which alone can fail an audit")
        })
    }
}
