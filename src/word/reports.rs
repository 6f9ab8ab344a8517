//! Questions about words of letters, whose answers can be written out. Positions here count from 1.

use croupier_core::quote::excerpt;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::text::spelled;
use super::{Player, Solver, Unsettled, WordError, is_increasing, letters, longest_increasing};

/// The answer of [`Solver::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// In lower case.
    pub word: String,
    /// Who wins with perfect play, or why that is not known.
    pub winner: Result<Player, Unsettled>,
    /// Every winning first move, if they were asked for. None is listed if the winner is not known.
    pub moves: Option<Vec<usize>>,
}

impl Solver {
    /// Who wins a word of letters, and if `lists_moves` by which first moves.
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

/// A winner that is not known is `unknown`, with a `reason` and null for `moves`.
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

/// Each step of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The word at the start.
    pub word: String,
    /// `None`, which is written `unfinished`, while the game goes on.
    #[serde(serialize_with = "winner_or_unfinished")]
    pub winner: Option<Player>,
    /// The moves, in turn.
    pub steps: Vec<ReplayStep>,
}

/// One move of a [`Replay`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayStep {
    /// Who moved, named as at the start.
    pub player: Player,
    /// What was deleted.
    pub position: usize,
    /// The letter that stood there.
    pub letter: char,
    /// The word afterwards.
    pub left: String,
}

fn winner_or_unfinished<S: Serializer>(winner: &Option<Player>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(winner.map_or("unfinished", Player::name))
}

impl Replay {
    /// Deletes these positions in turn, each from the word as it then stands.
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
    /// In lower case.
    pub word: String,
    /// The letters that are kept.
    pub subsequence: String,
    /// Where they stand.
    pub positions: Vec<usize>,
}

impl Subsequence {
    /// As [`longest_increasing`] finds it.
    pub fn longest(word: &str) -> Result<Subsequence, WordError> {
        let word = letters(word)?;
        let (subsequence, positions) =
            longest_increasing(&word).into_iter().map(|at| (char::from(word[at]), at + 1)).unzip();
        Ok(Subsequence { word: spelled(&word), subsequence, positions })
    }
}
