//! The two rules that decide most words without a search. `docs/word-game.md` proves them, and defines L, D and Ψ.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two players, named by turn order in the current word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player to move.
    First,
    /// The opponent of the player to move.
    Second,
}

impl Player {
    /// Returns `first` or `second`.
    pub const fn name(self) -> &'static str {
        match self {
            Player::First => "first",
            Player::Second => "second",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A player, named for the parity of the word length that their moves leave. It stays the same for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Odd,
    Even,
}

impl Side {
    pub fn to_move(length: usize) -> Side {
        if length.is_multiple_of(2) { Side::Odd } else { Side::Even }
    }

    pub fn player(self, length: usize) -> Player {
        if self == Side::to_move(length) { Player::First } else { Player::Second }
    }
}

/// Returns the threshold for a word of `length` letters. Even wins if L + 2D is at most the threshold, and Odd wins if
/// Ψ is at least the threshold.
pub fn threshold(length: usize) -> usize {
    length + 2 + length % 2
}

/// Returns L + 2D, which Even wants low and Odd wants high.
pub fn weight([rising, falling]: [usize; 2]) -> usize {
    rising + 2 * falling
}

/// Returns the winner, if L and D alone decide the game.
pub fn by_chains(length: usize, longest @ [rising, falling]: [usize; 2]) -> Option<Side> {
    match () {
        () if rising == length => Some(Side::to_move(length + 1)),
        () if rising == length - 1 => Some(Side::to_move(length)),
        () if weight(longest) <= threshold(length) => Some(Side::Even),
        () if 2 * falling >= threshold(length) => Some(Side::Odd),
        () => None,
    }
}
