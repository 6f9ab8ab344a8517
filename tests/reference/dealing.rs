//! The stream as `docs/seeded-deals.md` describes it, on another crate's ChaCha8 and a real deck.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::Itertools;

/// Deal number `k`, and how many of its draws were rejected.
pub fn deal(seed: u64, k: u64, lowest_id: u8, cards: usize) -> (Vec<u8>, u64) {
    deal_from(seed, k, (lowest_id..52).collect(), cards)
}

/// Likewise, from these cards in order of id.
pub fn deal_from(seed: u64, k: u64, deck: Vec<u8>, cards: usize) -> (Vec<u8>, u64) {
    deal_cards(seed, k, deck, 0..cards)
}

fn deal_cards(seed: u64, k: u64, mut deck: Vec<u8>, cards: std::ops::Range<usize>) -> (Vec<u8>, u64) {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let (block, word, half) = (16 * (k / 512) + k % 32 / 2, k % 512 / 32, k % 2);

    let (mut dealt, mut rejections) = (Vec::new(), 0);
    for card in cards.start as u64..cards.end as u64 {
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

/// The first `deals` deals of a batch, to seats that hold `ranges` and then `more` open places. A range lists hands and
/// weights, and `deck` the cards that are neither known nor dead.
pub fn ranged_batch(
    seed: u64,
    batch: u64,
    deals: u64,
    ranges: &[super::equity::Seat],
    deck: &[u8],
    more: usize,
) -> Vec<Vec<u8>> {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut words = (0u64..).map(|j| {
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(batch);
        generator
            .set_word_pos(16 * u128::from((1 << 63) + 16 * (j / 256) + j % 16) + u128::from(j % 256 / 16));
        u64::from(generator.next_u32())
    });
    let mask = |hand: &[u8]| hand.iter().map(|id| 1u64 << (16 * (id % 4) + id / 4)).sum::<u64>();
    let groups = ranges.iter().map(|range| {
        let mut hands =
            range.iter().filter(|(hand, _)| hand.iter().all(|id| deck.contains(id))).collect_vec();
        hands.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| mask(&a.0).cmp(&mask(&b.0))));
        hands.chunk_by(|a, b| a.1 == b.1).map(<[_]>::to_vec).collect_vec()
    });
    let groups = groups.collect_vec();
    let mut try_deal = || {
        let mut dealt: Vec<u8> = Vec::new();
        for groups in &groups {
            let weight = |groups_so_far: usize| {
                groups[..groups_so_far]
                    .iter()
                    .map(|group| group[0].1 / groups[0][0].1 * group.len() as f64)
                    .sum::<f64>()
            };
            let (size, limit) = (groups[0][0].0.len(), 1u64 << 32);
            let below = |words: &mut dyn Iterator<Item = u64>, n: usize| {
                let n = n as u64;
                Iterator::find(&mut &mut *words, |x| x * n % limit >= limit % n)
                    .map(|x| (x * n / limit) as usize)
            };
            let left = deck.len() - dealt.len();
            let hands_left = (0..size).fold(1, |ways, at| ways * (left - at) / (at + 1));
            let mut hand = Vec::new();
            if weight(groups.len()) > hands_left as f64 {
                while hand.len() < size {
                    let id = deck[below(&mut words, deck.len())?];
                    hand.extend((!dealt.contains(&id) && !hand.contains(&id)).then_some(id));
                }
                let holds = |group: &&Vec<&(Vec<u8>, f64)>| {
                    group.binary_search_by_key(&mask(&hand), |held| mask(&held.0)).is_ok()
                };
                let ratio = groups.iter().find(holds)?[0].1 / groups[0][0].1;
                (ratio == 1.0 || words.next()? << 32 | words.next()? < (ratio * 2f64.powi(64)) as u64)
                    .then_some(())?;
            } else {
                let x = if groups.len() > 1 { words.next()? << 32 | words.next()? } else { 0 };
                let passed = (1..groups.len())
                    .filter(|&so_far| (weight(so_far) / weight(groups.len()) * 2f64.powi(64)) as u64 <= x);
                let group = &groups[passed.count()];
                hand.clone_from(&group[below(&mut words, group.len())?].0);
            }
            if hand.iter().any(|id| dealt.contains(id)) {
                return None;
            }
            dealt.extend(hand.iter().sorted().rev());
        }
        Some(dealt)
    };
    let deal = |k| {
        let dealt = std::iter::repeat_with(&mut try_deal).flatten().next().unwrap();
        let left = deck.iter().copied().filter(|id| !dealt.contains(id)).collect();
        [&dealt[..], &deal_cards(seed, k, left, dealt.len()..dealt.len() + more).0].concat()
    };
    (512 * batch..512 * batch + deals).map(deal).collect()
}
