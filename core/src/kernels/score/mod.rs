//! Scores hands in 16-bit SIMD lanes. The `value` module computes scores from rank masks, and its sibling
//! modules convert each form of input into those masks.

mod categories;
mod choices;
mod count;
mod ids;
mod low;
mod lowest;
mod masks;
mod value;

use std::ops::Range;

pub use categories::count_hands;
pub use count::{count_categories, count_royal_flushes};
pub use ids::id_rows;
pub use masks::masks;

use super::simd::{VectorLevel, dispatch};
use super::{Batch, Column, ROWS};
use crate::cards::Hand;
use crate::game::{Choice, Game, Stage};
use crate::ranking::Score;

/// The scores of one batch. Entries past the end of the batch hold arbitrary values.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Scores(pub [Score; ROWS]);

#[expect(unsafe_code)]
// SAFETY: `Scores` is an array of integers whose size is a multiple of its alignment, so it has no padding.
unsafe impl bytemuck::NoUninit for Scores {}

impl Default for Scores {
    fn default() -> Scores {
        Scores([Score::default(); ROWS])
    }
}

/// References to the columns that make up one seat's hand, which need not be adjacent. Rows are scored
/// independently, so a row with a repeated card does not affect the others.
pub struct HandColumns<'a> {
    game: Game,
    /// The hole card columns, then the board columns. Entries from `count` on are unused.
    columns: [&'a Column; choices::MOST_CARDS],
    hole: usize,
    count: usize,
}

impl<'a> HandColumns<'a> {
    #[inline]
    pub fn new(game: Game, all: &'a [Column], hole: Range<usize>, board: Range<usize>) -> Self {
        let mut holding =
            HandColumns { game, columns: [&all[0]; _], hole: hole.len(), count: hole.len() + board.len() };
        holding.columns.iter_mut().zip(hole.chain(board)).for_each(|(column, place)| *column = &all[place]);
        holding
    }

    fn cards(&self) -> &[&'a Column] {
        &self.columns[..self.count]
    }

    pub fn score(&self, level: VectorLevel, rows: usize, scores: &mut Scores) {
        let (cards, rules) = (self.cards(), self.game.rules());
        match (self.game.choice(), cards.len()) {
            (Choice::TwoAndThree, _) => choices::best(level, rules, cards, Some(self.hole), scores, rows),
            (Choice::AnyFive, _) => choices::best(level, rules, cards, None, scores, rows),
            (Choice::Lowest, _) => lowest::best(level, cards, scores, rows),
            (Choice::Strongest, 5) => ids::columns::<5>(level, rules, cards, scores, rows),
            (Choice::Strongest, 6) => ids::columns::<6>(level, rules, cards, scores, rows),
            (Choice::Strongest, _) => ids::columns::<7>(level, rules, cards, scores, rows),
        }
    }
}

/// Scores the first `scores.len()` seats of `batch` at `stage`. The batch's game must not be `GUESSED`.
pub(super) fn seats(batch: &Batch<'_>, stage: Stage, scores: &mut [Scores]) {
    let &Batch { seating, columns, rows, level, .. } = batch;
    let one_by_one = |scores: &mut [Scores]| {
        for (seat, scores) in scores.iter_mut().enumerate() {
            batch.hand_at(seat, stage).score(level, rows, scores);
        }
    };
    let (holes, board) = (&columns[..seating.board_places().start], &columns[seating.board_at(stage)]);
    match (seating.game.choice(), seating.hole, board.as_array()) {
        (Choice::Strongest, 2, Some(board)) if !scores.is_empty() => dispatch!(
            level,
            simd => ids::score_with_shared_board(simd, seating.game.rules(), holes.as_chunks().0, board, rows, scores),
            else one_by_one(scores)
        ),
        _ => one_by_one(scores),
    }
}

/// Scores pairs of hole cards and boards, stopping at the first that is not a valid hand, and returns the
/// number scored. Consecutive hands of the same size are converted to columns of ids and scored together.
pub fn holdings(
    level: VectorLevel,
    game: Game,
    holdings: impl Iterator<Item = [Hand; 2]>,
    scores: &mut [Score],
) -> usize {
    let is_hand = |&[hole, board]: &[Hand; 2]| {
        game.allows(hole.len(), board.len())
            && (hole & board).is_empty()
            && game.rules().deck().holds(hole | board)
    };
    let mut parts = holdings.take_while(is_hand).fuse().peekable();
    let (mut columns, mut batch, mut done) = ([Column::default(); choices::MOST_CARDS], Scores::default(), 0);
    level.accelerate(
        #[inline(always)]
        || {
            while let Some(sizes @ [hole, board]) = parts.peek().map(|parts| parts.map(Hand::len)) {
                let mut rows = 0;
                while let Some([hole, board]) =
                    parts.next_if(|parts| rows < ROWS && parts.map(Hand::len) == sizes)
                {
                    for (column, card) in columns.iter_mut().zip(hole.by_suit().chain(board.by_suit())) {
                        column[rows] = card.id();
                    }
                    rows += 1;
                }
                HandColumns::new(game, &columns, 0..hole, hole..hole + board).score(level, rows, &mut batch);
                scores[done..done + rows].copy_from_slice(&batch.0[..rows]);
                done += rows;
            }
        },
    );
    done
}

/// Sets each entry of `winners` to a bit mask of the seats with the best score in that row, or to 0 if no
/// seat has a score. The compiler vectorizes these loops.
#[inline(always)]
pub fn find_winners(seats: &[Scores], winners: &mut [u32]) {
    let mut best = [1; ROWS];
    let best = &mut best[..winners.len()];
    for scores in seats {
        best.iter_mut().zip(&scores.0).for_each(|(best, score)| *best = score.0.max(*best));
    }
    winners.fill(0);
    for (seat, scores) in seats.iter().enumerate() {
        for ((winners, best), score) in winners.iter_mut().zip(&*best).zip(&scores.0) {
            *winners |= u32::from(score.0 == *best) << seat;
        }
    }
}
