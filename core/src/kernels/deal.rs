//! Dealing without a deck in memory: draw places in the cards left, then turn them into ids.

use seq_macro::seq;

use super::column::vectors;
use super::draws::Group;
use super::simd::{Simd, Vector, VectorLevel, dispatch};
use super::{Column, ROWS};
use crate::cards::Deck;
use crate::random::{self, GROUP_BLOCKS};

/// Fills a column for each card with deals `batch * ROWS` onward. The deck must have that many cards.
pub fn deal(level: VectorLevel, deck: Deck, seed: u64, batch: u64, columns: &mut [Column]) {
    deal_rest(level, deck, seed, batch, 0, columns);
}

/// As [`deal`], but the first `known` columns already hold different cards, and the rest come from those left.
pub fn deal_rest(
    level: VectorLevel,
    deck: Deck,
    seed: u64,
    batch: u64,
    known: usize,
    columns: &mut [Column],
) {
    dispatch!(level, simd => {
        let mut words = Group([0; _]);
        for (card, column) in columns.iter_mut().enumerate().skip(known) {
            words.fill(simd, seed, [card as u32, 0], batch * GROUP_BLOCKS as u64);
            let bound = (deck.size() - card) as u16;
            draw(simd, &words, bound, column, #[inline(always)] |row| random::replacement(seed, card as u32, batch * ROWS as u64 + row, bound));
        }
    });
    dispatch!(level, simd => {
        ids_to_places(simd, deck, &mut columns[..known]);
        places_to_ids(simd, deck, columns);
    });
}

/// Turns each 16-bit word into a draw below `bound`.
#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    Group(words): &Group,
    bound: u16,
    column: &mut Column,
    replacement: impl Fn(u64) -> u16,
) {
    let bounds = simd.splat16(bound);
    let mut least = simd.splat16(u16::MAX);
    for row in vectors(simd, ROWS) {
        let (first, second) = (simd.load(&words[2 * row..]), simd.load(&words[2 * row + S::BYTES..]));
        first.mul_high16(bounds).unzip16(second.mul_high16(bounds)).gather_halves().store(&mut column[row..]);
        least = least.min16(first.mul_low16(bounds)).min16(second.mul_low16(bounds));
    }

    let limit = simd.splat16(random::rejection_limit(bound));
    if (!least.min16(limit).eq16(limit)).bits8() == 0 {
        return;
    }
    for (vector, words) in words.chunks_exact(S::BYTES).enumerate() {
        let mut rejected =
            (!simd.load(words).mul_low16(bounds).min16(limit).eq16(limit)).bits8() & 0x5555_5555_5555_5555;
        while rejected != 0 {
            let row = (vector * S::BYTES + rejected.trailing_zeros() as usize) / 2;
            column[row] = replacement(row as u64) as u8;
            rejected &= rejected - 1;
        }
    }
}

/// Each card's place among those that were left when it was dealt.
#[inline(always)]
fn ids_to_places<S: Simd>(simd: S, deck: Deck, columns: &mut [Column]) {
    for card in (0..columns.len()).rev() {
        for row in vectors(simd, ROWS) {
            let id = simd.load(&columns[card][row..]);
            let mut taken_below = simd.splat8(deck.lowest_id());
            for earlier in &columns[..card] {
                taken_below = taken_below.count8(id.gt8(simd.load(&earlier[row..])));
            }
            id.sub8(taken_below).store(&mut columns[card][row..]);
        }
    }
}

/// Steps each card past the earlier ones, the latest of them first.
#[inline(always)]
fn places_to_ids<S: Simd>(simd: S, deck: Deck, columns: &mut [Column]) {
    const IN_REGISTERS: usize = 10;
    let (one, lowest) = (simd.splat8(1), simd.splat8(deck.lowest_id()));
    for row in vectors(simd, ROWS) {
        for card in (IN_REGISTERS..columns.len()).rev() {
            let mut place = simd.load(&columns[card][row..]);
            for earlier in columns[..card].iter().rev() {
                place = place.count8(place.gt8(simd.load(&earlier[row..]).sub8(one)));
            }
            place.add8(lowest).store(&mut columns[card][row..]);
        }
        let mut just_below = [one; IN_REGISTERS];
        seq!(CARD in 0..10 {
            if let Some(column) = columns.get_mut(CARD) {
                let mut place = simd.load(&column[row..]);
                just_below[CARD] = place.sub8(one);
                seq!(BACK in 0..CARD {
                    place = place.count8(place.gt8(just_below[CARD - 1 - BACK]));
                });
                place.add8(lowest).store(&mut column[row..]);
            }
        });
    }
}
