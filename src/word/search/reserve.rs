//! Proving that Odd wins by a reserve: letters that Odd never deletes while there are others.
//!
//! However Even plays, by a length that is known ahead the word is some letters of the reserve. So the long middle
//! of the game, where the search would try every order of Even's moves, is skipped, and only the short endings are
//! solved. `docs/word-game.md` has the argument.

use itertools::Itertools;

use super::grid::{Letters, each};
use super::worker::{EVEN_WINS, Worker};
use crate::word::rules::threshold;

/// How many letters are left at the turn of Odd's by which those outside the reserve are sure to be gone.
fn ending(length: usize, reserve: Letters) -> Option<usize> {
    (2 * reserve.count_ones() as usize).checked_sub(length + length % 2).filter(|&left| left >= 2)
}

impl Worker<'_> {
    /// Whether this reserve wins every word of `length` letters that holds it, unless the search must stop.
    pub fn reserve_wins(&mut self, reserve: Letters, length: usize) -> Option<bool> {
        let Some(left) = ending(length, reserve) else { return Some(false) };
        let grid = self.grid();
        // The rising chains come first, and then the falling letters nearest to them. An ending that Even wins
        // is most likely to have those, and so is found at once.
        let out_of_order =
            |at: usize| (reserve & !(1 << at) & (((1 << at) - 1) ^ !grid.higher[at])).count_ones();
        let order = each(reserve).sorted_by_key(|&at| out_of_order(at)).collect_vec();
        self.wins_every_ending(0, reserve, left, &order)
    }

    /// Whether Odd wins every word of `length` letters that has all of `kept`, and its others from `open`.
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
        // An ending with a twin in its place has the pattern of one that was just tried.
        let (grid, mut open) = (self.grid(), open ^ 1 << at);
        while let Some(twin) = each(open).find(|&other| grid.are_twins(at, other, kept | open)) {
            open ^= 1 << twin;
        }
        // Each letter that is dropped costs Ψ at most 2.
        match ((kept | open).count_ones() as usize).checked_sub(length) {
            Some(spare) if self.reach(kept | open, threshold(length) + 2 * spare).is_none() => {
                self.wins_every_ending(kept, open, length, order)
            }
            _ => Some(true),
        }
    }
}
