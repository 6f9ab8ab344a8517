use croupier_core::cards::sizes::SEATS;
use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Game, GameError};

use super::Street;
use crate::dealing::DealError;
use crate::ranges::RangeError;
use crate::run::Cancelled;

/// The reason that an equity cannot be computed. Seats are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// The text is not a valid range.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// The seats cannot be dealt.
    #[error(transparent)]
    Deal(DealError),
    /// A card is repeated or is not in the deck.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A card appears twice among the seats, the board and the dead cards.
    #[error("{0} is in two places")]
    TwoPlaces(Card),
    /// There are fewer than two seats, or more than ten.
    #[error("equity takes {SEATS} seats, found {0}")]
    Seats(usize),
    /// Hold'em seats are mixed with Omaha hands, and no game was named.
    #[error(
        "hold'em and Omaha seats cannot be mixed; if all are Omaha seats, name the game, or write ?? for each card that is not known, as in AsAh????"
    )]
    MixedGames,
    /// Two Omaha seats have different numbers of cards.
    #[error("one seat has {0} cards and another {1}; write ?? for each card that is not known")]
    UnequalSeats(usize, usize),
    /// The board has one or two cards, or more than five.
    #[error("a board has 0, 3, 4 or 5 cards, found {0}")]
    Board(usize),
    /// The seats or the board do not fit the game.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A seat is a range that the game does not have.
    #[error(
        "seat {0} is a range that {1} does not have: give some or all of its cards, as in AsAh, or random"
    )]
    RangeInOtherGame(usize, Game),
    /// No game was named, and a seat's number of cards fits neither hold'em nor Omaha. The fields are the seat and its
    /// number of cards.
    #[error(
        "seat {0} is neither the 2 cards of hold'em nor the 4 to 6 of Omaha, but {1}: write ?? for each card that is not known, or name the game"
    )]
    UnclearGame(usize, usize),
    /// The deck has too few cards for every seat and a full board.
    #[error("the seats, a full board and the dead cards take {needed} cards, but the deck has {deck}")]
    DeckTooSmall {
        /// The number of cards needed.
        needed: usize,
        /// The number of cards in the deck.
        deck: usize,
    },
    /// The sample has fewer than two deals.
    #[error("a sample needs at least 2 deals")]
    TooFewDeals,
    /// The equity of each hand was requested in a game that has no ranges.
    #[error("the equity of each hand is worked out in hold'em and Omaha, and this is {0}")]
    EachHand(Game),
    /// A seat has too many Omaha hands to count exactly, or to show each of them.
    #[error("seat {0} has too many hands to go through one by one: narrow it, or sample its total equity")]
    TooWide(usize),
    /// The equity for each next card was requested, but the board is not a flop or a turn.
    #[error("the equity for each next card needs a board of 3 or 4 cards")]
    EachCard,
    /// A hand has this number of hole cards, but hold'em needs two.
    #[error("a hold'em hand has 2 hole cards, found {0}")]
    Hole(usize),
    /// The row number is out of range for the street.
    #[error("the rows of the {street} table are numbered from 0 to {last}, found {0}", street = .1, last = .1.rows() - 1)]
    Index(u32, Street),
    /// The number of bins is out of range. The fields are the number given and the maximum.
    #[error("there may be 1 to {1} bins, found {0}")]
    Bins(usize, usize),
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

impl From<Cancelled> for EquityError {
    fn from(_: Cancelled) -> EquityError {
        EquityError::Cancelled
    }
}

impl From<DealError> for EquityError {
    fn from(error: DealError) -> EquityError {
        if error == DealError::Cancelled { EquityError::Cancelled } else { EquityError::Deal(error) }
    }
}
