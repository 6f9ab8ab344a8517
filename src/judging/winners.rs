//! Formats the winners of a deal as text: `1,3`, or in hi-lo `1 low 2,3`.

use std::fmt;
use std::sync::LazyLock;

use croupier_core::cards::sizes::SEATS;
use itertools::Itertools;

use crate::output::{Buffer, Cursor, Sink};

/// The bit masks of the seats that win the high and of those that win the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Winners(pub [u32; 2]);

impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [high, low] =
            self.0.map(|bits| (1..=u32::BITS).filter(move |seat| bits >> (seat - 1) & 1 == 1).format(","));
        if self.0[1] == 0 { write!(f, "{high}") } else { write!(f, "{high} low {low}") }
    }
}

/// A lookup table of the text for each set of winners among up to `SEATS.most` seats. An entry's last byte is
/// the length of its text.
type Texts = [[u8; 32]; 1 << SEATS.most];

fn texts(winners: fn(u32) -> Winners) -> Texts {
    std::array::from_fn(|bits| {
        let (mut padded, line) = ([0; 32], format!("{}\n", winners(bits as u32)));
        padded[..line.len()].copy_from_slice(line.as_bytes());
        padded[31] = line.len() as u8;
        padded
    })
}

/// Writes one line of winners for each row.
pub fn write(high: &[u32], low: Option<&[u32]>, seats: usize, out: &mut Buffer) {
    static HIGH: LazyLock<Texts> = LazyLock::new(|| texts(|high| Winners([high, 0])));
    static LOW: LazyLock<Texts> = LazyLock::new(|| texts(|low| Winners([0, low])));
    /// The number of rows per cursor. This many lines fit even if all have the maximum length.
    const ROWS_AT_ONCE: usize = 64;
    if seats > SEATS.most {
        let winners = |row: usize| Winners([high[row], low.map_or(0, |low| low[row])]);
        return (0..high.len()).for_each(|row| out.push_display(format_args!("{}\n", winners(row))));
    }
    let (high_texts, low) = (&*HIGH, low.map(|low| (low, &*LOW)));
    for (part, high) in high.chunks(ROWS_AT_ONCE).enumerate() {
        let mut cursor = Cursor::new(out.room(Cursor::ROOM));
        let mut push = |texts: &Texts, bits: u32, left_off: usize| {
            let text = &texts[bits as usize % texts.len()];
            cursor.push_part(text, usize::from(text[31]) - left_off);
        };
        match low {
            None => high.iter().for_each(|&high| push(high_texts, high, 0)),
            Some((low, low_texts)) => {
                for (&high, &low) in high.iter().zip(&low[part * ROWS_AT_ONCE..]) {
                    push(high_texts, high, "\n".len());
                    push(low_texts, low, 0);
                }
            }
        }
        let written = cursor.length;
        out.keep(written);
    }
}
