//! The format in which kernels exchange cards: a batch of rows, stored in column-major order.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitOr, Deref, DerefMut, Sub};

use super::simd::{Simd, Vector, VectorLevel, dispatch};

/// The maximum number of rows in a batch.
pub const ROWS: usize = crate::random::GROUP;

/// Returns the first row of each SIMD vector, at one row per byte lane. The `min` and `%` let the compiler
/// remove bounds checks.
#[inline(always)]
pub(super) fn vectors<S: Simd>(_: S, rows: usize) -> impl Iterator<Item = usize> {
    (0..rows.min(ROWS).div_ceil(S::BYTES)).map(|vector| vector * S::BYTES % ROWS)
}

/// Returns the card ids at `row` in the first `CARDS` columns.
#[inline(always)]
pub(super) fn row_of<const CARDS: usize>(columns: &[impl Borrow<Column>], row: usize) -> [u8; CARDS] {
    std::array::from_fn(|card| columns[card].borrow()[row % ROWS])
}

/// The card ids at one position in every row of a batch. Rows past the end of the batch hold arbitrary values.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Column([u8; ROWS]);

impl Default for Column {
    fn default() -> Column {
        Column([0; ROWS])
    }
}

impl Deref for Column {
    type Target = [u8; ROWS];

    #[inline(always)]
    fn deref(&self) -> &[u8; ROWS] {
        &self.0
    }
}

impl DerefMut for Column {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8; ROWS] {
        &mut self.0
    }
}

/// A bit set of the rows of a batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(pub [u64; ROWS / 64]);

impl RowSet {
    /// Returns the set of the first `rows` rows.
    #[inline]
    pub fn first_rows(rows: usize) -> RowSet {
        RowSet(std::array::from_fn(|word| !u64::MAX.unbounded_shl(rows.saturating_sub(64 * word) as u32)))
    }

    /// Returns the rows in which a column of ones and zeros has a one.
    pub fn of_ones(level: VectorLevel, truths: &[i32; ROWS]) -> RowSet {
        #[inline(always)]
        fn kernel<S: Simd>(simd: S, truths: &[i32; ROWS]) -> RowSet {
            let (mut masks, mut ones) = (Column::default(), RowSet::default());
            for (mask, &truth) in masks.iter_mut().zip(truths) {
                *mask = (truth as u8).wrapping_neg();
            }
            for row in vectors(simd, ROWS) {
                ones.set::<S>(row, simd.load(&masks[row..]));
            }
            ones
        }
        dispatch!(level, simd => kernel(simd, truths), else {
            let word = |truths: &[i32; 64]| truths.iter().rev().fold(0, |bits, &truth| bits << 1 | truth as u64);
            RowSet(std::array::from_fn(|index| word(&truths.as_chunks().0[index])))
        })
    }

    /// Returns those of the rows that pass `test`.
    #[inline]
    pub fn filter(self, test: impl Fn(usize) -> bool) -> RowSet {
        let mut passed = RowSet::default();
        self.rows().for_each(|row| passed.0[row / 64] |= u64::from(test(row)) << (row % 64));
        passed
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, bits| any | bits) == 0
    }

    /// Returns the rows in ascending order.
    #[inline]
    pub fn rows(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let row = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(row)
        })
    }

    /// Sets one vector's worth of rows, beginning at row `start`, from the top bit of each byte of `mask`.
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, start: usize, mask: S::Vector) {
        bytemuck::bytes_of_mut(&mut self.0)[start / 8..][..S::BYTES / 8]
            .copy_from_slice(&mask.bits8().to_le_bytes()[..S::BYTES / 8]);
    }

    /// Clears the bits that the last vector set past the end of a batch of `rows` rows.
    #[inline(always)]
    pub(super) fn truncate(&mut self, rows: usize) {
        if let Some(word) = self.0.get_mut(rows / 64) {
            *word &= (1 << (rows % 64)) - 1;
        }
    }

    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.0.iter().map(|bits| u64::from(bits.count_ones())).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}

impl BitAnd for RowSet {
    type Output = RowSet;

    #[inline]
    fn bitand(self, other: RowSet) -> RowSet {
        RowSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for RowSet {
    type Output = RowSet;

    #[inline]
    fn bitor(self, other: RowSet) -> RowSet {
        RowSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for RowSet {
    type Output = RowSet;

    #[inline]
    fn sub(self, other: RowSet) -> RowSet {
        RowSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
