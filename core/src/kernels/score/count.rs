use crate::kernels::ROWS;
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::random::Word;
use crate::ranking::{Category, CategoryCounts, Rules, Score, TIER_SHIFT};

/// Adds up the categories of one batch of scores.
pub fn count_categories(level: VectorLevel, rules: Rules, scores: &[Score], counts: &mut CategoryCounts) {
    let counted =
        dispatch!(level, simd => count_vectors(simd, rules, &scores[..scores.len().min(ROWS)], counts));
    scores[counted..].iter().for_each(|score| counts[score.category()] += 1);
}

#[inline(always)]
fn count_vectors<S: Simd>(simd: S, rules: Rules, scores: &[Score], counts: &mut CategoryCounts) -> usize {
    let tiers =
        Category::ALL.map(|category| (u32::from(Score::new(rules, category, 0, 0)) >> TIER_SHIFT) as u8);
    let mut found = [0; Category::ALL.len()];
    for scores in bytemuck::cast_slice::<_, u8>(scores).chunks_exact(4 * S::BYTES) {
        // Each score's top byte, in no particular order.
        let top_byte = simd.splat32(0xff00_0000);
        let [a, b] = [simd.load(scores) & top_byte, simd.load(&scores[S::BYTES..]) & top_byte];
        let [c, d] =
            [simd.load(&scores[2 * S::BYTES..]) & top_byte, simd.load(&scores[3 * S::BYTES..]) & top_byte];
        let tops = a | b.rotated(8) | c.rotated(16) | d.rotated(24);
        let lanes = tops.shr16(TIER_SHIFT - 24) & simd.splat8(63);
        seq_macro::seq!(CATEGORY in 0..9 {
            found[CATEGORY] += lanes.eq8(simd.splat8(tiers[CATEGORY])).bits8().count_ones();
        });
    }
    Category::ALL.into_iter().zip(found).for_each(|(category, found)| counts[category] += u64::from(found));
    scores.len() / S::BYTES * S::BYTES
}
