//! Finds each seat's hand category at one stage of a deal, and which seats are ahead.

use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::game::{Choice, Stage};
use croupier_core::kernels::score::{self, Scores};
use croupier_core::kernels::{Batch, Column, ROWS, Showdowns};
use croupier_core::ranking::{Rules, TIER_SHIFT};

use super::marks::Marks;

/// The event that no other seat has a better hand.
pub const LEADS: u8 = 1;
/// The hi-lo event that the seat has a low and no other seat has a better one.
pub const LEADS_LOW: u8 = 1 << 1;

pub struct Standing {
    pub stage: Stage,
    /// For each seat, the [tier](Rules::tier) of its category, or 0 if it has too few cards for one.
    pub tiers: Vec<[u8; ROWS]>,
    pub leads: Vec<Marks>,
}

impl Standing {
    pub fn at(stage: Stage, batch: Batch<'_>) -> Standing {
        let (Batch { seating, columns, level, .. }, game) = (batch, batch.seating.game);
        let has_hands = match game.choice() {
            Choice::TwoAndThree => stage.board >= BOARD.fewest,
            _ => stage.hole + stage.board >= HAND.fewest,
        };
        let (none, mut showdowns) = (vec![[0; ROWS]; seating.seats], Showdowns::default());
        let mut standing = Standing { stage, tiers: none.clone(), leads: none };
        level.accelerate(
            #[inline(always)]
            || {
                if has_hands {
                    let showdowns = showdowns.play_at(&batch, stage);
                    for (scores, tiers) in showdowns.score_columns().iter().zip(&mut standing.tiers) {
                        read_tiers(game.rules(), scores, tiers);
                    }
                    return standing.mark_leads(showdowns.winners(), showdowns.low_winners());
                }
                let (mut seats, mut winners) = (vec![Scores::default(); seating.seats], [0; ROWS]);
                for (seat, scores) in seats.iter_mut().enumerate() {
                    score_roughly(game.rules(), &columns[seating.hole_at(seat, stage)], scores);
                }
                score::find_winners(&seats, &mut winners);
                standing.mark_leads(&winners, &[0; ROWS]);
            },
        );
        standing
    }

    #[inline(always)]
    fn mark_leads(&mut self, winners: &[u32], low_winners: &[u32]) {
        for (seat, leads) in self.leads.iter_mut().enumerate() {
            for ((leads, high), low) in leads.iter_mut().zip(winners).zip(low_winners) {
                *leads = (high >> seat & 1) as u8 * LEADS + (low >> seat & 1) as u8 * LEADS_LOW;
            }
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

/// Scores cards that are too few to make a hand: first by their paired ranks, and then by all their ranks.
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
