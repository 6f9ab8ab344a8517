use std::ops::Range;

use super::{Game, GameError};
use crate::cards::sizes::{BOARD, HAND, OMAHA_HOLE};

/// How a row of cards falls: to each seat in turn, and then to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Seating {
    /// What is played.
    pub game: Game,
    /// How many seats there are.
    pub seats: usize,
    /// The cards of each.
    pub hole: usize,
    /// The cards of the board.
    pub board: usize,
}

/// How many cards each seat and the board have, after some street.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    pub hole: usize,
    pub board: usize,
}

impl Game {
    /// A table for so many seats, whose board is by default the game's whole one. Under [`Game::GUESSED`] there
    /// is none by default, and [seats](Game::with_cards) may have any number of cards: five, or two beside a board.
    pub fn seating(self, seats: usize, board: Option<usize>) -> Result<Seating, GameError> {
        let hole = self.usual_hole(board.unwrap_or(0));
        let seating =
            Seating::new_unchecked(self, seats, hole, board.unwrap_or_else(|| self.whole_board(hole)));
        if !self.is_guessed() {
            self.fitted(hole, seating.board)?;
        }
        match seating.board {
            _ if seats == 0 => Err(GameError::NoSeat),
            board @ 1.. if self.is_guessed() && !BOARD.allows(board) => Err(GameError::BoardSize(board)),
            _ if seating.cards() > self.rules.deck().size() => Err(GameError::DeckTooSmall { seating }),
            _ => Ok(seating),
        }
    }

    /// What a seat holds beside a board of so many cards, unless its own cards say otherwise.
    #[doc(hidden)]
    #[inline]
    pub fn usual_hole(self, board: usize) -> usize {
        match (self.cards, self.variant.usual_hole) {
            (Some(cards), _) => cards.into(),
            (None, Some(usual)) if board == 1 && self.allows(usual - 1, board) => usual - 1,
            (None, Some(usual)) => usual,
            (None, None) => if board == 0 { Game::DRAW } else { Game::HOLDEM }.usual_hole(board),
        }
    }

    /// With seats of `hole` cards, if that is more than usual beside such a board and nothing forbids it.
    #[doc(hidden)]
    pub fn stretched(self, hole: usize, board: usize) -> Game {
        let is_longer = self.cards.is_none() && hole > self.usual_hole(board);
        self.with_cards(hole).ok().filter(|_| is_longer).unwrap_or(self)
    }

    /// The cards of a finished board, beside seats of so many.
    #[doc(hidden)]
    #[inline]
    pub fn whole_board(self, hole: usize) -> usize {
        self.variant.board.most.min(self.variant.hand.most.saturating_sub(hole))
    }
}

impl Seating {
    /// Black's five cards, then White's.
    pub const TWO_HANDS: Seating = Seating::new_unchecked(Game::GUESSED, 2, 5, 0);

    #[doc(hidden)]
    pub const fn new_unchecked(game: Game, seats: usize, hole: usize, board: usize) -> Seating {
        Seating { game, seats, hole, board }
    }

    /// The cards of one row.
    pub fn cards(self) -> usize {
        self.seats.saturating_mul(self.hole).saturating_add(self.board)
    }

    /// Whether it is [`Seating::TWO_HANDS`], under any rules.
    pub fn is_two_hands(self) -> bool {
        self.game.is_guessed() && (self.seats, self.hole, self.board) == (2, 5, 0)
    }

    /// Where a seat's cards stand in a row.
    #[doc(hidden)]
    pub fn hole_places(self, seat: usize) -> Range<usize> {
        seat * self.hole..(seat + 1) * self.hole
    }

    #[doc(hidden)]
    pub fn board_places(self) -> Range<usize> {
        self.seats * self.hole..self.cards()
    }

    /// The same table, with the game that its sizes fit. It fails if its cards make no hands.
    #[doc(hidden)]
    #[inline]
    pub fn fitted(self) -> Result<Seating, GameError> {
        Ok(Seating { game: self.game.fitted(self.hole, self.board)?, ..self })
    }

    /// The cards that a seat has before any street: all of its own, or in stud the first three.
    #[doc(hidden)]
    pub fn first_stage(self) -> Stage {
        let has_all = self.hole <= HAND.fewest || self.hole <= OMAHA_HOLE.most && BOARD.allows(self.board);
        Stage { hole: if has_all { self.hole } else { 3 }, board: 0 }
    }

    #[doc(hidden)]
    #[inline]
    pub fn last_stage(self) -> Stage {
        Stage { hole: self.hole, board: self.board }
    }

    /// The stage at the end of each street. There are none if the cards make no hands.
    #[doc(hidden)]
    pub fn street_ends(self) -> Vec<Stage> {
        let Seating { hole, board, .. } = self;
        let own = (self.first_stage().hole + 1..=hole).map(|hole| Stage { hole, board: 0 });
        let shared = (board.clamp(1, BOARD.fewest)..=board).map(|board| Stage { hole, board });
        own.chain(shared).filter(|_| self.fitted().is_ok()).collect()
    }

    /// Where the cards that a seat has by some stage stand in a row.
    #[doc(hidden)]
    #[inline]
    pub fn hole_at(self, seat: usize, stage: Stage) -> Range<usize> {
        seat * self.hole..seat * self.hole + stage.hole
    }

    #[doc(hidden)]
    #[inline]
    pub fn board_at(self, stage: Stage) -> Range<usize> {
        self.seats * self.hole..self.seats * self.hole + stage.board
    }

    /// Where the cards stand that come to some seats and to the board between two stages.
    #[doc(hidden)]
    pub fn dealt_between(
        self,
        seats: Range<usize>,
        from: Stage,
        to: Stage,
    ) -> impl Iterator<Item = usize> + Clone {
        let own = seats.flat_map(move |seat| self.hole_at(seat, to).skip(from.hole));
        own.chain(self.board_at(to).skip(from.board))
    }
}
