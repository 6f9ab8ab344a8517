//! Limits on the numbers of cards and seats. Every size check uses these constants.

use std::fmt;

/// The hand sizes from which the best five cards can be picked directly.
pub const HAND: Sizes = Sizes { fewest: 5, most: 7 };
pub const HOLDEM_HOLE: Sizes = Sizes::only(2);
pub const OMAHA_HOLE: Sizes = Sizes { fewest: 4, most: 6 };
/// The size of the board on the flop, the turn or the river.
pub const BOARD: Sizes = Sizes { fewest: 3, most: 5 };
pub const OMAHA_HAND: Sizes =
    Sizes { fewest: OMAHA_HOLE.fewest + BOARD.fewest, most: OMAHA_HOLE.most + BOARD.most };
/// The number of seats at a real table.
pub const SEATS: Sizes = Sizes { fewest: 2, most: 10 };
/// An upper bound on the seats in one line of input. A line has no room for this many, even with several decks.
pub const MOST_SEATS_ON_A_LINE: usize = 32;

/// An inclusive range of sizes. It displays as `4 to 6`, or as a single number if both ends are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sizes {
    pub fewest: usize,
    pub most: usize,
}

impl Sizes {
    pub const fn only(count: usize) -> Sizes {
        Sizes { fewest: count, most: count }
    }

    #[inline]
    pub const fn allows(self, count: usize) -> bool {
        self.fewest <= count && count <= self.most
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.fewest == self.most {
            self.most.fmt(f)
        } else {
            write!(f, "{} to {}", self.fewest, self.most)
        }
    }
}
