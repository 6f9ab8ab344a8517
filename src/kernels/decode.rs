//! From fixed-width text to columns of ids, checking every byte and every pair of cards.

use std::ops::Range;

use seq_macro::seq;

use super::simd::{Level, SEGMENT, Simd, Vector, dispatch};
use super::transpose::transpose;
use super::{Column, ROWS, Template};
use crate::cards::{Card, Deck};

const LONGEST_LINE: usize = 256;
const LOWER_CASE: u8 = 0x20;
/// Far enough ahead to hide the wait for memory.
const PREFETCH_DISTANCE: usize = 4096;

/// Folds a lower-case character so that its low four bits tell all ranks apart, and all suits.
const fn slot(letter: u8) -> usize {
    let mean = (letter as usize + FOLD_ABOVE as usize).div_ceil(2);
    (if letter <= FOLD_ABOVE { letter as usize } else { mean }) % SEGMENT
}
const FOLD_ABOVE: u8 = b'k';

/// For each slot, the one character that belongs there and what it adds to an id.
#[derive(Clone, Copy)]
struct Alphabet {
    letters: [u8; SEGMENT],
    values: [u8; SEGMENT],
}

impl Alphabet {
    /// The deck's ranks, and its suits.
    const fn of(deck: Deck) -> [Alphabet; 2] {
        let mut alphabets = [Alphabet { letters: [0; SEGMENT], values: [0; SEGMENT] }; 2];
        let mut id = deck.lowest_id();
        while id < 52 {
            let [rank, suit] = Card::from_valid_id(id).letters();
            alphabets[0].insert(rank | LOWER_CASE, id / 4 * 4);
            alphabets[1].insert(suit, id % 4);
            id += 1;
        }
        alphabets
    }

    const fn insert(&mut self, letter: u8, value: u8) {
        assert!(self.letters[slot(letter)] == 0 || self.letters[slot(letter)] == letter);
        self.letters[slot(letter)] = letter;
        self.values[slot(letter)] = value;
    }

    /// Each character's value, and a non-zero byte where it is not in the alphabet.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, characters: S::Vector) -> (S::Vector, S::Vector) {
        let lower = characters | simd.splat8(LOWER_CASE);
        let slots = lower.min8(lower.mean8(simd.splat8(FOLD_ABOVE)));
        (simd.table(&self.values).lookup(slots), simd.table(&self.letters).lookup(slots) ^ lower)
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u8; 64]);

/// Reads lines that differ from a template only in their cards.
pub struct Decoder {
    level: Level,
    alphabets: [Alphabet; 2],
    stride: usize,
    cards: Vec<u8>,
    /// The place of every byte that is no part of a card, and that byte four times over.
    fixed: Vec<(u8, u32)>,
    /// The runs of cards within which none may repeat.
    distinct: Vec<Range<usize>>,
    /// Byte `i` of each line in hand.
    characters: Box<[Register; LONGEST_LINE]>,
}

impl Decoder {
    /// The fewest lines that are always enough for [`Decoder::decode`] to read some.
    pub const FEWEST_LINES: usize = 64 + SEGMENT;

    /// A decoder that has yet to learn a template.
    pub fn new(level: Level, deck: Deck) -> Decoder {
        Decoder {
            level,
            alphabets: match deck {
                Deck::Full => const { Alphabet::of(Deck::Full) },
                Deck::Short => const { Alphabet::of(Deck::Short) },
            },
            stride: 0,
            cards: Vec::new(),
            fixed: Vec::new(),
            distinct: Vec::new(),
            characters: Box::new([Register([0; 64]); LONGEST_LINE]),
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
        self.cards.clear();
        self.cards.extend(template.cards.iter().map(|&at| at as u8));
        self.fixed.clear();
        self.fixed.extend(fixed.map(|(at, &byte)| (at as u8, u32::from_le_bytes([byte; 4]))));
        self.distinct.clear();
        self.distinct.extend(distinct);
        true
    }

    /// Fills `columns` from the first lines of `text` and says how many that were. It stops when
    /// the batch is full, at a line that does not fit, or a little before the end of the text.
    pub fn decode(&mut self, text: &[u8], columns: &mut [Column]) -> usize {
        dispatch!(self.level, simd => self.decode_batch(simd, text, columns))
    }

    #[inline(always)]
    fn decode_batch<S: Simd>(&mut self, simd: S, text: &[u8], columns: &mut [Column]) -> usize {
        for row in (0..ROWS).step_by(S::BYTES) {
            let lines = &text[row * self.stride..];
            if lines.len() < S::BYTES * self.stride + SEGMENT {
                return row;
            }
            self.transpose_lines(simd, lines);
            let mut misfits = self.read_cards(simd, columns, row);
            for run in &self.distinct {
                misfits |= repeats(simd, &columns[run.clone()], row);
            }
            if misfits != 0 {
                return row + misfits.trailing_zeros() as usize;
            }
        }
        ROWS
    }

    #[inline(always)]
    fn transpose_lines<S: Simd>(&mut self, simd: S, lines: &[u8]) {
        let windows = self.characters.chunks_exact_mut(SEGMENT).zip((0..self.stride).step_by(SEGMENT));
        for (registers, start) in windows {
            let window = transpose(simd.load_strided(&lines[start..], self.stride));
            seq!(PLACE in 0..16 {
                window[PLACE].store(&mut registers[PLACE].0);
            });
            for line in 0..S::BYTES * SEGMENT / 64 {
                simd.prefetch(lines, PREFETCH_DISTANCE + S::BYTES * start + 64 * line);
            }
        }
    }

    /// Stores the ids of the lines in hand, and gives a bit for each line with a wrong byte.
    #[inline(always)]
    fn read_cards<S: Simd>(&self, simd: S, columns: &mut [Column], row: usize) -> u64 {
        let [ranks, suits] = self.alphabets;
        let mut wrong = simd.splat8(0);
        for &(at, byte) in &self.fixed {
            wrong = wrong | simd.load(&self.characters[usize::from(at)].0) ^ simd.splat32(byte);
        }
        let mut least = simd.splat8(u8::MAX);
        for (&at, column) in self.cards.iter().zip(columns) {
            let rank_letters = simd.load(&self.characters[usize::from(at)].0);
            let suit_letters = simd.load(&self.characters[usize::from(at.wrapping_add(1))].0);
            let (rank, wrong_rank) = ranks.read(simd, rank_letters);
            let (suit, wrong_suit) = suits.read(simd, suit_letters);
            (rank | suit).store(&mut column[row..]);
            wrong = wrong | wrong_rank | wrong_suit;
            least = least.min8(rank_letters);
        }
        // Folding the case turned some control characters into digits.
        (!wrong.eq8(simd.splat8(0)) | simd.splat8(LOWER_CASE).gt8(least)).bits8()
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
