use croupier_core::cards::sizes::SEATS;
use croupier_core::cards::{Card, CardError};
use croupier_core::game::{Game, GameError};

use super::Street;
use crate::dealing::DealError;
use crate::ranges::RangeError;
use crate::run::Cancelled;

/// Why an equity cannot be worked out. Seats are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// Text that is no range.
    #[error(transparent)]
    Range(#[from] RangeError),
    /// Seats that cannot be dealt.
    #[error(transparent)]
    Deal(DealError),
    /// A card that is repeated or not in the deck.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A card in two of the seats, the board and the dead cards.
    #[error("{0} is in two places")]
    TwoPlaces(Card),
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
    /// Seats or a board that do not fit the game.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A range of hands, in a game other than hold'em.
    #[error(
        "seat {0} is a range, and {1} ranges are not read: give some or all of its cards, as in AsAh, or random"
    )]
    RangeInOtherGame(usize, Game),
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
