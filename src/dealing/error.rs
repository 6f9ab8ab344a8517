use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Game, GameError};

use crate::run::Cancelled;

/// Why something cannot be dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// The number of cards is zero, or more than the deck has.
    #[error("cannot deal {cards} cards from a deck of {deck}")]
    Cards {
        /// The number of cards requested.
        cards: usize,
        /// The number of cards in the deck.
        deck: usize,
    },
    /// Deals past the last one were requested.
    #[error("there are only {0} deals")]
    PastTheEnd(u64),
    /// A buffer's length is not a whole number of deals.
    #[error("{length} ids are not a whole number of deals of {cards}")]
    Length {
        /// The buffer's length.
        length: usize,
        /// The number of cards in a deal.
        cards: usize,
    },
    /// The cards are invalid, or the job must rank deals that cannot be ranked.
    #[error(transparent)]
    Hand(#[from] CardError),
    /// The table does not fit its game.
    #[error(transparent)]
    Game(#[from] GameError),
    /// Cards were given for more seats than there are.
    #[error("cards are held by {held} seats, but the table has {seats}")]
    Seats {
        /// How many seats were given cards.
        held: usize,
        /// The number of seats at the table.
        seats: usize,
    },
    /// A seat was given more cards than it holds.
    #[error("seat {seat} is given {given} cards, but a seat holds {hole}")]
    Held {
        /// The seat's number, counted from 1.
        seat: usize,
        /// The number of cards that the seat was given.
        given: usize,
        /// The number of cards that a seat holds.
        hole: usize,
    },
    /// The known cards could be part of a draw hand, or a whole hand of this game.
    #[error("the cards that are held could be {0} or five-card draw: name the game as {name} or draw", name = .0.name())]
    UnclearGame(Game),
    /// A card is in two places: held, on the board or dead.
    #[error("{0} is given twice, and the deck has only one")]
    Twice(Card),
    /// Every hand in this seat's range needs a card that is taken or not in the deck.
    #[error(
        "the range of seat {0} is empty: each of its hands needs a card that is taken or not in the deck"
    )]
    Blocked(usize),
    /// The seats' hands always share a card.
    #[error("the seats cannot all be dealt at once: their hands always share a card")]
    AlwaysClash,
    /// The seats' hands share a card too often to be sampled.
    #[error(
        "the seats can seldom or never be dealt at once: their hands share a card in nearly every deal; widen a range"
    )]
    NearlyAlwaysClash,
    /// A seat's range has a mistake, or does not fit the game.
    #[error("seat {seat}: {cause}")]
    SeatRange {
        /// The seat's number, counted from 1.
        seat: usize,
        /// What is wrong with the range.
        cause: crate::ranges::RangeError,
    },
    /// A range was given to a table or a job that does not support it.
    #[error("{0}")]
    Range(&'static str),
    /// Tricky deals were asked for at a table with known or dead cards.
    #[error("tricky deals choose all their own cards, so none can be held, on the board or dead")]
    Tricky,
    /// There are too many deals to number with a `u64`.
    #[error("there are over 10^19 different deals, too many to go through")]
    Countless,
    /// There are too many deals to count in a minute.
    #[error("counting all {:.1e} deals would take over a minute", *.0 as f64)]
    TooMany(u64),
    /// The text of a minimum hand cannot be parsed, or names a hand that the rules do not have.
    #[error("{0}")]
    AtLeast(String),
    /// The precision is not a fraction below 1, or is too fine for any number of deals to reach.
    #[error("the precision must be from 0.0000001% to below 100%")]
    Precision,
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

impl From<Cancelled> for DealError {
    fn from(_: Cancelled) -> DealError {
        DealError::Cancelled
    }
}
