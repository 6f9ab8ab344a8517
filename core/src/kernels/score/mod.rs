//! Scores in 16-bit lanes. The modules beside `value` each turn one form of input into the masks
//! of ranks that it takes.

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

/// A batch's scores. Those past its end hold anything.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Scores(pub [Score; ROWS]);

#[expect(unsafe_code)]
// SAFETY: it is an array of plain numbers, whose size is a multiple of its alignment.
unsafe impl bytemuck::NoUninit for Scores {}

impl Default for Scores {
    fn default() -> Scores {
        Scores([Score::default(); ROWS])
    }
}

/// A seat's columns, wherever they stand. Each row's score is its own, and a row that holds a card twice does no harm.
pub struct HandColumns<'a> {
    game: Game,
    /// The hole cards, the board, and then anything.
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

/// Scores as many seats as there are `scores`, at some stage of a batch whose game is known.
pub(super) fn seats(batch: &Batch<'_>, stage: Stage, scores: &mut [Scores]) {
    let &Batch { seating, columns, rows, level } = batch;
    let one_by_one = |scores: &mut [Scores]| {
        for (seat, scores) in scores.iter_mut().enumerate() {
            batch.hand_at(seat, stage).score(level, rows, scores);
        }
    };
    let (holes, board) = (&columns[..seating.board_places().start], &columns[seating.board_at(stage)]);
    match (seating.game.choice(), seating.hole, board.as_array()) {
        (Choice::Strongest, 2, Some(board)) if !scores.is_empty() => dispatch!(
            level,
            simd => ids::beside_board(simd, seating.game.rules(), holes.as_chunks().0, board, rows, scores),
            else one_by_one(scores)
        ),
        _ => one_by_one(scores),
    }
}

/// Scores holes and boards up to the first that are no hand, and says how many that were. They go by
/// way of ids, in runs of one size.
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

/// For each row, a bit for each seat that has the best score, if any has one. The compiler vectorises this.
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
