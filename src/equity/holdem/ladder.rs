//! Hands on one board, sorted by score in linear time. Those that tie stand on one rung.

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::Score;

use super::scorer::{HoleList, HoleScorer};
use crate::ranges::holdem::holes::COMBINATIONS;

/// Thrice the different scores that one board allows: 13 ranks, each in the board's suit or not, two at a time.
const SLOTS: usize = 1024;

pub struct Ladder {
    scorer: HoleScorer,
    /// A hash table of the scores, which is empty between boards.
    slots: [Score; SLOTS],
    rung_of_slot: [u16; SLOTS],
    /// Each rung's score and slot, from the worst up.
    rungs: Vec<(Score, u16)>,
    /// The number and the slot of each hand that the board leaves possible.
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

    /// Each rung's score, from the worst up.
    #[inline]
    pub fn scores(&self) -> impl ExactSizeIterator<Item = Score> {
        self.rungs.iter().map(|&(score, _)| score)
    }

    /// The number and the rung of each hand that the board leaves possible, in the order of the list.
    #[inline(always)]
    pub fn standings(&self) -> impl Iterator<Item = (usize, usize)> {
        let rung = |slot: u16| self.rung_of_slot[usize::from(slot) % SLOTS].into();
        self.standings[..self.count].iter().map(move |&[number, slot]| (number.into(), rung(slot)))
    }

    #[inline(always)]
    pub fn place(&mut self, list: &HoleList, board: Hand) {
        let Ladder { scorer, slots, rung_of_slot, rungs, standings, .. } = self;
        let scores = scorer.score(list, board);
        // Listed first, since a branch on this would often be mispredicted.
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
