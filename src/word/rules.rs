//! The two rules that decide most words without a search. `docs/word-game.md` defines L, D, Ψ and t, and outlines the
//! proofs of these rules and of the two that look ahead. The full proofs follow, for a word of `n` letters that is not
//! yet increasing.
//!
//! # If L + 2D ≤ t, Even wins
//!
//! Deleting never raises `L` or `D`, so Odd's move keeps the inequality. It cannot end the game either: a word that is
//! one move from the end has `L = n − 1` and `D = 2`, so `L + 2D = n + 3`. On Even's turn `n` is odd, and Even must
//! either end the game or get the sum down to `n + 1`.
//!
//! 1. If some letter is in every longest falling chain, deleting it takes 2 off the sum.
//! 2. If not, two such chains are disjoint, by Menger's theorem. A rising chain meets each at most once, so
//!    `L ≤ n − 2D + 2`. Unless that is an equality, the sum is low enough already.
//! 3. At equality, it is enough that some letter is in every longest rising chain. If two of those were disjoint, they
//!    would hold at most 4 of the `2D` letters, so `2L ≤ n − 2D + 4 = L + 2`. `L` is odd, as `n` is, so `L = 1` and
//!    `D = n`, and there is no room for the two chains of step 2.
//!
//! # If Ψ ≥ t, Odd wins
//!
//! Dropping one letter from the peeled subsequence costs at most 2, so Even's move keeps `Ψ ≥ t`. An increasing word
//! scores only `n + 1`, which is below `t`, so Even never ends the game. Odd ends it if one move can. Otherwise Odd
//! keeps Ψ at `n + 2`:
//!
//! 1. by deleting a letter outside the subsequence, if there is one;
//! 2. or else one that scores 1: the subsequence is then the whole word, and since one move does not end the game,
//!    three letters or more score 2, so Ψ was at least `n + 3`;
//! 3. or else any letter: all score 2, and `2n − 2 ≥ n + 2` for `n ≥ 4`.
//!
//! # Even's cut: if L' + 2D' + 2|X| ≤ t, Even wins
//!
//! Even deletes a letter of `X`, which takes 2 off both sides. No move of Odd's raises the left side or changes `t`.
//! Once `X` is gone, the first rule applies. Meanwhile Odd cannot end the game. Suppose that on Odd's turn `X` is not
//! empty and `L ≥ n − 1`, so that `L' ≥ n − 1 − |X|`. If `D' ≥ 2`, the left side is at least `n + 3 + |X|`. If
//! `D' = 1`, the other letters all rise, and it is `n + 2 + |X|`. Both are more than `t = n + 2`. Nor can Odd delete
//! the last letter outside `X`: the left side would have been `2n + 1`.
//!
//! # Odd's reserve: if Odd wins every subsequence of S with m ≥ 2 letters, Odd wins
//!
//! Odd deletes a letter outside `S` whenever there is one. There are `n − |S|` such letters, and Odd has exactly that
//! many moves before it is Odd's turn at `m` letters. The word is then a subsequence of `S`, which Odd wins. Even
//! cannot end the game sooner. When Odd has `k` of those moves left, the word has `m + 2k` letters and at most `k` are
//! outside `S`. If it were increasing, so would be `m` of its letters in `S`, and Odd would not win that subsequence.
//!
//! # Witnesses
//!
//! - Where Ψ proves a win, the witness is the peeled subsequence.
//! - On Odd's turn, the witness of the word that Odd moves to serves again: any word of `n` letters that contains it
//!   has another letter to delete.
//! - On Even's turn, a deletion outside some known witness for `n − 1` letters leaves that witness, and loses. When no
//!   letter is in all of the known witnesses, their union is a witness for `n` letters.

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
