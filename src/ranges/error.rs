use croupier_core::cards::Card;
use croupier_core::quote::{excerpt, printable};

use super::holdem::{weights, words};

/// The reason that some text is not a valid [`HandRange`](super::HandRange).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RangeError {
    /// A word is not part of the range notation.
    #[error("{}", unknown_word(.0))]
    UnknownWord(String),
    /// A word's weight is not a number from 0 to 1, or may have a decimal comma.
    #[error("{}", bad_weight(.0))]
    Weight(String),
    /// The text could mean two things. The fields are the text and what to write instead.
    #[error("\"{0}\" is ambiguous: write {1}")]
    Ambiguous(String, String),
    /// A group of words is not closed. The fields are its opening and the closing that it needs.
    #[error("the group that begins \"{0}\" does not end with \"{1}\"")]
    Unclosed(String, String),
    /// An Omaha pattern has a mistake.
    #[error("at \"{rest}\", character {column}: {cause}")]
    Pattern {
        /// The mistake's line in the range's text, counted from 1.
        line: usize,
        /// Its character within that line, counted from 1.
        column: usize,
        /// The start of the text from there on, or the end of the text before it if nothing follows.
        rest: String,
        /// What is wrong.
        cause: String,
    },
    /// An Omaha pattern would take too long to expand.
    #[error("the range has too many wide terms: combine them, as in (AA,KK):xxyy")]
    TooComplex,
    /// A hold'em range is needed, but the text is a seat of another game.
    #[error("this is not a hold'em range: each of its hands must be two cards")]
    NotHoldem,
    /// The range has no hands.
    #[error("the range \"{0}\" is empty")]
    EmptyRange(String),
    /// A card appears twice in one hand.
    #[error("{0} is in two places")]
    TwoPlaces(Card),
}

impl RangeError {
    /// Creates the error for a mistake in an Omaha pattern, at the byte offset `at` of its `text`.
    pub(crate) fn at(text: &str, at: usize, cause: String) -> RangeError {
        let (before, rest) =
            text.split_at(if text[at..].trim().is_empty() { at.min(text.trim_end().len()) } else { at });
        let (lead, rest) =
            (before.rsplit('\n').next().unwrap_or_default(), rest.lines().next().unwrap_or_default());
        let last_word = || {
            format!("{}…", excerpt(lead.rsplit(',').find(|word| !word.is_empty()).unwrap_or(lead).as_bytes()))
        };
        RangeError::Pattern {
            line: before.matches('\n').count() + 1,
            column: lead.chars().count() + 1,
            rest: if rest.trim().is_empty() { last_word() } else { excerpt(rest.as_bytes()) },
            cause: printable(&cause),
        }
    }

    pub(crate) fn ambiguous(text: &str, choices: String) -> RangeError {
        RangeError::Ambiguous(excerpt(text.as_bytes()), printable(&choices))
    }
}

fn unknown_word(word: &str) -> String {
    match words::count_cards(word) {
        None if super::omaha::Pattern::parse(word).is_ok() => format!(
            "\"{word}\" is not a hand or a range of hold'em, such as AhKh, AKs, TT+, A5s-A2s or random; for an Omaha \
             range, the game must be Omaha"
        ),
        Some(1..) => format!(
            "\"{word}\" is not clearly one hand: write the cards of each hold'em hand together, as in \
             AhKh,AsKs, or give one hand of up to seven cards alone, as in AsAhKsKh"
        ),
        _ => format!("\"{word}\" is not a hand or a range, such as AhKh, AKs, TT+, A5s-A2s or random"),
    }
}

fn bad_weight(word: &str) -> String {
    match word.split_once(',') {
        Some((before, after)) => format!(
            "the comma in \"{word}\" is ambiguous: if it is a decimal comma, write {before}.{after}; \
             if it separates two words, put a space after it"
        ),
        None => {
            let number = word.split_once(':').map_or(word, |(_, number)| number).trim_end_matches('(');
            let advice =
                weights::as_percentage(number).map(|percent| format!("; for a percentage, write {percent}"));
            format!(
                "the weight in \"{word}\" is not a number from 0 to 1, or 0% to 100%{}",
                advice.unwrap_or_default()
            )
        }
    }
}
