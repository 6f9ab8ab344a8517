//! The search in the gap between the rules, over bitmasks of the letters left.
//!
//! A proof that Odd wins comes with a witness: some letters such that Odd wins *every* word of
//! that length that holds them. Even then need only try deleting letters that are in all the
//! witnesses found so far. `docs/word-game.md` has the argument.

mod budget;
mod grid;
mod memo;
mod peeling;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

pub use budget::Budget;
pub use grid::MOST_LETTERS;
use grid::{Grid, Letters};
use memo::Memo;
use worker::Worker;

use super::rules::Side;
use super::{Solver, Unsettled};

/// A search that is over by then starts no thread.
const NODES_ALONE: u64 = 2_000;

/// What all threads share.
pub struct Search {
    grid: Grid,
    memo: Memo,
    threads: usize,
    /// A hash table of the words that some thread is in, so that the others turn to something else first.
    busy: Vec<AtomicU64>,
    is_over: AtomicBool,
    /// The move that was found to win the whole word, or no position.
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

    /// Of the word, or of what one deletion leaves. That must not be increasing.
    pub fn winner(&mut self, deleted: Option<usize>, budget: &Budget<'_>) -> Result<Side, Unsettled> {
        let letters = self.grid.all ^ deleted.map_or(0, |position| 1 << position);
        *self.is_over.get_mut() = false;
        let mut witness = Worker::new(self, budget, if self.threads > 1 { NODES_ALONE } else { u64::MAX })
            .solve(letters, 0);
        if witness.is_none() && budget.check().is_ok() {
            witness = self.solve_together(letters, budget);
        }
        let witness = witness.ok_or_else(|| budget.check().err().unwrap_or(Unsettled::TimeLimit))?;
        Ok(if witness == 0 { Side::Even } else { Side::Odd })
    }

    /// Every thread searches the same word, and the first to finish ends the others.
    fn solve_together(&mut self, letters: Letters, budget: &Budget<'_>) -> Option<Letters> {
        self.busy = (0..1 << 14).map(|_| AtomicU64::new(0)).collect();
        let solve = || {
            Worker::new(self, budget, u64::MAX)
                .solve(letters, 0)
                .inspect(|_| self.is_over.store(true, Relaxed))
        };
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads).build() {
            Ok(pool) => pool.broadcast(|_| solve()).into_iter().flatten().next(),
            Err(_) => solve(),
        }
    }

    /// If the whole word was won by a move rather than by Ψ, that move.
    pub fn winning_move(&self) -> Option<usize> {
        Some(self.winning_move.load(Relaxed)).filter(|&position| position < MOST_LETTERS)
    }
}
