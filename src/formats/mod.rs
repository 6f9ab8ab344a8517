//! Bytes to deals and hands: a folder or file for each format. They know no command.
//!
//! A format says where its input may be cut, and hands the records of a chunk to a [`Scan`].

mod deal;
mod fault;
mod flat;
pub mod histories;
mod lines;
pub mod npy;
mod record;
mod request;
mod scan;
mod schema;
mod shape;
mod tables;
mod uci;

pub use deal::{Deal, LineError};
pub use fault::Fault;
use histories::HistoryFormat;
pub use lines::{Survey, is_empty_or_comment, survey};
pub use record::Refusal::Unwanted;
pub use record::{Record, Refusal};
pub use request::{Event, Listener, Notation, OnError, Reading, Request};
pub use scan::{REPORTED_FAULTS, Scan, Scanned, Scratch};
pub use schema::{HistoryPart, Schema};
pub use shape::Shape;
pub use tables::Columns;

use crate::input::{FileError, Source, Uncut};

/// A format, as it was found in one input.
pub trait InputFormat: Send + Sync {
    /// By how much [`InputFormat::read`] will move the line number on.
    fn count_lines(&self, chunk: &[u8]) -> u64;

    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>);
}

/// An input, at its first record.
pub struct OpenedInput {
    pub source: Source,
    pub format: Box<dyn InputFormat>,
    pub lines_before: u64,
    /// What the user should know of the whole input.
    pub note: Option<String>,
}

/// Knows an input's format by its first bytes, and reads up to its first record.
pub fn open(mut input: Uncut, request: &Request<'_>) -> Result<OpenedInput, FileError> {
    if request.schema.histories == HistoryPart::Whole {
        return histories::open(input, request, false);
    }
    match (npy::begins(input.head()), request.reading.skip_lines) {
        (true, Some(1..)) => {
            return Err(input.refuse("this is an array, which has no lines to skip".to_owned(), true));
        }
        (true, _) => return npy::open(input, request),
        (false, Some(count @ 1..)) => {
            let kept = crate::input::lines::split(input.head())
                .skip(count as usize)
                .collect::<Vec<_>>()
                .join(&b'\n');
            let refusal = "this is a hand history, whose lines cannot be skipped";
            return if HistoryFormat::of(&kept).is_some() {
                Err(input.refuse(refusal.to_owned(), true))
            } else {
                lines::open(input, request)
            };
        }
        (false, _) => {}
    }
    // Nobody types deals to be audited, so that job can wait to see more.
    if request.schema.takes_folders() {
        input.peek(histories::SURVEYED);
    }
    // An ACPC log begins with comments.
    input.peek_while(|head| {
        crate::input::lines::split(head).all(|line| line.starts_with(b"#") || is_empty_or_comment(line))
    });
    match HistoryFormat::of(input.head()) {
        Some(HistoryFormat::Phh | HistoryFormat::Site) if request.schema.takes_folders() => {
            histories::open(input, request, false)
        }
        Some(HistoryFormat::Acpc) if request.schema.histories != HistoryPart::Nothing => {
            histories::open_acpc(input, request, request.schema.histories)
        }
        Some(kind) => Err(input.refuse(kind.refusal(), true)),
        None => lines::open(input, request),
    }
}
