//! Proving that Odd wins by a reserve: letters that Odd never deletes while there are others.
//!
//! However Even plays, the word is some letters of the reserve by the time that the others are gone, and how many is
//! known ahead. So the long middle of the game, where the search would try every order of Even's moves, is skipped,
//! and only the short endings are solved. `docs/word-game.md` has the argument.

use itertools::Itertools;

use super::grid::{Grid, Letters, each};
use super::worker::{EVEN_WINS, Worker};
use crate::random::{Draws, Words};
use crate::word::rules::{threshold, weight};

/// Odd may need several rising chains in reserve, to choose among late in the game.
const MOST_RISING_CHAINS: usize = 4;

/// A guess at a reserve: a longest falling chain, and some rising ones that are long enough to matter.
pub fn guess(grid: &Grid, letters: Letters, draws: &mut Draws) -> Letters {
    let longest = grid.longest_chains(letters).map(|length| length as usize);
    let margin = weight(longest).saturating_sub(threshold(letters.count_ones() as usize));
    let mut rising = 0;
    // A small reserve is much quicker to try, and usually enough.
    for _ in 0..=draws.below(MOST_RISING_CHAINS).min(draws.below(MOST_RISING_CHAINS)) {
        let length = longest[0].saturating_sub(draws.below(margin.max(1)));
        rising |= random_chain(grid, letters, false, length, draws);
    }
    let spared = if draws.below(2) == 0 { rising } else { 0 };
    rising | random_chain(grid, letters & !spared, true, longest[1], draws)
}

/// Of so many letters, or as many as there can be.
fn random_chain(
    grid: &Grid,
    letters: Letters,
    is_falling: bool,
    length: usize,
    draws: &mut Draws,
) -> Letters {
    let may_precede =
        |at: usize| ((1 << at) - 1) & if is_falling { grid.higher[at] } else { !grid.higher[at] };
    // The letters that end a chain of one, those that end a chain of two, and so on.
    let longer =
        |&ends: &Letters| Some(each(ends).filter(|&at| ends & may_precede(at) != 0).map(|at| 1 << at).sum());
    let steps =
        std::iter::successors(Some(letters), longer).take_while(|&ends| ends != 0).take(length).collect_vec();
    let (mut chain, mut allowed) = (0, letters);
    for ends in steps.into_iter().rev() {
        let choices = each(ends & allowed).collect_vec();
        let at = choices[draws.below(choices.len())];
        (chain, allowed) = (chain | 1 << at, may_precede(at));
    }
    chain
}

/// How many letters are left at Odd's first turn with none outside the reserve, unless the game is over by then.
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
