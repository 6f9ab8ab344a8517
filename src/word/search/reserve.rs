//! Proves that Odd wins by a reserve: a set of letters that Odd never deletes while any other letter remains.
//!
//! However Even plays, only letters of the reserve remain once the word shrinks to a length that is known in advance.
//! So only the short endings are solved. This skips the long middle of the game, where the search would try every order
//! of Even's moves. `word/rules.rs` has the proof.

use itertools::Itertools;

use super::grid::{Letters, each};
use super::worker::{EVEN_WINS, Worker};
use crate::word::rules::threshold;

/// Returns the word's length at the first turn of Odd's when only reserve letters are sure to remain, or `None` if that
/// is less than 2.
fn ending(length: usize, reserve: Letters) -> Option<usize> {
    (2 * reserve.count_ones() as usize).checked_sub(length + length % 2).filter(|&left| left >= 2)
}

impl Worker<'_> {
    /// Returns whether `reserve` wins every word of `length` letters that contains it, or `None` if the search must
    /// stop.
    pub fn reserve_wins(&mut self, reserve: Letters, length: usize) -> Option<bool> {
        let Some(left) = ending(length, reserve) else { return Some(false) };
        let grid = self.grid();
        // Try the letters of rising chains first, and then the falling letters nearest to them. An ending that Even
        // wins most likely contains these letters, so this order finds it early.
        let out_of_order =
            |at: usize| (reserve & !(1 << at) & (((1 << at) - 1) ^ !grid.higher[at])).count_ones();
        let order = each(reserve).sorted_by_key(|&at| out_of_order(at)).collect_vec();
        self.wins_every_ending(0, reserve, left, &order)
    }

    /// Returns whether Odd wins every word of `length` letters that has all of `kept` and takes the rest from `open`.
    fn wins_every_ending(
        &mut self,
        kept: Letters,
        open: Letters,
        length: usize,
        order: &[usize],
    ) -> Option<bool> {
        if let Some(ending) =
            [kept, kept | open].into_iter().find(|ending| ending.count_ones() as usize == length)
        {
            return Some(self.solve(ending, 0)? != EVEN_WINS);
        }
        self.spend_node()?;
        let next = order.iter().position(|at| open >> at & 1 != 0)?;
        let (at, order) = (order[next], &order[next + 1..]);
        if !self.wins_every_ending(kept | 1 << at, open ^ 1 << at, length, order)? {
            return Some(false);
        }
        // Skip the twins of `at`: an ending with a twin in its place has the same pattern as one that was just tried.
        let (grid, mut open) = (self.grid(), open ^ 1 << at);
        while let Some(twin) = each(open).find(|&other| grid.are_twins(at, other, kept | open)) {
            open ^= 1 << twin;
        }
        // Dropping a letter lowers Ψ by at most 2, so a high enough Ψ proves all the remaining endings at once.
        match ((kept | open).count_ones() as usize).checked_sub(length) {
            Some(spare) if self.reach(kept | open, threshold(length) + 2 * spare).is_none() => {
                self.wins_every_ending(kept, open, length, order)
            }
            _ => Some(true),
        }
    }
}
