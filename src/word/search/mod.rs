//! Searches the words that the two rules do not decide. A game state is a bit mask of the remaining letters.
//!
//! A proof that Odd wins comes with a witness: a set of letters such that Odd wins *every* word of that length that
//! contains them. Even then only needs to try deleting letters that are in all the witnesses found so far. Two more
//! rules, Even's cut and Odd's reserve, skip the middle of the game. `word/rules.rs` has the proofs.

mod budget;
mod grid;
mod guesses;
mod memo;
mod peeling;
mod reserve;
mod turns;
mod worker;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

pub use budget::Budget;
pub use grid::MOST_LETTERS;
use grid::{Grid, Letters};
use memo::Memo;
use worker::Worker;

use super::rules::Side;
use super::{Solver, Unsettled};

/// The number of turns (time slices) to run on the calling thread, so that a short search starts no threads.
const TURNS_ALONE: u32 = 2;
/// The most turns that a search takes. No realistic time limit allows this many.
const MOST_TURNS: u32 = 48;

/// The search state that all threads share.
pub struct Search {
    grid: Grid,
    memo: Memo,
    threads: usize,
    /// A hash table of the words that some thread is searching, so that other threads try different moves first.
    busy: Vec<AtomicU64>,
    is_over: AtomicBool,
    /// The move that was found to win the whole word, or `MOST_LETTERS` if none was.
    winning_move: AtomicUsize,
}

impl Search {
    pub fn new(word: &[usize], solver: &Solver) -> Search {
        Search {
            grid: Grid::new(word),
            memo: Memo::new(solver.memo_bytes),
            threads: solver.run.thread_count(),
            busy: Vec::new(),
            is_over: AtomicBool::new(false),
            winning_move: AtomicUsize::new(MOST_LETTERS),
        }
    }

    /// Returns the winner of the word, after deleting position `deleted` if one is given. The word that results must
    /// not be increasing.
    pub fn winner(&mut self, deleted: Option<usize>, budget: &Budget<'_>) -> Result<Side, Unsettled> {
        let letters = self.grid.all ^ deleted.map_or(0, |position| 1 << position);
        *self.is_over.get_mut() = false;
        let mut witness = Worker::new(self, budget).settle(letters, 0..TURNS_ALONE, 0);
        if witness.is_none() && budget.check().is_ok() {
            witness = self.solve_together(letters, budget);
        }
        let witness = witness.ok_or_else(|| budget.check().err().unwrap_or(Unsettled::TimeLimit))?;
        Ok(if witness == worker::EVEN_WINS { Side::Even } else { Side::Odd })
    }

    /// Searches the same word on every thread. The first thread to finish stops the others.
    fn solve_together(&mut self, letters: Letters, budget: &Budget<'_>) -> Option<Letters> {
        if self.threads == 1 {
            return Worker::new(self, budget).settle(letters, TURNS_ALONE..MOST_TURNS, 0);
        }
        self.busy = (0..1 << 14).map(|_| AtomicU64::new(0)).collect();
        let settle = |number| {
            let witness = Worker::new(self, budget).settle(letters, TURNS_ALONE..MOST_TURNS, number);
            witness.inspect(|_| self.is_over.store(true, Relaxed))
        };
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
            Ok(pool) => pool.broadcast(|thread| settle(thread.index())).into_iter().flatten().next(),
            Err(_) => settle(0),
        }
    }

    /// Returns the winning move, if the win of the whole word was proved by a move rather than by Ψ.
    pub fn winning_move(&self) -> Option<usize> {
        Some(self.winning_move.load(Relaxed)).filter(|&position| position < MOST_LETTERS)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use croupier_core::random::{Draws, Purpose};
    use itertools::Itertools;

    use super::*;
    use crate::run::Run;

    /// Returns whether Odd wins each subsequence, indexed by bit mask. Each result is built from the shorter ones.
    fn odd_wins(word: &[usize]) -> Vec<bool> {
        let mut wins = Vec::new();
        for letters in 0..1usize << word.len() {
            let held = || (0..word.len()).filter(|at| letters >> at & 1 != 0);
            let is_odds_move = letters.count_ones() % 2 == 0;
            let is_over = held().map(|at| word[at]).is_sorted();
            let mover_wins = !is_over && held().any(|at| wins[letters ^ 1 << at] == is_odds_move);
            wins.push(mover_wins == is_odds_move);
        }
        wins
    }

    /// [`Worker::settle`] solves short words before it tries a reserve, so this test calls each guesser directly.
    #[test]
    fn guesses_are_among_the_letters_and_find_reserves() {
        let (run, mut random) = (Run::new(), fastrand::Rng::with_seed(47));
        let (budget, mut draws, mut found) =
            (Budget::new(Duration::MAX, &run), Draws::new(1, Purpose::Word, 0), [0; 2]);
        for length in (2..=24).cycle().take(460) {
            let mut word = (0..length).rev().collect_vec();
            (0..length / 3).for_each(|_| word.swap(random.usize(..length), random.usize(..length)));
            let search = Search::new(&word, &Solver::new().run(&crate::run::Run::new().threads(1)));
            let (mut worker, all) = (Worker::new(&search, &budget), search.grid.all);
            for ((guess, _), found) in guesses::GUESSES.into_iter().zip(&mut found) {
                let Some(reserve) = guess(&mut worker, all, &mut draws) else { continue };
                assert_eq!(reserve & !all, 0);
                if worker.reserve_wins(reserve, length) == Some(true) {
                    assert_ne!(worker.solve(all, 0), Some(worker::EVEN_WINS), "{word:?}");
                    *found += 1;
                }
            }
        }
        assert!(found.iter().all(|&found| found > 50), "{found:?}");
    }

    /// Tries every set of letters as a cut and as a reserve. Returns how many of each were accepted.
    fn assert_rules_hold(word: &[usize]) -> [usize; 2] {
        let (run, wins) = (Run::new(), odd_wins(word));
        let (search, budget) = (
            Search::new(word, &Solver::new().run(&crate::run::Run::new().threads(1))),
            Budget::new(Duration::MAX, &run),
        );
        let (mut worker, all, mut accepted) = (Worker::new(&search, &budget), search.grid.all, [0; 2]);
        for set in 0..=all {
            let cut_wins = search.grid.cut_wins(all, set);
            assert!(!cut_wins || !wins[all as usize] || word.is_sorted(), "{word:?} with the cut {set:b}");

            let left = (2 * set.count_ones()).saturating_sub(word.len().next_multiple_of(2) as u32);
            let mut endings = (0..=set).filter(|ending| ending & !set == 0 && ending.count_ones() == left);
            let reserve_wins = left > 0 && endings.all(|ending| wins[ending as usize]);
            assert_eq!(worker.reserve_wins(set, word.len()), Some(reserve_wins), "{word:?} with {set:b}");
            assert!(!reserve_wins || wins[all as usize], "{word:?} with the reserve {set:b}");
            accepted = [accepted[0] + usize::from(cut_wins), accepted[1] + usize::from(reserve_wins)];
        }
        accepted
    }

    #[test]
    fn cuts_and_reserves_agree_with_plain_recursion() {
        let mut random = fastrand::Rng::with_seed(46);
        let short = (2..=8).flat_map(|length| (0..length).permutations(length));
        let longer = (9..=13).cycle().take(150).map(|length| {
            let mut word = (0..length).rev().collect_vec();
            (0..length / 3).for_each(|_| word.swap(random.usize(..length), random.usize(..length)));
            word
        });
        let accepted = short.chain(longer).map(|word| assert_rules_hold(&word)).collect_vec();
        assert!((0..2).all(|rule| accepted.iter().filter(|counts| counts[rule] > 1).count() > 1_000));
    }
}
