//! Converts columns of card ids to rows, either as fixed-width text or as raw ids.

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
    /// The source of each byte of a row, padded to a whole number of segments.
    sources: Vec<ByteSource>,
    stride: usize,
    /// Lookup tables of the rank letters and the suit letters.
    letters: [[u8; SEGMENT]; 2],
}

impl Encoder {
    /// Creates an encoder that writes lines in the layout of `template`. It writes suits in upper case if the
    /// template has an upper-case suit.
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

    /// Returns the length of one row in bytes.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Returns the buffer size that [`Encoder::encode`] needs for `rows` rows. It may overwrite all of these bytes.
    pub fn room(&self, rows: usize) -> usize {
        rows.next_multiple_of(64) * self.stride + SEGMENT
    }

    /// Writes the first `rows` rows of a batch to the start of `text`.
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
            // A row's last 16-byte window spills into the next row, so the windows are written last to first.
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
