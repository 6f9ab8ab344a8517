//! Picks the deals for the table tests. The choice depends only on a deal's number and its cards, not on how
//! the input was read.

use croupier_core::game::Seating;
use croupier_core::kernels::{Column, ROWS};

use super::redeal;
use super::redeal::{mixed, seeds};

/// The number of heads-up deals that are all tested before subsampling begins. Heads-up, a fault shows quickly
/// and a corpus may be huge.
pub const UNSAMPLED: u64 = 1_000_000;
pub const ONE_IN: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Subsample {
    /// The number of deals still to be taken before subsampling begins.
    unsampled: u64,
}

impl Subsample {
    pub fn applies_to(table: Seating) -> bool {
        table.seats == 2 && redeal::can_seed(table)
    }

    pub fn new(table: Seating) -> Subsample {
        Subsample { unsampled: if Subsample::applies_to(table) { UNSAMPLED } else { u64::MAX } }
    }

    /// Creates a subsample for deals that come after the first [`UNSAMPLED`].
    pub fn later(table: Seating) -> Subsample {
        Subsample { unsampled: Subsample::new(table).unsampled - UNSAMPLED }
    }

    pub fn has_begun(self) -> bool {
        self.unsampled == 0
    }

    /// Returns the indices of the rows to test among the next `rows` deals.
    #[inline(always)]
    pub fn pick<'a>(&mut self, columns: &[Column], rows: usize, picked: &'a mut [u16; ROWS]) -> &'a [u16] {
        let mut count = self.unsampled.min(rows as u64) as usize;
        self.unsampled -= count as u64;
        picked[..count].iter_mut().zip(0..).for_each(|(place, row)| *place = row);
        if count < rows {
            let mut seeds = seeds(columns);
            seeds.iter_mut().for_each(|seed| *seed = mixed(*seed));
            for (row, &seed) in seeds[..rows].iter().enumerate().skip(count) {
                picked[count % ROWS] = row as u16;
                count += usize::from(seed <= u32::MAX / ONE_IN);
            }
        }
        &picked[..count]
    }
}
