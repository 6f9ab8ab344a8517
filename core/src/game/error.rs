use std::fmt;

use super::{Game, Variant, sizes};
use crate::cards::{Card, CardError};

/// Why some seats and a board are no deal of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// A seat's cards, with the board, make no hand.
    Card(CardError),
    /// A card is in two seats.
    Shared(Card),
    /// A seat or the board has the wrong number of cards for the game.
    Sizes {
        /// The game.
        game: Game,
        /// How many cards the seat has.
        hole: usize,
        /// How many the board has.
        board: usize,
    },
    /// No game has seats of so many cards beside a board.
    NoSuchGame(usize),
    /// No game has a board of so many cards.
    BoardSize(usize),
    /// There is no seat, or none has a card.
    NoSeat,
}

impl From<CardError> for GameError {
    fn from(error: CardError) -> GameError {
        GameError::Card(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameError::Card(error) => error.fmt(f),
            GameError::Shared(card) => write!(f, "{card} is in two hands"),
            GameError::Sizes { game, hole, board } => {
                let Variant { hole: holes, board: boards, .. } = game.variant;
                write!(
                    f,
                    "in {game} a seat has {holes} cards and the board {boards}, found {hole} and {board}"
                )
            }
            GameError::NoSuchGame(found) => {
                let (holdem, omaha) = (sizes::HOLDEM_HOLE, sizes::OMAHA_HOLE);
                write!(
                    f,
                    "beside a board a seat has {holdem} cards (hold'em) or {omaha} (Omaha), found {found}"
                )
            }
            GameError::BoardSize(found) => write!(f, "a board has {} cards, found {found}", sizes::BOARD),
            GameError::NoSeat => f.write_str("a deal needs a seat, and a card for it"),
        }
    }
}

impl std::error::Error for GameError {}
