//! The nodes that score hands on the vector kernels.

use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::cards::{Card, Hand};
use croupier_core::game::{Game, Seating, Stage};
use croupier_core::kernels::score::{self, Scores};
use croupier_core::kernels::{Batch, Column, ROWS, RowSet, Showdowns};

use crate::dealing::each_choice;
use crate::questions::plan::{Operation, Plan};

/// Reusable buffers.
pub struct Scorer {
    /// One seat's cards and the board, for just the rows that are wanted.
    gathered: Vec<Column>,
    scores: Vec<Scores>,
    /// Every seat's last hand, if the plan needs them all. Scoring them together shares the work on the board.
    table: Option<Showdowns>,
    has_scored_table: bool,
}

fn wholes(scores: &Scores) -> &[i32] {
    bytemuck::cast_slice(&scores.0)
}

/// Scores a seat's high hand. With fewer than five cards, pairs count and then ranks.
fn score_high(batch: &Batch<'_>, seat: usize, stage: Stage, scores: &mut Scores) {
    if stage.hole + stage.board >= HAND.fewest {
        return batch.hand_at(seat, stage).score(batch.level, batch.rows, scores);
    }
    let places = batch.seating.hole_at(seat, stage).chain(batch.seating.board_at(stage));
    for (row, score) in scores.0[..batch.rows].iter_mut().enumerate() {
        let cards = places.clone().map(|place| Card::from_valid_id(batch.columns[place][row])).collect();
        *score = batch.seating.game.rules().score_few(cards);
    }
}

impl Scorer {
    pub fn new(plan: &Plan) -> Scorer {
        let (seats, last) = (plan.seating.seats, plan.seating.last_stage());
        let scored = plan
            .nodes
            .iter()
            .filter(|node| matches!(node.operation, Operation::High(_, stage) if stage == last));
        let shares_board = seats > 1 && scored.count() == seats && (last.hole, last.board) == (2, BOARD.most);
        let scores = vec![Scores::default(); 2 * seats];
        Scorer {
            gathered: Vec::new(),
            scores,
            table: shares_board.then(Showdowns::default),
            has_scored_table: false,
        }
    }

    /// Prepares for another batch.
    pub fn forget(&mut self) {
        self.has_scored_table = false;
    }

    /// Copies the `wanted` rows of a seat's hand to the start of `gathered`, which gets one spare column.
    fn gather(&mut self, batch: &Batch<'_>, seat: usize, stage: Stage, wanted: RowSet) {
        self.gathered.resize(stage.hole + stage.board + 1, Column::default());
        let places = batch.seating.hole_at(seat, stage).chain(batch.seating.board_at(stage));
        for (column, place) in self.gathered.iter_mut().zip(places) {
            match wanted.count() as usize == batch.rows {
                true => *column = batch.columns[place],
                false => {
                    column.iter_mut().zip(wanted.rows()).for_each(|(id, row)| *id = batch.columns[place][row])
                }
            }
        }
    }

    /// Scores the first `rows` gathered rows.
    fn score_gathered(&mut self, batch: &Batch<'_>, stage: Stage, rows: usize) -> &[i32] {
        let seating = Seating::new_unchecked(batch.seating.game, 1, stage.hole, stage.board);
        score_high(
            &Batch { seating, columns: &self.gathered, rows, ..*batch },
            0,
            stage,
            &mut self.scores[0],
        );
        &wholes(&self.scores[0])[..rows]
    }

    /// Scores at least the `wanted` rows, and returns how many rows it scored.
    pub fn high(
        &mut self,
        batch: &Batch<'_>,
        seat: usize,
        stage: Stage,
        wanted: RowSet,
        out: &mut [i32],
    ) -> usize {
        let count = wanted.count() as usize;
        let scores = match self.table.as_mut().filter(|_| stage == batch.seating.last_stage()) {
            Some(table) if self.has_scored_table => table.scores(seat),
            Some(table) if count == batch.rows => {
                self.has_scored_table = true;
                table.score(batch).scores(seat)
            }
            // Gathering a row takes about as long as scoring five.
            _ if 6 * count > batch.rows => {
                score_high(batch, seat, stage, &mut self.scores[0]);
                &self.scores[0].0[..batch.rows]
            }
            _ => {
                self.gather(batch, seat, stage, wanted);
                wanted
                    .rows()
                    .zip(self.score_gathered(batch, stage, count))
                    .for_each(|(row, &score)| out[row] = score);
                return count;
            }
        };
        out[..batch.rows].copy_from_slice(bytemuck::cast_slice(scores));
        batch.rows
    }

    pub fn low(&mut self, batch: &Batch<'_>, seat: usize, stage: Stage, out: &mut [i32]) {
        batch.hand_at(seat, stage).score_low(batch.level, batch.rows, &mut self.scores[0]);
        out[..batch.rows]
            .iter_mut()
            .zip(wholes(&self.scores[0]))
            .for_each(|(out, low)| *out = low & i32::MAX);
    }

    /// Finds the winners among each seat's high scores and, if those follow, among their lows.
    pub fn winners<'a>(
        &mut self,
        batch: &Batch<'_>,
        scores: impl ExactSizeIterator<Item = &'a [i32]>,
        out: &mut [u64],
    ) {
        let (rows, count) = (batch.rows.min(ROWS), scores.len());
        for (ours, scores) in self.scores.iter_mut().zip(scores) {
            ours.0[..rows].copy_from_slice(bytemuck::cast_slice(&scores[..rows]));
        }
        batch.level.accelerate(
            #[inline(always)]
            || {
                let mut winners = [[0; ROWS]; 2];
                for (half, winners) in self.scores[..count].chunks(batch.seating.seats).zip(&mut winners) {
                    score::find_winners(half, &mut winners[..rows]);
                }
                for ((out, &high), &low) in out[..rows].iter_mut().zip(&winners[0]).zip(&winners[1]) {
                    *out = u64::from(low) << 32 | u64::from(high);
                }
            },
        );
    }

    /// Counts the `live` cards that give a seat `floor` or better, by scoring each of them as the last card of `next`.
    /// The counts are those of the `wanted` rows, in turn.
    pub fn outs(
        &mut self,
        batch: &Batch<'_>,
        seat: usize,
        next: Stage,
        floor: i32,
        live: Hand,
        wanted: RowSet,
    ) -> [u8; ROWS] {
        let (rows, seen) = (wanted.count() as usize, next.hole + next.board - 1);
        self.gather(batch, seat, Stage { board: next.board - 1, ..next }, wanted);
        let mut counts = [0u8; ROWS];
        for id in live.by_suit().map(Card::id) {
            self.gathered[seen].fill(id);
            self.score_gathered(batch, next, rows);
            batch.level.accelerate(
                #[inline(always)]
                || {
                    let mut is_out = [false; ROWS];
                    for (is_out, &score) in is_out[..rows].iter_mut().zip(wholes(&self.scores[0])) {
                        *is_out = score >= floor;
                    }
                    for column in &self.gathered[..seen] {
                        for row in 0..ROWS {
                            is_out[row] &= column[row] != id;
                        }
                    }
                    for row in 0..ROWS {
                        counts[row] += u8::from(is_out[row]);
                    }
                },
            );
        }
        counts
    }
}

/// Returns the most hole cards in any five that make a seat's best hand, in a game in which any five may play.
pub fn plays(game: Game, hole: Hand, board: Hand) -> i32 {
    let (best, fewest) = (game.score_valid(hole, board), HAND.fewest.saturating_sub(board.len()));
    let is_needed =
        |card: Card| game.rules().score((hole | board) - card.into()).is_ok_and(|rest| rest < best);
    if hole.by_suit().all(is_needed) {
        return hole.len() as i32;
    }
    let cards = |hand: Hand| hand.by_suit().map(Hand::from).collect::<arrayvec::ArrayVec<_, { HAND.most }>>();
    let makes_best = |&own: &usize| {
        let mut found = false;
        each_choice(&cards(hole), own, Hand::EMPTY, &mut |chosen| {
            each_choice(&cards(board), HAND.fewest - own, chosen, &mut |five| {
                found = found || game.rules().score(five) == Ok(best);
            })
        });
        found
    };
    (fewest + 1..=hole.len().min(HAND.fewest)).rev().find(makes_best).unwrap_or(fewest) as i32
}
