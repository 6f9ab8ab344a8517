//! Poker games: how cards are dealt to seats, which cards may play, and how the pot is divided.

mod choice;
mod error;
pub(crate) mod low;
mod one_hand;
mod pots;
mod seating;
mod showdown;
mod variants;

use std::fmt;
use std::str::FromStr;

pub use choice::Choice;
pub use error::GameError;
pub use pots::{Pot, PotError, Pots, Stake};
pub use seating::{Seating, Stage};
pub use showdown::Showdown;
use variants::Variant;

use crate::cards::{Card, CardError, Hand, sizes};
use crate::quote::excerpt;
use crate::ranking::{Rules, Score};

/// A poker game and the [`Rules`] that rank its hands. Each game has default rules, which [`Game::under`] overrides.
///
/// ```
/// use croupier_core::{Game, Rules};
///
/// let (hole, board) = ("Ah Kd Qc 2s".parse()?, "Kh 9h 7h 4h 3c".parse()?);
/// assert_eq!(Game::OMAHA.score(hole, board)?.to_string(), "Pair of kings"); // one heart is no flush
/// assert!(Game::HOLDEM.under(Rules::ShortDeck)?.score(hole, board).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    variant: &'static Variant,
    rules: Rules,
    /// The number of hole cards per seat, if `with_cards` has set it.
    cards: Option<u8>,
}

impl Game {
    const fn of(variant: &'static Variant) -> Game {
        Game { variant, rules: variant.rules[0], cards: None }
    }

    /// Returns this game with its hands ranked by `rules`, or an error if the game does not support them.
    pub fn under(self, rules: Rules) -> Result<Game, GameError> {
        let makes_sense = self.variant.rules.contains(&rules);
        if makes_sense { Ok(self.ranked_by(rules)) } else { Err(GameError::Rules { game: self, rules }) }
    }

    /// Like [`Game::under`], but does not check that the game supports `rules`.
    #[doc(hidden)]
    pub const fn ranked_by(self, rules: Rules) -> Game {
        Game { rules, ..self }
    }

    /// Returns this game with exactly `cards` hole cards per seat, as in five-card Omaha.
    pub fn with_cards(self, cards: usize) -> Result<Game, GameError> {
        match u8::try_from(cards) {
            Ok(0) => Err(GameError::NoSeat),
            Ok(few) if self.is_guessed() || self.variant.hole.allows(cards) => {
                Ok(Game { cards: Some(few), ..self })
            }
            Err(_) if self.is_guessed() => {
                Err(GameError::DeckTooSmall { seating: Seating::new_unchecked(self, 1, cards, 0) })
            }
            _ => {
                Err(GameError::Sizes { game: self, hole: cards, board: self.whole_board(self.usual_hole(0)) })
            }
        }
    }

    /// Returns the number of hole cards per seat, if [`Game::with_cards`] has set it.
    pub fn cards(self) -> Option<usize> {
        self.cards.map(usize::from)
    }

    /// Returns the game's name on the command line, such as `omaha-hi-lo`.
    pub const fn name(self) -> &'static str {
        self.variant.name
    }

    /// Returns the rules that rank the game's hands. In hi-lo, they apply to the high half.
    pub const fn rules(self) -> Rules {
        self.rules
    }

    /// Returns true if half the pot may go to the best low hand.
    pub const fn is_hi_lo(self) -> bool {
        self.variant.has_low
    }

    /// Returns true if each seat is dealt seven cards of its own over several streets, as in stud and razz.
    pub const fn is_stud(self) -> bool {
        matches!(self.variant.usual_hole, Some(7))
    }

    /// Returns true if this game is [`Game::GUESSED`], under any rules.
    #[inline]
    pub const fn is_guessed(self) -> bool {
        self.variant.usual_hole.is_none()
    }

    /// Returns the score of the best five cards that a seat may play.
    pub fn score(self, hole: Hand, board: Hand) -> Result<Score, GameError> {
        Ok(self.fitted(hole.len(), board.len())?.score_cards(hole, board)?)
    }

    /// Returns the [ace-to-five](Rules::AceToFive) score of a seat's best low: five different ranks of eight
    /// or lower. Returns `None` if the seat cannot play such a low, or if the game is not hi-lo.
    ///
    /// ```
    /// use croupier_core::Game;
    ///
    /// let low = Game::OMAHA_HI_LO.score_low("Ac 2d Kh Kd".parse()?, "Ah 3s 5c 8d Ks".parse()?)?;
    /// assert_eq!(low.unwrap().to_string(), "Eight-five low");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_low(self, hole: Hand, board: Hand) -> Result<Option<Score>, GameError> {
        self.score(hole, board).map(|_| self.low_valid(hole, board).if_any())
    }

    /// Returns the five cards that [`Game::score`] plays, the most significant first.
    pub fn best_five(self, hole: Hand, board: Hand) -> Result<[Card; 5], GameError> {
        Ok(self.fitted(hole.len(), board.len())?.five_that_make(self.score(hole, board)?, hole, board))
    }

    /// Checks the numbers of hole cards and board cards against this game, or infers the game from them if it
    /// is `GUESSED`. This is the only place where a game is inferred from card counts.
    #[doc(hidden)]
    #[inline]
    pub fn fitted(self, hole: usize, board: usize) -> Result<Game, GameError> {
        if !self.is_guessed() {
            return if self.allows(hole, board) {
                Ok(self)
            } else {
                Err(GameError::Sizes { game: self, hole, board })
            };
        }
        let guess = [Game::HOLDEM, Game::OMAHA, Game::DRAW, Game::OWN_CARDS]
            .into_iter()
            .find(|game| game.allows(hole, board));
        guess.map(|game| game.ranked_by(self.rules)).ok_or_else(|| match board {
            0 => CardError::HandSize(hole).into(),
            _ if sizes::BOARD.allows(board) => GameError::NoSuchGame(hole),
            _ => GameError::BoardSize(board),
        })
    }

    #[inline]
    pub(crate) fn allows(self, hole: usize, board: usize) -> bool {
        let Variant { hole: holes, board: boards, hand, .. } = self.variant;
        holes.allows(hole)
            && boards.allows(board)
            && hand.allows(hole + board)
            && self.cards.is_none_or(|cards| usize::from(cards) == hole)
    }

    /// Checks for repeated cards and cards outside the deck, then scores the hand. The caller must have
    /// checked the sizes of `hole` and `board`.
    fn score_cards(self, hole: Hand, board: Hand) -> Result<Score, CardError> {
        if let Some(card) = (hole & board).iter().next() {
            return Err(CardError::Repeated(card));
        }
        self.rules.deck().check(hole | board)?;
        Ok(self.score_valid(hole, board))
    }
}

/// Formats the game's name as a player would write it, such as `hold'em`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.variant.title)
    }
}

impl From<Rules> for Game {
    fn from(rules: Rules) -> Game {
        Game::GUESSED.ranked_by(rules)
    }
}

impl FromStr for Game {
    type Err = GameError;

    fn from_str(name: &str) -> Result<Game, GameError> {
        let found = Game::ALL.iter().find(|game| game.name() == name);
        found.copied().ok_or_else(|| GameError::Name(excerpt(name.as_bytes())))
    }
}
