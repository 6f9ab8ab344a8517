//! One short line of cards and gaps at a time, wherever they fall, with no branch to mispredict.

use super::alphabet::{Alphabet, LOWER_CASE};
use super::simd::{Level, SEGMENT, Simd, Vector, dispatch};
use crate::cards::Deck;

const WINDOW: usize = 64;

/// A line of nothing but cards in letters, `10`, and spaces, tabs, commas or semicolons.
pub struct RaggedLine {
    /// Without its end.
    pub length: usize,
    /// A bit for the last byte of each card's rank.
    pub ranks: u64,
    /// The id of the card at each of those bytes.
    pub ids: [u8; WINDOW],
    /// Whether a ten is written `10`.
    pub has_wide_card: bool,
}

impl Default for RaggedLine {
    fn default() -> RaggedLine {
        RaggedLine { length: 0, ranks: 0, ids: [0; WINDOW], has_wide_card: false }
    }
}

impl RaggedLine {
    /// Reads the first line of `text` if it is of this kind, has a card, and ends within the window.
    #[inline]
    pub fn read(&mut self, level: Level, text: &[u8]) -> bool {
        match text.first_chunk() {
            // Without a byte shuffle, the general reader is faster.
            Some(window) if level.is_wide() => dispatch!(level, simd => self.read_window(simd, window)),
            _ => false,
        }
    }

    #[inline(always)]
    fn read_window<S: Simd>(&mut self, simd: S, text: &[u8; WINDOW + 1]) -> bool {
        let [rank_letters, suit_letters] = const { Alphabet::of(Deck::Full) };
        let (gap_bytes, end_bytes) = const { (by_low_bits(b" \t,;"), by_low_bits(b"\n\r")) };
        let zero = simd.splat8(0);
        let [mut ranks, mut before_suits, mut gaps, mut ends, mut ones, mut noughts] = [0u64; 6];
        for part in 0..WINDOW / S::BYTES {
            let at = part * S::BYTES;
            let (bytes, next) = (simd.load(&text[at..]), simd.load(&text[at + 1..]));
            let is_nought = bytes.eq8(simd.splat8(b'0'));
            let (rank, wrong_rank) = rank_letters.read(simd, is_nought.select8(simd.splat8(b'T'), bytes));
            let (suit, wrong_suit) = suit_letters.read(simd, next);
            (rank | suit).store(&mut self.ids[at..]);
            ranks |= (wrong_rank.eq8(zero) & bytes.gt8(simd.splat8(LOWER_CASE))).bits8() << at;
            before_suits |= wrong_suit.eq8(zero).bits8() << at;
            gaps |= simd.table(&gap_bytes).lookup(bytes).eq8(bytes).bits8() << at;
            ends |= simd.table(&end_bytes).lookup(bytes).eq8(bytes).bits8() << at;
            ones |= bytes.eq8(simd.splat8(b'1')).bits8() << at;
            noughts |= is_nought.bits8() << at;
        }
        let line = !ends & ends.wrapping_sub(1);
        let (ranks, ones) = (ranks & line, ones & line);
        let strays = (ranks ^ before_suits | !(ranks | ranks << 1 | gaps | ones)) & line | ones << 1 ^ noughts & line;
        (self.length, self.ranks, self.has_wide_card) = (ends.trailing_zeros() as usize, ranks, ones != 0);
        strays == 0 && ends != 0 && ranks != 0
    }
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
