//! Which cards of a row are whose, and when they come.

use std::ops::Range;

use croupier_core::cards::sizes::{BOARD, HAND, OMAHA_HOLE};
use croupier_core::game::{Game, Seating};

use crate::audit::wording::ORDINALS;

/// A seating that has something to test.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    /// Its game is fitted to its sizes, if any fits.
    pub seating: Seating,
    /// Whether one does, so that hands can be shown down.
    pub is_playable: bool,
}

/// How many of each seat's cards have been dealt, and of the board's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stage {
    pub hole: usize,
    pub board: usize,
}

impl Table {
    pub fn new(seating: Seating) -> Option<Table> {
        let Seating { game, seats, hole, board, .. } = seating;
        let is_table = hole >= 2 && (seats >= 2 || seats == 1 && board > 0);
        let fitted = game.fitted(hole, board).ok();
        (is_table && seating.cards() <= game.rules().deck().size()).then(|| Table {
            seating: Seating::of(fitted.unwrap_or(game), seats, hole, board),
            is_playable: fitted.is_some(),
        })
    }

    /// Hole cards alone, as a log shows them, still say which it is.
    pub fn game(self) -> Option<Game> {
        let Seating { game, hole, board, .. } = self.seating;
        game.fitted(hole, if self.is_playable || board > 0 { board } else { BOARD.most }).ok()
    }

    /// The cards that a seat begins with: all of its own, or as in stud the first three.
    pub fn opening(self) -> Stage {
        let Seating { hole, board, .. } = self.seating;
        let has_all = hole <= HAND.fewest || hole <= OMAHA_HOLE.most && BOARD.allows(board);
        Stage { hole: if has_all { hole } else { 3 }, board: 0 }
    }

    /// Where each street ends.
    pub fn streets(self) -> Vec<Stage> {
        let Seating { hole, board, .. } = self.seating;
        let own = (self.opening().hole + 1..=hole).map(|hole| Stage { hole, board: 0 });
        let shared = (board.clamp(1, BOARD.fewest)..=board).map(|board| Stage { hole, board });
        own.chain(shared).filter(|_| self.is_playable).collect()
    }

    /// The positions of a seat's cards so far.
    pub fn hole(self, seat: usize, stage: Stage) -> Range<usize> {
        let start = self.seating.hole_places(seat).start;
        start..start + stage.hole
    }

    pub fn board(self, stage: Stage) -> Range<usize> {
        let start = self.seating.board_places().start;
        start..start + stage.board
    }

    /// The positions of the cards that come between two stages, to these seats and to the board.
    pub fn dealt(self, seats: Range<usize>, from: Stage, to: Stage) -> impl Iterator<Item = usize> + Clone {
        let own = seats.flat_map(move |seat| self.hole(seat, to).skip(from.hole));
        own.chain(self.board(to).skip(from.board))
    }

    /// `seat 2's first card`, `the turn`.
    pub fn position_name(self, position: usize) -> String {
        let Seating { hole, board, .. } = self.seating;
        match position.checked_sub(self.seating.board_places().start) {
            None if hole <= ORDINALS.len() => {
                format!("seat {}'s {} card", position / hole + 1, ORDINALS[position % hole])
            }
            Some(card @ 0..3) if BOARD.allows(board) => format!("the flop's {} card", ORDINALS[card]),
            Some(card) if self.is_playable => Stage { hole, board: card + 1 }.street_name(),
            _ => format!("the card at position {}", position + 1),
        }
    }
}

impl Stage {
    pub fn is_flop(self) -> bool {
        self.board == BOARD.fewest
    }

    /// That of the street which ends here.
    pub fn street_name(self) -> String {
        match self.board {
            0 => format!("{} street", ORDINALS[self.hole - 1]),
            1 => "the shared card".to_owned(),
            3 => "the flop".to_owned(),
            4 => "the turn".to_owned(),
            _ => "the river".to_owned(),
        }
    }
}
