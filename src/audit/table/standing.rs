//! What each seat holds at some stage of a deal, and who is ahead.

use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::game::Choice;
use croupier_core::kernels::score::{Scores, Seat};
use croupier_core::kernels::{Column, ROWS};
use croupier_core::ranking::{Rules, TIER_SHIFT};

use super::layout::{Stage, Table};
use super::marks::{Deals, Marks, mark, update};

/// No seat has a better hand.
pub const LEADS: u8 = 1;
/// In hi-lo, it has a low and no seat has a better one.
pub const LEADS_LOW: u8 = 1 << 1;

pub struct Standing {
    pub stage: Stage,
    /// For each seat, the [tier](Rules::tier) of its category, or 0 if it has too few cards for one.
    pub tiers: Vec<[u8; ROWS]>,
    pub leads: Vec<Marks>,
}

impl Standing {
    pub fn at(stage: Stage, table: Table, deals: Deals<'_>) -> Standing {
        let (Deals { level, columns, rows }, game, seats) = (deals, table.seating.game, table.seating.seats);
        let seat = |seat| Seat { game, hole: table.hole(seat, stage), board: table.board(stage) };
        let has_hands = match game.choice() {
            Choice::TwoAndThree => stage.board >= BOARD.fewest,
            _ => stage.hole + stage.board >= HAND.fewest,
        };
        let none = vec![[0; ROWS]; seats];
        let mut standing = Standing { stage, tiers: none.clone(), leads: none };
        let mut scores = vec![Scores::default(); seats];
        level.accelerate(
            #[inline(always)]
            || {
                for (number, (scores, tiers)) in scores.iter_mut().zip(&mut standing.tiers).enumerate() {
                    if has_hands {
                        seat(number).score(level, columns, rows, scores);
                        read_tiers(game.rules(), scores, tiers);
                    } else {
                        score_roughly(game.rules(), &columns[seat(number).hole], scores);
                    }
                }
                standing.mark_best(LEADS, &scores);
                if has_hands && game.is_hi_lo() {
                    for (number, lows) in scores.iter_mut().enumerate() {
                        seat(number).holding(columns).score_low(level, rows, lows);
                    }
                    standing.mark_best(LEADS_LOW, &scores);
                }
            },
        );
        standing
    }

    #[inline(always)]
    fn mark_best(&mut self, event: u8, seats: &[Scores]) {
        // A seat with no low has a score of 0, which must not be the best.
        let mut best = [1; ROWS];
        for scores in seats {
            best.iter_mut()
                .zip(scores.0.iter())
                .for_each(|(best, &score)| *best = u32::from(score).max(*best));
        }
        for (leads, scores) in self.leads.iter_mut().zip(seats) {
            let mut is_best = [0; ROWS];
            for row in 0..ROWS {
                is_best[row] = u8::from(u32::from(scores.0[row]) == best[row]);
            }
            update(leads, &is_best, |leads, is_best| leads | mark(event, is_best != 0));
        }
    }
}

#[inline(always)]
fn read_tiers(rules: Rules, scores: &Scores, tiers: &mut [u8; ROWS]) {
    let inversion = if rules.is_lowball() { u32::MAX } else { 0 };
    for (tier, &score) in tiers.iter_mut().zip(&scores.0) {
        *tier = ((u32::from(score) ^ inversion) >> TIER_SHIFT) as u8;
    }
}

/// Orders cards that make no hand yet: by the ranks that are paired, and then by all their ranks.
#[inline(always)]
fn score_roughly(rules: Rules, cards: &[Column], scores: &mut Scores) {
    let values: &mut [u32] = bytemuck::cast_slice_mut(&mut scores.0);
    let is_ace_low = rules == Rules::AceToFive;
    values.fill(0);
    for card in cards {
        for (value, id) in values.iter_mut().zip(card.iter()) {
            let rank = id / 4 % 16;
            let bit = if is_ace_low & (rank == 12) { 1 } else { 2 << rank };
            *value |= (*value & bit) << 16 | bit;
        }
    }
    if rules.is_lowball() {
        values.iter_mut().for_each(|value| *value = !*value);
    }
}
