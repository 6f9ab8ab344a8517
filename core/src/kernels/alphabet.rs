//! Converts characters to ranks and suits, one SIMD vector at a time.

use super::simd::{Lanes, SEGMENT, Simd, Vector};
use crate::cards::{Card, Deck};

const LOWER_CASE: u8 = 0x20;

/// Converts characters to card ids, and records the lanes in which any character was invalid.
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

    /// Checks that every lane of `characters` is the expected byte. `expected` holds that byte repeated four times.
    #[inline(always)]
    pub fn fixed(&mut self, characters: S::Vector, expected: u32) {
        self.wrong = self.wrong | characters ^ self.simd.splat32(expected);
    }

    /// Returns the lanes that had an invalid character.
    #[inline(always)]
    pub fn invalid_lanes(self) -> Lanes<S::Vector> {
        (!self.wrong.eq8(self.simd.splat8(0)) | self.simd.splat8(LOWER_CASE).gt8(self.least_rank)).lanes8()
    }
}

/// Hashes a lower-case character to a four-bit table index. No two ranks share an index, and no two suits do.
const fn slot(letter: u8) -> usize {
    let mean = (letter as usize + FOLD_ABOVE as usize).div_ceil(2);
    (if letter <= FOLD_ABOVE { letter as usize } else { mean }) % SEGMENT
}
const FOLD_ABOVE: u8 = b'k';

/// Two lookup tables indexed by `slot`: the one valid character for each slot, and its contribution to a card id.
#[derive(Clone, Copy)]
pub struct Alphabet {
    letters: [u8; SEGMENT],
    values: [u8; SEGMENT],
}

impl Alphabet {
    /// Returns the rank alphabet and the suit alphabet for `deck`.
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

    /// Returns two vectors: each character's value, and a byte that is non-zero if the character is not in
    /// the alphabet. Case folding turns some bytes below [`LOWER_CASE`] into digits, so callers must reject
    /// those bytes.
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
