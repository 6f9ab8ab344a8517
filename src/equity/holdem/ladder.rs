//! Sorts the hands on one board by score in linear time. Hands that tie form one group, called a rung.

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::Score;

use super::scorer::{HoleList, HoleScorer};
use crate::ranges::holdem::holes::COMBINATIONS;

/// The size of the hash table. It is about three times the most distinct scores that one board allows: each of two hole
/// cards has one of 13 ranks, and is either in the board's flush suit or not.
const SLOTS: usize = 1024;

pub struct Ladder {
    scorer: HoleScorer,
    /// A hash table of the scores, which is empty between boards.
    slots: [Score; SLOTS],
    rung_of_slot: [u16; SLOTS],
    /// The score and hash slot of each rung, from worst to best.
    rungs: Vec<(Score, u16)>,
    /// The hand number and hash slot of each hand that shares no card with the board.
    standings: [[u16; 2]; COMBINATIONS],
    count: usize,
}

impl Ladder {
    pub fn new(game: Game, level: VectorLevel) -> Ladder {
        Ladder {
            scorer: HoleScorer::new(game, level),
            slots: [Score::default(); _],
            rung_of_slot: [0; _],
            rungs: Vec::new(),
            standings: [[0; 2]; _],
            count: 0,
        }
    }

    /// Returns the score of each rung, from worst to best.
    #[inline]
    pub fn scores(&self) -> impl ExactSizeIterator<Item = Score> {
        self.rungs.iter().map(|&(score, _)| score)
    }

    /// Returns the hand number and rung of each hand that shares no card with the board, in list order.
    #[inline(always)]
    pub fn standings(&self) -> impl Iterator<Item = (usize, usize)> {
        let rung = |slot: u16| self.rung_of_slot[usize::from(slot) % SLOTS].into();
        self.standings[..self.count].iter().map(move |&[number, slot]| (number.into(), rung(slot)))
    }

    #[inline(always)]
    pub fn place(&mut self, list: &HoleList, board: Hand) {
        let Ladder { scorer, slots, rung_of_slot, rungs, standings, .. } = self;
        let scores = scorer.score(list, board);
        // List the possible hands first, since a branch on this in the main loop would often be mispredicted.
        let (mut possible, mut count) = ([0u16; COMBINATIONS.next_power_of_two()], 0);
        for (place, &hand) in (0..).zip(&list.hands) {
            possible[count % possible.len()] = place;
            count += usize::from((hand & board).is_empty());
        }
        rungs.clear();
        for (&place, standing) in possible[..count].iter().zip(standings) {
            let score = scores[usize::from(place)];
            let mut slot = u32::from(score).wrapping_mul(0x9e37_79b9) as usize >> (32 - SLOTS.ilog2());
            while slots[slot] != score {
                if slots[slot] == Score::default() {
                    slots[slot] = score;
                    rungs.push((score, slot as u16));
                } else {
                    slot = (slot + 1) % SLOTS;
                }
            }
            *standing = [list.numbers[usize::from(place)], slot as u16];
        }
        rungs.sort_unstable_by_key(|&(score, _)| score);
        for (rung, &(_, slot)) in (0..).zip(&*rungs) {
            (rung_of_slot[usize::from(slot)], slots[usize::from(slot)]) = (rung, Score::default());
        }
        self.count = count;
    }
}
