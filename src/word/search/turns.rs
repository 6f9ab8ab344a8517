//! Alternates a worker between the search and guessing reserves, since it is not known which will solve a word. Each
//! round of both is called a turn.

use std::ops::Range;

use croupier_core::random::{Draws, Purpose};

use super::grid::{Letters, each};
use super::guesses::{GUESSES, Guess};
use super::worker::Worker;
use crate::word::rules::Side;

/// The node budget of the search, and of each guesser, in the first turn. It doubles with each later turn.
const FIRST_TURN: u64 = 2_000;
/// One guess may use at most a turn's nodes divided by this number. Most guesses fail at once.
const FEWEST_GUESSES: u64 = 4;

impl Worker<'_> {
    /// Solves `letters` like [`Worker::solve`], but only for the given `turns`. The memo keeps what each turn finished,
    /// so little work is repeated. `number` seeds the guesses, so that each thread guesses differently.
    pub fn settle(&mut self, letters: Letters, turns: Range<u32>, number: usize) -> Option<Letters> {
        let mut draws = Draws::new(number as u64, Purpose::Word, turns.start.into());
        for nodes in turns.map(|turn| FIRST_TURN << turn) {
            self.allow(nodes);
            let witness = self.solve(letters, 0).or_else(|| {
                GUESSES.into_iter().find_map(|guess| self.try_reserves(letters, nodes, guess, &mut draws))
            });
            if witness.is_some() || self.must_stop() {
                return witness;
            }
        }
        None
    }

    fn try_reserves(
        &mut self,
        letters: Letters,
        nodes: u64,
        (guess, cost): (Guess, u64),
        draws: &mut Draws,
    ) -> Option<Letters> {
        let (length, end) = (letters.count_ones() as usize, self.nodes + nodes);
        while self.nodes < end && !self.must_stop() {
            self.nodes += cost;
            self.allow(nodes / FEWEST_GUESSES);
            if let Some(reserve) = guess(self, letters, draws)
                && let Some(spare) = each(letters & !reserve).next()
                && self.reserve_wins(reserve, length) == Some(true)
            {
                let is_odds_move = Side::to_move(length) == Side::Odd;
                return Some(if is_odds_move { self.won_by(letters, spare, reserve) } else { reserve });
            }
        }
        None
    }
}
