//! The two rules that settle most words. `docs/word-game.md` proves them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two players, as the word stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The one to move.
    First,
    /// The other.
    Second,
}

impl Player {
    /// `first` or `second`.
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

/// A player, named for the length of the word that their moves leave. That stays the same all game.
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

/// Even wins if L + 2D is at most this, and Odd if Ψ is at least this.
pub fn threshold(length: usize) -> usize {
    length + 2 + length % 2
}

/// L + 2D, which Even wants low and Odd high.
pub fn weight([rising, falling]: [usize; 2]) -> usize {
    rising + 2 * falling
}

/// The winner, if L and D alone tell.
pub fn by_chains(length: usize, longest @ [rising, falling]: [usize; 2]) -> Option<Side> {
    match () {
        () if rising == length => Some(Side::to_move(length + 1)),
        () if rising == length - 1 => Some(Side::to_move(length)),
        () if weight(longest) <= threshold(length) => Some(Side::Even),
        () if 2 * falling >= threshold(length) => Some(Side::Odd),
        () => None,
    }
}
