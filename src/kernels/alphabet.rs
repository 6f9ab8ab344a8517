//! Characters to ranks and suits, a vector at a time.

use super::simd::{SEGMENT, Simd, Vector};
use crate::cards::{Card, Deck};

pub const LOWER_CASE: u8 = 0x20;

/// Folds a lower-case character so that its low four bits tell all ranks apart, and all suits.
const fn slot(letter: u8) -> usize {
    let mean = (letter as usize + FOLD_ABOVE as usize).div_ceil(2);
    (if letter <= FOLD_ABOVE { letter as usize } else { mean }) % SEGMENT
}
const FOLD_ABOVE: u8 = b'k';

/// For each slot, the one character that belongs there and what it adds to an id.
#[derive(Clone, Copy)]
pub struct Alphabet {
    letters: [u8; SEGMENT],
    values: [u8; SEGMENT],
}

impl Alphabet {
    /// The deck's ranks, and its suits.
    pub const fn of(deck: Deck) -> [Alphabet; 2] {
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
    /// Folding the case turns some bytes below [`LOWER_CASE`] into digits: callers must rule those out.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, characters: S::Vector) -> (S::Vector, S::Vector) {
        let lower = characters | simd.splat8(LOWER_CASE);
        let slots = lower.min8(lower.mean8(simd.splat8(FOLD_ABOVE)));
        (simd.table(&self.values).lookup(slots), simd.table(&self.letters).lookup(slots) ^ lower)
    }
}

