use croupier_core::game::Showdown;
use croupier_core::kernels::score::{self, Scores};

use crate::formats::Batch;

/// How the deals of one batch came out. Its room is used again.
#[derive(Default)]
pub struct Outcomes {
    high: Half,
    /// It has no seats unless the game is hi-lo.
    low: Half,
}

#[derive(Default)]
struct Half {
    /// Those of each seat.
    scores: Vec<Scores>,
    /// For each row, a bit for each winner.
    winners: Vec<u32>,
}

impl Outcomes {
    pub fn play(&mut self, batch: &Batch<'_>) {
        let seats = batch.shape.seats().count();
        self.high.scores.resize(seats, Scores::default());
        self.low.scores.resize(if batch.game.is_hi_lo() { seats } else { 0 }, Scores::default());
        batch.score(&mut self.high.scores);
        batch.score_lows(&mut self.low.scores);
        for Half { scores, winners } in [&mut self.high, &mut self.low] {
            winners.resize(batch.rows, 0);
            batch.level.accelerate(
                #[inline(always)]
                || score::find_winners(scores, winners),
            );
        }
    }

    /// Of the high, and of the low.
    #[inline]
    pub fn winners(&self) -> [&[u32]; 2] {
        [&self.high.winners, &self.low.winners]
    }

    #[inline]
    pub fn showdown(&self, row: usize) -> Showdown {
        let [high, low] = [&self.high, &self.low].map(|half| half.scores.iter().map(move |seat| seat.0[row]));
        Showdown::of_scores(high, (!self.low.scores.is_empty()).then_some(low))
    }
}
