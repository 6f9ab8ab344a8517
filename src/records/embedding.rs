//! What the Python package needs of the readers, beside the pipeline.

use super::fields::Dialect;
use super::headings::{Headings, MOST_HEADINGS, Preamble};
use super::line::{Line, LineReader};
use super::{Error, Fault, Kind, Reading};
use crate::cards::{Card, CardError, Hand};
use crate::corpus::{Access, Input, Source};
use crate::ranking::{Holding, Rules};

/// A line of `rank`.
pub fn one_hand(line: &[u8], rules: Rules) -> Result<Holding, Fault> {
    let (mut reader, reading) = (LineReader::default(), Reading::on_one_thread(rules));
    let read = reader.read(line, Kind::OneHand, &reading, &Dialect::default()).map_err(|fault| match fault {
        Fault::OtherColumn(error) => error.into(),
        other => other,
    });
    let Line::Cards(shape) = read? else { return Err(CardError::HandSize(0).into()) };
    let (hole, board) = reader.spread.ids().split_at(shape.board().start);
    let [hole, board] =
        [hole, board].map(|ids| ids.iter().map(|&id| Card::from_valid_id(id)).collect::<Hand>());
    Ok(Holding::of(hole, board))
}

/// What stands before the first record, if the input is plain text that can be cut at any line end.
pub fn survey(input: Input, kind: Kind, reading: &Reading) -> Result<Option<Preamble>, Error> {
    let file = input.name();
    let mut source = Source::open(input, Access { threads: 1, ..reading.access })
        .map_err(|cause| Error::read(&file, cause))?;
    let headings = Headings { file: &file, kind, reading, listener: &|_| {}, allowed: MOST_HEADINGS };
    let preamble = source.is_plain_text().then(|| headings.pass_over(&mut source)).transpose()?;
    Ok(preamble.filter(|preamble| preamble.dialect.grouping.is_none()))
}
