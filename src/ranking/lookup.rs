//! Nine hands in ten have no flush and at most two pairs. Those are scored without a branch.
//!
//! The ranks held an odd number of times are the kickers, and the other ranks held are the pairs.
//! That accounts for every card only if no rank is held three times or more.

use super::tables::{RANK_MASKS, best_straight, count};
use super::{Category, Rules, Score};

/// For each mask of paired ranks, its score without kickers, plus the number of its cards.
static PAIRS: [u32; RANK_MASKS] = {
    const MORE_THAN_ANY_HAND: u32 = 64;
    let mut table = [MORE_THAN_ANY_HAND; RANK_MASKS];
    let mut pairs = 0;
    while pairs < RANK_MASKS {
        if let count @ 0..=2 = pairs.count_ones() {
            table[pairs] =
                Score::new(Rules::Standard, Category::ALL[count as usize], pairs as u16, 0).0 + 2 * count;
        }
        pairs += 1;
    }
    table
};

const fn straight_scores(rules: Rules) -> [u32; RANK_MASKS] {
    let mut table = [0; RANK_MASKS];
    let mut ranks = 0;
    while ranks < RANK_MASKS {
        if let top @ 1.. = best_straight(rules, ranks as u16) {
            table[ranks] = Score::new(rules, Category::Straight, 0, top).0;
        }
        ranks += 1;
    }
    table
}

/// For each mask of ranks, the score of its best straight, or 0. Lowball has no such table.
#[inline]
fn straights(rules: Rules) -> Option<&'static [u32; RANK_MASKS]> {
    static ACE_HIGH: [u32; RANK_MASKS] = straight_scores(Rules::AceHigh);
    static STANDARD: [u32; RANK_MASKS] = straight_scores(Rules::Standard);
    static SHORT_DECK: [u32; RANK_MASKS] = straight_scores(Rules::ShortDeck);
    match rules {
        Rules::AceHigh => Some(&ACE_HIGH),
        Rules::Standard => Some(&STANDARD),
        Rules::ShortDeck => Some(&SHORT_DECK),
        Rules::AceToFive | Rules::DeuceToSeven => None,
    }
}

/// The score, apart from any flush, if the kickers and pairs of the deck that are in `mask` come to
/// just so many `cards`. Other bits of the mask are ignored.
#[inline(always)]
pub fn score(rules: Rules, mask: u64, cards: usize) -> Option<Score> {
    let ranks_in_deck = rules.deck().mask() as u16;
    let (odd, held) = ((mask ^ mask >> 32) as u32, (mask | mask >> 32) as u32);
    let (mut kickers, held) =
        ((odd ^ odd >> 16) as u16 & ranks_in_deck, (held | held >> 16) as u16 & ranks_in_deck);
    let pairs = (PAIRS[usize::from(held ^ kickers) % RANK_MASKS] + count(kickers)).wrapping_sub(cards as u32);
    if pairs as u8 != 0 || !(5..=7).contains(&cards) {
        return None;
    }
    for _ in 5..cards {
        kickers &= kickers.wrapping_sub(1);
    }
    Some(Score(straights(rules)?[usize::from(held) % RANK_MASKS].max(pairs | u32::from(kickers))))
}
