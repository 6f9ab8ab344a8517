//! How kernels hand cards to one another: a batch of rows, stored a column at a time.

use std::ops::{Deref, DerefMut};

/// The most rows in a batch.
pub const ROWS: usize = crate::random::GROUP;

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
    /// Adds the rows `start + i`, for each bit `i` of one vector's worth, that are below `rows`.
    #[inline(always)]
    pub(super) fn insert_bits(&mut self, start: usize, bits: u64, rows: usize) {
        let wanted = u64::MAX >> 64usize.saturating_sub(rows - start);
        self.0[start / 64] |= (bits & wanted) << (start % 64);
    }

    #[inline]
    pub fn contains(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn count(&self) -> u64 {
        self.0.iter().map(|bits| u64::from(bits.count_ones())).sum()
    }

    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }
}
