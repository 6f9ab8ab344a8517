use std::fmt;

use super::{Game, Seating, Variant};
use crate::cards::{Card, CardError, sizes};
use crate::ranking::Rules;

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
    /// A name that no game has.
    Name(String),
    /// Rules that make no sense of the game.
    Rules {
        /// The game.
        game: Game,
        /// The rules.
        rules: Rules,
    },
    /// More cards than the deck has.
    DeckTooSmall {
        /// What was asked for.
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
                write!(f, "\"{name}\" is no game: use one of {}", names.join(", "))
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
                f.write_str(if could_share { ", unless they share their last card" } else { "" })
            }
        }
    }
}

impl std::error::Error for GameError {}

impl Game {
    /// What its seats and its board hold, in words.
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
