//! From columns of ids to fixed-width text.

use std::ops::Range;

use super::simd::{Level, SEGMENT, Simd, Vector, dispatch};
use super::transpose::transpose;
use super::{Column, Template};
use crate::cards::{Rank, Suit};
use crate::corpus::Buffer;

/// Where one byte of a line comes from.
#[derive(Clone, Copy)]
enum Source {
    Fixed(u8),
    Rank(usize),
    Suit(usize),
}

/// Appends a line for each of `rows`. Suits take the case that they have in the template.
pub fn encode(level: Level, template: &Template, columns: &[Column], rows: Range<usize>, out: &mut Buffer) {
    let stride = template.line.len();
    let mut sources: Vec<_> = template.line.iter().map(|&byte| Source::Fixed(byte)).collect();
    sources.resize(stride.next_multiple_of(SEGMENT), Source::Fixed(0));
    let mut letters = [[0; SEGMENT]; 2];
    letters[0][..13].copy_from_slice(&Rank::ALL.map(Rank::letter));
    letters[1][..4].copy_from_slice(&Suit::ALL.map(Suit::letter));
    for (card, &at) in template.cards.iter().enumerate() {
        [sources[at], sources[at + 1]] = [Source::Rank(card), Source::Suit(card)];
        if template.line[at + 1].is_ascii_uppercase() {
            letters[1].make_ascii_uppercase();
        }
    }

    let text = out.room(rows.end.next_multiple_of(64) * stride + SEGMENT);
    dispatch!(level, simd => write_lines(simd, &sources, &letters, columns, rows.end, stride, text));
    if rows.start > 0 {
        text.copy_within(rows.start * stride..rows.end * stride, 0);
    }
    out.keep(rows.len() * stride);
}

#[inline(always)]
fn write_lines<S: Simd>(simd: S, sources: &[Source], letters: &[[u8; SEGMENT]; 2], columns: &[Column], rows: usize, stride: usize, text: &mut [u8]) {
    let (ranks, suits) = (simd.table(&letters[0]), simd.table(&letters[1]));
    for row in (0..rows).step_by(S::BYTES) {
        // A line's last window runs into the next line, so it is written first.
        for (window, sources) in sources.chunks_exact(SEGMENT).enumerate().rev() {
            let mut characters = [simd.splat8(0); SEGMENT];
            for (character, &source) in characters.iter_mut().zip(sources) {
                *character = match source {
                    Source::Fixed(byte) => simd.splat8(byte),
                    Source::Rank(card) => ranks.lookup(simd.load(&columns[card][row..]).shr16(2) & simd.splat8(15)),
                    Source::Suit(card) => suits.lookup(simd.load(&columns[card][row..]) & simd.splat8(3)),
                };
            }
            let lines = transpose(characters);
            let mut at = row * stride + window * SEGMENT;
            for segment in 0..S::BYTES / SEGMENT {
                for line in lines {
                    text[at..at + SEGMENT].copy_from_slice(&line.segment(segment));
                    at += stride;
                }
            }
        }
    }
}
