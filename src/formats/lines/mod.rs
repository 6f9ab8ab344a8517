//! Text with a deal on each line, perhaps below some headings.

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

/// What it takes to read a text in parts, on several machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The bytes before the first record. The first part must reach past them.
    pub first_record: u64,
    /// For [`Corpus::delimiter`](crate::Corpus::delimiter), in the later parts.
    pub delimiter: u8,
}

impl Survey {
    /// The most bytes in a line, and so the furthest that the next one need be looked for.
    pub const LONGEST_LINE: usize = crate::input::lines::LONGEST;
}

/// `None` unless the input is plain text that can be cut at any line end.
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
