//! Dealing without a deck in memory: draw places in the cards left, then turn them into ids.

use seq_macro::seq;

use super::simd::{Level, Simd, Vector, dispatch};
use super::{Column, ROWS};
use crate::cards::Deck;
use crate::random::{self, GROUP_BLOCKS, Word};

/// Fills a column for each card with deals `batch * ROWS` onward. The deck must have that many cards.
pub fn deal(level: Level, deck: Deck, seed: u64, batch: u64, columns: &mut [Column]) {
    for (card, column) in columns.iter_mut().enumerate() {
        let left = (deck.size() - card) as u16;
        dispatch!(level, simd => draw(simd, seed, card as u32, batch, left, column));
    }
    dispatch!(level, simd => match columns.len() {
        // The common lengths are unrolled.
        5 => places_to_ids(simd, deck, &mut columns[..5]),
        7 => places_to_ids(simd, deck, &mut columns[..7]),
        10 => places_to_ids(simd, deck, &mut columns[..10]),
        _ => places_to_ids(simd, deck, columns),
    });
}

/// One group of a stream's draws below `bound`.
#[inline(always)]
fn draw<S: Simd>(simd: S, seed: u64, stream: u32, group: u64, bound: u16, column: &mut Column) {
    const LANES: [u32; GROUP_BLOCKS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    #[repr(align(64))]
    struct Words([u8; 2 * ROWS]);

    let mut words = Words([0; 2 * ROWS]);
    let first_block = group * GROUP_BLOCKS as u64;
    for offset in (0..4 * GROUP_BLOCKS).step_by(S::BYTES) {
        let lanes = simd.load(&bytemuck::bytes_of(&LANES)[offset..]);
        let counter =
            [simd.splat32(first_block as u32).plus(lanes), simd.splat32((first_block >> 32) as u32)];
        let block = random::block(
            #[inline(always)]
            |word| simd.splat32(word),
            seed,
            counter,
            [stream, 0],
        );
        seq!(WORD in 0..16 {
            block[WORD].store(&mut words.0[4 * GROUP_BLOCKS * WORD + offset..]);
        });
    }

    let bounds = simd.splat16(bound);
    let mut least = simd.splat16(u16::MAX);
    for row in (0..ROWS).step_by(S::BYTES) {
        let (first, second) = (simd.load(&words.0[2 * row..]), simd.load(&words.0[2 * row + S::BYTES..]));
        first.mul_high16(bounds).narrow16(second.mul_high16(bounds)).store(&mut column[row..]);
        least = least.min16(first.mul_low16(bounds)).min16(second.mul_low16(bounds));
    }

    let limit = simd.splat16(random::rejection_limit(bound));
    if (!least.min16(limit).eq16(limit)).bits8() == 0 {
        return;
    }
    for offset in (0..2 * ROWS).step_by(S::BYTES) {
        let remainders = simd.load(&words.0[offset..]).mul_low16(bounds);
        let mut rejected = (!remainders.min16(limit).eq16(limit)).bits8() & 0x5555_5555_5555_5555;
        while rejected != 0 {
            let row = (offset + rejected.trailing_zeros() as usize) / 2;
            column[row] = random::replacement(seed, stream, group * ROWS as u64 + row as u64, bound) as u8;
            rejected &= rejected - 1;
        }
    }
}

/// Steps each card past the earlier ones, the latest of them first.
#[inline(always)]
fn places_to_ids<S: Simd>(simd: S, deck: Deck, columns: &mut [Column]) {
    let (one, lowest) = (simd.splat8(1), simd.splat8(deck.lowest_id()));
    for row in (0..ROWS).step_by(S::BYTES) {
        for card in (0..columns.len()).rev() {
            let mut place = simd.load(&columns[card][row..]);
            for earlier in columns[..card].iter().rev() {
                // Subtracting a mask adds one.
                place = place.sub8(place.gt8(simd.load(&earlier[row..]).sub8(one)));
            }
            place.add8(lowest).store(&mut columns[card][row..]);
        }
    }
}
