//! Bytes to deals: a folder or file for each format. They know no command.
//!
//! A format says where its input may be cut, and hands the records of a chunk to a [`Scan`].

mod acpc;
mod deal;
mod fault;
mod flat;
mod lines;
pub mod npy;
mod record;
mod request;
mod scan;
mod shape;
mod tables;
mod uci;

pub use acpc::LoggedHand;
pub use deal::{Deal, LineError};
use fault::Fault;
pub use lines::{Survey, is_passed_over, survey};
pub use record::{Batch, Record, Unwanted};
pub use request::{Event, Listener, Notation, OnError, Reading, Request, Wanted};
pub use scan::{REPORTED_FAULTS, Scan, Scanned, Scratch};
pub use shape::Shape;
pub use tables::Columns;

use crate::input::{FileError, Source, Uncut};

/// A format, as it was found in one input.
pub trait InputFormat: Sync {
    /// By how much [`InputFormat::read`] will move the line number on.
    fn count_lines(&self, chunk: &[u8]) -> u64;

    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>);
}

/// An input, at its first record.
pub struct Begun {
    pub source: Source,
    pub format: Box<dyn InputFormat>,
    pub lines_before: u64,
}

/// Knows an input's format by its first bytes, and reads up to its first record.
pub fn open(input: Uncut, request: &Request<'_>) -> Result<Begun, FileError> {
    match input.head() {
        head if npy::begins(head) => npy::open(input, request),
        _ => lines::open(input, request),
    }
}
