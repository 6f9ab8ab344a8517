//! Seeded draws that can be had in any order. Knows no poker.
//!
//! A seed and a stream number name an endless run of 16-bit words of ChaCha8, and
//! a word becomes a draw below a bound by Lemire's multiplication. The layout is
//! a stored format: `docs/seeded-deals.md` specifies it.

mod chacha;
mod draws;

pub use chacha::{Word, block};
pub use draws::{Draws, Purpose, Words};

/// The words of a stream come in groups of this many, each from [`GROUP_BLOCKS`] blocks.
pub const GROUP: usize = 512;
/// Word `w` of these blocks, side by side, makes row `w` of a group: one block to a vector lane.
pub const GROUP_BLOCKS: usize = 16;

/// A draw is biased, and must be replaced, if the low half of `word * bound` is below this.
pub const fn rejection_limit(bound: u16) -> u16 {
    bound.wrapping_neg() % bound
}

/// Stands in for draw `index` of a stream, when that was rejected.
#[cold]
pub fn replacement(seed: u64, stream: u32, index: u64, bound: u16) -> u16 {
    let (group, place) = (index / GROUP as u64, index as usize % GROUP);
    let counter = group * GROUP_BLOCKS as u64 + (place / 2 % GROUP_BLOCKS) as u64;
    let mut attempt = 0;
    loop {
        attempt += 1;
        let words = block(|word| word, seed, [counter as u32, (counter >> 32) as u32], [stream, attempt]);
        let word = words[place / 2 / GROUP_BLOCKS] >> (16 * (place % 2)) & 0xffff;
        let product = word * u32::from(bound);
        if product as u16 >= rejection_limit(bound) {
            return (product >> 16) as u16;
        }
    }
}
