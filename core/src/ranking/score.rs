use std::fmt;

use super::{Category, Rules};
use crate::cards::Rank;

pub const TIER_SHIFT: u32 = 26;
pub const GROUP_SHIFT: u32 = 13;
const RANKS: u32 = 0x1fff;

/// The tier of a short-deck flush, between a full house and four of a kind. Other rule sets do not use it.
pub(super) const SHORT_DECK_FLUSH_TIER: u8 = 8;
/// An offset added to the tier to show that bit 0 of the rank masks is the ace.
pub(super) const ACE_LOW_TIERS: u8 = 16;

/// The value of a hand. Under any one rule set, the greater score wins and equal scores tie.
///
/// A score's `u32` value is stable across releases, and is never 0 for a real hand:
///
/// | Bits | Meaning |
/// |---|---|
/// | 26-31 | The tier: 1 high card, 2 pair, 3 two pairs, 4 three of a kind, 5 straight, 6 flush, 7 full house, 8 short-deck flush, 9 four of a kind, 10 straight flush |
/// | 13-25 | A mask of ranks: the pair or pairs, the three or the four of a kind |
/// | 0-12 | A mask of the other ranks that play; for a straight, its top card alone |
///
/// Bit 0 of a mask is the two. Under `ace-to-five`, bit 0 is the ace and 16 is added to the tier. Under both
/// lowball rule sets, all 32 bits are then inverted.
///
/// ```
/// use croupier_core::{Rules, Score};
///
/// let score = Rules::Standard.score("Kc Kd Kh 2s 2c".parse()?)?;
/// assert_eq!(score.to_string(), "Full house, kings full of twos");
/// assert_eq!(Score::from_bits(u32::from(score)), Some(score));
/// # Ok::<(), croupier_core::CardError>(())
/// ```
///
/// The default score is the placeholder 0, which every hand beats. `bytemuck` can cast a slice of scores to one of `u32`, and back.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Score(pub(crate) u32);

#[expect(unsafe_code)]
// SAFETY: `Score` is a `repr(transparent)` wrapper around a `u32`, and no method relies on its bits being valid.
unsafe impl bytemuck::Zeroable for Score {}
#[expect(unsafe_code)]
// SAFETY: `Score` is a `repr(transparent)` wrapper around a `u32`, and every bit pattern is safe to use.
unsafe impl bytemuck::Pod for Score {}

impl Score {
    pub(crate) const fn new(rules: Rules, category: Category, groups: u16, others: u16) -> Score {
        let bits =
            (rules.tier(category) as u32) << TIER_SHIFT | (groups as u32) << GROUP_SHIFT | others as u32;
        Score(bits ^ rules.inversion())
    }

    /// Returns the score of a royal flush. No hand has this score under rules that ignore flushes.
    #[doc(hidden)]
    pub const fn royal_flush(rules: Rules) -> Score {
        Score::new(rules, Category::StraightFlush, 0, 1 << Rank::Ace as u16)
    }

    /// Returns a lower bound for `category`. No hand in the category scores less, and every hand in a worse
    /// category does.
    #[doc(hidden)]
    pub const fn floor_of(rules: Rules, category: Category) -> Score {
        Score(Score::new(rules, category, 0, 0).0 >> TIER_SHIFT << TIER_SHIFT)
    }

    /// Returns the hand's category.
    #[inline]
    pub const fn category(self) -> Category {
        use Category::*;
        const BY_TIER: [Category; ACE_LOW_TIERS as usize] = {
            let mut categories = [HighCard; ACE_LOW_TIERS as usize];
            let mut index = 0;
            while index < Category::ALL.len() {
                let category = Category::ALL[index];
                categories[Rules::Standard.tier(category) as usize] = category;
                index += 1;
            }
            categories[SHORT_DECK_FLUSH_TIER as usize] = Flush;
            categories
        };
        BY_TIER[(self.tier() % ACE_LOW_TIERS) as usize]
    }

    /// Returns this score, or `None` if it is the default placeholder.
    #[doc(hidden)]
    #[inline]
    pub fn if_any(self) -> Option<Score> {
        (self != Score::default()).then_some(self)
    }

    /// Returns true if the five cards are an ace and the deck's four lowest ranks, whether or not `rules`
    /// count that as a straight. Always returns false under `ace-to-five`.
    #[doc(hidden)]
    pub fn is_ace_low_run(self, rules: Rules) -> bool {
        let ranks = self.five_ranks(rules).iter().fold(0u16, |ranks, &rank| ranks | 1 << rank as u16);
        !rules.is_ace_low() && ranks == 1 << Rank::Ace as u16 | 0b1111 << (rules.deck().lowest_id() / 4)
    }

    pub(super) const fn is_lowball(self) -> bool {
        self.0 >> 31 != 0
    }

    #[inline]
    const fn uninverted_bits(self) -> u32 {
        if self.is_lowball() { !self.0 } else { self.0 }
    }

    #[inline]
    const fn tier(self) -> u8 {
        (self.uninverted_bits() >> TIER_SHIFT) as u8
    }

    /// Returns the ranks in the order in which they break ties: pairs, trips or quads first, then the other
    /// ranks, each from highest to lowest.
    #[doc(hidden)]
    pub fn deciding_ranks(self) -> impl Iterator<Item = Rank> {
        let lowest = if self.tier() >= ACE_LOW_TIERS { Rank::Ace } else { Rank::Two };
        let mut left = self.uninverted_bits() & (RANKS << GROUP_SHIFT | RANKS);
        std::iter::from_fn(move || {
            let bit = left.checked_ilog2()?;
            left ^= 1 << bit;
            Some(Rank::ALL[(bit as usize + lowest as usize) % 13])
        })
    }

    /// Returns the ranks of the five cards, the most significant first.
    pub(crate) fn five_ranks(self, rules: Rules) -> [Rank; 5] {
        let copies = match self.category() {
            Category::Pair => [2, 1],
            Category::TwoPairs => [2, 2],
            Category::ThreeOfAKind => [3, 1],
            Category::FullHouse => [3, 2],
            Category::FourOfAKind => [4, 1],
            _ => [1, 1],
        };
        let mut ranks = self
            .deciding_ranks()
            .zip(copies.into_iter().chain([1; 3]))
            .flat_map(|(rank, copies)| std::iter::repeat_n(rank, copies));
        // A straight stores only its top card, so count down from there. Below the deck's lowest rank comes the ace.
        let mut last = Rank::Ace;
        std::array::from_fn(|_| {
            let below =
                Rank::ALL[..last as usize].last().filter(|&&rank| 4 * rank as u8 >= rules.deck().lowest_id());
            last = ranks.next().or(below.copied()).unwrap_or(Rank::Ace);
            last
        })
    }
}

impl From<Score> for u32 {
    #[inline]
    fn from(score: Score) -> u32 {
        score.0
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({:#010x}: {self})", self.0)
    }
}
