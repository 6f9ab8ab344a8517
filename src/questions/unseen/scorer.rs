//! Scores a group of draws on the vector kernels, as run-outs or as an opponent's hole cards.

use std::ops::Range;

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::kernels::{Column, VectorLevel};

use super::BOARD;
use super::draws::{CAPACITY, Draws};

/// The columns hold up to six hole cards, then up to two drawn cards, then the board. The drawn cards end where the
/// board starts, so that they can also be read as a part of it.
const BOARD_START: usize = 8;

/// Returns a group's scores as numbers, of which the greater wins. Those past its last row are arbitrary.
#[inline(always)]
pub fn values(scores: &Scores) -> &[u32] {
    bytemuck::cast_slice(&scores.0[..CAPACITY])
}

/// The columns of one group of draws beside the known cards.
pub struct DrawScorer {
    game: Game,
    level: VectorLevel,
    columns: [Column; BOARD_START + BOARD],
    rows: usize,
    drawn: Range<usize>,
    board_end: usize,
}

impl DrawScorer {
    pub fn new(game: Game, level: VectorLevel) -> DrawScorer {
        DrawScorer { game, level, columns: Default::default(), rows: 0, drawn: 0..0, board_end: 0 }
    }

    /// Lays out `draws` beside the known cards of `board`.
    pub fn load(&mut self, draws: &Draws, board: Hand) {
        (self.rows, self.drawn) = (draws.rows, BOARD_START - draws.cards..BOARD_START);
        for (column, ids) in self.columns[self.drawn.clone()].iter_mut().zip(&draws.ids) {
            column[..CAPACITY].copy_from_slice(ids);
        }
        self.board_end = self.fill(BOARD_START, draws.rename(board));
    }

    /// Returns the hands that `hole` makes on the boards that the loaded `draws` complete.
    pub fn seat(&mut self, draws: &Draws, hole: Hand) -> HandColumns<'_> {
        let hole_end = self.fill(0, draws.rename(hole));
        HandColumns::new(self.game, &self.columns, 0..hole_end, self.drawn.start..self.board_end)
    }

    /// Scores each draw as an opponent's hole cards, on the board extended by the renamed ids of `runout`.
    pub fn score_opponents(&mut self, runout: &[u8], scores: &mut Scores) {
        let board = BOARD_START..self.fill(self.board_end, runout.iter().copied());
        HandColumns::new(self.game, &self.columns, self.drawn.clone(), board)
            .score(self.level, self.rows, scores);
    }

    /// Fills one column with each of `ids`, from `start` on, and returns the place after the last.
    #[inline(always)]
    fn fill(&mut self, start: usize, ids: impl Iterator<Item = u8>) -> usize {
        ids.fold(start, |place, id| {
            self.columns[place][..CAPACITY].fill(id);
            place + 1
        })
    }
}
