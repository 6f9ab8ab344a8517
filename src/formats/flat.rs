//! Flat rows, which have no `/` and need a named game. A flat row lists the seats in order, then the full board.

use croupier_core::cards::sizes::BOARD;
use croupier_core::game::{Game, Seating};

use super::{Fault, Shape};

/// Returns the shape of a flat row of `cards` cards. With `is_one_seat`, every card after the hole cards is on
/// the board, so the board may be incomplete.
pub fn shape(game: Game, is_one_seat: bool, cards: usize) -> Result<Shape, Fault> {
    let hole = game.usual_hole(0);
    let (seats, board) = match is_one_seat {
        true => (1, cards.saturating_sub(hole)),
        false => (cards.saturating_sub(game.whole_board(hole)) / hole, game.whole_board(hole)),
    };
    let seating = Seating::new_unchecked(game, seats, hole, board);
    let fits = seats > 0 && seating.cards() == cards && cards < 64 && game.fitted(hole, board).is_ok();
    if fits { Ok(Shape::of(seating)) } else { Err(Fault::NotARow { game, is_one_seat, groups: vec![cards] }) }
}

/// Returns the shape of an equity spot that is one seat's hole cards followed by any board dealt so far. The
/// game is hold'em unless one is named.
pub fn spot(game: Game, cards: usize) -> Option<Shape> {
    let hole = if game.is_guessed() { Game::HOLDEM } else { game }.usual_hole(0);
    let board = cards.checked_sub(hole)?;
    (board == 0 || board >= BOARD.fewest && game.fitted(hole, board).is_ok())
        .then(|| Shape::new(1 << hole, cards))
}

/// Returns whether a line's groups of cards match `shape`. `cuts` is a bit mask of the positions where groups
/// begin. The board may be one group, or be split by street or card by card.
pub fn agrees(shape: Shape, cuts: u64) -> bool {
    const STREETS: u64 = 1 << 3 | 1 << 4;
    let board = shape.board();
    let in_board = cuts >> board.start & !1;
    let is_card_by_card = in_board.count_ones() as usize + 1 == board.len();
    let seat_starts = shape.seat_ends() & !(1 << shape.cards());
    cuts == 0
        || cuts ^ in_board << board.start == seat_starts && (in_board & !STREETS == 0 || is_card_by_card)
}
