//! Computes scores from rank masks, using only bit operations.

use crate::kernels::simd::{Simd, Vector};
use crate::ranking::{Category, GROUP_SHIFT, Rules, TIER_SHIFT};

/// The rank masks of one hand per 16-bit lane.
#[derive(Clone, Copy)]
pub struct Ranks<V> {
    /// The ranks held at least once, twice, three and four times.
    pub held: [V; 4],
    /// The ranks in the suit that has five or more cards, or 0 if there is no flush.
    pub flush: V,
    /// Masks of the lanes that have more than five cards, and more than six. If a lane has a flush, only the
    /// cards of that suit count.
    pub spare: [V; 2],
}

/// Scores hands under one rule set, whose constants it holds in SIMD registers.
#[derive(Clone, Copy)]
pub struct LaneScorer<S: Simd> {
    simd: S,
    /// The tier of each category, shifted to its position in the high 16 bits of a score.
    tiers: [S::Vector; 9],
    /// Multiplying the ace's bit by this puts the bit of the ace-low straight's top card in the product's high half.
    ace_to_top: S::Vector,
    low_top: S::Vector,
}

impl<S: Simd> LaneScorer<S> {
    #[inline(always)]
    pub fn new(simd: S, rules: Rules) -> Self {
        let mut tiers = [simd.splat16(0); 9];
        seq_macro::seq!(CATEGORY in 0..9 {
            tiers[CATEGORY] = simd.splat16(u16::from(rules.tier(Category::ALL[CATEGORY])) << (TIER_SHIFT - 16));
        });
        let low_top = rules.low_straight_top().map_or(0, |top| 1 << top as u16);
        LaneScorer { simd, tiers, ace_to_top: simd.splat16(low_top << 4), low_top: simd.splat16(low_top) }
    }

    /// Scores hands of up to `CARDS` cards, without the lowball inversion. The first vector returned has the
    /// scores for the low half of each segment, and the second for the high half. If `RUNS` is false,
    /// straights and flushes do not count.
    #[inline(always)]
    pub fn scores<const CARDS: usize, const RUNS: bool>(&self, ranks: Ranks<S::Vector>) -> [S::Vector; 2] {
        let Ranks { held: [once, twice, thrice, quads], flush, spare } = ranks;
        let zero = self.simd.splat16(0);
        let tier = |category: Category| self.tiers[category as usize];

        // Find the largest groups: one four of a kind, one three of a kind, or up to two pairs.
        let (no_three, no_four) = (thrice.eq16(zero), quads.eq16(zero));
        let largest = no_four.select16(no_three.select16(twice, thrice), quads);
        let all_but_lowest = self.without_lowest(largest);
        let mut groups = largest;
        if CARDS > 5 {
            let surplus = no_three.select16(self.without_lowest(all_but_lowest), all_but_lowest);
            groups = surplus.eq16(zero).select16(largest, all_but_lowest);
        }
        let not_full = no_three | twice.eq16(groups);
        let mut others = if CARDS > 5 { (not_full | !no_four).select16(once, twice) } else { once } & !groups;

        let mut high = twice.eq16(zero).select16(tier(Category::HighCard), tier(Category::Pair));
        high = all_but_lowest.eq16(zero).select16(high, tier(Category::TwoPairs));
        high = no_three.select16(high, tier(Category::ThreeOfAKind));
        high = not_full.select16(high, tier(Category::FullHouse));
        high = no_four.select16(high, tier(Category::FourOfAKind));

        if RUNS {
            // A hand of up to seven cards cannot hold a straight or a flush as well as a full house or quads.
            let no_flush = flush.eq16(zero);
            let tops = self.straight_tops(if CARDS > 5 { no_flush.select16(once, flush) } else { once });
            let no_straight = tops.eq16(zero);
            if CARDS > 5 {
                groups = groups & no_flush & no_straight;
                others = no_flush.select16(others, flush);
            }
            others = no_straight.select16(others, tops);
            let straight = no_flush.select16(tier(Category::Straight), tier(Category::StraightFlush));
            high = no_straight.select16(no_flush.select16(high, tier(Category::Flush)), straight);
        }

        // For each card beyond five, drop the lowest rank in `others`, but always keep at least one.
        for spare in &spare[..CARDS - 5] {
            let fewer = others & others.add16(*spare);
            others = fewer.eq16(zero).select16(others, fewer);
        }
        (groups.shl16(GROUP_SHIFT) | others).zip16(high | groups.shr16(16 - GROUP_SHIFT))
    }

    #[inline(always)]
    fn without_lowest(&self, ranks: S::Vector) -> S::Vector {
        ranks & ranks.add16(self.simd.splat16(u16::MAX))
    }

    /// Returns a mask with the bit of the top card of each straight in `ranks`.
    #[inline(always)]
    fn straight_tops(&self, ranks: S::Vector) -> S::Vector {
        let twos = ranks & ranks.shl16(1);
        let (fours, low_ace) = (twos & twos.shl16(2), ranks.mul_high16(self.ace_to_top) & self.low_top);
        fours & (ranks.shl16(4) | low_ace)
    }
}

/// Stores the scores for one vector of byte lanes in row order, undoing the split that `zip8` made.
#[inline(always)]
pub fn store_zipped<S: Simd>([first, second]: [[S::Vector; 2]; 2], out: &mut [u8]) {
    let (scores, out) =
        (Vector::gather_segments([first[0], first[1], second[0], second[1]]), &mut out[..4 * S::BYTES]);
    seq_macro::seq!(PART in 0..4 {
        scores[PART].store(&mut out[PART * S::BYTES..]);
    });
}
