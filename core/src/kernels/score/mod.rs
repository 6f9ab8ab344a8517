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
use super::{Column, ROWS};
use crate::cards::{Card, Hand};
use crate::game::{Choice, Game, Seating};
use crate::ranking::{Rules, Score};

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

/// Which columns make a hand, and in which game.
#[derive(Clone, Debug)]
pub struct Seat {
    pub game: Game,
    pub hole: Range<usize>,
    /// Empty if there is no board.
    pub board: Range<usize>,
}

impl Seat {
    pub fn own_cards(rules: Rules, cards: usize) -> Seat {
        Seat { game: Game::OWN_CARDS.ranked_by(rules), hole: 0..cards, board: 0..0 }
    }

    /// One of a table's seats, counted from 0.
    pub fn at(seating: Seating, seat: usize) -> Seat {
        Seat { game: seating.game, hole: seating.hole_places(seat), board: seating.board_places() }
    }

    /// Its hole cards and the board, in one row.
    #[inline]
    pub fn cards(&self, columns: &[Column], row: usize) -> [Hand; 2] {
        let card = |column: &Column| Card::from_valid_id(column[row]);
        [&self.hole, &self.board].map(|cards| columns[cards.clone()].iter().map(card).collect())
    }

    fn score_row(&self, columns: &[Column], row: usize) -> Score {
        let [hole, board] = self.cards(columns, row);
        self.game.score_valid(hole, board)
    }

    /// Scores the first `rows` rows, whose cards have been checked.
    pub fn score(&self, level: VectorLevel, columns: &[Column], rows: usize, scores: &mut Scores) {
        if rows <= 2 {
            return (0..rows).for_each(|row| scores.0[row] = self.score_row(columns, row));
        }
        self.holding(columns).score(level, rows, scores);
    }

    pub fn holding<'a>(&self, columns: &'a [Column]) -> Holding<'a> {
        Holding::new(self.game, columns, self.hole.clone(), self.board.clone())
    }
}

/// A seat's columns, wherever they stand. Each row's score is its own, and a row that holds a card twice does no harm.
pub struct Holding<'a> {
    game: Game,
    /// The hole cards, the board, and then anything.
    columns: [&'a Column; choices::MOST_CARDS],
    hole: usize,
    count: usize,
}

impl<'a> Holding<'a> {
    #[inline]
    pub fn new(
        game: Game,
        all: &'a [Column],
        hole: impl ExactSizeIterator<Item = usize>,
        board: Range<usize>,
    ) -> Self {
        let mut holding =
            Holding { game, columns: [&all[0]; _], hole: hole.len(), count: hole.len() + board.len() };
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

/// Scores each seat of a table whose game is known, in the first `rows` rows.
pub fn seats(level: VectorLevel, seating: Seating, columns: &[Column], rows: usize, scores: &mut [Scores]) {
    let one_by_one = |scores: &mut [Scores]| {
        (0..)
            .zip(scores)
            .for_each(|(seat, scores)| Seat::at(seating, seat).score(level, columns, rows, scores));
    };
    let (holes, board) = columns.split_at(seating.board_places().start);
    match (seating.game.choice(), seating.hole, board.as_array()) {
        (Choice::Strongest, 2, Some(board)) => dispatch!(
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
                Seat { game, hole: 0..hole, board: hole..hole + board }
                    .score(level, &columns, rows, &mut batch);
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
