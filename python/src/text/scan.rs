//! Reads the cards of a string byte by byte, and notes the punctuation around them.

use super::letters::{CARD_LETTERS, NO_CARD};

/// The most cards that a [`Scan`] holds, which is more than any hand has.
pub const MOST_CARDS: usize = 16;

/// The cards of a string that has nothing else but common punctuation.
pub struct Scan {
    ids: [u8; MOST_CARDS],
    starts: [u8; MOST_CARDS],
    count: usize,
    /// A leading 1, and then three bits for each card or mark. It leaves out which the cards are.
    pub outline: u128,
}

impl Scan {
    /// The code of each byte in an outline. It is 0 for a card, and so for any byte that is not a mark.
    const CODES: [u8; 256] = {
        let (marks, mut codes, mut mark) = (b" ,/[]'\"", [0; 256], 0);
        while mark < marks.len() {
            codes[marks[mark] as usize] = mark as u8 + 1;
            mark += 1;
        }
        codes
    };

    #[inline]
    pub fn of(text: &[u8]) -> Option<Scan> {
        let (letters, mut at) = (&*CARD_LETTERS, 0);
        let mut scan = Scan { ids: [0; _], starts: [0; _], count: 0, outline: 1 };
        while let Some(&byte) = text.get(at) {
            let (code, mut length) = (Scan::CODES[usize::from(byte)], 1);
            if code == 0 {
                let rank_length = 1 + usize::from(byte == b'1');
                // The symbol of a suit takes three bytes.
                length = rank_length + if text.get(at + rank_length)?.is_ascii() { 1 } else { 3 };
                let id = Some(letters.id(text.get(at..at + length)?)).filter(|&id| id != NO_CARD)?;
                *scan.ids.get_mut(scan.count)? = id;
                scan.starts[scan.count] = at as u8;
                scan.count += 1;
            }
            if scan.outline.leading_zeros() < 3 {
                return None;
            }
            (scan.outline, at) = (scan.outline << 3 | u128::from(code), at + length);
        }
        Some(scan)
    }

    /// Returns the ids in the order written. A card may be among them twice.
    pub fn ids(&self) -> &[u8] {
        &self.ids[..self.count]
    }

    /// Returns the byte offset of each card.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        self.starts[..self.count].iter().map(|&at| at.into())
    }
}
