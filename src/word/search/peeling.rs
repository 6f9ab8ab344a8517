//! Tests whether Ψ of a subsequence reaches a target, and caches bounds between calls.
//!
//! Peeling a letter leaves only the letters in one of its quadrants. So the remaining letters always form a rectangle
//! of the grid, and most rectangles recur from one position of the game to the next.

use super::grid::{Grid, Letters, each, each_reversed};

/// The known lower and upper bounds on a rectangle's Ψ.
#[derive(Clone, Copy, Default)]
struct Bounds {
    letters: Letters,
    /// A subset of `letters` that scores at least `least`. It is empty until a query finds one.
    witness: Letters,
    least: u8,
    most: u8,
}

pub struct Peeler {
    cache: Vec<Bounds>,
}

impl Peeler {
    pub fn new(letters: usize) -> Peeler {
        Peeler { cache: vec![Bounds::default(); 1 << (letters / 2).clamp(6, 16)] }
    }

    /// Returns a subset of `letters` that scores `target` or more, if there is one.
    pub fn reach(&mut self, grid: &Grid, letters: Letters, target: i32) -> Option<Letters> {
        if target <= 2 {
            return if target <= 0 { Some(0) } else { each(letters).next().map(|at| 1 << at) };
        }
        if 2 * letters.count_ones() < target as u32 {
            return None;
        }
        if let Some((at, score)) = cornered(grid, letters) {
            return self.reach(grid, letters ^ 1 << at, target - score).map(|witness| witness | 1 << at);
        }
        let slot = (letters.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & (self.cache.len() - 1);
        let mut known = self.cache[slot];
        if known.letters != letters {
            // Upper bound: the letters that score 2 form a falling chain, and those that score 1 form a rising chain
            // together with the last letter peeled.
            let [rising, falling] = grid.longest_chains(letters);
            known = Bounds { letters, witness: 0, least: 0, most: (2 * falling + rising - 1) as u8 };
        }
        if target <= i32::from(known.most) && target > i32::from(known.least) {
            match self.peel(grid, letters, target) {
                Some(witness) => (known.witness, known.least) = (witness, target as u8),
                None => known.most = target as u8 - 1,
            }
        }
        self.cache[slot] = known;
        (target <= i32::from(known.least)).then_some(known.witness)
    }

    /// Tries each letter as the first to peel. A letter is skipped if another lies between it and its corner.
    fn peel(&mut self, grid: &Grid, letters: Letters, target: i32) -> Option<Letters> {
        let (mut highest, mut lowest) = (letters, letters);
        for at in each(letters) {
            let (later, higher) = (letters & !1 << at, grid.higher[at]);
            for (corner, side, score) in [(&mut highest, higher, 2), (&mut lowest, !higher, 1)] {
                if *corner >> at & 1 != 0 {
                    *corner &= side;
                    if let Some(witness) = self.reach(grid, later & !side, target - score) {
                        return Some(witness | 1 << at);
                    }
                }
            }
        }
        let (mut highest, mut lowest) = (letters, letters);
        for at in each_reversed(letters) {
            let (earlier, higher) = (letters & ((1 << at) - 1), grid.higher[at]);
            for (corner, side, score) in [(&mut lowest, !higher, 2), (&mut highest, higher, 1)] {
                if *corner >> at & 1 != 0 {
                    *corner &= side;
                    if let Some(witness) = self.reach(grid, earlier & !side, target - score) {
                        return Some(witness | 1 << at);
                    }
                }
            }
        }
        None
    }
}

/// Finds a letter that is exactly in a corner of the rectangle, and returns its position and score. Such a letter can
/// always be peeled first, so no alternative needs to be tried. `letters` must have at least two letters.
#[inline]
fn cornered(grid: &Grid, letters: Letters) -> Option<(usize, i32)> {
    let (first, last) = (letters.trailing_zeros() as usize % 64, letters.checked_ilog2()? as usize);
    [(first, [2, 1]), (last, [1, 2])].into_iter().find_map(|(at, [if_highest, if_lowest])| {
        match letters & grid.higher[at] {
            0 => Some((at, if_highest)),
            higher => (higher == letters ^ 1 << at).then_some((at, if_lowest)),
        }
    })
}
