//! Serializable reports about words of letters. Positions here count from 1.

use croupier_core::quote::excerpt;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::text::spelled;
use super::{Player, Solver, Unsettled, WordError, is_increasing, letters, longest_increasing};

/// The result of [`Solver::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The word, in lower case.
    pub word: String,
    /// Who wins with perfect play, or why that is not known.
    pub winner: Result<Player, Unsettled>,
    /// Every winning first move, if the moves were requested. The list is empty if the winner is not known.
    pub moves: Option<Vec<usize>>,
}

impl Solver {
    /// Finds who wins a word of letters. If `lists_moves` is true, also finds every winning first move.
    pub fn solve(&self, word: &str, lists_moves: bool) -> Result<Solution, WordError> {
        Ok(self.solve_letters(&letters(word)?, lists_moves))
    }

    pub(super) fn solve_letters(&self, word: &[u8], lists_moves: bool) -> Solution {
        if !lists_moves {
            return Solution { word: spelled(word), winner: self.winner(word), moves: None };
        }
        let found = self.winning_moves(word);
        let moves = Some(found.iter().flatten().map(|position| position + 1).collect());
        let winner = found.map(|moves| if moves.is_empty() { Player::Second } else { Player::First });
        Solution { word: spelled(word), winner, moves }
    }
}

/// An unknown winner is serialized as `unknown`, with a `reason` and with null for `moves`.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("word", &self.word)?;
        fields.serialize_entry("winner", self.winner.map_or("unknown", Player::name))?;
        if let Some(moves) = &self.moves {
            fields.serialize_entry("moves", &self.winner.ok().and(Some(moves)))?;
        }
        if let Err(reason) = self.winner {
            fields.serialize_entry("reason", &reason.to_string())?;
        }
        fields.end()
    }
}

/// A game replayed move by move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The word at the start.
    pub word: String,
    /// The winner, or `None` if the game is not over. `None` is serialized as `unfinished`.
    #[serde(serialize_with = "winner_or_unfinished")]
    pub winner: Option<Player>,
    /// The moves, in the order played.
    pub steps: Vec<ReplayStep>,
}

/// One move of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayStep {
    /// The player who moved. `First` is the player who made the game's first move.
    pub player: Player,
    /// The position that was deleted.
    pub position: usize,
    /// The letter that was deleted.
    pub letter: char,
    /// The word after the move.
    pub left: String,
}

fn winner_or_unfinished<S: Serializer>(winner: &Option<Player>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(winner.map_or("unfinished", Player::name))
}

impl Replay {
    /// Deletes `positions` in order. Each position refers to the word that the earlier moves left.
    pub fn new(word: &str, positions: &[usize]) -> Result<Replay, WordError> {
        let mover = |number: usize| [Player::Second, Player::First][number % 2];
        let mut left = letters(word)?;
        let (word, mut steps) = (spelled(&left), Vec::new());
        for (&position, number) in positions.iter().zip(1..) {
            if is_increasing(&left) {
                return Err(WordError::GameOver(number, excerpt(&left)));
            } else if !(1..=left.len()).contains(&position) {
                return Err(WordError::NoSuchPosition { number, word: spelled(&left), position });
            }
            let letter = char::from(left.remove(position - 1));
            steps.push(ReplayStep { player: mover(number), position, letter, left: spelled(&left) });
        }
        Ok(Replay { word, winner: is_increasing(&left).then(|| mover(steps.len())), steps })
    }
}

/// A longest strictly increasing subsequence of a word.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subsequence {
    /// The word, in lower case.
    pub word: String,
    /// The letters that are kept.
    pub subsequence: String,
    /// The positions of the kept letters in the word.
    pub positions: Vec<usize>,
}

impl Subsequence {
    /// Returns the subsequence that [`longest_increasing`] finds.
    pub fn longest(word: &str) -> Result<Subsequence, WordError> {
        let word = letters(word)?;
        let (subsequence, positions) =
            longest_increasing(&word).into_iter().map(|at| (char::from(word[at]), at + 1)).unzip();
        Ok(Subsequence { word: spelled(&word), subsequence, positions })
    }
}
