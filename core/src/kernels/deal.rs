//! Deals cards without storing a deck. Each card is drawn as an index into the remaining cards, and the
//! indices are then converted to card ids.

use std::ops::Range;

use seq_macro::seq;

use super::column::vectors;
use super::draws::WordGroup;
use super::simd::{Simd, Vector, VectorLevel, dispatch};
use super::{Column, ROWS};
use crate::cards::Deck;
use crate::random::{self, GROUP_BLOCKS};

/// Deals one batch, starting at deal number `batch * ROWS`, with one card position per column. The deck must
/// have at least as many cards as there are columns.
pub fn deal(level: VectorLevel, deck: Deck, seed: u64, batch: u64, columns: &mut [Column]) {
    deal_rest(level, deck.ids(), seed, batch, 0, columns);
}

/// Like [`deal`], but deals from a deck of `ids`. The first `known` columns must already hold distinct cards,
/// and the other columns are dealt from the remaining cards.
pub fn deal_rest(
    level: VectorLevel,
    ids: Range<u8>,
    seed: u64,
    batch: u64,
    known: usize,
    columns: &mut [Column],
) {
    let (mut words, first_block) = (WordGroup([0; _]), batch * GROUP_BLOCKS as u64);
    for (card, column) in (0..).zip(&mut *columns).skip(known) {
        let bound = ids.len() as u16 - card as u16;
        let replacement =
            |row: usize| random::replacement(seed, card, batch * ROWS as u64 + row as u64, bound) as u8;
        dispatch!(level, simd => {
            words.fill(simd, seed, [card, 0], first_block);
            draw(simd, &words, bound, column, replacement);
        }, else {
            words.fill_scalar(seed, [card, 0], first_block);
            draw_scalar(&words, bound, column, replacement);
        });
    }
    indices_to_ids(level, ids.start, known, columns);
}

/// Converts each column after the first `known` from an index into the remaining cards to a card id. The deck
/// consists of the ids from `lowest` up.
pub fn indices_to_ids(level: VectorLevel, lowest: u8, known: usize, columns: &mut [Column]) {
    dispatch!(level, simd => {
        ids_to_places(simd, lowest, &mut columns[..known]);
        places_to_ids(simd, lowest, columns);
    }, else to_ids_scalar(lowest, known, columns));
}

/// Converts the card numbers in `closed` back to card ids in `opened`. `closed` comes from a deck that had
/// some cards removed and was then renumbered without gaps. Each entry of `gaps` is the new number of the
/// card that followed a removed card.
pub fn restore_ids(level: VectorLevel, gaps: &[u8], closed: &Column, opened: &mut Column) {
    level.accelerate(
        #[inline(always)]
        || {
            // A chunk of 128 rows stays in registers during the loop over the gaps.
            for (closed, opened) in closed.as_chunks::<128>().0.iter().zip(opened.as_chunks_mut().0) {
                let mut ids = *closed;
                for &gap in gaps {
                    let below = gap as i8 - 1;
                    ids.iter_mut().zip(closed).for_each(|(id, &card)| {
                        *id = id.wrapping_add(u8::from(card as i8 > below));
                    });
                }
                *opened = ids;
            }
        },
    );
}

#[inline(never)]
fn draw_scalar(
    WordGroup(words): &WordGroup,
    bound: u16,
    column: &mut Column,
    replacement: impl Fn(usize) -> u8,
) {
    let (words, limit): (&[u16], _) = (bytemuck::cast_slice(words), random::rejection_limit(bound));
    let mut is_any_rejected = false;
    for (place, &word) in column.iter_mut().zip(words) {
        *place = ((u32::from(word) * u32::from(bound)) >> 16) as u8;
        is_any_rejected |= word.wrapping_mul(bound) < limit;
    }
    if is_any_rejected {
        (0..ROWS)
            .filter(|&row| words[row].wrapping_mul(bound) < limit)
            .for_each(|row| column[row] = replacement(row));
    }
}

/// The scalar version of [`ids_to_places`] on the `known` columns followed by [`places_to_ids`] on all columns.
fn to_ids_scalar(lowest: u8, known: usize, columns: &mut [Column]) {
    /// This is not inlined, because the compiler vectorizes the loop only if it knows that the columns do not alias.
    #[inline(never)]
    fn combine(column: &mut Column, with: [&Column; 2], change: impl Fn(u8, u8, u8) -> u8) {
        (0..ROWS).for_each(|row| column[row] = change(column[row], with[0][row], with[1][row]));
    }
    for card in (0..known).rev() {
        let (ids, (earlier, later)) = (columns[card], columns.split_at_mut(card));
        for earlier in earlier {
            combine(&mut later[0], [earlier, &ids], |place, taken, id| {
                place.wrapping_sub(u8::from(taken < id))
            });
        }
        later[0].iter_mut().for_each(|place| *place = place.wrapping_sub(lowest));
    }
    for card in (0..columns.len()).rev() {
        let (earlier, later) = columns.split_at_mut(card);
        for earlier in earlier.iter().rev() {
            combine(&mut later[0], [earlier; 2], |place, taken, _| {
                place.wrapping_add(u8::from(place >= taken))
            });
        }
        later[0].iter_mut().for_each(|place| *place = place.wrapping_add(lowest));
    }
}

/// Turns each 16-bit word into a draw below `bound`.
#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    WordGroup(words): &WordGroup,
    bound: u16,
    column: &mut Column,
    replacement: impl Fn(usize) -> u8,
) {
    let bounds = simd.splat16(bound);
    let mut least = simd.splat16(u16::MAX);
    for row in vectors(simd, ROWS) {
        let (first, second) = (simd.load(&words[2 * row..]), simd.load(&words[2 * row + S::BYTES..]));
        first.mul_high16(bounds).unzip16(second.mul_high16(bounds)).gather_halves().store(&mut column[row..]);
        least = least.min16(first.mul_low16(bounds)).min16(second.mul_low16(bounds));
    }

    let limit = simd.splat16(random::rejection_limit(bound));
    if (!least.min16(limit).eq16(limit)).lanes8().is_empty() {
        return;
    }
    for (vector, words) in words.chunks_exact(S::BYTES).enumerate() {
        let is_rejected = !simd.load(words).mul_low16(bounds).min16(limit).eq16(limit);
        for first_byte in (is_rejected & simd.splat16(0xff)).lanes8() {
            let row = (vector * S::BYTES + first_byte) / 2;
            column[row] = replacement(row);
        }
    }
}

/// Converts each card id to its index among the cards that remained when it was dealt.
#[inline(always)]
fn ids_to_places<S: Simd>(simd: S, lowest: u8, columns: &mut [Column]) {
    for card in (0..columns.len()).rev() {
        for row in vectors(simd, ROWS) {
            let id = simd.load(&columns[card][row..]);
            let mut taken_below = simd.splat8(lowest);
            for earlier in &columns[..card] {
                taken_below = taken_below.count8(id.gt8(simd.load(&earlier[row..])));
            }
            id.sub8(taken_below).store(&mut columns[card][row..]);
        }
    }
}

/// Converts each index among the remaining cards to a card id. The index is incremented for each earlier card
/// that is at or below it, starting with the most recently dealt.
#[inline(always)]
fn places_to_ids<S: Simd>(simd: S, lowest: u8, columns: &mut [Column]) {
    const IN_REGISTERS: usize = 10;
    let (one, lowest) = (simd.splat8(1), simd.splat8(lowest));
    for card in (IN_REGISTERS..columns.len()).rev() {
        // Each step depends on the previous one, so four vectors are interleaved to hide the latency.
        for row in vectors(simd, ROWS).step_by(4) {
            let mut just_above = [one; 4];
            seq!(PART in 0..4 {
                just_above[PART] = simd.load(&columns[card][row + PART * S::BYTES..]).add8(one);
            });
            for earlier in columns[..card].iter().rev() {
                seq!(PART in 0..4 {
                    let taken = simd.load(&earlier[row + PART * S::BYTES..]);
                    just_above[PART] = just_above[PART].count8(just_above[PART].gt8(taken));
                });
            }
            seq!(PART in 0..4 {
                just_above[PART].sub8(one).add8(lowest).store(&mut columns[card][row + PART * S::BYTES..]);
            });
        }
    }
    for row in vectors(simd, ROWS) {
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
