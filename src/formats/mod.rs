//! Parses bytes into deals and hands. Each format has its own folder or file, and none knows about commands.
//!
//! A format says where its input may be split into chunks, and passes the records of each chunk to a [`Scan`].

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

/// A parser for the format that was detected in one input.
pub trait InputFormat: Send + Sync {
    /// Returns the number of lines by which [`InputFormat::read`] will advance the line number for `chunk`.
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        crate::input::lines::count(chunk)
    }

    fn read(&self, chunk: &[u8], scan: &mut Scan<'_>);
}

/// An input that is positioned at its first record.
pub struct OpenedInput {
    pub source: Source,
    pub format: Box<dyn InputFormat>,
    pub lines_before: u64,
    /// A note for the user about the input as a whole.
    pub note: Option<String>,
}

/// Detects an input's format from its first bytes, and reads up to its first record.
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
    // Nobody types the input of an audit interactively, so an audit can block until more of it arrives.
    if request.schema.is_as_dealt {
        input.peek(histories::SURVEYED);
    }
    // An ACPC log begins with comments.
    input.peek_while(|head| {
        crate::input::lines::split(head).all(|line| line.starts_with(b"#") || is_empty_or_comment(line))
    });
    match HistoryFormat::of(input.head()) {
        Some(HistoryFormat::Spanning(_)) if request.schema.takes_folders() => {
            histories::open(input, request, false)
        }
        Some(HistoryFormat::Acpc) if request.schema.histories != HistoryPart::Nothing => {
            histories::open_acpc(input, request, request.schema.histories)
        }
        Some(kind) => Err(input.refuse(kind.refusal(), true)),
        None => lines::open(input, request),
    }
}
