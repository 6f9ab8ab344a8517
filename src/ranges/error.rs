use croupier_core::cards::Card;
use croupier_core::quote::{excerpt, printable};

use super::holdem::{weights, words};

/// Why some text is no [`HandRange`](super::HandRange).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RangeError {
    /// A word that is no part of the notation for ranges.
    #[error("{}", unknown_word(.0))]
    UnknownWord(String),
    /// A word whose weight is not a number from 0 to 1, or may have a decimal comma.
    #[error("{}", bad_weight(.0))]
    Weight(String),
    /// Text that could mean two things, and what to write instead.
    #[error("\"{0}\" is ambiguous: write {1}")]
    Ambiguous(String, String),
    /// What opens a group of words, and what should close it.
    #[error("the group that begins \"{0}\" does not end with \"{1}\"")]
    Unclosed(String, String),
    /// The cards of a seat of another game, where a hold'em range is needed.
    #[error("this is not a hold'em range: each of its hands must be two cards")]
    NotHoldem,
    /// A range with no hand at all.
    #[error("the range \"{0}\" is empty")]
    EmptyRange(String),
    /// A card that stands twice in one hand.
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
