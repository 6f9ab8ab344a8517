//! Seeded random numbers that can be generated in any order. This module is independent of poker.
//!
//! A seed and a stream number identify an unbounded sequence of 16-bit ChaCha8 words. Lemire's multiplication
//! method turns each word into a draw below a bound. The layout is a stable format, specified in
//! `docs/seeded-deals.md`.

mod chacha;
mod draws;

pub use chacha::{Word, block};
pub use draws::{Draws, Purpose, Words};

/// The number of 16-bit words in a group. A stream is generated one group at a time, from [`GROUP_BLOCKS`] blocks.
pub const GROUP: usize = 512;
/// The number of ChaCha blocks in a group. Each block is computed in its own SIMD lane, so row `w` of a group
/// holds word `w` of every block.
pub const GROUP_BLOCKS: usize = 16;

/// Returns the rejection threshold for `bound`. A draw is biased, and must be replaced, if the low half of
/// `word * bound` is below it.
pub const fn rejection_limit(bound: u16) -> u16 {
    bound.wrapping_neg() % bound
}

/// Returns the draw that replaces draw `index` of a stream when that draw is rejected as biased.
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
