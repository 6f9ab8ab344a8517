//! Parses fixed-width text into columns of card ids, validating every byte and checking for repeated cards.

use seq_macro::seq;

use super::alphabet::{Alphabet, CardReader};
use super::column::vectors;
use super::lookahead::Lookahead;
use super::rows::with_room;
use super::simd::{Every, Lanes, SEGMENT, Simd, Vector, VectorLevel, dispatch};
use super::transpose::transpose;
use super::{Column, Distinct, ROWS};
use crate::cards::Deck;
use crate::cards::text::id_of_letters;

const LONGEST_LINE: usize = 256;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([u8; 64]);

/// The layout of a fixed-width line: the positions of its cards, and the bytes between them.
#[derive(Clone, Debug, Default)]
pub struct Template {
    /// An example line, including its line ending. It does not matter which cards it holds.
    pub line: Vec<u8>,
    /// The byte offset of each card's rank. The card's suit is the next byte.
    pub cards: Vec<usize>,
}

/// Reads lines that differ from a template only in their cards.
pub struct Decoder {
    level: VectorLevel,
    model: Model,
    /// The transposed text: entry `i` holds byte `i` of each line in the current vector. One extra entry
    /// means that an index computed from a `u8` needs no bounds check.
    characters: Box<[Register; LONGEST_LINE + 1]>,
    /// A buffer for the last few lines of a text, padded so that vector loads can read past their end.
    padded: Vec<u8>,
}

/// A template, preprocessed for the kernels.
struct Model {
    deck: Deck,
    alphabets: [Alphabet; 2],
    stride: usize,
    cards: Vec<u8>,
    /// The offset of each byte that is not part of a card, and that byte repeated four times.
    fixed: Vec<(u8, u32)>,
    distinct: Distinct,
    /// Whether a card starts at every third byte and all the cards in a line must be distinct.
    is_evenly_spaced: bool,
}

impl Decoder {
    /// Creates a decoder with no template. Call `learn` before decoding.
    pub fn new(level: VectorLevel, deck: Deck) -> Decoder {
        let alphabets = Alphabet::of(deck);
        let model = Model {
            deck,
            alphabets,
            stride: 0,
            cards: Vec::new(),
            fixed: Vec::new(),
            distinct: Distinct::All,
            is_evenly_spaced: false,
        };
        Decoder { level, model, characters: Box::new([Register([0; 64]); _]), padded: Vec::new() }
    }

    /// Sets the template to decode with. Returns false, and changes nothing, if the template's line is too long.
    pub fn learn(&mut self, template: &Template, distinct: Distinct) -> bool {
        if template.line.len() > LONGEST_LINE {
            return false;
        }
        let mut in_card = [false; LONGEST_LINE];
        for &at in &template.cards {
            in_card[at..at + 2].fill(true);
        }
        let fixed = template.line.iter().enumerate().filter(|&(at, _)| !in_card[at]);
        let model = &mut self.model;
        model.stride = template.line.len();
        model.cards.clear();
        model.cards.extend(template.cards.iter().map(|&at| at as u8));
        model.fixed.clear();
        model.fixed.extend(fixed.map(|(at, &byte)| (at as u8, u32::from_le_bytes([byte; 4]))));
        model.distinct = distinct;
        model.is_evenly_spaced =
            distinct == Distinct::All && template.cards.iter().enumerate().all(|(card, &at)| at == 3 * card);
        true
    }

    /// Fills `columns` from the first lines of `text`, and returns the number of lines decoded. Decoding
    /// stops when the batch is full, or at a line that does not match the template or has invalid cards.
    pub fn decode(&mut self, text: &[u8], columns: &mut [Column]) -> usize {
        // The most common layouts use compile-time offsets, which saves a third of the instructions.
        match (self.model.is_evenly_spaced, self.model.cards.len(), self.model.stride) {
            (true, 10, 30) => self.decode_as::<10, 30>(text, columns),
            (true, 10, 31) => self.decode_as::<10, 31>(text, columns),
            _ => self.decode_as::<0, 0>(text, columns),
        }
    }

    /// Decodes a batch. `CARDS` and `STRIDE` are the card count and length of evenly spaced lines, or both 0
    /// to use the layout in the model.
    fn decode_as<const CARDS: usize, const STRIDE: usize>(
        &mut self,
        text: &[u8],
        columns: &mut [Column],
    ) -> usize {
        dispatch!(
            self.level,
            simd => self.decode_batch::<_, CARDS, STRIDE>(simd, text, columns),
            else self.model.read_one_at_a_time::<CARDS, STRIDE>(text, columns)
        )
    }

    #[inline(always)]
    fn decode_batch<S: Simd, const CARDS: usize, const STRIDE: usize>(
        &mut self,
        simd: S,
        text: &[u8],
        columns: &mut [Column],
    ) -> usize {
        let Decoder { model, characters, padded, .. } = self;
        let stride = if STRIDE == 0 { model.stride } else { STRIDE };
        let reach = S::BYTES * stride + SEGMENT;
        for row in vectors(simd, ROWS) {
            // A line that extends into the padding has no line ending, so it does not match the template.
            let lines = with_room(&text[row * stride..], reach, padded);
            let invalid_lanes = match CARDS {
                0 => model.read_any(simd, lines, characters, columns, row),
                _ => model.read_evenly_spaced::<S, CARDS, STRIDE>(simd, lines, &mut columns[..CARDS], row),
            };
            if let Some(lane) = invalid_lanes.first() {
                return row + lane;
            }
        }
        ROWS
    }
}

impl Model {
    fn read_one_at_a_time<const CARDS: usize, const STRIDE: usize>(
        &self,
        text: &[u8],
        columns: &mut [Column],
    ) -> usize {
        let (stride, cards) = if CARDS == 0 { (self.stride, self.cards.len()) } else { (STRIDE, CARDS) };
        let card_at = |card: usize| if CARDS == 0 { usize::from(self.cards[card]) } else { 3 * card };
        // The fixed bytes are checked eight at a time, so lines shorter than that are left to the general parser.
        let Some(last_word) = stride.checked_sub(8) else { return 0 };
        let (mut masks, mut expected) = ([0; LONGEST_LINE], [0; LONGEST_LINE]);
        for &(at, bytes) in &self.fixed {
            (masks[usize::from(at)], expected[usize::from(at)]) = (u8::MAX, bytes as u8);
        }
        let word = |bytes: &[u8], at: usize| bytemuck::pod_read_unaligned::<u64>(&bytes[at..at + 8]);
        let fits = |&(row, line): &(usize, &[u8])| {
            let words = (0..stride.div_ceil(8)).map(|word| last_word.min(8 * word));
            let wrong =
                words.fold(0, |wrong, at| wrong | word(line, at) & word(&masks, at) ^ word(&expected, at));
            let ids = (0..cards)
                .map(|card| id_of_letters(bytemuck::pod_read_unaligned(&line[card_at(card)..][..2])));
            wrong == 0 && self.distinct.fill_row(self.deck, ids, &mut columns[..cards], row)
        };
        (0..ROWS).zip(text.chunks_exact(stride)).take_while(fits).count()
    }

    /// Decodes one vector of lines in any layout into `columns`, and returns the lanes whose lines are invalid.
    #[inline(always)]
    fn read_any<S: Simd>(
        &self,
        simd: S,
        lines: &[u8],
        characters: &mut [Register; LONGEST_LINE + 1],
        columns: &mut [Column],
        row: usize,
    ) -> Lanes<S::Vector> {
        let windows = self.stride.div_ceil(SEGMENT).min(LONGEST_LINE / SEGMENT);
        let mut ahead = Lookahead::new(lines);
        for start in (0..windows).map(|window| window * SEGMENT) {
            let window = transpose(simd.load_strided(&lines[start..], self.stride));
            seq!(PLACE in 0..16 {
                window[PLACE].store(&mut characters[start + PLACE].0);
            });
            ahead.fetch(S::BYTES * SEGMENT / 2);
        }
        let mut reader = CardReader::new(simd, self.alphabets);
        for &(at, byte) in &self.fixed {
            reader.fixed(simd.load(&characters[usize::from(at)].0), byte);
        }
        for (&at, column) in self.cards.iter().zip(&mut *columns) {
            let at = usize::from(at);
            reader
                .card(simd.load(&characters[at].0), simd.load(&characters[at + 1].0))
                .store(&mut column[row..]);
            ahead.fetch(S::BYTES * 2);
        }
        reader.invalid_lanes() | self.distinct.repeats(simd, columns, row)
    }

    /// Like [`Model::read_any`], but for evenly spaced lines. Each 16-byte window holds five cards, and all
    /// the work stays in registers.
    #[inline(always)]
    fn read_evenly_spaced<S: Simd, const CARDS: usize, const STRIDE: usize>(
        &self,
        simd: S,
        lines: &[u8],
        columns: &mut [Column],
        row: usize,
    ) -> Lanes<S::Vector> {
        let fixed = &self.fixed[..STRIDE - 2 * CARDS];
        let mut ahead = Lookahead::new(lines);
        let mut reader = CardReader::new(simd, self.alphabets);
        let mut window = [simd.splat8(0); SEGMENT];
        seq!(CARD in 0..10 {
            if let Some(column) = columns.get_mut(CARD) {
                let at = 3 * (CARD % 5);
                if at == 0 {
                    window = transpose(simd.load_strided(&lines[3 * CARD..], Every::<STRIDE>));
                }
                reader.card(window[at], window[at + 1]).store(&mut column[row..]);
                reader.fixed(window[at + 2], fixed[CARD].1);
                if let Some(line_feed) = fixed.get(CARDS).filter(|_| CARD + 1 == CARDS) {
                    reader.fixed(window[at + 3], line_feed.1);
                }
                ahead.fetch_up_to(S::BYTES * STRIDE * (CARD + 1) / CARDS);
            }
        });
        reader.invalid_lanes() | Distinct::All.repeats(simd, columns, row)
    }
}
