//! From columns of ids to rows: fixed-width text, or the ids themselves.

use seq_macro::seq;

use super::column::vectors;
use super::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};
use super::transpose::transpose;
use super::{Column, Template};
use crate::cards::{Rank, Suit};

/// Where one byte of a row comes from.
#[derive(Clone, Copy)]
enum ByteSource {
    Fixed(u8),
    Rank(usize),
    Suit(usize),
    Id(usize),
}

pub struct Encoder {
    /// Padded to whole segments.
    sources: Vec<ByteSource>,
    stride: usize,
    /// Of the ranks, and of the suits.
    letters: [[u8; SEGMENT]; 2],
}

impl Encoder {
    /// Lines like the template, with suits in the case that they have there.
    pub fn text(template: &Template) -> Encoder {
        let mut encoder = Encoder::new(template.line.iter().map(|&byte| ByteSource::Fixed(byte)).collect());
        for (card, &at) in template.cards.iter().enumerate() {
            [encoder.sources[at], encoder.sources[at + 1]] = [ByteSource::Rank(card), ByteSource::Suit(card)];
            if template.line[at + 1].is_ascii_uppercase() {
                encoder.letters[1].make_ascii_uppercase();
            }
        }
        encoder
    }

    pub fn ids(cards: usize) -> Encoder {
        Encoder::new((0..cards).map(ByteSource::Id).collect())
    }

    fn new(mut sources: Vec<ByteSource>) -> Encoder {
        let (stride, mut letters) = (sources.len(), [[0; SEGMENT]; 2]);
        sources.resize(stride.next_multiple_of(SEGMENT), ByteSource::Fixed(0));
        letters[0][..13].copy_from_slice(&Rank::ALL.map(Rank::letter));
        letters[1][..4].copy_from_slice(&Suit::ALL.map(Suit::letter));
        Encoder { sources, stride, letters }
    }

    /// The bytes of one row.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The bytes that [`Encoder::encode`] writes over, for a batch of so many rows.
    pub fn room(&self, rows: usize) -> usize {
        rows.next_multiple_of(64) * self.stride + SEGMENT
    }

    /// Puts the first `rows` rows of a batch at the start of `text`.
    pub fn encode(&self, level: VectorLevel, columns: &[Column], rows: usize, text: &mut [u8]) {
        dispatch!(level, simd => self.write_rows(simd, columns, rows, text), else self.write_bytes(columns, rows, text));
    }

    fn write_bytes(&self, columns: &[Column], rows: usize, text: &mut [u8]) {
        let [ranks, suits] = &self.letters;
        for (at, &source) in self.sources[..self.stride].iter().enumerate() {
            let places = text[at..].iter_mut().step_by(self.stride).take(rows);
            let ids = |card: usize| columns[card].iter().map(|&id| usize::from(id));
            match source {
                ByteSource::Fixed(byte) => places.for_each(|place| *place = byte),
                ByteSource::Rank(card) => {
                    places.zip(ids(card)).for_each(|(place, id)| *place = ranks[id / 4 % SEGMENT])
                }
                ByteSource::Suit(card) => {
                    places.zip(ids(card)).for_each(|(place, id)| *place = suits[id % 4])
                }
                ByteSource::Id(card) => places.zip(ids(card)).for_each(|(place, id)| *place = id as u8),
            }
        }
    }

    #[inline(always)]
    fn write_rows<S: Simd>(&self, simd: S, columns: &[Column], rows: usize, text: &mut [u8]) {
        let (ranks, suits) = (simd.table(&self.letters[0]), simd.table(&self.letters[1]));
        for row in vectors(simd, rows) {
            // A row's last window runs into the next row, so it is written first.
            for (window, sources) in self.sources.as_chunks::<SEGMENT>().0.iter().enumerate().rev() {
                let mut bytes = [simd.splat8(0); SEGMENT];
                seq!(PLACE in 0..16 {
                    bytes[PLACE] = match sources[PLACE] {
                        ByteSource::Fixed(byte) => simd.splat8(byte),
                        ByteSource::Rank(card) => ranks.lookup(simd.shr8(simd.load(&columns[card][row..]), 2)),
                        ByteSource::Suit(card) => suits.lookup(simd.load(&columns[card][row..]) & simd.splat8(3)),
                        ByteSource::Id(card) => simd.load(&columns[card][row..]),
                    };
                });
                let (windows, mut at) = (transpose(bytes), row * self.stride + window * SEGMENT);
                seq!(PART in 0..4 {
                    if PART * SEGMENT < S::BYTES {
                        seq!(ROW in 0..16 {
                            text[at..][..SEGMENT].copy_from_slice(&windows[ROW].segment(PART % (S::BYTES / SEGMENT)));
                            at += self.stride;
                        });
                    }
                });
            }
        }
    }
}
