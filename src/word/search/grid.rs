//! Represents a word of up to 64 letters as points on a grid, so that any subsequence is a bit mask.

use crate::word::rules::{threshold, weight};

/// A bit mask with one bit for each position of the word.
pub type Letters = u64;

pub const MOST_LETTERS: usize = 64;

/// Iterates over the positions in a mask, from the start of the word to its end.
#[inline]
pub fn each(mut letters: Letters) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let at = (letters != 0).then(|| letters.trailing_zeros() as usize % 64)?;
        letters &= letters - 1;
        Some(at)
    })
}

/// Iterates over the positions in a mask, from the end of the word to its start.
#[inline]
pub fn each_reversed(mut letters: Letters) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = letters.checked_ilog2()? as usize;
        letters ^= 1 << at;
        Some(at)
    })
}

/// Selects from `letters` by index: the result has the i-th of them if bit i of `places` is set.
#[inline]
pub fn at_places(letters: Letters, places: u64) -> Letters {
    each(letters).enumerate().fold(0, |chosen, (place, at)| chosen | (places >> place & 1) << at)
}

/// A word as a permutation of heights. Equal letters get heights that fall from left to right, which does not change
/// which subsequences are increasing.
pub struct Grid {
    pub all: Letters,
    pub heights: [u8; MOST_LETTERS],
    /// For each position, the mask of the letters that are higher.
    pub higher: [Letters; MOST_LETTERS],
}

/// The relative order of a subsequence's letters. Subsequences with the same pattern are the same game.
#[derive(PartialEq, Eq)]
pub struct Pattern {
    pub length: usize,
    /// Each letter's rank by height within the subsequence, counted from 0.
    pub heights: [u8; MOST_LETTERS],
}

impl Grid {
    pub fn new(word: &[usize]) -> Grid {
        let mut grid = Grid { all: u64::MAX >> (MOST_LETTERS - word.len()), heights: [0; _], higher: [0; _] };
        let mut order: Vec<usize> = (0..word.len()).rev().collect();
        order.sort_by_key(|&at| word[at]);
        let mut higher = grid.all;
        for (height, at) in order.into_iter().enumerate() {
            higher ^= 1 << at;
            (grid.heights[at], grid.higher[at]) = (height as u8, higher);
        }
        grid
    }

    pub fn pattern(&self, letters: Letters) -> Pattern {
        let mut among = [0; MOST_LETTERS];
        let heights = each(letters).fold(0, |heights, at| heights | 1 << self.heights[at]);
        each(heights).zip(0..).for_each(|(height, place)| among[height] = place);
        let mut pattern = Pattern { length: 0, heights: [0; _] };
        for at in each(letters) {
            pattern.heights[pattern.length % 64] = among[usize::from(self.heights[at]) % 64];
            pattern.length += 1;
        }
        pattern
    }

    /// Returns whether two letters are twins: none of `others` lies between them, in position or in height.
    #[inline]
    pub fn are_twins(&self, one: usize, other: usize, others: Letters) -> bool {
        let between = (((1 << one) - 1) ^ ((1 << other) - 1)) | (self.higher[one] ^ self.higher[other]);
        between & others & !(1 << one | 1 << other) == 0
    }

    /// Returns whether Even wins by deleting the letters of `cut` one by one, whatever Odd does meanwhile. The word
    /// must not be increasing.
    pub fn cut_wins(&self, letters: Letters, cut: Letters) -> bool {
        let left = weight(self.longest_chains(letters & !cut).map(|length| length as usize));
        cut != letters && left + 2 * cut.count_ones() as usize <= threshold(letters.count_ones() as usize)
    }

    /// Returns L and D of a subsequence.
    #[inline]
    pub fn longest_chains(&self, letters: Letters) -> [u32; 2] {
        let (mut rising, mut falling) = (0, 0);
        for at in each(letters) {
            (rising, falling) = (stack(rising, self.heights[at]).0, stack(falling, 63 - self.heights[at]).0);
        }
        [rising.count_ones(), falling.count_ones()]
    }
}

/// Does one step of patience sorting, with the tops of the piles as a bit mask. Returns the new tops, and the bit of
/// the top that was covered, or 0 if a new pile was started.
#[inline]
pub fn stack(tops: u64, height: u8) -> (u64, u64) {
    let above = tops >> height << height;
    let covered = above & above.wrapping_neg();
    (tops ^ covered | 1 << height, covered)
}

impl Pattern {
    pub fn hash(&self) -> u64 {
        let words = self.heights.as_chunks::<8>().0.iter().take(self.length.div_ceil(8));
        words.fold(self.length as u64, |hash, &word| {
            let product = u128::from(hash ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    /// Finds the longest falling chains if `is_falling` is true, and the longest rising chains otherwise.
    pub fn chains(&self, is_falling: bool) -> Chains {
        let flip = if is_falling { 63 } else { 0 };
        let (mut ending, mut starting) = ([0; MOST_LETTERS], [0; MOST_LETTERS]);
        let (mut forward, mut backward) = (Piles::default(), Piles::default());
        for (at, back) in (0..self.length).zip((0..self.length).rev()) {
            ending[at % 64] = forward.add(self.heights[at % 64] ^ flip);
            starting[back % 64] = backward.add(self.heights[back % 64] ^ flip ^ 63);
        }

        // A letter of a longest chain is in all of them if no other letter has the same index in any longest chain.
        let (longest, mut once, mut twice) = (forward.count, 0u64, 0u64);
        let step =
            |at: usize| u64::from(ending[at % 64] + starting[at % 64] > longest) << (ending[at % 64] % 64);
        (0..self.length).for_each(|at| (once, twice) = (once | step(at), twice | once & step(at)));
        let places = |steps: u64| {
            (0..self.length).fold(0, |places, at| places | u64::from(step(at) & steps != 0) << at)
        };
        Chains { longest, needed: places(!twice), used: places(once) }
    }
}

pub struct Chains {
    pub longest: u8,
    /// A bit mask of the pattern's positions that are in every longest chain.
    pub needed: u64,
    /// A bit mask of the pattern's positions that are in at least one longest chain.
    pub used: u64,
}

struct Piles {
    tops: u64,
    count: u8,
    /// For each height that is on top of a pile, that pile's number. The last element is the number for a new pile.
    numbers: [u8; MOST_LETTERS + 1],
}

impl Default for Piles {
    fn default() -> Piles {
        Piles { tops: 0, count: 0, numbers: [0; _] }
    }
}

impl Piles {
    #[inline]
    fn add(&mut self, height: u8) -> u8 {
        let (tops, covered) = stack(self.tops, height);
        (self.tops, self.count) = (tops, self.count + u8::from(covered == 0));
        self.numbers[MOST_LETTERS] = self.count;
        let number = self.numbers[covered.trailing_zeros() as usize];
        self.numbers[usize::from(height) % 64] = number;
        number
    }
}

#[cfg(test)]
mod tests {
    use super::Grid;
    use crate::word::chains;

    /// This is tested directly, because an error here only rarely changes who wins.
    #[test]
    fn needed_letters_are_those_whose_loss_shortens_the_chain() {
        let mut random = fastrand::Rng::with_seed(45);
        for length in (1..=64).cycle().take(640) {
            let word: Vec<_> = (0..length).map(|_| random.usize(..26)).collect();
            let grid = Grid::new(&word);
            for (kind, longest) in chains::longest(&word).into_iter().enumerate() {
                let is_needed =
                    |at: usize| chains::longest(&[&word[..at], &word[at + 1..]].concat())[kind] < longest;
                let needed = (0..length).map(|at| u64::from(is_needed(at)) << at).sum();
                let found = grid.pattern(grid.all).chains(kind == 1);
                assert_eq!((usize::from(found.longest), found.needed), (longest, needed), "{word:?}");
            }
        }
    }
}
