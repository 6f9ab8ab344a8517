//! What a command plugs into the pipeline.

use super::{Fault, FileLabel, Kind, LoggedHand, Shape};
use crate::corpus::Buffer;
use crate::kernels::score::{self, Scores};
use crate::kernels::{Column, Level};
use crate::ranking::Rules;

/// Where a record stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a FileLabel,
    /// From 1: in the file if the step's output names lines, and otherwise in the chunk.
    pub line: u64,
}

impl Place<'_> {
    #[inline]
    pub fn after(self, lines: usize) -> Self {
        Place { line: self.line + lines as u64, ..self }
    }
}

/// Consecutive lines of one shape, whose cards have been checked.
pub struct Batch<'a> {
    pub first: Place<'a>,
    pub shape: Shape,
    pub columns: &'a [Column],
    pub rows: usize,
}

impl Batch<'_> {
    /// Fills in each seat's scores.
    pub fn score(&self, level: Level, rules: Rules, scores: &mut [Scores]) {
        for (seat, scores) in self.shape.hands().zip(scores) {
            score::seat(level, rules, self.columns, &seat, self.rows, scores);
        }
    }
}

/// Turns the records of one chunk into output and a tally. Chunks are worked on in parallel.
pub trait Step: Sync {
    type Tally: Default + Send;

    fn kind(&self) -> Kind;

    /// Whether the output is several times the input, or names lines. Chunks are then small, and
    /// their lines are counted before they are worked on.
    fn is_wordy(&self) -> bool {
        false
    }

    /// May refuse a record of so many cards.
    fn admit(&self, _cards: usize) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether [`Step::admit`] has made up its mind. Until then, chunks are taken one at a time.
    fn is_settled(&self) -> bool {
        true
    }

    // A step takes the forms of record that its kind allows, and never sees the others.

    fn batch(&self, _batch: &Batch<'_>, _tally: &mut Self::Tally, _out: &mut Buffer) {}

    fn logged(&self, _place: Place<'_>, _hand: &LoggedHand, _tally: &mut Self::Tally, _out: &mut Buffer) {}

    /// Takes some of the first masks, at least one unless that is no hand, and says how many.
    fn masks(
        &self,
        _first: Place<'_>,
        _masks: &[[u8; 8]],
        _tally: &mut Self::Tally,
        _out: &mut Buffer,
    ) -> usize {
        0
    }

    /// Stands in for a bad line, under `--on-error mark`.
    fn mark(&self, _place: Place<'_>, _fault: &Fault, _tally: &mut Self::Tally, _out: &mut Buffer) {}
}
