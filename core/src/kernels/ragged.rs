//! Short lines of cards and gaps, wherever those fall, with no branch to mispredict.

use super::alphabet::{Alphabet, LOWER_CASE};
use super::column::vectors;
use super::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use super::{Column, Distinct, ROWS};
use crate::cards::Deck;

const WINDOW: usize = 64;

/// What may stand between the cards of a line. Gaps that differ can group them, which is not for a kernel to judge.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// A space, tab, comma or semicolon, with any spaces round it; or nothing at all.
    pub gap: Option<u8>,
    /// The one card before which any gap may stand.
    pub seam: usize,
}

/// Reads up to `most` lines that are a card for each column, in letters or with `10`. Says how many
/// lines that were, and how many bytes.
pub fn decode_ragged(
    level: VectorLevel,
    deck: Deck,
    distinct: Distinct,
    spacing: Spacing,
    text: &[u8],
    most: usize,
    columns: &mut [Column],
) -> (usize, usize) {
    // Without a byte shuffle, the general reader is faster.
    if !level.is_wide() {
        return (0, 0);
    }
    dispatch!(level, simd => decode_lines(simd, Alphabet::of(deck), distinct, spacing, text, most.min(ROWS), columns))
}

#[inline(always)]
fn decode_lines<S: Simd>(
    simd: S,
    alphabets: [Alphabet; 2],
    distinct: Distinct,
    spacing: Spacing,
    text: &[u8],
    most: usize,
    columns: &mut [Column],
) -> (usize, usize) {
    let (mut starts, mut ids) = ([0u16; ROWS + 1], [0; WINDOW]);
    let (mut rows, mut start) = (0, 0);
    while rows < most {
        let Some(window) = text[start..].first_chunk() else { break };
        let (mut ranks, length) = read_line(simd, &alphabets, spacing, window, &mut ids);
        if ranks.count_ones() as usize != columns.len() {
            break;
        }
        for column in &mut *columns {
            column[rows % ROWS] = ids[ranks.trailing_zeros() as usize % WINDOW];
            ranks = without_lowest(ranks);
        }
        (rows, start) = (rows + 1, start + length);
        starts[rows] = start as u16;
    }
    for row in vectors(simd, rows) {
        let repeats = distinct.repeats(simd, columns, row);
        if repeats != 0 {
            rows = rows.min(row + repeats.trailing_zeros() as usize);
            break;
        }
    }
    (rows, usize::from(starts[rows]))
}

/// A bit for the last byte of each card's rank, with its id at that place of `ids`, or no bits if
/// the line does not fit; and the line's length with its end.
#[inline(always)]
fn read_line<S: Simd>(
    simd: S,
    [rank_letters, suit_letters]: &[Alphabet; 2],
    spacing: Spacing,
    text: &[u8; WINDOW + 1],
    ids: &mut [u8; WINDOW],
) -> (u64, usize) {
    let (gap_bytes, end_bytes) = const { (by_low_bits(b" \t,;"), by_low_bits(b"\n\r")) };
    let zero = simd.splat8(0);
    let [mut ranks, mut before_suits, mut gaps, mut ends, mut ones, mut noughts] = [0u64; 6];
    let (mut usual_gaps, mut spaces) = (0u64, 0u64);
    for at in (0..WINDOW / S::BYTES).map(|part| part * S::BYTES) {
        let (bytes, next) = (simd.load(&text[at..]), simd.load(&text[at + 1..]));
        let is_nought = bytes.eq8(simd.splat8(b'0'));
        let (rank, wrong_rank) = rank_letters.read(simd, is_nought.select8(simd.splat8(b'T'), bytes));
        let (suit, wrong_suit) = suit_letters.read(simd, next);
        (rank | suit).store(&mut ids[at..]);
        ranks |= (wrong_rank.eq8(zero) & bytes.gt8(simd.splat8(LOWER_CASE))).bits8() << at;
        before_suits |= wrong_suit.eq8(zero).bits8() << at;
        gaps |= simd.table(&gap_bytes).lookup(bytes).eq8(bytes).bits8() << at;
        usual_gaps |= bytes.eq8(simd.splat8(spacing.gap.unwrap_or(b' '))).bits8() << at;
        spaces |= bytes.eq8(simd.splat8(b' ')).bits8() << at;
        ends |= simd.table(&end_bytes).lookup(bytes).eq8(bytes).bits8() << at;
        ones |= bytes.eq8(simd.splat8(b'1')).bits8() << at;
        noughts |= is_nought.bits8() << at;
    }
    let line = below_lowest(ends);
    let (ranks, ones, length) = (ranks & line, ones & line, ends.trailing_zeros() as usize);
    let (half_cards, half_tens) = (ranks ^ before_suits, ones << 1 ^ noughts & line);
    let unexplained = !(ranks | ranks << 1 | gaps | ones);
    let strays = (half_cards | unexplained) & line | half_tens;
    // Adding bytes to the ones between ranks carries into the rank that follows them.
    let cards_after = |bytes: u64| (!ranks).wrapping_add(bytes) & ranks;
    let oddly_spaced = match spacing.gap {
        Some(_) => !cards_after(usual_gaps) | cards_after(gaps & !usual_gaps & !spaces),
        None => cards_after(gaps),
    } & without_lowest(ranks);
    let cards_before = (ranks & below_lowest(oddly_spaced)).count_ones() as usize;
    let is_seam = without_lowest(oddly_spaced) == 0 && cards_before == spacing.seam;
    if strays != 0 || length >= WINDOW || oddly_spaced != 0 && !is_seam {
        return (0, 0);
    }
    (ranks, length + 1 + usize::from(text[length..length + 2] == *b"\r\n"))
}

#[inline(always)]
fn without_lowest(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

#[inline(always)]
fn below_lowest(bits: u64) -> u64 {
    !bits & bits.wrapping_sub(1)
}

/// A table in which exactly these bytes find themselves.
const fn by_low_bits(mut bytes: &[u8]) -> [u8; SEGMENT] {
    let mut table = [u8::MAX; SEGMENT];
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize % SEGMENT] = *byte;
        bytes = rest;
    }
    table
}
