//! What a command plugs into the pipeline.

use super::{Fault, FileLabel, Kind, Shape};
use crate::cards::{Card, Hand};
use crate::corpus::Buffer;
use crate::kernels::Column;

/// Where a record stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a FileLabel,
    /// From 1: in the file if the step's output names lines, and otherwise in the chunk.
    pub line: u64,
}

/// Consecutive lines of one shape, whose cards have been checked.
pub struct Batch<'a> {
    pub first: Place<'a>,
    pub shape: Shape,
    pub columns: &'a [Column],
    pub rows: usize,
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn place(&self, row: usize) -> Place<'a> {
        Place { file: self.first.file, line: self.first.line + row as u64 }
    }

    /// Some of a row's cards, in the order of the line.
    #[inline]
    pub fn cards(&self, row: usize, cards: std::ops::Range<usize>) -> impl Iterator<Item = Card> {
        self.columns[cards].iter().map(move |column| Card::from_valid_id(column[row]))
    }

    #[inline]
    pub fn hand(&self, row: usize, cards: std::ops::Range<usize>) -> Hand {
        self.cards(row, cards).collect()
    }
}

/// Turns the records of one chunk into output and a tally. Chunks are worked on in parallel.
pub trait Step: Sync {
    type Tally: Default + Send;

    fn kind(&self) -> Kind;

    /// Whether the output is several times the input, or names lines. Chunks are then small, and
    /// their lines are counted before they are worked on.
    fn is_wordy(&self) -> bool;

    fn batch(&self, batch: &Batch<'_>, tally: &mut Self::Tally, out: &mut Buffer);

    /// Stands in for a bad line, under `--on-error mark`.
    fn mark(&self, place: Place<'_>, fault: &Fault, tally: &mut Self::Tally, out: &mut Buffer);
}
