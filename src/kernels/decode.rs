//! From fixed-width text to columns of ids, checking every byte and every pair of cards.

use std::ops::Range;

use seq_macro::seq;

use super::alphabet::{Alphabet, LOWER_CASE};
use super::simd::{Level, SEGMENT, Simd, Vector, dispatch};
use super::transpose::transpose;
use super::{Column, ROWS, Template};
use crate::cards::Deck;

const LONGEST_LINE: usize = 256;
/// Far enough ahead to hide the wait for memory.
const PREFETCH_DISTANCE: usize = 3072;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u8; 64]);

/// One to spare, so that no index made from a `u8` needs a check.
type Characters = [Register; LONGEST_LINE + 1];

/// Prefetches spread evenly through the work. In a burst they would stall it.
struct Lookahead<'a> {
    text: &'a [u8],
    at: usize,
    /// How far to go for each 32 lines in a vector, so as to keep pace with them.
    step: usize,
}

impl Lookahead<'_> {
    #[inline(always)]
    fn tick<S: Simd>(&mut self, simd: S) {
        for _ in 0..S::BYTES / 32 {
            simd.prefetch(self.text, self.at);
            self.at += self.step;
        }
    }
}

/// Reads lines that differ from a template only in their cards.
pub struct Decoder {
    level: Level,
    alphabets: [Alphabet; 2],
    stride: usize,
    lookahead_step: usize,
    cards: Vec<u8>,
    /// The place of every byte that is no part of a card, and that byte four times over.
    fixed: Vec<(u8, u32)>,
    /// The runs of cards within which none may repeat.
    distinct: Vec<Range<usize>>,
    /// Byte `i` of each line in hand.
    characters: Box<Characters>,
    /// The last few lines of a text, and room to read past them.
    padded: Vec<u8>,
}

impl Decoder {
    /// A decoder that has yet to learn a template.
    pub fn new(level: Level, deck: Deck) -> Decoder {
        Decoder {
            level,
            alphabets: match deck {
                Deck::Full => const { Alphabet::of(Deck::Full) },
                Deck::Short => const { Alphabet::of(Deck::Short) },
            },
            stride: 0,
 lookahead_step: 0,
            cards: Vec::new(),
            fixed: Vec::new(),
            distinct: Vec::new(),
            characters: Box::new([Register([0; 64]); _]),
 padded: Vec::new(),
        }
    }

    /// Takes up a template, unless its line is too long.
    pub fn learn(&mut self, template: &Template, distinct: impl Iterator<Item = Range<usize>>) -> bool {
        if template.line.len() > LONGEST_LINE {
            return false;
        }
        let mut in_card = [false; LONGEST_LINE];
        for &at in &template.cards {
            in_card[at..at + 2].fill(true);
        }
        let fixed = template.line.iter().enumerate().filter(|&(at, _)| !in_card[at]);
        self.stride = template.line.len();
        self.lookahead_step = (32 * self.stride).div_ceil(4 * self.stride.div_ceil(SEGMENT) + template.cards.len());
        self.cards.clear();
        self.cards.extend(template.cards.iter().map(|&at| at as u8));
        self.fixed.clear();
        self.fixed.extend(fixed.map(|(at, &byte)| (at as u8, u32::from_le_bytes([byte; 4]))));
        self.distinct.clear();
        self.distinct.extend(distinct);
        true
    }

    /// Fills `columns` from the first lines of `text` and says how many that were. It stops when
    /// the batch is full, or at a line that does not fit.
    pub fn decode(&mut self, text: &[u8], columns: &mut [Column]) -> usize {
        dispatch!(self.level, simd => self.decode_batch(simd, text, columns))
    }

    #[inline(always)]
    fn decode_batch<S: Simd>(&mut self, simd: S, text: &[u8], columns: &mut [Column]) -> usize {
        let (stride, reach) = (self.stride, S::BYTES * self.stride + SEGMENT);
        let mut ahead = Lookahead { text, at: PREFETCH_DISTANCE, step: self.lookahead_step };
        for row in (0..ROWS).step_by(S::BYTES) {
            let mut lines = &text[row * stride..];
            if lines.len() < reach {
                // A line that runs into the padding lacks its end, so it does not fit.
                lines.clone_into(&mut self.padded);
                self.padded.resize(reach, 0);
                lines = &self.padded;
            }
            transpose_lines(simd, lines, stride, &mut self.characters, &mut ahead);
            let mut misfits = self.read_cards(simd, columns, row, &mut ahead);
            for run in &self.distinct {
                misfits |= repeats(simd, &columns[run.clone()], row);
            }
            if misfits != 0 {
                return row + misfits.trailing_zeros() as usize;
            }
        }
        ROWS
    }

    /// Stores the ids of the lines in hand, and gives a bit for each line with a wrong byte.
    #[inline(always)]
    fn read_cards<S: Simd>(&self, simd: S, columns: &mut [Column], row: usize, ahead: &mut Lookahead<'_>) -> u64 {
        let [ranks, suits] = self.alphabets;
        let mut wrong = simd.splat8(0);
        for &(at, byte) in &self.fixed {
            wrong = wrong | simd.load(&self.characters[usize::from(at)].0) ^ simd.splat32(byte);
        }
        let mut least = simd.splat8(u8::MAX);
        for (&at, column) in self.cards.iter().zip(columns) {
            let rank_letters = simd.load(&self.characters[usize::from(at)].0);
            let suit_letters = simd.load(&self.characters[usize::from(at) + 1].0);
            let (rank, wrong_rank) = ranks.read(simd, rank_letters);
            let (suit, wrong_suit) = suits.read(simd, suit_letters);
            (rank | suit).store(&mut column[row..]);
            wrong = wrong | wrong_rank | wrong_suit;
            least = least.min8(rank_letters);
            ahead.tick(simd);
        }
        // Folding the case turned some control characters into digits.
        (!wrong.eq8(simd.splat8(0)) | simd.splat8(LOWER_CASE).gt8(least)).bits8()
    }
}

#[inline(always)]
fn transpose_lines<S: Simd>(simd: S, lines: &[u8], stride: usize, characters: &mut Characters, ahead: &mut Lookahead<'_>) {
    for window in 0..stride.div_ceil(SEGMENT).min(LONGEST_LINE / SEGMENT) {
        let start = window * SEGMENT;
        let transposed = transpose(simd.load_strided(&lines[start..], stride), #[inline(always)] || ahead.tick(simd));
        seq!(PLACE in 0..16 {
            transposed[PLACE].store(&mut characters[start + PLACE].0);
        });
    }
}

/// A bit for each of one vector of rows that holds some id twice.
#[inline(always)]
pub(super) fn repeats<S: Simd>(simd: S, columns: &[Column], row: usize) -> u64 {
    const IN_REGISTERS: usize = 10;
    let mut nearest = simd.splat8(u8::MAX);
    let mut cards = [nearest; IN_REGISTERS];
    seq!(CARD in 0..10 {
        if let Some(column) = columns.get(CARD) {
            cards[CARD] = simd.load(&column[row..]);
            seq!(EARLIER in 0..CARD {
                nearest = nearest.min8(cards[CARD] ^ cards[EARLIER]);
            });
        }
    });
    for card in IN_REGISTERS..columns.len() {
        for earlier in &columns[..card] {
            nearest = nearest.min8(simd.load(&columns[card][row..]) ^ simd.load(&earlier[row..]));
        }
    }
    nearest.eq8(simd.splat8(0)).bits8()
}
