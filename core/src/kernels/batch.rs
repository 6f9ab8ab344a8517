//! Rows of cards, and how they come out at a showdown. Every job that counts works on these two.

use super::score::{self, HandColumns, Scores};
use super::{Column, ROWS, VectorLevel};
use crate::cards::{Card, Hand};
use crate::game::{Seating, Showdown, Stage};
use crate::ranking::Score;

/// Up to 512 deals to one table, from a dealer or from a file.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// Which cards of a deal are whose.
    pub seating: Seating,
    #[doc(hidden)]
    pub columns: &'a [Column],
    #[doc(hidden)]
    pub rows: usize,
    #[doc(hidden)]
    pub level: VectorLevel,
}

impl<'a> Batch<'a> {
    /// The number of deals.
    pub fn deals(&self) -> usize {
        self.rows
    }

    /// A seat's own cards in each deal. Seats count from 0, and one that is not at the table holds no cards.
    pub fn holes(&self, seat: usize) -> impl Iterator<Item = Hand> {
        let places = if seat < self.seating.seats { self.seating.hole_places(seat) } else { 0..0 };
        (0..self.rows).map(move |row| hand_in(&self.columns[places.clone()], row))
    }

    /// The board of each deal.
    pub fn boards(&self) -> impl Iterator<Item = Hand> {
        (0..self.rows).map(|row| hand_in(&self.columns[self.seating.board_places()], row))
    }

    /// A seat's hole cards and the board, in one row.
    #[doc(hidden)]
    #[inline]
    pub fn cards_in_row(&self, seat: usize, row: usize) -> [Hand; 2] {
        [self.seating.hole_places(seat), self.seating.board_places()]
            .map(|places| hand_in(&self.columns[places], row))
    }

    /// The columns that make a seat's hand at some stage of the deal.
    #[doc(hidden)]
    #[inline]
    pub fn hand_at(&self, seat: usize, stage: Stage) -> HandColumns<'a> {
        let Batch { seating, columns, .. } = *self;
        HandColumns::new(seating.game, columns, seating.hole_at(seat, stage), seating.board_at(stage))
    }
}

#[inline]
fn hand_in(columns: &[Column], row: usize) -> Hand {
    columns.iter().map(|column| Card::from_valid_id(column[row])).collect()
}

/// The scores and the winners of a [`Batch`]. Use one for many batches, so that its buffers are made only once.
///
/// If a batch's cards make no hands, as two cards with no board do, it has no scores and no winners.
#[derive(Clone, Default)]
pub struct Showdowns {
    rows: usize,
    /// Each seat's scores for the high half, and in hi-lo for the low.
    scores: [Vec<Scores>; 2],
    /// For each half and each row, a bit for each winner.
    winners: [Vec<u32>; 2],
}

impl Showdowns {
    /// Scores each seat of each deal, and finds the winners.
    pub fn play(&mut self, batch: &Batch<'_>) -> &Showdowns {
        self.play_at(batch, batch.seating.last_stage())
    }

    /// As [`Showdowns::play`], with only the cards that have come by some stage.
    #[doc(hidden)]
    pub fn play_at(&mut self, batch: &Batch<'_>, stage: Stage) -> &Showdowns {
        self.score_at(batch, stage);
        batch.level.accelerate(
            #[inline(always)]
            || {
                for (scores, winners) in self.scores.iter().zip(&mut self.winners) {
                    winners.resize(self.rows, 0);
                    if scores.is_empty() { winners.fill(0) } else { score::find_winners(scores, winners) }
                }
            },
        );
        self
    }

    /// Scores each seat of each deal, for a job that needs no winners.
    pub fn score(&mut self, batch: &Batch<'_>) -> &Showdowns {
        self.score_at(batch, batch.seating.last_stage());
        self.winners.iter_mut().for_each(Vec::clear);
        self
    }

    fn score_at(&mut self, batch: &Batch<'_>, stage: Stage) {
        let fitted = batch.seating.fitted();
        let (batch, seats) = match fitted {
            Ok(seating) => (Batch { seating, ..*batch }, seating.seats),
            Err(_) => (*batch, 0),
        };
        let [highs, lows] = &mut self.scores;
        self.rows = batch.rows.min(ROWS);
        highs.resize(seats, Scores::default());
        lows.resize(if batch.seating.game.is_hi_lo() { seats } else { 0 }, Scores::default());
        score::seats(&batch, stage, highs);
        for (seat, lows) in lows.iter_mut().enumerate() {
            batch.hand_at(seat, stage).score_low(batch.level, batch.rows, lows);
        }
    }

    /// A seat's score in each deal. Seats count from 0.
    #[inline]
    pub fn scores(&self, seat: usize) -> &[Score] {
        self.scores[0].get(seat).map_or(&[], |scores| &scores.0[..self.rows])
    }

    /// In hi-lo, a seat's low in each deal, or [`Score::default`] where it has none.
    #[inline]
    pub fn low_scores(&self, seat: usize) -> &[Score] {
        self.scores[1].get(seat).map_or(&[], |scores| &scores.0[..self.rows])
    }

    /// Every seat's scores, in whole batches so that loops over them have a fixed length.
    #[doc(hidden)]
    #[inline]
    pub fn score_columns(&self) -> &[Scores] {
        &self.scores[0]
    }

    /// For each deal, a bit for each seat that has the best hand. In hi-lo that is the high hand.
    #[inline]
    pub fn winners(&self) -> &[u32] {
        &self.winners[0]
    }

    /// For each deal, a bit for each seat that has the best low. It is 0 where there is none.
    #[inline]
    pub fn low_winners(&self) -> &[u32] {
        &self.winners[1]
    }

    /// How one deal came out, with its shares and its reason.
    #[doc(hidden)]
    #[inline]
    pub fn of_row(&self, row: usize) -> Showdown {
        let [highs, lows] = self.scores.each_ref().map(|half| half.iter().map(move |seat| seat.0[row]));
        Showdown::of_scores(highs, (!self.scores[1].is_empty()).then_some(lows))
    }
}
