//! The column of a node's values, and the cheap operations on columns.

use std::ops::Range;

use croupier_core::cards::Card;
use croupier_core::game::Showdown;
use croupier_core::kernels::{Batch, ROWS, RowSet};
use croupier_core::ranking::TIER_SHIFT;

use crate::questions::language::{Arithmetic, Comparison};
use crate::questions::masks;
use crate::questions::plan::{Node, Operation, Plan, each_place};

/// Up to this many rows are quicker one by one.
pub(super) const FEW: usize = 6;

/// One value for each row of a batch. The node's operation says which of the three views is meant.
pub struct Values(Vec<u64>);

impl Values {
    /// Allocates a node's columns, and fills them if it is a constant.
    pub(super) fn for_node(node: &Node) -> Values {
        Values(match node.operation {
            Operation::Whole(constant) => vec![bytemuck::cast([constant; 2]); ROWS],
            Operation::Fraction(bits) => vec![bits; ROWS],
            Operation::Potential | Operation::Equities => vec![0; ROWS * node.inputs.len()],
            _ => vec![0; ROWS],
        })
    }

    #[inline(always)]
    pub fn wholes(&self) -> &[i32; ROWS] {
        bytemuck::from_bytes(bytemuck::cast_slice(&self.0[..ROWS / 2]))
    }

    #[inline(always)]
    pub fn fractions(&self) -> &[f64] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub(super) fn masks(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn wholes_mut(&mut self) -> &mut [i32] {
        &mut bytemuck::cast_slice_mut(&mut self.0)[..ROWS]
    }

    #[inline(always)]
    pub(super) fn fractions_mut(&mut self) -> &mut [f64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    #[inline(always)]
    pub(super) fn masks_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// Returns those of the `wanted` rows of a yes or no that are yes.
    #[inline(always)]
    pub(super) fn true_rows(&self, batch: &Batch<'_>, wanted: RowSet) -> RowSet {
        match wanted.count() as usize {
            ..=FEW => wanted.filter(|row| self.wholes()[row] == 1),
            _ => wanted & RowSet::of_ones(batch.level, self.wholes()),
        }
    }

    /// Sets every row to `usual`, but for the `exceptions`, which get the opposite.
    #[inline(always)]
    pub(super) fn fill_truths(&mut self, usual: bool, exceptions: RowSet) {
        let truths = self.wholes_mut();
        truths.fill(usual.into());
        exceptions.rows().for_each(|row| truths[row] = (!usual).into());
    }

    /// Computes at least the `wanted` rows of a cheap node, and returns how many rows it computed.
    pub(super) fn compute_cheaply(
        &mut self,
        plan: &Plan,
        batch: &Batch<'_>,
        node: &Node,
        earlier: &[Values],
        wanted: RowSet,
    ) -> usize {
        batch.level.accelerate(
            #[inline(always)]
            || {
                let (count, mut singles) = (wanted.count() as usize, wanted.rows());
                let mut next =
                    if count > FEW { Some(0..batch.rows) } else { singles.next().map(|row| row..row + 1) };
                while let Some(rows) = next {
                    Stretch { values: self, rows }.compute(plan, batch, node, earlier);
                    next = singles.next().filter(|_| count <= FEW).map(|row| row..row + 1);
                }
                if count > FEW { batch.rows } else { count }
            },
        )
    }
}

/// Some consecutive rows of a column that are being computed.
struct Stretch<'a> {
    values: &'a mut Values,
    rows: Range<usize>,
}

impl Stretch<'_> {
    #[inline(always)]
    fn wholes(&mut self) -> &mut [i32] {
        &mut self.values.wholes_mut()[self.rows.clone()]
    }

    #[inline(always)]
    fn fractions(&mut self) -> &mut [f64] {
        &mut self.values.fractions_mut()[self.rows.clone()]
    }

    /// Sets each row to whether `test` holds for that row of two columns.
    #[inline(always)]
    fn test<T: Copy>(&mut self, [left, right]: [&[T]; 2], test: impl Fn(T, T) -> bool) {
        for ((out, &left), &right) in self.wholes().iter_mut().zip(left).zip(right) {
            *out = test(left, right).into();
        }
    }

    #[inline(always)]
    fn compare<T: Copy>(&mut self, comparison: Comparison, sides: [&[T]; 2], is_less: impl Fn(T, T) -> bool) {
        match comparison {
            Comparison::Equal => {
                self.test(sides, |left, right| !(is_less(left, right) | is_less(right, left)))
            }
            Comparison::Unequal => {
                self.test(sides, |left, right| is_less(left, right) | is_less(right, left))
            }
            Comparison::Less => self.test(sides, is_less),
            Comparison::AtMost => self.test(sides, |left, right| !is_less(right, left)),
            Comparison::Greater => self.test(sides, |left, right| is_less(right, left)),
            Comparison::AtLeast => self.test(sides, |left, right| !is_less(left, right)),
        }
    }

    #[inline(always)]
    fn compute(
        &mut self,
        plan: &Plan,
        batch: &Batch<'_>,
        Node { operation, inputs, .. }: &Node,
        columns: &[Values],
    ) {
        let (Range { start, end }, game) = (self.rows.clone(), plan.seating.game);
        let wholes = |input: usize| &columns[inputs[input]].wholes()[start..end];
        let fractions = |input: usize| &columns[inputs[input]].fractions()[start..end];
        let masks = |input: usize| &columns[inputs[input]].masks()[start..end];
        let (all_wholes, all_fractions) = ((0..inputs.len()).map(wholes), (0..inputs.len()).map(fractions));
        match *operation {
            Operation::Cards(places) => {
                let out = &mut self.values.masks_mut()[start..end];
                out.fill(0);
                for place in each_place(places) {
                    for (mask, &id) in out.iter_mut().zip(&batch.columns[place][start..end]) {
                        *mask |= Card::mask_of_id(id);
                    }
                }
            }
            Operation::Measure(measure) => masks::measure(measure, masks(0), self.wholes()),
            Operation::Set => self.test([masks(0), masks(1)], masks::is_set),
            Operation::HoldsOverpair => self.test([masks(0), masks(1)], masks::holds_overpair),
            Operation::HoldsTopRank => self.test([masks(0), masks(1)], masks::holds_top_rank),
            Operation::StraightOuts => {
                masks::straight_outs(game, plan.live, [masks(0), masks(1)], self.wholes())
            }
            Operation::FlushOuts => masks::flush_outs(game, plan.live, [masks(0), masks(1)], self.wholes()),
            Operation::Category => map(self.wholes(), wholes(0), |score| score >> TIER_SHIFT),
            Operation::Not => map(self.wholes(), wholes(0), |truth| truth ^ 1),
            Operation::ToFraction => map(self.fractions(), wholes(0), f64::from),
            Operation::Floor { is_fraction: true } => {
                map(self.fractions(), fractions(0), |number| nudged(number).floor())
            }
            Operation::Floor { .. } => {
                map(self.wholes(), fractions(0), |number| nudged(number).floor() as i32)
            }
            Operation::Column(column) => {
                self.fractions().copy_from_slice(&columns[inputs[0]].fractions()[column * ROWS..][start..end])
            }
            Operation::All => fold(self.wholes(), all_wholes, |all, truth| all & truth),
            Operation::Any => fold(self.wholes(), all_wholes, |any, truth| any | truth),
            Operation::If { is_fraction: true } => {
                choose(self.fractions(), wholes(0), [fractions(1), fractions(2)])
            }
            Operation::If { .. } => choose(self.wholes(), wholes(0), [wholes(1), wholes(2)]),
            Operation::Compare { comparison, is_fraction: true } => {
                self.compare(comparison, [fractions(0), fractions(1)], |left, right| nudged(left) < right)
            }
            Operation::Compare { comparison, .. } => {
                self.compare(comparison, [wholes(0), wholes(1)], |left, right| left < right)
            }
            Operation::Calculate { arithmetic, is_fraction: true } => {
                fold(self.fractions(), all_fractions, |left, right| arithmetic.of_fractions(left, right))
            }
            // Whole numbers wrap, because the rows that nothing needs hold arbitrary values.
            Operation::Calculate { arithmetic, .. } => match arithmetic {
                Arithmetic::Add => fold(self.wholes(), all_wholes, i32::wrapping_add),
                Arithmetic::Subtract => fold(self.wholes(), all_wholes, i32::wrapping_sub),
                Arithmetic::Multiply => fold(self.wholes(), all_wholes, i32::wrapping_mul),
                Arithmetic::Min => fold(self.wholes(), all_wholes, i32::min),
                Arithmetic::Max => fold(self.wholes(), all_wholes, i32::max),
                Arithmetic::Divide => unreachable!("a quotient is a fraction"),
            },
            Operation::Ahead(seat) => map(self.wholes(), masks(0), |winners| (winners >> seat) as i32 & 1),
            Operation::Wins(seat) => map(self.wholes(), masks(0), |winners| {
                i32::from((winners | winners >> 32) as u32 == 1 << seat)
            }),
            Operation::Share(seat) => map(self.fractions(), masks(0), |winners| {
                Showdown::share_of(seat, [winners as u32, (winners >> 32) as u32])
            }),
            // The rest are constants, are supplied, or are not cheap.
            _ => {}
        }
    }
}

/// Raises a fraction by more than rounding can have lowered it, so that `0.1 + 0.2 = 0.3` and `floor(100 * 0.29) = 29`.
#[inline(always)]
fn nudged(number: f64) -> f64 {
    number + number.abs() * 1e-13
}

// These are `for` loops, because `for_each` may not be inlined, and would then lose the vector instructions.

#[inline(always)]
fn map<T: Copy, U>(out: &mut [U], column: &[T], change: impl Fn(T) -> U) {
    for (out, &value) in out.iter_mut().zip(column) {
        *out = change(value);
    }
}

#[inline(always)]
fn fold<'a, T: Copy + 'a>(
    out: &mut [T],
    mut columns: impl Iterator<Item = &'a [T]>,
    join: impl Fn(T, T) -> T,
) {
    map(out, columns.next().unwrap_or_default(), |first| first);
    for column in columns {
        for (out, &value) in out.iter_mut().zip(column) {
            *out = join(*out, value);
        }
    }
}

#[inline(always)]
fn choose<T: Copy>(out: &mut [T], conditions: &[i32], [then, otherwise]: [&[T]; 2]) {
    for (out, (&condition, (&then, &otherwise))) in
        out.iter_mut().zip(conditions.iter().zip(then.iter().zip(otherwise)))
    {
        *out = if condition != 0 { then } else { otherwise };
    }
}
