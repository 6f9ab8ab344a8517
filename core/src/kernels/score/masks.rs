//! Scores hands that are given as bit masks of five to seven cards.

use seq_macro::seq;

use super::value::{LaneScorer, Ranks};
use crate::cards::{Hand, sizes};
use crate::game::{Choice, Game};
use crate::kernels::lookahead::Lookahead;
use crate::kernels::simd::{Simd, Vector, VectorLevel, dispatch};
use crate::kernels::transpose::riffle16;
use crate::ranking::{Rules, Score, held};

const MASK: usize = size_of::<u64>();

/// Scores the masks in `bytes`, stopping at the first that is not a valid hand, and returns the number scored.
pub fn masks(level: VectorLevel, rules: Rules, bytes: &[u8], scores: &mut [Score]) -> usize {
    let (game, mut done) = (Game::OWN_CARDS.ranked_by(rules), 0);
    if game.choice() == Choice::Strongest {
        done = dispatch!(level, simd => score_vectors(simd, rules, bytes, bytemuck::cast_slice_mut(scores)), else {
            let score = |&mask| rules.score(Hand::from_mask(u64::from_le_bytes(mask))?);
            bytes.as_chunks::<MASK>().0.iter().zip(&mut *scores).map_while(|(mask, place)| score(mask).map(|score| *place = score).ok()).count()
        });
    }
    let hands = bytes.as_chunks::<MASK>().0[done..]
        .iter()
        .map_while(|&mask| Hand::from_mask(u64::from_le_bytes(mask)).ok());
    done + super::holdings(level, game, hands.map(|hand| [hand, Hand::EMPTY]), &mut scores[done..])
}

/// Scores whole vectors of masks, and returns the number of masks scored. It stops before a vector that is
/// incomplete or contains an invalid mask.
#[inline(always)]
fn score_vectors<S: Simd>(simd: S, rules: Rules, bytes: &[u8], out: &mut [u8]) -> usize {
    let scorer = LaneScorer::new(simd, rules);
    let (zero, four, outside_deck) =
        (simd.splat16(0), simd.splat16(4), simd.splat16(!rules.deck().mask() as u16));
    let mut done = 0;
    for (masks, out) in bytes.chunks_exact(4 * S::BYTES).zip(out.chunks_exact_mut(2 * S::BYTES)) {
        Lookahead::new(masks).fetch(4 * S::BYTES);
        Lookahead::new(out).fetch(2 * S::BYTES);
        let mut suits = [zero; 4];
        seq!(PART in 0..4 {
            suits[PART] = simd.load(&masks[PART * S::BYTES..]);
        });
        let suits = riffle16(riffle16(riffle16(suits)));

        let (mut cards, mut longest, mut flush) = (zero, zero, zero);
        seq!(SUIT in 0..4 {
            let length = simd.count_ones8(suits[SUIT]).sum_bytes16();
            (cards, longest) = (cards.add16(length), longest.max16(length));
            flush = flush | suits[SUIT] & length.gt16(four);
        });
        let held = held(suits);
        let is_miscounted = simd.splat16(sizes::HAND.fewest as u16).gt16(cards)
            | cards.gt16(simd.splat16(sizes::HAND.most as u16));
        let is_hand = !is_miscounted & (held[0] & outside_deck).eq16(zero);
        if !(!is_hand).lanes8().is_empty() {
            break;
        }
        let count = flush.eq16(zero).select16(cards, longest);
        let spare = [count.gt16(simd.splat16(5)), count.gt16(simd.splat16(6))];
        let [first, second] = scorer.scores::<7, true>(Ranks { held, flush, spare });
        first.gather_halves().store(out);
        second.gather_halves().store(&mut out[S::BYTES..]);
        done += 4 * S::BYTES / MASK;
    }
    done
}
