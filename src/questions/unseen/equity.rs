//! Shares the pot among known hands over every run-out.

use croupier_core::cards::{Hand, binomial};
use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::ranking::tables::count;

use super::draws::CAPACITY;
use super::scorer::values;
use super::{BOARD, Unseen, ratio};

const MOST_SEATS: usize = 23;
/// The chips in half a pot. Any number of seats can split them evenly.
const HALF_POT: u64 = 5_354_228_880;
/// The chips that each winner takes from half a pot, by the number of winners.
const SPLITS: [u64; 32] = {
    let (mut splits, mut winners) = ([0; _], 1);
    while winners <= MOST_SEATS {
        assert!(HALF_POT.is_multiple_of(winners as u64));
        (splits[winners], winners) = (HALF_POT / winners as u64, winners + 1);
    }
    splits
};

impl Unseen {
    /// Writes each seat's share of the pot over every way to complete `board`. There may be up to 23 seats.
    pub fn equities(&mut self, holes: &[Hand], board: Hand, shares: &mut [f64]) {
        let left = holes.iter().fold(self.live - board, |left, &hole| left - hole);
        let held =
            std::array::from_fn(|suit| holes.iter().map(|hole| count(hole.suits()[suit])).fold(0, u32::max));
        let (to_come, needs) = (BOARD - board.len(), self.runout_needs(held, board));
        let Unseen { game, level, scorer, runouts, seat_scores, .. } = self;
        seat_scores.resize_with(seat_scores.len().max(holes.len()), Scores::default);
        let (seats, mut chips) = (&mut seat_scores[..holes.len()], [0; MOST_SEATS]);
        runouts.each_group(left, to_come, needs, |runouts| {
            scorer.load(runouts, board);
            let mut unpaid = runouts.ways;
            unpaid.iter_mut().for_each(|halves| *halves = halves.wrapping_mul(2));
            // The low is paid first, because the high hand takes both halves where there is no low.
            for is_low in [true, false].into_iter().filter(|&is_low| !is_low || game.is_hi_lo()) {
                for (&hole, scores) in holes.iter().zip(&mut *seats) {
                    let score = if is_low { HandColumns::score_low } else { HandColumns::score };
                    score(&scorer.seat(runouts, hole), *level, runouts.rows, scores);
                }
                let stakes = if is_low { runouts.ways } else { unpaid };
                level.accelerate(
                    #[inline(always)]
                    || pay(seats, &stakes[..runouts.rows], &mut unpaid, &mut chips),
                );
            }
        });
        let all = 2 * HALF_POT * binomial(left.len(), to_come);
        shares.iter_mut().zip(chips).take(holes.len()).for_each(|(share, chips)| *share = ratio(chips, all));
    }
}

/// Pays each row's `stakes`, which are numbers of half pots, to the seats with its best score, and deducts them from
/// `unpaid`. A row in which no seat has a score pays nothing.
#[inline(always)]
fn pay(seats: &[Scores], stakes: &[u8], unpaid: &mut [u8], chips: &mut [u64]) {
    let (mut best, mut winners, mut prizes) = ([1; CAPACITY], [0u8; CAPACITY], [0; CAPACITY]);
    let best = &mut best[..stakes.len()];
    for scores in seats {
        best.iter_mut().zip(values(scores)).for_each(|(best, &score)| *best = score.max(*best));
    }
    for scores in seats {
        for ((winners, best), score) in winners.iter_mut().zip(&*best).zip(values(scores)) {
            *winners = winners.wrapping_add((score == best).into());
        }
    }
    for ((prize, &stake), &winners) in prizes.iter_mut().zip(stakes).zip(&winners) {
        *prize = SPLITS[usize::from(winners) % SPLITS.len()].wrapping_mul(stake.into());
    }
    for ((unpaid, &stake), &winners) in unpaid.iter_mut().zip(stakes).zip(&winners) {
        *unpaid = unpaid.wrapping_sub(if winners > 0 { stake } else { 0 });
    }
    for (chips, scores) in chips.iter_mut().zip(seats) {
        let won = prizes.iter().zip(&*best).zip(values(scores));
        *chips = won.fold(*chips, |sum, ((&prize, best), score)| {
            sum.wrapping_add(if score == best { prize } else { 0 })
        });
    }
}
