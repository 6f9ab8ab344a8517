use croupier_core::quote::excerpt;
use croupier_core::random::Words;

/// The most letters that a word may have.
pub const MOST_LETTERS: usize = 1_000_000;

/// Why some text is not a word, or some moves are not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordError {
    /// A character other than `a` to `z`, in either case.
    #[error("{0:?} is not a letter from a to z")]
    NotALetter(char),
    /// The word has more than a million letters.
    #[error("a word has at most 1,000,000 letters")]
    TooLong,
    /// A move, counted from 1, that comes after the end of the game.
    #[error("move {0}: the game is already over, at \"{1}\"")]
    GameOver(usize, String),
    /// A move whose position is outside the word.
    #[error("move {number}: \"{}\" has positions 1 to {}, not {position}", excerpt(.word.as_bytes()), .word.len())]
    #[non_exhaustive]
    NoSuchPosition {
        /// The number of the move, counted from 1.
        number: usize,
        /// The word before the move.
        word: String,
        /// The position that the move tried to delete.
        position: usize,
    },
}

/// Returns a word's letters in lower case, without the surrounding whitespace.
pub fn letters(word: &str) -> Result<Vec<u8>, WordError> {
    let word = word.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    match word.chars().find(|c| !c.is_ascii_alphabetic()) {
        Some(other) => Err(WordError::NotALetter(other)),
        None if word.len() > MOST_LETTERS => Err(WordError::TooLong),
        None => Ok(word.as_bytes().to_ascii_lowercase()),
    }
}

pub fn random_word(draws: &mut impl Words, length: usize) -> Vec<u8> {
    (0..length).map(|_| b'a' + draws.below(26) as u8).collect()
}

pub fn spelled(letters: &[u8]) -> String {
    letters.iter().copied().map(char::from).collect()
}
