//! Decides which seatings can be tested as tables, and names their positions and streets.

use croupier_core::cards::sizes::BOARD;
use croupier_core::game::{Game, Seating, Stage};

use crate::audit::wording::ORDINALS;

/// Returns the seating, fitted to a game if one matches, or `None` if the table tests have nothing to test.
pub fn testable(seating: Seating) -> Option<Seating> {
    let Seating { game, seats, hole, board, .. } = seating;
    let is_table = hole >= 2 && (seats >= 2 || seats == 1 && board > 0);
    (is_table && seating.cards() <= game.rules().deck().size()).then(|| seating.fitted().unwrap_or(seating))
}

/// Returns the game of a table. Hole cards without a board, as a log shows them, are enough to identify it.
pub fn game_of(table: Seating) -> Option<Game> {
    let board = if table.fitted().is_ok() || table.board > 0 { table.board } else { BOARD.most };
    table.game.fitted(table.hole, board).ok()
}

/// Returns the name of a position, such as `seat 2's first card` or `the turn`.
pub fn position_name(table: Seating, position: usize) -> String {
    let Seating { hole, board, .. } = table;
    match position.checked_sub(table.board_places().start) {
        None if hole <= ORDINALS.len() => {
            format!("seat {}'s {} card", position / hole + 1, ORDINALS[position % hole])
        }
        Some(card @ 0..3) if BOARD.allows(board) => format!("the flop's {} card", ORDINALS[card]),
        Some(card) if table.fitted().is_ok() => street_name(Stage { hole, board: card + 1 }),
        _ => format!("the card at position {}", position + 1),
    }
}

/// Returns the name of the street that ends at the stage `end`.
pub fn street_name(end: Stage) -> String {
    match end.board {
        0 => format!("{} street", ORDINALS[end.hole - 1]),
        1 => "the shared card".to_owned(),
        3 => "the flop".to_owned(),
        4 => "the turn".to_owned(),
        _ => "the river".to_owned(),
    }
}
