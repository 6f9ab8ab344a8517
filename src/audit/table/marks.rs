//! Events as bits: a byte for each deal of a batch, so that one plain loop over vectors handles eight at once.

use croupier_core::kernels::ROWS;

/// For each row, a bit for each event that it has. Rows past the batch's end hold anything.
pub type Marks = [u8; ROWS];

/// The bit of an event, if it happened.
#[inline(always)]
pub fn mark(event: u8, happened: bool) -> u8 {
    if happened { event } else { 0 }
}

/// Changes each row's byte by that of `other`.
#[inline(always)]
pub fn update(column: &mut [u8; ROWS], other: &[u8; ROWS], change: impl Fn(u8, u8) -> u8) {
    column.iter_mut().zip(other.iter()).for_each(|(ours, &theirs)| *ours = change(*ours, theirs));
}

/// For each number from 1 to `most`, the events that at least so many of `all` have.
#[inline(always)]
pub fn at_least(most: usize, all: &[Marks]) -> Vec<Marks> {
    let mut found = vec![[0; ROWS]; most];
    for (before, marks) in all.iter().enumerate() {
        // As in addition, what a level has already is carried to the next.
        let mut carried = *marks;
        for level in found.iter_mut().take(before + 1) {
            for (level, carried) in level.iter_mut().zip(carried.iter_mut()) {
                (*level, *carried) = (*level | *carried, *level & *carried);
            }
        }
    }
    found
}

/// How many of the first `rows` rows have each of the lowest `EVENTS` bits.
#[inline(always)]
pub fn count<const EVENTS: usize>(marks: &Marks, rows: usize) -> [u64; EVENTS] {
    // The bytes of a word are summed side by side, and then all at once by a multiplication.
    const LOWEST_BITS: u64 = u64::from_ne_bytes([1; 8]);
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const { assert!(ROWS / 8 <= u8::MAX as usize) };
    let mut counts = [0; EVENTS];
    for (bit, count) in counts.iter_mut().enumerate() {
        *count = if rows == ROWS {
            let words = marks.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
            let sums = words.fold(0u64, |sums, word| sums.wrapping_add(word >> bit & LOWEST_BITS));
            ((sums & EVEN_BYTES) + (sums >> 8 & EVEN_BYTES)).wrapping_mul(0x0001_0001_0001_0001) >> 48
        } else {
            marks[..rows].iter().map(|marks| u64::from(marks >> bit & 1)).sum()
        };
    }
    counts
}

/// How many deals had each of eight events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventCounts(pub [u64; 8]);

impl EventCounts {
    #[inline(always)]
    pub fn add(&mut self, marks: &Marks, rows: usize) {
        self.0.join(&count::<8>(marks, rows));
    }

    pub fn of(&self, event: u8) -> u64 {
        self.0[event.trailing_zeros() as usize]
    }
}

/// Counts that can be taken apart, on several threads, and then joined in any order.
pub trait Join {
    fn join(&mut self, other: &Self);
}

impl Join for u64 {
    #[inline(always)]
    fn join(&mut self, other: &u64) {
        *self += other;
    }
}

impl<T: Join> Join for [T] {
    #[inline(always)]
    fn join(&mut self, other: &[T]) {
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.join(theirs));
    }
}

impl Join for EventCounts {
    fn join(&mut self, other: &EventCounts) {
        self.0.join(&other.0);
    }
}
