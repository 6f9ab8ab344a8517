//! Events as bits: a byte for each deal of a batch, so that one plain loop over vectors handles eight at once.

use std::array;

use crate::kernels::{Column, ROWS, VectorLevel};

/// For each row, a bit for each event that it has. Rows past the batch's end hold anything.
pub type Marks = Column;

/// Checked deals, a column for each position.
#[derive(Clone, Copy)]
pub struct Deals<'a> {
    pub level: VectorLevel,
    pub columns: &'a [Column],
    pub rows: usize,
}

/// The bit of an event, if it happened.
#[inline(always)]
pub fn mark(event: u8, happened: bool) -> u8 {
    if happened { event } else { 0 }
}

/// Changes each row's byte by that of `other`.
#[inline(always)]
pub fn update(column: &mut Column, other: &Column, change: impl Fn(u8, u8) -> u8) {
    column.iter_mut().zip(other.iter()).for_each(|(ours, &theirs)| *ours = change(*ours, theirs));
}

/// For each number from 1 to `most`, the events that at least so many of `all` have.
#[inline(always)]
pub fn at_least(most: usize, all: &[Marks]) -> Vec<Marks> {
    let mut found = vec![Marks::default(); most];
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

/// How many of the first `rows` rows have bytes that pass.
#[inline(always)]
pub fn count(rows: usize, [a, b]: [&Column; 2], passes: impl Fn(u8, u8) -> bool) -> u64 {
    let passing = a.iter().zip(b.iter()).map(|(&a, &b)| u8::from(passes(a, b)));
    if rows < ROWS {
        return passing.take(rows).map(u64::from).sum();
    }
    // Sums stay in byte lanes, which have room for a whole batch.
    let mut sums = [0u8; 32];
    for (a, b) in a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0) {
        sums = array::from_fn(|lane| sums[lane].wrapping_add(passes(a[lane], b[lane]).into()));
    }
    sums.iter().map(|&sum| u32::from(sum)).sum::<u32>().into()
}

/// How many deals had each of eight events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventCounts(pub [u64; 8]);

impl EventCounts {
    #[inline(always)]
    pub fn add(&mut self, marks: &Marks, rows: usize) {
        const LOWEST_BITS: u64 = u64::from_ne_bytes([1; 8]);
        const { assert!(ROWS / 8 <= u8::MAX as usize) };
        let mut marks = *marks;
        marks[rows..].fill(0);
        for (bit, total) in self.0.iter_mut().enumerate() {
            let words = marks.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
            let sums = words.fold(0u64, |sums, word| sums.wrapping_add(word >> bit & LOWEST_BITS));
            *total += sums.to_ne_bytes().into_iter().map(u64::from).sum::<u64>();
        }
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
    fn join(&mut self, other: &u64) {
        *self += other;
    }
}

impl<T: Join> Join for [T] {
    fn join(&mut self, other: &[T]) {
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.join(theirs));
    }
}

impl Join for EventCounts {
    fn join(&mut self, other: &EventCounts) {
        self.0.join(&other.0);
    }
}
