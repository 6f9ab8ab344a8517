//! Who holds what, which cards may play, and how the pot is shared.

mod choice;
mod error;
mod one_hand;
mod seating;
mod showdown;
pub mod sizes;

use std::fmt;

pub use choice::Choice;
pub use error::GameError;
pub use seating::Seating;
pub use showdown::Showdown;
use sizes::Sizes;

use crate::cards::{Card, CardError, Hand};
use crate::ranking::{Rules, Score};

/// A game of poker, under some [`Rules`]: the standard ones, unless [`Game::under`] says otherwise.
///
/// ```
/// use croupier_core::{Game, Rules};
///
/// let (hole, board) = ("Ah Kd Qc 2s".parse()?, "Kh 9h 7h 4h 3c".parse()?);
/// assert_eq!(Game::OMAHA.score(hole, board)?.to_string(), "Pair of kings"); // one heart is no flush
/// assert!(Game::HOLDEM.under(Rules::ShortDeck).score(hole, board).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    variant: &'static Variant,
    rules: Rules,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Variant {
    title: &'static str,
    hole: Sizes,
    board: Sizes,
    choice: Choice,
}

impl Game {
    /// Two hole cards and a board of three to five. Any five play.
    pub const HOLDEM: Game = Game::of(&Variant {
        title: "hold'em",
        hole: sizes::HOLDEM_HOLE,
        board: sizes::BOARD,
        choice: Choice::AnyFive,
    });
    /// Four to six hole cards and a board of three to five. Exactly two hole cards play.
    pub const OMAHA: Game = Game::of(&Variant {
        title: "Omaha",
        hole: sizes::OMAHA_HOLE,
        board: sizes::BOARD,
        choice: Choice::TwoAndThree,
    });
    /// Five to seven cards a seat and no board, as in draw and stud. Any five play.
    pub const OWN_CARDS: Game = Game::of(&Variant {
        title: "own cards",
        hole: sizes::HAND,
        board: sizes::NO_BOARD,
        choice: Choice::AnyFive,
    });

    /// Those that their numbers of cards tell apart.
    const GUESSED: [Game; 3] = [Game::HOLDEM, Game::OMAHA, Game::OWN_CARDS];

    const fn of(variant: &'static Variant) -> Game {
        Game { variant, rules: Rules::Standard }
    }

    /// The game in which a seat has so many cards, beside a board of so many.
    #[inline]
    pub fn guess(hole: usize, board: usize) -> Result<Game, GameError> {
        Game::GUESSED.into_iter().find(|game| game.allows(hole, board)).ok_or_else(|| match board {
            0 => CardError::HandSize(hole).into(),
            _ if sizes::BOARD.allows(board) => GameError::NoSuchGame(hole),
            _ => GameError::BoardSize(board),
        })
    }

    /// The same game, with hands ranked by these rules.
    #[must_use]
    pub const fn under(self, rules: Rules) -> Game {
        Game { rules, ..self }
    }

    /// How its hands are ranked.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// The score of the best five cards that a seat may play.
    pub fn score(self, hole: Hand, board: Hand) -> Result<Score, GameError> {
        if !self.allows(hole.len(), board.len()) {
            return Err(GameError::Sizes { game: self, hole: hole.len(), board: board.len() });
        }
        Ok(self.score_cards(hole, board)?)
    }

    /// The five cards that [`Game::score`] plays, the most telling first.
    pub fn best_five(self, hole: Hand, board: Hand) -> Result<[Card; 5], GameError> {
        Ok(self.five_that_make(self.score(hole, board)?, hole, board))
    }

    #[inline]
    pub(crate) fn allows(self, hole: usize, board: usize) -> bool {
        self.variant.hole.allows(hole) && self.variant.board.allows(board)
    }

    /// For a hole and a board of legal sizes.
    fn score_cards(self, hole: Hand, board: Hand) -> Result<Score, CardError> {
        if let Some(card) = (hole & board).iter().next() {
            return Err(CardError::Repeated(card));
        }
        self.rules.deck().check(hole | board)?;
        Ok(self.score_valid(hole, board))
    }
}

/// As a player would write it: `hold'em`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.variant.title)
    }
}
