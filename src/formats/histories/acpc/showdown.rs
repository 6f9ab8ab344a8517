//! Treats a logged hand as a showdown, in which a seat that folded cannot win.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::BOARD;
use croupier_core::game::{Game, GameError, Showdown};
use croupier_core::ranking::Score;
use itertools::Itertools;

use super::super::{History, Seat, known};

/// The cards of a finished hand, and who was still in.
#[derive(Clone, Default)]
pub struct LoggedShowdown {
    /// Each seat's cards, which the log may hide, and whether it folded.
    seats: Vec<(Hand, bool)>,
    board: Hand,
}

impl LoggedShowdown {
    /// Loads `hand`, or returns the reason that it is not a valid showdown of `game`.
    pub(super) fn read(&mut self, hand: &History, game: Game) -> Result<(), String> {
        if let Some(reason) = &hand.impossible {
            return Err(reason.clone());
        }
        self.seats.clear();
        self.seats.extend(hand.seats.iter().map(|Seat { hole, folded, .. }| (known(hole), *folded)));
        self.board = hand.boards.first().map_or(Hand::EMPTY, |board| known(board));
        if !self.board.is_empty() && !BOARD.allows(self.board.len()) {
            return Err(GameError::BoardSize(self.board.len()).to_string());
        }
        game.rules().deck().check(hand.seen).map_err(|error| error.to_string())?;
        for (hole, _) in self.seats.iter().filter(|(hole, _)| !hole.is_empty()) {
            game.fitted(hole.len(), BOARD.most).map_err(|error| error.to_string())?;
        }
        let is_hidden = |&(hole, folded): &(Hand, bool)| !folded && hole.is_empty();
        if self.is_contested() && (self.board.len() != BOARD.most || self.seats.iter().any(is_hidden)) {
            return Err("a showdown needs five board cards and the cards of every seat still in".to_owned());
        }
        Ok(())
    }

    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    fn is_contested(&self) -> bool {
        self.seats.iter().filter(|(_, folded)| !folded).count() > 1
    }

    /// Returns `asked` fitted to the hole cards of the first seat whose cards are shown.
    pub fn game(&self, asked: Game) -> Option<Game> {
        self.seats.iter().find_map(|(hole, _)| asked.fitted(hole.len(), BOARD.most).ok())
    }

    /// Returns the result of the showdown. If only one seat is left, it wins without showing its cards.
    pub fn showdown(&self, game: Game) -> Showdown {
        if !self.is_contested() {
            let last = self.seats.iter().position(|(_, folded)| !folded);
            return Showdown::uncontested(self.seats.len(), last.unwrap_or_default(), game.is_hi_lo());
        }
        let each = |score: fn(Game, Hand, Hand) -> Score| {
            self.seats.iter().map(move |&(hole, folded)| match game.fitted(hole.len(), self.board.len()) {
                Ok(game) if !folded => score(game, hole, self.board),
                _ => Score::default(),
            })
        };
        Showdown::of_scores(each(Game::score_valid), game.is_hi_lo().then(|| each(Game::low_valid)))
    }

    pub fn all_cards(&self) -> Hand {
        self.seats.iter().fold(self.board, |cards, &(hole, _)| cards | hole)
    }

    /// Formats the seats and the board, as in `As Ah | folded`.
    pub fn cards(&self) -> String {
        let hole =
            |&(hole, folded): &(Hand, bool)| if folded { "folded".to_owned() } else { hole.to_string() };
        let holes = self.seats.iter().map(hole).join(" | ");
        if self.board.is_empty() { holes } else { format!("{holes} / {}", self.board) }
    }
}
