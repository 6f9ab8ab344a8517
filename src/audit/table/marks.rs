//! Stores events as bit masks, one byte per deal of a batch, so that one vectorised loop handles eight events at once.

use croupier_core::kernels::ROWS;

/// A bit mask of events for each row. Rows past the end of the batch hold arbitrary values.
pub type Marks = [u8; ROWS];

/// Returns `event` if it happened, and 0 otherwise.
#[inline(always)]
pub fn mark(event: u8, happened: bool) -> u8 {
    if happened { event } else { 0 }
}

/// Replaces each byte of `column` with `change` of that byte and the same row's byte in `other`.
#[inline(always)]
pub fn update(column: &mut [u8; ROWS], other: &[u8; ROWS], change: impl Fn(u8, u8) -> u8) {
    column.iter_mut().zip(other.iter()).for_each(|(ours, &theirs)| *ours = change(*ours, theirs));
}

/// Returns, for each `n` from 1 to `most`, the events that at least `n` of the masks in `all` have.
#[inline(always)]
pub fn at_least(most: usize, all: &[Marks]) -> Vec<Marks> {
    let mut found = vec![[0; ROWS]; most];
    for (before, marks) in all.iter().enumerate() {
        // An event that is already set at one level carries to the next, like the carry in addition.
        let mut carried = *marks;
        for level in found.iter_mut().take(before + 1) {
            for (level, carried) in level.iter_mut().zip(carried.iter_mut()) {
                (*level, *carried) = (*level | *carried, *level & *carried);
            }
        }
    }
    found
}

/// Counts, for each of the lowest `EVENTS` bits, how many of the first `rows` rows have it set.
#[inline(always)]
pub fn count<const EVENTS: usize>(marks: &Marks, rows: usize) -> [u64; EVENTS] {
    // Each byte of a word is a separate counter, and a multiplication adds the counters up at the end.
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

/// Counts that can be collected separately on several threads, and then merged in any order.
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
