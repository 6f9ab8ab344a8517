use std::ops::Range;

use super::{Game, GameError};
use crate::cards::sizes::{BOARD, HAND, OMAHA_HOLE};

/// The layout of one deal as a row of cards: each seat's hole cards in turn, and then the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Seating {
    /// The game being played.
    pub game: Game,
    /// How many seats there are.
    pub seats: usize,
    /// The number of hole cards per seat.
    pub hole: usize,
    /// The number of cards on the board.
    pub board: usize,
}

/// The number of cards that each seat and the board hold after a given street.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    pub hole: usize,
    pub board: usize,
}

impl Game {
    /// Returns the layout for `seats` seats and a board of `board` cards, which defaults to the game's full board.
    ///
    /// Under [`Game::GUESSED`] there is no board by default, and [seats](Game::with_cards) may have any
    /// number of cards. They default to five cards, or to two if there is a board.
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

    /// Returns the number of hole cards to assume when the board has `board` cards and a seat's own cards do
    /// not show how many it holds.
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

    /// Returns this game with `hole` cards per seat, if that is more than usual for a board of `board` cards,
    /// the game allows it, and no count has been set. Otherwise returns the game unchanged.
    #[doc(hidden)]
    pub fn with_extra_hole_cards(self, hole: usize, board: usize) -> Game {
        let is_longer = self.cards.is_none() && hole > self.usual_hole(board);
        self.with_cards(hole).ok().filter(|_| is_longer).unwrap_or(self)
    }

    /// Returns the number of cards on a complete board when each seat has `hole` cards.
    #[doc(hidden)]
    #[inline]
    pub fn whole_board(self, hole: usize) -> usize {
        self.variant.board.most.min(self.variant.hand.most.saturating_sub(hole))
    }
}

impl Seating {
    /// The layout of two five-card hands with no board: Black's cards, then White's.
    pub const TWO_HANDS: Seating = Seating::new_unchecked(Game::GUESSED, 2, 5, 0);

    #[doc(hidden)]
    pub const fn new_unchecked(game: Game, seats: usize, hole: usize, board: usize) -> Seating {
        Seating { game, seats, hole, board }
    }

    /// Returns the number of cards in one deal.
    pub fn cards(self) -> usize {
        self.seats.saturating_mul(self.hole).saturating_add(self.board)
    }

    /// Returns true if this layout is [`Seating::TWO_HANDS`], under any rules.
    pub fn is_two_hands(self) -> bool {
        self.game.is_guessed() && (self.seats, self.hole, self.board) == (2, 5, 0)
    }

    /// Returns the positions of a seat's hole cards in a row.
    #[doc(hidden)]
    pub fn hole_places(self, seat: usize) -> Range<usize> {
        seat * self.hole..(seat + 1) * self.hole
    }

    #[doc(hidden)]
    pub fn board_places(self) -> Range<usize> {
        self.seats * self.hole..self.cards()
    }

    /// Returns this layout with the game that fits its card counts, or an error if those counts do not make hands.
    #[doc(hidden)]
    #[inline]
    pub fn fitted(self) -> Result<Seating, GameError> {
        Ok(Seating { game: self.game.fitted(self.hole, self.board)?, ..self })
    }

    /// Returns the stage after the initial deal, when each seat has all of its hole cards or, in stud, the first three.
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

    /// Returns the stage at the end of each street after the initial deal. The list is empty if the card
    /// counts do not make hands.
    #[doc(hidden)]
    pub fn street_ends(self) -> Vec<Stage> {
        let Seating { hole, board, .. } = self;
        let own = (self.first_stage().hole + 1..=hole).map(|hole| Stage { hole, board: 0 });
        let shared = (board.clamp(1, BOARD.fewest)..=board).map(|board| Stage { hole, board });
        own.chain(shared).filter(|_| self.fitted().is_ok()).collect()
    }

    /// Returns the positions in a row of the hole cards that `seat` holds at `stage`.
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

    /// Returns the positions in a row of the cards dealt to `seats` and to the board between stages `from` and `to`.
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
