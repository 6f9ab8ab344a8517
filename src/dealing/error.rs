use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Game, GameError};

use crate::run::Cancelled;

/// Why something cannot be dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// No cards, or more than the deck has.
    #[error("cannot deal {cards} cards from a deck of {deck}")]
    Cards {
        /// How many were asked for.
        cards: usize,
        /// How many the deck has.
        deck: usize,
    },
    /// Deals past the last one.
    #[error("there are only {0} deals")]
    PastTheEnd(u64),
    /// A buffer that does not end with a whole deal.
    #[error("{length} ids are not a whole number of deals of {cards}")]
    Length {
        /// The buffer's length.
        length: usize,
        /// The cards in a deal.
        cards: usize,
    },
    /// Deals that cannot be ranked, where they must be.
    #[error(transparent)]
    Hand(#[from] CardError),
    /// A table that does not suit its game.
    #[error(transparent)]
    Game(#[from] GameError),
    /// Cards were given for more seats than there are.
    #[error("cards are held by {held} seats, but the table has {seats}")]
    Seats {
        /// How many seats were given cards.
        held: usize,
        /// How many the table has.
        seats: usize,
    },
    /// A seat was given more cards than it holds.
    #[error("seat {seat} is given {given} cards, but a seat holds {hole}")]
    Held {
        /// Counted from 1.
        seat: usize,
        /// How many it was given.
        given: usize,
        /// How many a seat holds.
        hole: usize,
    },
    /// The known cards could be part of a draw hand, or a whole hand of this game.
    #[error("the cards that are held could be {0} or five-card draw: name the game as {name} or draw", name = .0.name())]
    UnclearGame(Game),
    /// A card is in two places: held, on the board or dead.
    #[error("{0} is given twice, and the deck has only one")]
    Twice(Card),
    /// A seat whose every hand needs a card that is elsewhere, or not in the deck.
    #[error(
        "the range of seat {0} is empty: each of its hands needs a card that is taken or not in the deck"
    )]
    Blocked(usize),
    /// Seats whose hands always share a card.
    #[error("the seats cannot all be dealt at once: their hands always share a card")]
    AlwaysClash,
    /// Seats whose hands share a card too often to be sampled.
    #[error(
        "the seats can seldom or never be dealt at once: their hands share a card in nearly every deal; widen a range"
    )]
    NearlyAlwaysClash,
    /// A range at a table or in a job that takes none.
    #[error("{0}")]
    Range(&'static str),
    /// Tricky deals were asked for at a table with known or dead cards.
    #[error("tricky deals choose all their own cards, so none can be held, on the board or dead")]
    Tricky,
    /// More deals than can be numbered.
    #[error("there are over 10^19 different deals, too many to go through")]
    Countless,
    /// More deals than can be counted in a minute.
    #[error("counting all {:.1e} deals would take over a minute", *.0 as f64)]
    TooMany(u64),
    /// Text that names no least hand, or one that the rules do not have.
    #[error("{0}")]
    AtLeast(String),
    /// A precision that is no share, or that no number of deals would reach.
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
