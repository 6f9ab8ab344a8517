//! Characters to ranks and suits, a vector at a time.

use super::simd::{Lanes, SEGMENT, Simd, Vector};
use crate::cards::{Card, Deck};

const LOWER_CASE: u8 = 0x20;

/// Turns characters into ids, and remembers the lanes in which any was wrong.
pub struct CardReader<S: Simd> {
    simd: S,
    alphabets: [Alphabet; 2],
    wrong: S::Vector,
    least_rank: S::Vector,
}

impl<S: Simd> CardReader<S> {
    #[inline(always)]
    pub fn new(simd: S, alphabets: [Alphabet; 2]) -> Self {
        CardReader { simd, alphabets, wrong: simd.splat8(0), least_rank: simd.splat8(u8::MAX) }
    }

    #[inline(always)]
    pub fn card(&mut self, ranks: S::Vector, suits: S::Vector) -> S::Vector {
        let (rank, wrong_rank) = self.alphabets[0].read(self.simd, ranks);
        let (suit, wrong_suit) = self.alphabets[1].read(self.simd, suits);
        self.wrong = self.wrong | wrong_rank | wrong_suit;
        self.least_rank = self.least_rank.min8(ranks);
        rank | suit
    }

    /// `expected` is one byte, four times over.
    #[inline(always)]
    pub fn fixed(&mut self, characters: S::Vector, expected: u32) {
        self.wrong = self.wrong | characters ^ self.simd.splat32(expected);
    }

    /// The lanes that had a wrong character.
    #[inline(always)]
    pub fn misfits(self) -> Lanes<S::Vector> {
        (!self.wrong.eq8(self.simd.splat8(0)) | self.simd.splat8(LOWER_CASE).gt8(self.least_rank)).lanes8()
    }
}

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
    #[inline]
    pub const fn of(deck: Deck) -> [Alphabet; 2] {
        match deck {
            Deck::Full => const { Alphabet::work_out(Deck::Full) },
            Deck::Short => const { Alphabet::work_out(Deck::Short) },
        }
    }

    const fn work_out(deck: Deck) -> [Alphabet; 2] {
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
    fn read<S: Simd>(&self, simd: S, characters: S::Vector) -> (S::Vector, S::Vector) {
        let lower = characters | simd.splat8(LOWER_CASE);
        let slots = lower.min8(lower.mean8(simd.splat8(FOLD_ABOVE)));
        (
            simd.table(&self.values).lookup_low_bits(slots),
            simd.table(&self.letters).lookup_low_bits(slots) ^ lower,
        )
    }
}
