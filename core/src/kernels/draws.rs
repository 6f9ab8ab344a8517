//! Generates random words with SIMD, for code that consumes them one at a time.

use seq_macro::seq;

use super::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::random::{self, GROUP_BLOCKS, Word, Words};

/// One group of a random stream, interleaved: word `w` of all sixteen blocks, then word `w + 1`, and so on.
#[repr(align(64))]
pub(super) struct WordGroup(pub [u8; 64 * GROUP_BLOCKS]);

impl WordGroup {
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, seed: u64, nonce: [u32; 2], first_block: u64) {
        const LANES: [u32; GROUP_BLOCKS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        for offset in (0..4 * GROUP_BLOCKS / S::BYTES).map(|part| part * S::BYTES) {
            let lanes = simd.load(&bytemuck::bytes_of(&LANES)[offset..]);
            let counter =
                [simd.splat32(first_block as u32).plus(lanes), simd.splat32((first_block >> 32) as u32)];
            let block = random::block(
                #[inline(always)]
                |word| simd.splat32(word),
                seed,
                counter,
                nonce,
            );
            seq!(WORD in 0..16 {
                block[WORD].store(&mut self.0[4 * GROUP_BLOCKS * WORD + offset..]);
            });
        }
    }

    /// The scalar version of [`WordGroup::fill`]. The compiler may still vectorize its loop.
    pub fn fill_scalar(&mut self, seed: u64, nonce: [u32; 2], first_block: u64) {
        let words: &mut [[u32; GROUP_BLOCKS]; 16] = bytemuck::cast_mut(&mut self.0);
        for lane in 0..GROUP_BLOCKS as u32 {
            let block = random::block(
                |word| word,
                seed,
                [(first_block as u32).wrapping_add(lane), (first_block >> 32) as u32],
                nonce,
            );
            seq!(WORD in 0..16 {
                words[WORD][lane as usize] = block[WORD];
            });
        }
    }
}

/// An unbounded sequence of random words, identified by a seed and a `name`. It shares no ChaCha block with any deal.
pub struct WideDraws {
    level: VectorLevel,
    seed: u64,
    name: u64,
    next_block: u64,
    group: WordGroup,
    used: usize,
}

impl WideDraws {
    pub fn new(level: VectorLevel, seed: u64, name: u64) -> WideDraws {
        WideDraws { level, seed, name, next_block: 1 << 63, group: WordGroup([0; _]), used: usize::MAX }
    }

    fn refill(&mut self) {
        let nonce = [self.name as u32, (self.name >> 32) as u32];
        let WideDraws { level, seed, next_block, ref mut group, .. } = *self;
        dispatch!(level, simd => group.fill(simd, seed, nonce, next_block), else group.fill_scalar(seed, nonce, next_block));
        (self.next_block, self.used) = (self.next_block + GROUP_BLOCKS as u64, 0);
    }
}

impl Words for WideDraws {
    #[inline]
    fn word(&mut self) -> u32 {
        if self.used >= self.group.0.len() / 4 {
            self.refill();
        }
        self.used += 1;
        u32::from_le_bytes(self.group.0.as_chunks().0[self.used - 1])
    }
}
