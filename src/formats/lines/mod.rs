//! Parses text that has one deal per line, optionally below some headings.

mod dialect;
mod gaps;
mod grammar;
mod headings;
mod labels;
mod likeness;
mod line;
mod notation;
mod preamble;
mod runs;
mod seats;
mod spots;

pub use grammar::{LineCards, is_empty_or_comment};
use headings::Headings;
pub use likeness::is_like_cards;
pub use line::{Line, LineReader};

use super::tables::{Delimiter, Dialect};
use super::{OpenedInput, Request, npy};
use crate::input::{Access, Cut, FileError, Input, Uncut};

pub fn open(input: Uncut, request: &Request<'_>) -> Result<OpenedInput, FileError> {
    let (headings, mut source) = (input.most_headings, input.cut(Cut::LINES)?);
    let preamble = headings.map(|allowed| Headings { request, allowed }.skip(&mut source)).transpose();
    let preamble = source.conclude(preamble)?.unwrap_or_default();
    let delimiter = request.reading.delimiter.map_or(preamble.dialect.delimiter, Delimiter);
    Ok(OpenedInput {
        source,
        format: Box::new(Dialect { delimiter, ..preamble.dialect }),
        lines_before: preamble.lines,
        note: None,
    })
}

/// The facts that are needed to read a text file in parts, on several machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The byte offset of the first record. The first part must extend past it.
    pub first_record: u64,
    /// The delimiter to pass to [`Corpus::delimiter`](crate::Corpus::delimiter) for the later parts.
    pub delimiter: u8,
}

impl Survey {
    /// The maximum length of a line in bytes, which bounds the search for the start of the next line.
    pub const LONGEST_LINE: usize = crate::input::lines::LONGEST;
}

/// Surveys the start of `input`. Returns `None` unless it is plain text that can be split at any line end.
pub fn survey(input: Input, access: &Access, request: &Request<'_>) -> Result<Option<Survey>, FileError> {
    let input = Uncut::open(input, access)?;
    let allowed = input.most_headings.unwrap_or(0);
    if !input.is_plain() || npy::begins(input.head()) {
        return Ok(None);
    }
    let preamble = Headings { request, allowed }.skip(&mut input.cut(Cut::LINES)?)?;
    let Dialect { delimiter: Delimiter(delimiter), grouping, .. } = preamble.dialect;
    Ok(grouping.is_none().then_some(Survey { first_record: preamble.bytes, delimiter }))
}
