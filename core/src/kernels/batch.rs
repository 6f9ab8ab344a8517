//! Batches of deals and their showdown results. Every job that counts outcomes is built on these two types.

use super::score::{self, HandColumns, Scores};
use super::{Column, ROWS, VectorLevel};
use crate::cards::{Card, Hand};
use crate::game::{Seating, Showdown, Stage};
use crate::ranking::Score;

/// A batch of up to 512 deals with the same seating, from a dealer or from a file.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// The layout that assigns each card of a deal to a seat or to the board.
    pub seating: Seating,
    #[doc(hidden)]
    pub columns: &'a [Column],
    #[doc(hidden)]
    pub rows: usize,
    #[doc(hidden)]
    pub level: VectorLevel,
    /// The input that will be read next, if known, so that a job can prefetch it while it works.
    #[doc(hidden)]
    pub upcoming: &'a [u8],
}

impl<'a> Batch<'a> {
    /// Returns the number of deals.
    pub fn deals(&self) -> usize {
        self.rows
    }

    /// Returns the hole cards of `seat` in each deal. Seats count from 0, and a seat that is out of range has no cards.
    pub fn holes(&self, seat: usize) -> impl Iterator<Item = Hand> {
        let places = if seat < self.seating.seats { self.seating.hole_places(seat) } else { 0..0 };
        (0..self.rows).map(move |row| hand_in(&self.columns[places.clone()], row))
    }

    /// Returns the board of each deal.
    pub fn boards(&self) -> impl Iterator<Item = Hand> {
        (0..self.rows).map(|row| hand_in(&self.columns[self.seating.board_places()], row))
    }

    /// Returns the hole cards of `seat` and the board in the deal at `row`.
    #[doc(hidden)]
    #[inline]
    pub fn cards_in_row(&self, seat: usize, row: usize) -> [Hand; 2] {
        [self.seating.hole_places(seat), self.seating.board_places()]
            .map(|places| hand_in(&self.columns[places], row))
    }

    /// Returns the columns that make up the hand of `seat` at `stage`.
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

/// The scores and the winners of a [`Batch`]. Reuse one value across batches to allocate its buffers only once.
///
/// If a batch's cards do not make hands, such as two hole cards with no board, there are no scores and no winners.
#[derive(Clone, Default)]
pub struct Showdowns {
    rows: usize,
    /// Each seat's scores for the high half, and in hi-lo for the low.
    scores: [Vec<Scores>; 2],
    /// For the high half and the low half, a bit mask of the winning seats in each row.
    winners: [Vec<u32>; 2],
}

impl Showdowns {
    /// Scores each seat of each deal, and finds the winners.
    pub fn play(&mut self, batch: &Batch<'_>) -> &Showdowns {
        self.play_at(batch, batch.seating.last_stage())
    }

    /// Like [`Showdowns::play`], but uses only the cards that have been dealt by `stage`.
    #[doc(hidden)]
    pub fn play_at(&mut self, batch: &Batch<'_>, stage: Stage) -> &Showdowns {
        self.score_at(batch, stage);
        self.find_winners(batch.level)
    }

    /// Like [`Showdowns::play`], but `score` fills in the scores, given the half of the pot and the seat.
    #[doc(hidden)]
    #[inline]
    pub fn play_with(&mut self, batch: &Batch<'_>, score: impl Fn(usize, usize, &mut Scores)) -> &Showdowns {
        self.rows = batch.rows.min(ROWS);
        for (half, seats) in self.scores.iter_mut().enumerate() {
            seats.resize(
                if half == 0 || batch.seating.game.is_hi_lo() { batch.seating.seats } else { 0 },
                Scores::default(),
            );
            batch.level.accelerate(
                #[inline(always)]
                || {
                    for (seat, scores) in seats.iter_mut().enumerate() {
                        score(half, seat, scores);
                    }
                },
            );
        }
        self.find_winners(batch.level)
    }

    fn find_winners(&mut self, level: VectorLevel) -> &Showdowns {
        level.accelerate(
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

    /// Scores each seat of each deal without finding the winners.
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

    /// Returns the score of `seat` in each deal. Seats count from 0.
    #[inline]
    pub fn scores(&self, seat: usize) -> &[Score] {
        self.scores[0].get(seat).map_or(&[], |scores| &scores.0[..self.rows])
    }

    /// Returns the low score of `seat` in each deal, or [`Score::default`] where it has no low. The slice is
    /// empty unless the game is hi-lo.
    #[inline]
    pub fn low_scores(&self, seat: usize) -> &[Score] {
        self.scores[1].get(seat).map_or(&[], |scores| &scores.0[..self.rows])
    }

    /// Returns every seat's scores as full-size batches, so that loops over them have a fixed length.
    #[doc(hidden)]
    #[inline]
    pub fn score_columns(&self) -> &[Scores] {
        &self.scores[0]
    }

    /// Returns, for each deal, a bit mask of the seats with the best hand. In hi-lo, that means the best high hand.
    #[inline]
    pub fn winners(&self) -> &[u32] {
        &self.winners[0]
    }

    /// Returns, for each deal, a bit mask of the seats with the best low. The mask is 0 if no seat has a low.
    #[inline]
    pub fn low_winners(&self) -> &[u32] {
        &self.winners[1]
    }

    /// Returns the result of the deal at `row`, which gives the pot shares and the reason.
    #[doc(hidden)]
    #[inline]
    pub fn of_row(&self, row: usize) -> Showdown {
        let [highs, lows] = self.scores.each_ref().map(|half| half.iter().map(move |seat| seat.0[row]));
        Showdown::of_scores(highs, (!self.scores[1].is_empty()).then_some(lows))
    }
}
