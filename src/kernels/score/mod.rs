//! Scores in 16-bit lanes. The modules beside [`value`] each turn one form of input into the masks
//! of ranks that it takes.

mod categories;
mod choices;
mod count;
mod ids;
mod masks;
mod value;

use std::ops::Range;

use super::simd::{Level, dispatch};
use super::{Column, ROWS};
use crate::cards::{Card, Hand};
use crate::ranking::{Holding, Rules, Score};

pub use categories::count_hands;
pub use count::count_categories;
pub use ids::id_rows;
pub use masks::masks;

/// A batch's scores. Those past its end hold anything.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Scores(pub [Score; ROWS]);

impl Default for Scores {
    fn default() -> Scores {
        Scores([Score::default(); ROWS])
    }
}

/// Which columns make a hand.
#[derive(Clone, Debug)]
pub struct Seat {
    pub hole: Range<usize>,
    /// Empty if there is no board.
    pub board: Range<usize>,
}

impl Seat {
    /// What the seat holds in one row.
    #[inline]
    pub fn holding(&self, columns: &[Column], row: usize) -> Holding {
        let hand = |cards: &Range<usize>| {
            Hand::from_iter(columns[cards.clone()].iter().map(|column| Card::from_valid_id(column[row])))
        };
        let (hole, board) = (hand(&self.hole), hand(&self.board));
        if Holding::is_omaha(self.hole.len(), self.board.len()) {
            Holding::Omaha { hole, board }
        } else {
            Holding::Any(hole | board)
        }
    }
}

/// Scores one seat in the first `rows` rows, whose cards have been checked.
pub fn seat(level: Level, rules: Rules, columns: &[Column], seat: &Seat, rows: usize, scores: &mut Scores) {
    if rows <= 2 {
        return (0..rows).for_each(|row| scores.0[row] = rules.score_holding(seat.holding(columns, row)));
    }
    seat_in_lanes(level, rules, columns, seat, rows, scores);
}

/// As [`seat`]. Each row's score is its own, and a row that holds a card twice does no harm.
pub fn seat_in_lanes(
    level: Level,
    rules: Rules,
    columns: &[Column],
    seat: &Seat,
    rows: usize,
    scores: &mut Scores,
) {
    let (hole, board) = (&columns[seat.hole.clone()], &columns[seat.board.clone()]);
    let (count, out) = (hole.len() + board.len(), bytemuck::bytes_of_mut(&mut scores.0));
    let mut cards = [&hole[0]; choices::MOST_CARDS];
    cards.iter_mut().zip(hole.iter().chain(board)).for_each(|(card, column)| *card = column);
    match count {
        _ if Holding::is_omaha(hole.len(), board.len()) => {
            choices::best(level, rules, &cards[..count], Some(hole.len()), rows, out)
        }
        _ if rules.is_lowball() => choices::best(level, rules, &cards[..count], None, rows, out),
        5 => dispatch!(level, simd => ids::columns::<_, 5>(simd, rules, &cards, rows, out)),
        6 => dispatch!(level, simd => ids::columns::<_, 6>(simd, rules, &cards, rows, out)),
        _ => dispatch!(level, simd => ids::columns::<_, 7>(simd, rules, &cards, rows, out)),
    }
}

/// Scores holdings up to the first that is no hand, and says how many that were. They go by way of
/// ids, in runs of one size.
pub fn holdings(
    level: Level,
    rules: Rules,
    holdings: impl Iterator<Item = Holding>,
    scores: &mut [Score],
) -> usize {
    let mut parts = holdings
        .take_while(|holding| holding.check(rules.deck()).is_ok())
        .map(Holding::parts)
        .fuse()
        .peekable();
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
                seat(
                    level,
                    rules,
                    &columns,
                    &Seat { hole: 0..hole, board: hole..hole + board },
                    rows,
                    &mut batch,
                );
                scores[done..done + rows].copy_from_slice(&batch.0[..rows]);
                done += rows;
            }
        },
    );
    done
}

/// For each row, a bit for each seat that has the best score. The compiler vectorises this.
#[inline(always)]
pub fn find_winners(seats: &[Scores], winners: &mut [u32]) {
    let mut best = [0; ROWS];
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
