use super::spot::Spot;
use crate::kernels::score::{self, Scores, Seat};
use crate::kernels::{Column, ROWS};

/// A batch of deals, and how they come out.
pub struct Showdowns {
    pub columns: Vec<Column>,
    pub seats: Vec<Seat>,
    pub scores: Vec<Scores>,
    /// For each row, a bit for each winner.
    pub winners: [u32; ROWS],
}

impl Showdowns {
    pub fn new(cards: usize, seats: Vec<Seat>) -> Showdowns {
        Showdowns {
            columns: vec![Column::default(); cards],
            scores: vec![Scores::default(); seats.len()],
            seats,
            winners: [0; ROWS],
        }
    }

    /// Rows may hold a card twice, to stand for a kind of deal or to be ignored.
    pub fn play(&mut self, spot: &Spot, rows: usize) {
        for (seat, scores) in self.seats.iter().zip(&mut self.scores) {
            seat.score_in_lanes(spot.level, &self.columns, rows, scores);
        }
        spot.level.accelerate(
            #[inline(always)]
            || score::find_winners(&self.scores, &mut self.winners[..rows]),
        );
    }
}
