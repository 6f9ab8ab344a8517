use crate::random::Words;

pub const MOST_LETTERS: usize = 1_000_000;

/// Why some text is not a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordError {
    /// A character other than `a` to `z`, in either case.
    #[error("{0:?} is not a letter from a to z")]
    NotALetter(char),
    /// More than a million letters.
    #[error("a word has at most 1,000,000 letters")]
    TooLong,
}

/// A word's letters in lower case, without the spaces round it.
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
