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
    pub(crate) fn ambiguous(text: &str, choices: String) -> RangeError {
        RangeError::Ambiguous(excerpt(text.as_bytes()), printable(&choices))
    }
}

fn unknown_word(word: &str) -> String {
    match words::count_cards(word) {
        _ if words::is_omaha_range(word) => format!(
            "\"{word}\" is not a hand or a hold'em range, and Omaha ranges are not read: give some or all of the \
             seat's cards, as in AsAh????"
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
             if it parts two words, put a space after it"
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
