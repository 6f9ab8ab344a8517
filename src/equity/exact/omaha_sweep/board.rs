//! Tallies one board of an Omaha sweep. A rung is a group of hands that tie for high on that board.

use croupier_core::cards::Hand;
use itertools::Itertools;

use super::side::{Side, Sides, UNIT};
use crate::equity::Each;
use crate::equity::holdem::ladder::Ladder;
use crate::equity::holdem::scorer::HoleList;
use crate::equity::spot::Spot;
use crate::equity::tally::{HiLoShare, Tally};
use crate::ranges::holdem::holes::{self, COMBINATIONS};

/// The most different lows on one board: one for each pair of the eight low ranks, and no low.
const MOST_LOWS: usize = 29;
/// The winners of a half when the first seat's hand is better than the second's, ties with it, and is worse.
const WINNERS: [u32; 3] = [0b01, 0b11, 0b10];

/// The weights of the second seat's hands whose low is worse than some low, equal to it, and better. Without lows, all
/// the weight is in the middle.
type ByLow = [i64; 3];

pub struct BoardSweep<'a, const CARDS: usize> {
    spot: &'a Spot,
    sides: &'a Sides<CARDS>,
    all_pairs: HoleList,
    ladder: Ladder,
    /// Each seat's hands on each rung. One more list at the end has the hands that need a card of the board.
    rungs: [Vec<Vec<u32>>; 2],
    /// The rung of each seat's hands, in the order of its range.
    rung_of: [Vec<u16>; 2],
    /// The position of each pair's low among the lows on this board, where 0 is no low.
    lows: [u8; COMBINATIONS],
    /// The number of such positions.
    low_count: usize,
    /// Each seat's total weight for each subset of cards. The second seat has a total for each low.
    totals: [Vec<i64>; 2],
    /// For each hand of the first seat, the weight that it beats for high, and the weight that does not beat it.
    passed: Vec<[ByLow; 2]>,
    pub tally: Tally,
}

impl<'a, const CARDS: usize> BoardSweep<'a, CARDS> {
    pub fn new(spot: &'a Spot, sides: &'a Sides<CARDS>) -> Self {
        BoardSweep {
            spot,
            sides,
            all_pairs: (0..COMBINATIONS).collect(),
            ladder: Ladder::new(spot.game, spot.level),
            rungs: Default::default(),
            rung_of: Default::default(),
            lows: [0; _],
            low_count: 1,
            totals: Default::default(),
            passed: vec![Default::default(); spot.seats[0].len()],
            tally: Tally::new(spot),
        }
    }

    #[inline(always)]
    pub fn play(&mut self, drawn: Hand, alike: f64) {
        let (board, [first, second]) = (self.spot.board | drawn, &self.sides.seats);
        self.sort_hands(board);
        self.sort_lows(board);
        for (totals, lows) in self.totals.iter_mut().zip([1, self.low_count]) {
            totals.clear();
            totals.resize(self.sides.subsets * lows, 0);
        }
        let rungs = std::mem::take(&mut self.rungs);
        let on_rungs = |seat: usize| {
            rungs[seat][..rungs[seat].len() - 1].iter().map(|hands| hands.iter().map(|&hand| hand as usize))
        };
        for (ours, theirs) in on_rungs(0).zip(on_rungs(1)) {
            ours.clone().for_each(|hand| self.passed[hand][0] = self.beside(hand));
            for hand in theirs {
                let low = self.low(second, hand);
                second.add(hand, second.weights[hand], &mut self.totals[1][low..], self.low_count);
            }
            ours.for_each(|hand| self.passed[hand][1] = self.beside(hand));
        }
        self.rungs = rungs;

        // The sums are indexed by the winners of the high half, and then by those of the low.
        let (mut sums, categories) =
            ([[0.0; 4]; 4], self.ladder.scores().map(|score| score.category() as usize).collect_vec());
        // The rest goes in the order of the ranges, in which neighbours share most subsets and memory is read in order.
        for hand in 0..first.weights.len() {
            if let Some(&category) = categories.get(usize::from(self.rung_of[0][hand])) {
                self.tally.categories[0][category] += self.add_hand(hand, alike, &mut sums);
                first.add(hand, first.weights[hand], &mut self.totals[0], 1);
            }
        }
        for (hand, &rung) in self.rung_of[1].iter().enumerate() {
            if let Some(&category) = categories.get(usize::from(rung)) {
                let weight = second.weights[hand] as f64 * second.beside(hand, &self.totals[0]) as f64;
                self.tally.categories[1][category] += alike * UNIT * UNIT * weight;
            }
        }
        for seat in 0..if self.spot.game.is_hi_lo() { 2 } else { 1 } {
            let outcomes = outcomes(self.spot, seat, &sums);
            outcomes.clone().for_each(|(place, weight)| self.tally.outcomes[place] += weight);
            for card in drawn.by_suit().filter(|_| self.spot.each == Some(Each::Card)) {
                self.tally.add_to_card(card.id(), outcomes.clone());
            }
        }
    }

    /// Adds the outcomes of the first seat's `hand` to `sums`, and returns their total weight.
    #[inline(always)]
    fn add_hand(&mut self, hand: usize, alike: f64, sums: &mut [[f64; 4]; 4]) -> f64 {
        let (first, [beaten, not_better], all) = (&self.sides.seats[0], self.passed[hand], self.beside(hand));
        let (times, has_low) = (alike * UNIT * UNIT * first.weights[hand] as f64, self.low(first, hand) > 0);
        let mut own = [[0.0; 4]; 4];
        for low in if self.low_count == 1 { 1..2 } else { 0..3 } {
            let low_winners = if low == 1 && !has_low { 0 } else { WINNERS[low] as usize };
            let weights = [beaten[low], not_better[low] - beaten[low], all[low] - not_better[low]];
            for (high_winners, weight) in WINNERS.into_iter().zip(weights) {
                own[high_winners as usize][low_winners] = times * weight as f64;
                sums[high_winners as usize][low_winners] += times * weight as f64;
            }
        }
        if self.spot.each == Some(Each::Hand) {
            self.tally.add_to_hand(hand, outcomes(self.spot, 0, &own));
        }
        times * all.iter().sum::<i64>() as f64
    }

    /// Sorts both seats' hands into rungs. A hand's rung is the highest of its pairs' rungs.
    #[inline(always)]
    fn sort_hands(&mut self, board: Hand) {
        self.ladder.place(&self.all_pairs, board);
        let impossible = self.ladder.scores().len();
        let mut of_pairs = [impossible as u16; COMBINATIONS.next_power_of_two()];
        self.ladder.standings().for_each(|(pair, rung)| of_pairs[pair] = rung as u16);
        for (side, rungs, rung_of) in itertools::izip!(&self.sides.seats, &mut self.rungs, &mut self.rung_of)
        {
            rung_of.clear();
            rungs.resize_with(impossible + 1, Vec::new);
            rungs.iter_mut().for_each(Vec::clear);
            for (hand, pairs) in (0..).zip(side.pairs.chunks_exact(Side::<CARDS>::PAIRS)) {
                let rung = pairs
                    .iter()
                    .fold(0, |rung, &pair| of_pairs[usize::from(pair) % of_pairs.len()].max(rung));
                rungs[usize::from(rung)].push(hand);
                rung_of.push(rung);
            }
        }
    }

    fn sort_lows(&mut self, board: Hand) {
        if self.spot.game.is_hi_lo() {
            let scores = (0..COMBINATIONS)
                .map(|pair| self.spot.game.low_valid(holes::hand(pair), board))
                .collect_vec();
            // A pair of one rank never has a low, so no low is the first of these.
            let sorted = scores.iter().sorted_unstable().dedup().collect_vec();
            self.lows = std::array::from_fn(|pair| sorted.partition_point(|&&low| low < scores[pair]) as u8);
            self.low_count = sorted.len();
        }
    }

    #[inline(always)]
    fn low(&self, side: &Side<CARDS>, hand: usize) -> usize {
        let count = if self.low_count == 1 { 0 } else { Side::<CARDS>::PAIRS };
        side.pairs[hand * count..][..count]
            .iter()
            .fold(0, |low, &pair| self.lows[usize::from(pair)].max(low))
            .into()
    }

    /// Returns the second seat's weight so far that shares no card with the first seat's `hand`.
    #[inline(always)]
    fn beside(&self, hand: usize) -> ByLow {
        let (first, totals, count) = (&self.sides.seats[0], &self.totals[1], self.low_count);
        if count == 1 {
            return [0, first.beside(hand, totals), 0];
        }
        let (mut by_low, (even, odd)) = ([0i64; MOST_LOWS], first.subsets(hand));
        let of_subset = |subset: u32| &totals[subset as usize * count..][..count];
        for (&even, &odd) in even.iter().zip(odd) {
            for (sum, &even, &odd) in itertools::izip!(&mut by_low, of_subset(even), of_subset(odd)) {
                *sum = sum.wrapping_add(even).wrapping_sub(odd);
            }
        }
        let low = self.low(first, hand);
        [by_low[..low].iter().sum(), by_low[low], by_low[low + 1..count].iter().sum()]
    }
}

/// Converts `sums`, by the winners of each half, to indices into [`Tally::outcomes`] for `seat` and their weights.
#[inline(always)]
fn outcomes(spot: &Spot, seat: usize, sums: &[[f64; 4]; 4]) -> impl Iterator<Item = (usize, f64)> + Clone {
    let is_hi_lo = spot.game.is_hi_lo();
    (1..4).cartesian_product(0..if is_hi_lo { 4 } else { 1 }).map(move |(high, low): (usize, usize)| {
        let share = || seat * HiLoShare::KINDS + usize::from(HiLoShare::of(seat, high as u32, low as u32));
        (if is_hi_lo { share() } else { high }, sums[high][low])
    })
}
