//! Bernstein's ChaCha with eight rounds, generic over scalar words and SIMD vectors.

use std::ops::BitXor;

use seq_macro::seq;

/// A 32-bit word, or a SIMD vector of 32-bit words.
pub trait Word: Copy + BitXor<Output = Self> {
    fn plus(self, other: Self) -> Self;
    fn rotated(self, bits: u32) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn plus(self, other: u32) -> u32 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn rotated(self, bits: u32) -> u32 {
        self.rotate_left(bits)
    }
}

/// Computes one ChaCha8 block. The key is `seed` followed by 24 zero bytes. `splat` broadcasts a `u32` to a `W`.
#[inline(always)]
pub fn block<W: Word>(splat: impl Fn(u32) -> W, seed: u64, counter: [W; 2], nonce: [u32; 2]) -> [W; 16] {
    let mut input = [splat(0); 16];
    for (word, constant) in input.iter_mut().zip([b"expa", b"nd 3", b"2-by", b"te k"]) {
        *word = splat(u32::from_le_bytes(*constant));
    }
    [input[4], input[5]] = [splat(seed as u32), splat((seed >> 32) as u32)];
    [input[12], input[13]] = counter;
    [input[14], input[15]] = [splat(nonce[0]), splat(nonce[1])];

    let mut state = input;
    // The rounds are unrolled, so that the compiler can hoist the work that does not depend on the counter.
    double_round(&mut state);
    double_round(&mut state);
    double_round(&mut state);
    double_round(&mut state);
    seq!(WORD in 0..16 {
        state[WORD] = state[WORD].plus(input[WORD]);
    });
    state
}

#[inline(always)]
fn double_round<W: Word>(state: &mut [W; 16]) {
    quarter_round(state, [0, 4, 8, 12]);
    quarter_round(state, [1, 5, 9, 13]);
    quarter_round(state, [2, 6, 10, 14]);
    quarter_round(state, [3, 7, 11, 15]);
    quarter_round(state, [0, 5, 10, 15]);
    quarter_round(state, [1, 6, 11, 12]);
    quarter_round(state, [2, 7, 8, 13]);
    quarter_round(state, [3, 4, 9, 14]);
}

#[inline(always)]
fn quarter_round<W: Word>(x: &mut [W; 16], [a, b, c, d]: [usize; 4]) {
    x[a] = x[a].plus(x[b]);
    x[d] = (x[d] ^ x[a]).rotated(16);
    x[c] = x[c].plus(x[d]);
    x[b] = (x[b] ^ x[c]).rotated(12);
    x[a] = x[a].plus(x[b]);
    x[d] = (x[d] ^ x[a]).rotated(8);
    x[c] = x[c].plus(x[d]);
    x[b] = (x[b] ^ x[c]).rotated(7);
}
