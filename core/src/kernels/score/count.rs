use crate::kernels::ROWS;
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::random::Word;
use crate::ranking::{Category, CategoryCounts, Rules, Score, TIER_SHIFT};

/// Adds the categories of one batch of scores to `counts`.
pub fn count_categories(level: VectorLevel, rules: Rules, scores: &[Score], counts: &mut CategoryCounts) {
    let scores = &scores[..scores.len().min(ROWS)];
    let counted = dispatch!(level, simd => count_vectors(simd, rules, scores, counts), else count_in_one_word(rules, scores, counts));
    scores[counted..].iter().for_each(|score| counts[score.category()] += 1);
}

pub fn count_royal_flushes(level: VectorLevel, rules: Rules, scores: &[Score]) -> u64 {
    let royal = Score::royal_flush(rules);
    level.accelerate(
        #[inline(always)]
        || scores.iter().map(|&score| u32::from(score == royal)).sum::<u32>().into(),
    )
}

/// Counts categories in bit fields of a single `u64`, and returns the number of scores counted. Counters in
/// memory would be slower, because each increment waits for the previous store to the same counter.
fn count_in_one_word(rules: Rules, scores: &[Score], counts: &mut CategoryCounts) -> usize {
    const BITS: usize = u64::BITS as usize / Category::ALL.len();
    const MOST: u64 = (1 << BITS) - 1;
    let (tier, mut ones) = (|score: Score| (u32::from(score) >> TIER_SHIFT) as usize, [0u64; 64]);
    Category::ALL
        .into_iter()
        .for_each(|category| ones[tier(Score::new(rules, category, 0, 0))] = 1 << (BITS * category as usize));
    for scores in scores.chunks(MOST as usize) {
        let packed: u64 = scores.iter().map(|&score| ones[tier(score)]).sum();
        Category::ALL
            .into_iter()
            .for_each(|category| counts[category] += packed >> (BITS * category as usize) & MOST);
    }
    scores.len()
}

#[inline(always)]
fn count_vectors<S: Simd>(simd: S, rules: Rules, scores: &[Score], counts: &mut CategoryCounts) -> usize {
    let tiers =
        Category::ALL.map(|category| (u32::from(Score::new(rules, category, 0, 0)) >> TIER_SHIFT) as u8);
    let mut found = [simd.splat8(0); Category::ALL.len()];
    for scores in bytemuck::cast_slice::<_, u8>(scores).chunks_exact(4 * S::BYTES) {
        // Pack the top byte of each score into one vector. Their order does not matter.
        let top_byte = simd.splat32(0xff00_0000);
        let [a, b] = [simd.load(scores) & top_byte, simd.load(&scores[S::BYTES..]) & top_byte];
        let [c, d] =
            [simd.load(&scores[2 * S::BYTES..]) & top_byte, simd.load(&scores[3 * S::BYTES..]) & top_byte];
        let tops = a | b.rotated(8) | c.rotated(16) | d.rotated(24);
        let lanes = simd.shr8(tops, TIER_SHIFT - 24);
        seq_macro::seq!(CATEGORY in 0..9 {
            found[CATEGORY] = found[CATEGORY].count8(lanes.eq8(simd.splat8(tiers[CATEGORY])));
        });
    }
    seq_macro::seq!(CATEGORY in 0..9 {
        counts[Category::ALL[CATEGORY]] += u64::from(found[CATEGORY].sum8());
    });
    scores.len() / S::BYTES * S::BYTES
}
