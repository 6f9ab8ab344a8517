//! The perfect hash of a hand's ranks, as `build.rs` makes it and `lookup.rs` uses it.

use super::Rules;

/// The rule sets under which the best five cards are the strongest five, in the order of their numbers.
pub const HIGH_RULES: [Rules; 3] = [Rules::AceHigh, Rules::Standard, Rules::ShortDeck];
pub const BUCKETS: usize = 1 << 14;
pub const SLOTS: usize = 1 << 17;
/// Added to the tally for a suit of five cards or more.
pub const FLUSH: u8 = 8;

/// The sum of a random key for the rank of each card.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

impl Key {
    /// The number of cards, and [`FLUSH`] more for a flush.
    #[inline]
    pub fn tally(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn bucket(self) -> usize {
        (self.0 >> (64 - BUCKETS.ilog2())) as usize
    }

    /// Its slot, before its bucket's shift is added.
    #[inline]
    pub fn slot(self) -> usize {
        (self.0 as u32 >> (32 - SLOTS.ilog2())) as usize
    }
}
