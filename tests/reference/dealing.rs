//! The stream as `docs/seeded-deals.md` describes it, on another crate's ChaCha8 and a real deck.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// Deal number `k`, and how many of its draws were rejected.
pub fn deal(seed: u64, k: u64, lowest_id: u8, cards: usize) -> (Vec<u8>, u64) {
    deal_from(seed, k, (lowest_id..52).collect(), cards)
}

/// Likewise, from these cards in order of id.
pub fn deal_from(seed: u64, k: u64, mut deck: Vec<u8>, cards: usize) -> (Vec<u8>, u64) {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let (block, word, half) = (16 * (k / 512) + k % 32 / 2, k % 512 / 32, k % 2);

    let (mut dealt, mut rejections) = (Vec::new(), 0);
    for card in 0..cards as u64 {
        for attempt in 0.. {
            let mut generator = ChaCha8Rng::from_seed(key);
            generator.set_stream(card + (attempt << 32));
            generator.set_word_pos(16 * u128::from(block) + u128::from(word));
            let product = (generator.next_u32() >> (16 * half) & 0xffff) as usize * deck.len();
            if product % 65536 >= 65536 % deck.len() {
                dealt.push(deck.remove(product / 65536));
                break;
            }
            rejections += 1;
        }
    }
    (dealt, rejections)
}
