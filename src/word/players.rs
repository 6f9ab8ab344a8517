//! The computer's strategies for choosing a move.

use std::fmt;

use croupier_core::random::{Draws, Purpose, Words};
use serde::{Deserialize, Serialize};

use super::Solver;
use super::chains::{self, Deletion, is_increasing, longest_increasing};
use super::rules::{self, Side};

/// How well the computer plays. Every level except `Random` wins in one move if it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Deletes a random letter.
    Random,
    /// Deletes a letter outside a longest increasing subsequence.
    Greedy,
    /// Chooses by the lengths of the longest increasing and non-increasing subsequences, with no search.
    Smart,
    /// Always wins a won game, provided that the solver can solve it.
    Perfect,
}

/// The move that a level chose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The position of the item to delete.
    pub position: usize,
    /// Whether [`Level::Perfect`] had to move without knowing who wins.
    pub is_guess: bool,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Level] = &[Level::Random, Level::Greedy, Level::Smart, Level::Perfect];

    /// Returns the level's name on the command line.
    pub const fn name(self) -> &'static str {
        ["random", "greedy", "smart", "perfect"][self as usize]
    }

    /// Returns this level's move, or `None` if the game is over. The move depends only on the word and the seed.
    pub fn choose<T: Ord>(self, word: &[T], solver: &Solver, seed: u64) -> Option<Move> {
        if is_increasing(word) {
            return None;
        }
        let mut draws = Draws::new(seed, Purpose::WordMove, word.len() as u64);
        let sure = |position| Move { position, is_guess: false };
        Some(match self {
            Level::Random => sure(draws.below(word.len())),
            Level::Greedy => {
                let kept = longest_increasing(word);
                let outside = draws.below(word.len() - kept.len());
                sure(kept.iter().fold(outside, |position, &kept| position + usize::from(kept <= position)))
            }
            Level::Smart => sure(by_promise(word)[0].position),
            Level::Perfect => {
                let moves = by_promise(word);
                let found = solver.proved_winning_move(word, &moves);
                Move { position: found.ok().flatten().unwrap_or(moves[0].position), is_guess: found.is_err() }
            }
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Returns every move, the most promising first. Even tries to shorten the long chains, and Odd tries to keep them.
fn by_promise<T: Ord>(word: &[T]) -> Vec<Deletion> {
    let (mover, left) = (Side::to_move(word.len()), word.len() - 1);
    let direction = if mover == Side::Even { 1 } else { -1 };
    let mut moves = chains::deletions(word);
    moves.sort_by_cached_key(|deletion| {
        let outlook =
            rules::by_chains(left, deletion.longest).map_or(1, |winner| if winner == mover { 0 } else { 2 });
        let [weight, use_of_letter] =
            [deletion.longest, deletion.through].map(|chains| direction * rules::weight(chains) as i64);
        (deletion.longest[0] != left, outlook, deletion.longest[0] + 1 == left, weight, -use_of_letter)
    });
    moves
}
