use croupier_core::cards::sizes::SEATS;
use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Game, GameError};
use croupier_core::quote::{excerpt, printable};
use croupier_core::ranking::Rules;

use super::Street;
use crate::ranges::holdem::{weights, words};
use crate::run::Cancelled;

/// Why an equity cannot be worked out. Seats are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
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
    /// A card that is repeated or not in the deck.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A card in two of the seats, the board and the dead cards.
    #[error("{0} is in two places")]
    TwoPlaces(Card),
    /// A range with no hand at all.
    #[error("the range \"{0}\" is empty")]
    EmptyRange(String),
    /// A seat whose every hand needs a card that is elsewhere, or not in the deck.
    #[error(
        "the range of seat {0} is empty: each of its hands needs a card that is taken or not in the deck"
    )]
    Blocked(usize),
    /// Fewer than two seats, or more than ten.
    #[error("equity takes {SEATS} seats, found {0}")]
    Seats(usize),
    /// Hold'em ranges beside Omaha hands.
    #[error(
        "hold'em and Omaha seats cannot be mixed, and Omaha ranges are not read; for an Omaha seat that is partly known, write ?? for each other card, as in AsAh????"
    )]
    MixedGames,
    /// Omaha seats with different numbers of cards.
    #[error("one seat has {0} cards and another {1}; write ?? for each card that is not known")]
    UnequalSeats(usize, usize),
    /// A board of one or two cards, or more than five.
    #[error("a board has 0, 3, 4 or 5 cards, found {0}")]
    Board(usize),
    /// No call gives this: every rule set has its equity.
    #[error("there is no equity under {0} rules")]
    Rules(Rules),
    /// Seats or a board that do not fit the game.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A range of hands, in a game other than hold'em.
    #[error(
        "seat {0} is a range, and {1} ranges are not read: give some or all of its cards, as in AsAh, or random"
    )]
    Range(usize, Game),
    /// A seat of so many cards, where no game has been named.
    #[error(
        "seat {0} is neither the 2 cards of hold'em nor the 4 to 6 of Omaha, but {1}: write ?? for each card that is not known, or name the game"
    )]
    UnclearGame(usize, usize),
    /// Too few cards for every seat and a full board.
    #[error("the seats, a full board and the dead cards take {needed} cards, but the deck has {deck}")]
    DeckTooSmall {
        /// How many cards are needed.
        needed: usize,
        /// How many there are.
        deck: usize,
    },
    /// Seats whose hands always share a card.
    #[error("the seats cannot all be dealt at once: their hands always share a card")]
    AlwaysClash,
    /// Seats whose hands share a card too often to be sampled.
    #[error(
        "the seats can seldom or never be dealt at once: their hands share a card in nearly every deal; widen a range"
    )]
    NearlyAlwaysClash,
    /// A sample of fewer than two deals.
    #[error("a sample needs at least 2 deals")]
    TooFewDeals,
    /// Each hand was asked for in a game other than hold'em.
    #[error("the equity of each hand is worked out in hold'em, and this is {0}")]
    EachHand(Game),
    /// Each next card was asked for where there is no flop or turn.
    #[error("the equity for each next card needs a board of 3 or 4 cards")]
    EachCard,
    /// So many hole cards, where hold'em's two are needed.
    #[error("a hold'em hand has 2 hole cards, found {0}")]
    Hole(usize),
    /// A number that no row of a street has.
    #[error("the rows of the {street} table are numbered from 0 to {last}, found {0}", street = .1, last = .1.rows() - 1)]
    Index(u32, Street),
    /// Too few bins, or too many.
    #[error("there may be 1 to {1} bins, found {0}")]
    Bins(usize, usize),
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

impl EquityError {
    pub(crate) fn ambiguous(text: &str, choices: String) -> EquityError {
        EquityError::Ambiguous(excerpt(text.as_bytes()), printable(&choices))
    }
}

impl From<Cancelled> for EquityError {
    fn from(_: Cancelled) -> EquityError {
        EquityError::Cancelled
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
