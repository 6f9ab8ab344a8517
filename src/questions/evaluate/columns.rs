//! The column of a node's values, and the operators of the language on whole columns.

use croupier_core::kernels::{Batch, ROWS, RowSet};
use croupier_core::ranking::TIER_SHIFT;

use crate::questions::plan::{Id, Node, Operation};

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
    pub fn wholes(&self) -> &[i32] {
        &bytemuck::cast_slice(&self.0)[..ROWS]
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

    /// Returns the rows of a yes or no that are yes.
    pub(super) fn true_rows(&self, batch: &Batch<'_>) -> RowSet {
        let mut halves = [0u32; ROWS / 32];
        batch.level.accelerate(
            #[inline(always)]
            || {
                let runs = self.wholes().as_chunks::<32>().0.iter().take(batch.rows.div_ceil(32));
                for (bits, run) in halves.iter_mut().zip(runs) {
                    *bits = (0..32).fold(0, |bits, row| bits | (run[row] as u32) << row);
                }
            },
        );
        RowSet(bytemuck::cast(halves))
    }

    /// Sets each row to whether `test` holds for that row of two columns.
    #[inline(always)]
    pub(super) fn test<T: Copy>(&mut self, [left, right]: [&[T]; 2], test: impl Fn(T, T) -> bool) {
        let pairs = left.iter().zip(right);
        self.wholes_mut()
            .iter_mut()
            .zip(pairs)
            .for_each(|(out, (&left, &right))| *out = test(left, right).into());
    }

    /// Computes an operation that needs nothing but the columns of its inputs. The compiler hoists each `match` on a
    /// comparison or an arithmetic operation out of its loop.
    #[inline(always)]
    pub(super) fn combine(&mut self, operation: Operation, rows: usize, columns: &[Values], inputs: &[Id]) {
        let wholes = |input: usize| &columns[inputs[input]].wholes()[..rows];
        let fractions = |input: usize| &columns[inputs[input]].fractions()[..rows];
        let masks = |input: usize| &columns[inputs[input]].masks()[..rows];
        let (all_wholes, all_fractions) = ((0..inputs.len()).map(wholes), (0..inputs.len()).map(fractions));
        match operation {
            Operation::Category => map(self.wholes_mut(), wholes(0), |score| score >> TIER_SHIFT),
            Operation::Not => map(self.wholes_mut(), wholes(0), |truth| truth ^ 1),
            Operation::ToFraction => map(self.fractions_mut(), wholes(0), f64::from),
            Operation::Floor { is_fraction: true } => map(self.fractions_mut(), fractions(0), f64::floor),
            Operation::Floor { .. } => map(self.wholes_mut(), fractions(0), |number| number.floor() as i32),
            Operation::Column(column) => self.fractions_mut()[..rows]
                .copy_from_slice(&columns[inputs[0]].fractions()[column * ROWS..][..rows]),
            Operation::All => fold(self.wholes_mut(), all_wholes, |all, truth| all & truth),
            Operation::Any => fold(self.wholes_mut(), all_wholes, |any, truth| any | truth),
            Operation::If { is_fraction: true } => {
                choose(self.fractions_mut(), wholes(0), [fractions(1), fractions(2)])
            }
            Operation::If { .. } => choose(self.wholes_mut(), wholes(0), [wholes(1), wholes(2)]),
            Operation::Compare { comparison, is_fraction: true } => {
                self.test([fractions(0), fractions(1)], |left, right| comparison.holds(left, right))
            }
            Operation::Compare { comparison, .. } => {
                self.test([wholes(0), wholes(1)], |left, right| comparison.holds(left, right))
            }
            Operation::Calculate { arithmetic, is_fraction: true } => {
                fold(self.fractions_mut(), all_fractions, |left, right| arithmetic.of_fractions(left, right))
            }
            Operation::Calculate { arithmetic, .. } => {
                fold(self.wholes_mut(), all_wholes, |left, right| arithmetic.of_wholes(left, right))
            }
            Operation::Ahead(seat) => {
                map(self.wholes_mut(), masks(0), |winners| (winners >> seat) as i32 & 1)
            }
            Operation::Wins(seat) => map(self.wholes_mut(), masks(0), |winners| {
                i32::from((winners | winners >> 32) as u32 == 1 << seat)
            }),
            Operation::Share(seat) => map(self.fractions_mut(), masks(0), |winners| {
                croupier_core::game::Showdown::share_of(seat, [winners as u32, (winners >> 32) as u32])
            }),
            // Constants were filled in once.
            _ => {}
        }
    }
}

#[inline(always)]
fn map<T: Copy, U>(out: &mut [U], column: &[T], change: impl Fn(T) -> U) {
    out.iter_mut().zip(column).for_each(|(out, &value)| *out = change(value));
}

#[inline(always)]
fn fold<'a, T: Copy + 'a>(
    out: &mut [T],
    mut columns: impl Iterator<Item = &'a [T]>,
    join: impl Fn(T, T) -> T,
) {
    map(out, columns.next().unwrap_or_default(), |first| first);
    for column in columns {
        out.iter_mut().zip(column).for_each(|(out, &value)| *out = join(*out, value));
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
