//! The counts that are collected from a run of deals.

use croupier_core::cards::sizes::MOST_SEATS_ON_A_LINE;
use croupier_core::game::{Choice, Seating};
use croupier_core::kernels::score::{self, Scores};
use croupier_core::kernels::{Batch, ROWS, Showdowns};
use croupier_core::ranking::{Category, CategoryCounts, Rules, Score};
use serde::{Deserialize, Serialize};

/// A count for each category, in the order of [`Category::ALL`].
type ByCategory = [u64; Category::ALL.len()];

/// The counts of some of a [`Simulation`](super::Simulation)'s deals. Its serialised form is for passing between
/// machines that run the same release, not for storage.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) deals: u64,
    /// The first seat's categories. `royal_flushes` also counts only the first seat.
    pub(super) first: ByCategory,
    pub(super) royal_flushes: u64,
    pub(super) winner: ByCategory,
    pub(super) runner_up: ByCategory,
    pub(super) splits: u64,
    pub(super) lows: u64,
    /// Entry `i` counts the deals in which at least `i + 1` seats hold the qualifying hand or better.
    pub(super) reaching: [u64; MOST_SEATS_ON_A_LINE],
}

impl Shard {
    /// Returns every count for which a report gives a confidence interval.
    pub(super) fn counts(&self) -> impl Iterator<Item = u64> {
        let Shard { deals: _, first, royal_flushes, winner, runner_up, splits, lows, reaching } = *self;
        itertools::chain!(first, winner, runner_up, reaching, [royal_flushes, splits, lows])
    }

    pub(super) fn add(&mut self, other: &Shard) {
        let add = |ours: &mut [u64], theirs: &[u64]| {
            ours.iter_mut().zip(theirs).for_each(|(ours, &theirs)| *ours = ours.saturating_add(theirs))
        };
        add(&mut self.first, &other.first);
        add(&mut self.winner, &other.winner);
        add(&mut self.runner_up, &other.runner_up);
        add(&mut self.reaching, &other.reaching);
        self.deals = self.deals.saturating_add(other.deals);
        self.royal_flushes = self.royal_flushes.saturating_add(other.royal_flushes);
        self.splits = self.splits.saturating_add(other.splits);
        self.lows = self.lows.saturating_add(other.lows);
    }

    /// Counts `deals` deals to a lone seat in which it has `score`. `floor` is the lowest score that qualifies.
    pub(super) fn add_alone(&mut self, rules: Rules, floor: Option<Score>, score: Score, deals: u64) {
        self.deals += deals;
        self.first[score.category() as usize] += deals;
        self.royal_flushes += deals * u64::from(score == Score::royal_flush(rules));
        self.reaching[0] += deals * u64::from(floor.is_some_and(|floor| score >= floor));
    }

    /// Counts a batch. `floor` is the lowest score that qualifies for `reaching`.
    pub(super) fn count(&mut self, batch: &Batch<'_>, floor: Option<Score>, showdowns: &mut Showdowns) {
        let (&Batch { seating, columns, rows, level, .. }, game) = (batch, batch.seating.game);
        self.deals += rows as u64;
        if seating.seats == 1 && floor.is_none() && plays_any_five(seating) {
            let count = |counts: &mut _| score::count_hands(level, game.rules(), columns, rows, counts);
            self.royal_flushes += add_categories(&mut self.first, count);
            return;
        }
        let showdowns = if game.is_hi_lo() { showdowns.play(batch) } else { showdowns.score(batch) };
        let tally = |scores: &[Score], total: &mut ByCategory| {
            add_categories(total, |counts| {
                score::count_categories(level, game.rules(), &scores[..rows], counts)
            })
        };
        tally(showdowns.scores(0), &mut self.first);
        self.royal_flushes += score::count_royal_flushes(level, game.rules(), showdowns.scores(0));
        level.accelerate(
            #[inline(always)]
            || {
                if seating.seats > 1 {
                    let [best, second] = &best_two(showdowns.score_columns());
                    tally(&best.0, &mut self.winner);
                    tally(&second.0, &mut self.runner_up);
                    if !game.is_hi_lo() {
                        self.splits += count_where(rows, |row| best.0[row] == second.0[row]);
                    }
                }
                for (&high, &low) in showdowns.winners().iter().zip(showdowns.low_winners()) {
                    self.splits += u64::from(!(high | low).is_power_of_two());
                    self.lows += u64::from(low != 0);
                }
                if let Some(floor) = floor {
                    count_reaching(showdowns.score_columns(), floor, rows, &mut self.reaching);
                }
            },
        );
    }
}

/// Returns whether a seat's cards and the board can be scored as one hand of five to seven cards.
pub fn plays_any_five(seating: Seating) -> bool {
    seating.game.choice() != Choice::TwoAndThree && !seating.game.is_hi_lo()
}

fn add_categories<R>(total: &mut ByCategory, count: impl FnOnce(&mut CategoryCounts) -> R) -> R {
    let mut counts = CategoryCounts::default();
    let result = count(&mut counts);
    total.iter_mut().zip(Category::ALL).for_each(|(total, category)| *total += counts[category]);
    result
}

// The compiler auto-vectorises the loops below.

#[inline(always)]
fn count_where(rows: usize, is_counted: impl Fn(usize) -> bool) -> u64 {
    (0..rows.min(ROWS)).map(|row| u32::from(is_counted(row))).sum::<u32>().into()
}

#[inline(always)]
fn best_two(seats: &[Scores]) -> [Scores; 2] {
    let [mut best, mut second] = [Scores::default(); 2];
    let [highest, next]: [&mut [u32; ROWS]; 2] = [&mut best.0, &mut second.0].map(bytemuck::cast_mut);
    for scores in seats {
        for row in 0..ROWS {
            let score = u32::from(scores.0[row]);
            (highest[row], next[row]) = (highest[row].max(score), next[row].max(highest[row].min(score)));
        }
    }
    [best, second]
}

#[inline(always)]
fn count_reaching(seats: &[Scores], floor: Score, rows: usize, reaching: &mut [u64]) {
    let mut found = [0; ROWS];
    for scores in seats {
        found.iter_mut().zip(&scores.0).for_each(|(found, &score)| *found += u32::from(score >= floor));
    }
    for (total, least) in reaching.iter_mut().zip(1..) {
        match count_where(rows, |row| found[row] >= least) {
            0 => break,
            deals => *total += deals,
        }
    }
}
