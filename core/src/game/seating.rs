use super::{GameError, sizes};

/// How a row of cards falls: to each seat in turn, and then to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Seating {
    /// How many seats there are.
    pub seats: usize,
    /// The cards of each.
    pub hole: usize,
    /// The cards of the board.
    pub board: usize,
}

impl Seating {
    /// Black's five cards, then White's.
    pub const TWO_HANDS: Seating = Seating { seats: 2, hole: 5, board: 0 };

    /// Seats may have any number of cards, but a board must be that of some game.
    pub fn new(seats: usize, hole: usize, board: usize) -> Result<Seating, GameError> {
        match board {
            _ if seats == 0 || hole == 0 => Err(GameError::NoSeat),
            1.. if !sizes::BOARD.allows(board) => Err(GameError::BoardSize(board)),
            _ => Ok(Seating { seats, hole, board }),
        }
    }

    /// The cards of one row.
    pub fn cards(self) -> usize {
        self.seats.saturating_mul(self.hole).saturating_add(self.board)
    }
}
