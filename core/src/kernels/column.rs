//! How kernels hand cards to one another: a batch of rows, stored a column at a time.

use std::borrow::Borrow;
use std::ops::{Deref, DerefMut};

use super::simd::{Simd, Vector};

/// The most rows in a batch.
pub const ROWS: usize = crate::random::GROUP;

/// The first row of each vector of byte lanes, in a form that spares the bounds checks.
#[inline(always)]
pub(super) fn vectors<S: Simd>(_: S, rows: usize) -> impl Iterator<Item = usize> {
    (0..rows.min(ROWS).div_ceil(S::BYTES)).map(|vector| vector * S::BYTES % ROWS)
}

/// One row of the first few columns.
#[inline(always)]
pub(super) fn row_of<const CARDS: usize>(columns: &[impl Borrow<Column>], row: usize) -> [u8; CARDS] {
    std::array::from_fn(|card| columns[card].borrow()[row % ROWS])
}

/// The id of one card position in each row of a batch. Rows past the batch's end hold anything.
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

/// Some of the rows of a batch, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(pub [u64; ROWS / 64]);

impl RowSet {
    /// Takes one vector of rows from the top bits of its bytes.
    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, start: usize, mask: S::Vector) {
        bytemuck::bytes_of_mut(&mut self.0)[start / 8..][..S::BYTES / 8]
            .copy_from_slice(&mask.bits8().to_le_bytes()[..S::BYTES / 8]);
    }

    /// Drops what the last vector had past the end of the batch.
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
