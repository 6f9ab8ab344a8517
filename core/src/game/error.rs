use std::fmt;

use super::{Game, Seating, Variant};
use crate::cards::{Card, CardError, sizes};
use crate::ranking::Rules;

/// An error that explains why a game, or a deal of seats and a board in that game, is invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// A seat's cards and the board do not form a valid hand.
    Card(CardError),
    /// Two seats hold the same card.
    Shared(Card),
    /// A seat or the board has the wrong number of cards for the game.
    Sizes {
        /// The game.
        game: Game,
        /// How many cards the seat has.
        hole: usize,
        /// How many cards the board has.
        board: usize,
    },
    /// No game has both a board and this many hole cards.
    NoSuchGame(usize),
    /// No game has a board with this many cards.
    BoardSize(usize),
    /// There are no seats, or the seats have no cards.
    NoSeat,
    /// No game has this name.
    Name(String),
    /// The game cannot be played under these rules.
    Rules {
        /// The game.
        game: Game,
        /// The rules.
        rules: Rules,
    },
    /// The deal needs more cards than the deck has.
    DeckTooSmall {
        /// The seating that was requested.
        seating: Seating,
    },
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
                write!(f, "in {game} {}, found {hole} and a board of {board}", game.needs())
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
            GameError::Name(name) => {
                let names: Vec<_> = Game::ALL.iter().map(|game| game.name()).collect();
                write!(f, "\"{name}\" is not a game: use one of {}", names.join(", "))
            }
            GameError::Rules { game, rules } => {
                let names: Vec<_> = game.variant.rules.iter().map(|rules| rules.name()).collect();
                write!(f, "{game} is played under {} rules, not {rules}", names.join(" or "))
            }
            &GameError::DeckTooSmall { seating: seating @ Seating { game, seats, hole, board } } => {
                let (cards, deck) = (seating.cards(), game.rules.deck().size());
                write!(f, "cannot deal {cards} cards from a deck of {deck}")?;
                if game.is_guessed() {
                    return Ok(());
                }
                let most = (deck - board) / hole;
                let shared = if board == 0 { String::new() } else { format!(" and {board} for the board") };
                write!(
                    f,
                    ": {game} needs {hole} for each of {seats} seats{shared}, so {most} seats at most"
                )?;
                let could_share = board == 0 && game.variant.board.allows(1);
                f.write_str(if could_share {
                    ", unless they share their last card, as a board of 1"
                } else {
                    ""
                })
            }
        }
    }
}

impl std::error::Error for GameError {}

impl Game {
    /// Describes how many cards a seat and the board must have, for an error message.
    fn needs(self) -> String {
        let &Variant { hole, board, hand, .. } = self.variant;
        let hole = self.cards.map_or(hole, |cards| sizes::Sizes::only(cards.into()));
        match self.whole_board(hole.fewest) {
            0 => format!("a seat has {hole} cards and there is no board"),
            1 if hole.fewest < hole.most => {
                format!("a seat has {hand} cards, or {} and a board of 1", hole.fewest)
            }
            1 => format!("a seat has {hole} cards and the board 1"),
            _ => format!("a seat has {hole} cards and the board {board}"),
        }
    }
}
