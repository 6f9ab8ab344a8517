//! Counts the answers of a batch. Unweighted tallies are whole numbers, so they add up to the same in any order.

use std::collections::BTreeMap;

use croupier_core::kernels::{Batch, ROWS, RowSet};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Questions;
use super::evaluate::Evaluator;
use super::language::{Bounds, Type};

/// The tally of some of an [`Asker`](super::Asker)'s deals. Its serialised form is for passing between machines that
/// run the same release, not for storage.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AskShard {
    pub(super) deals: f64,
    /// The sum of the deals' weights, which are 1 except in an exact count of weighted ranges.
    pub(super) weight: f64,
    /// The deals that met the condition, by the value of the grouping. Without one, that is 0.
    pub(super) groups: BTreeMap<i32, GroupTally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupTally {
    pub weight: f64,
    pub answers: Vec<AnswerTally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AnswerTally {
    /// The weight of each value, unless the answer is a fraction.
    pub values: BTreeMap<i32, f64>,
    /// The sum of unweighted fractions, and that of their squares, after dividing each by the answer's [`scale`].
    /// Under a [large scale](LARGE_SCALE), the squares of values up to 1 are summed apart and undivided.
    sums: [FixedSum; 3],
    weighted_sum: f64,
}

/// A sum of numbers from -1 to 1, in units of 2^-50 and of 2^-100.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FixedSum([i128; 2]);

const UNITS: f64 = (1u64 << 50) as f64;

/// Past this scale, the square of a small value would be rounded away if it were divided too.
const LARGE_SCALE: f64 = 1024.0;

impl FixedSum {
    #[inline(always)]
    fn add_all(&mut self, numbers: &[f64], scaled: impl Fn(f64) -> f64) {
        // Adding this rounds a number to a whole one, which then stands in the low bits. Unlike a cast, it vectorizes.
        const ROUNDER: f64 = (3u64 << 51) as f64;
        let whole = |rounded: f64| rounded.to_bits().wrapping_sub(ROUNDER.to_bits()) as i64;
        let (mut high, mut low) = (0i64, 0i64);
        for &number in numbers {
            let units = scaled(number) * UNITS;
            let rounded = units + ROUNDER;
            high = high.wrapping_add(whole(rounded));
            low = low.wrapping_add(whole((units - (rounded - ROUNDER)) * UNITS + ROUNDER));
        }
        self.add(FixedSum([high.into(), low.into()]));
    }

    fn add(&mut self, other: FixedSum) {
        self.0 = [0, 1].map(|part| self.0[part].saturating_add(other.0[part]));
    }

    fn value(self) -> f64 {
        (self.0[0] as f64 + self.0[1] as f64 / UNITS) / UNITS
    }
}

/// Returns a power of two that no value within `bounds` passes.
fn scale(bounds: Bounds) -> f64 {
    (bounds.magnitude().ceil() as u64).next_power_of_two() as f64
}

impl AnswerTally {
    /// Returns the sum of the values, and in a sample that of their squares.
    pub fn sums(&self, bounds: Bounds) -> [f64; 2] {
        let power = |power| {
            self.values.iter().map(|(&value, weight)| f64::from(value).powi(power) * weight).sum::<f64>()
        };
        let scale = scale(bounds);
        [
            power(1) + self.sums[0].value() * scale + self.weighted_sum,
            power(2) + self.sums[1].value() * scale * scale + self.sums[2].value(),
        ]
    }

    #[inline(always)]
    fn count_fractions(&mut self, bounds: Bounds, values: &[f64], weights: Option<&[f64]>) {
        let shrink = 1.0 / scale(bounds);
        match weights {
            Some(weights) => {
                self.weighted_sum +=
                    values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>()
            }
            None => {
                let small = if scale(bounds) > LARGE_SCALE { 1.0 } else { 0.0 };
                let square = |is_counted: bool, value: f64| if is_counted { value * value } else { 0.0 };
                self.sums[0].add_all(values, |value| value * shrink);
                self.sums[1].add_all(values, |value| square(value.abs() > small, value * shrink));
                if small > 0.0 {
                    self.sums[2].add_all(values, |value| square(value.abs() <= small, value));
                }
            }
        }
    }

    #[inline(always)]
    fn count_wholes(&mut self, values: &[i32], weights: Option<&[f64]>) {
        const FEW: usize = 64;
        let (least, most) = values
            .iter()
            .fold((i32::MAX, i32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
        let mut add = |value: i32, weight: f64| {
            if weight > 0.0 {
                *self.values.entry(value).or_default() += weight;
            }
        };
        match (most.abs_diff(least) as usize, weights) {
            // One vectorized pass for each value is faster than a counter that each row must wait for.
            (..16, None) => {
                for counted in least..=most {
                    add(counted, values.iter().map(|&value| u32::from(value == counted)).sum::<u32>().into());
                }
            }
            (span @ ..FEW, _) => {
                let mut sums = [[0.0; FEW]; 4];
                for (row, &value) in values.iter().enumerate() {
                    sums[row % 4][value.abs_diff(least) as usize % FEW] +=
                        weights.map_or(1.0, |weights| weights[row]);
                }
                (0..=span)
                    .for_each(|above| add(least + above as i32, sums.iter().map(|sums| sums[above]).sum()));
            }
            _ => values
                .iter()
                .enumerate()
                .for_each(|(row, &value)| add(value, weights.map_or(1.0, |weights| weights[row]))),
        }
    }
}

impl GroupTally {
    pub fn add(&mut self, other: &GroupTally) {
        self.weight += other.weight;
        self.answers.resize(self.answers.len().max(other.answers.len()), AnswerTally::default());
        for (ours, theirs) in self.answers.iter_mut().zip(&other.answers) {
            theirs
                .values
                .iter()
                .for_each(|(&value, weight)| *ours.values.entry(value).or_default() += weight);
            ours.sums.iter_mut().zip(theirs.sums).for_each(|(ours, theirs)| ours.add(theirs));
            ours.weighted_sum += theirs.weighted_sum;
        }
    }

    /// Counts the `listed` rows of a batch, or all of its rows.
    fn count(
        &mut self,
        questions: &Questions,
        evaluator: &Evaluator,
        batch: &Batch<'_>,
        listed: Option<&[u16]>,
        weights: Option<&[f64]>,
    ) {
        let (mut wholes, mut fractions, mut gathered_weights) = (Vec::new(), Vec::new(), Vec::new());
        let weights = weights.map(|weights| gather(&weights[..batch.rows], listed, &mut gathered_weights));
        self.weight +=
            weights.map_or(listed.map_or(batch.rows, <[u16]>::len) as f64, |weights| weights.iter().sum());
        self.answers.resize_with(questions.asked.len(), AnswerTally::default);
        batch.level.accelerate(
            #[inline(always)]
            || {
                for ((tally, question), &id) in
                    self.answers.iter_mut().zip(&questions.asked).zip(&evaluator.plan.answers)
                {
                    let column = evaluator.column(id);
                    match question.expression.type_of {
                        Type::Number(bounds) => tally.count_fractions(
                            bounds,
                            gather(&column.fractions()[..batch.rows], listed, &mut fractions),
                            weights,
                        ),
                        _ => tally.count_wholes(
                            gather(&column.wholes()[..batch.rows], listed, &mut wholes),
                            weights,
                        ),
                    }
                }
            },
        );
    }
}

/// Returns the `listed` rows of a column, copied into `buffer`, or the whole column.
#[inline(always)]
fn gather<'a, T: Copy>(column: &'a [T], listed: Option<&[u16]>, buffer: &'a mut Vec<T>) -> &'a [T] {
    let Some(rows) = listed else { return column };
    buffer.clear();
    buffer.extend(rows.iter().map(|&row| column[usize::from(row)]));
    buffer
}

impl AskShard {
    pub(super) fn add(&mut self, other: &AskShard) {
        (self.deals, self.weight) = (self.deals + other.deals, self.weight + other.weight);
        other.groups.iter().for_each(|(&value, group)| self.groups.entry(value).or_default().add(group));
    }

    /// Counts a batch that `evaluator` has just been run on. `kept` has the rows that meet the condition.
    pub(super) fn count(
        &mut self,
        questions: &Questions,
        evaluator: &Evaluator,
        batch: &Batch<'_>,
        kept: RowSet,
    ) {
        (self.deals, self.weight) = (self.deals + batch.rows as f64, self.weight + batch.rows as f64);
        self.count_groups(questions, evaluator, batch, kept, None);
    }

    /// Like [`AskShard::count`], for rows that have weights and stand for `deals` deals in all.
    pub(super) fn count_weighted(
        &mut self,
        questions: &Questions,
        evaluator: &Evaluator,
        batch: &Batch<'_>,
        kept: RowSet,
        deals: f64,
        weights: &[f64; ROWS],
    ) {
        (self.deals, self.weight) =
            (self.deals + deals, self.weight + weights[..batch.rows].iter().sum::<f64>());
        self.count_groups(questions, evaluator, batch, kept, Some(weights));
    }

    fn count_groups(
        &mut self,
        questions: &Questions,
        evaluator: &Evaluator,
        batch: &Batch<'_>,
        kept: RowSet,
        weights: Option<&[f64]>,
    ) {
        let mut count = |value, listed: Option<&[u16]>| {
            self.groups.entry(value).or_default().count(questions, evaluator, batch, listed, weights);
        };
        match evaluator.plan.by {
            _ if kept.is_empty() => {}
            None if kept.count() as usize == batch.rows => count(0, None),
            None => count(0, Some(&kept.rows().map(|row| row as u16).collect::<Vec<_>>())),
            Some(by) => {
                let (values, mut groups) = (evaluator.column(by).wholes(), FxHashMap::<_, Vec<_>>::default());
                kept.rows().for_each(|row| groups.entry(values[row]).or_default().push(row as u16));
                groups.iter().for_each(|(&value, rows)| count(value, Some(rows)));
            }
        }
    }
}
