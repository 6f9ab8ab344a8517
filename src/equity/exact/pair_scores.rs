//! Scores Omaha hands before the flop from a table of their pairs.
//!
//! A pair of hole cards matters only by its ranks and by whether both cards are in the board's suit. So each such pair
//! is scored once on every kind of board, and a hand's scores are the greatest of its pairs' scores.

use std::sync::OnceLock;

use croupier_core::cards::{Card, Hand};
use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::kernels::{Column, ROWS};
use itertools::Itertools;

use super::runouts::Boards;
use crate::equity::spot::Spot;

/// The scores of each pair on one list of boards, for the high half and the low. They are worked out when first needed.
pub struct PairScores<'a> {
    spot: &'a Spot,
    boards: &'a Boards,
    /// Indexed by the half, by whether the pair is in clubs, and by its two ranks.
    rows: Vec<OnceLock<Vec<Scores>>>,
}

impl<'a> PairScores<'a> {
    /// Creates a table for `boards`, on which only clubs may make a flush.
    pub fn new(spot: &'a Spot, boards: &'a Boards) -> PairScores<'a> {
        PairScores { spot, boards, rows: vec![OnceLock::new(); 2 * 2 * 13 * 13] }
    }

    /// Returns the scores of each of the hand's pairs, for each half. `as_clubs` is the suit that plays as clubs.
    pub fn of(&self, hand: Hand, as_clubs: u8) -> [Vec<&[Scores]>; 2] {
        let pairs = |is_low: bool| {
            let cards = hand.iter().filter(|_| !is_low || self.spot.game.is_hi_lo()).collect_vec();
            cards
                .iter()
                .array_combinations()
                .map(|[&high, &low]| self.row([high, low], as_clubs, is_low))
                .collect()
        };
        [pairs(false), pairs(true)]
    }

    fn row(&self, pair: [Card; 2], as_clubs: u8, is_low: bool) -> &[Scores] {
        let is_suited = !is_low && pair.iter().all(|card| card.suit() as u8 == as_clubs);
        let ranks = pair.map(|card| card.rank() as u8);
        let table = 2 * usize::from(is_low) + usize::from(is_suited);
        self.rows[(table * 13 + usize::from(ranks[0])) * 13 + usize::from(ranks[1])].get_or_init(|| {
            let (Spot { game, level, .. }, mut columns) = (self.spot, [Column::default(); 7]);
            columns[0].fill(4 * ranks[0]);
            columns[1].fill(4 * ranks[1] + u8::from(!is_suited));
            let mut row = vec![Scores::default(); self.boards.0.len()];
            for (boards, scores) in self.boards.0.iter().zip(&mut row) {
                columns[2..].copy_from_slice(boards);
                let cards = HandColumns::new(*game, &columns, 0..2, 2..7);
                if is_low { cards.score_low(*level, ROWS, scores) } else { cards.score(*level, ROWS, scores) }
            }
            row
        })
    }
}

/// Sets `best` to the greatest of the `pairs`' scores on batch number `batch`.
#[inline(always)]
pub fn best_of(pairs: &[&[Scores]], batch: usize, best: &mut Scores) {
    let best: &mut [u32; ROWS] = bytemuck::cast_mut(&mut best.0);
    best.fill(0);
    for pair in pairs {
        best.iter_mut().zip(&pair[batch].0).for_each(|(best, &score)| *best = u32::from(score).max(*best));
    }
}
