//! Reads the lines before a file's first record.

use croupier_core::quote::excerpt;

use super::headings::{Headings, is_rule};
use super::{grammar, likeness};
use crate::formats::tables::Dialect;
use crate::formats::{Event, Fault};
use crate::input::{BadLine, Chunk, FileError, Source, lines};

/// A summary of the lines before the first record.
#[derive(Default)]
pub struct Preamble {
    pub lines: u64,
    /// The number of bytes before the first non-empty record.
    pub bytes: u64,
    pub dialect: Dialect,
}

impl Preamble {
    /// Skips the first `count` lines, whatever they hold.
    fn of_lines(source: &mut Source, count: u64) -> Result<Preamble, FileError> {
        let mut read = Preamble::default();
        while read.lines < count
            && let Some(mut chunk) = source.wait_for_next()?
        {
            while read.lines < count && !chunk.is_empty() {
                let (line, length) = lines::first(&chunk);
                lines::check_length(line)
                    .map_err(|cause| BadLine::new(&source.name, read.lines + 1, cause))?;
                (read.lines, read.bytes) = (read.lines + 1, read.bytes + length as u64);
                chunk.advance(length);
            }
            source.put_back(chunk);
        }
        Ok(read)
    }

    /// Puts the empty `rows` back into `source`, in front of the `rest` of a chunk, so that they are read as records.
    fn put_back_empty_rows(self, rows: Vec<u8>, rest: Option<Chunk>, source: &mut Source) -> Preamble {
        let lines = self.lines - lines::count(&rows);
        source.put_back(match rest {
            Some(rest) if rows.is_empty() => rest,
            rest => Chunk::from([&rows, rest.as_deref().unwrap_or_default()].concat()),
        });
        Preamble { lines, ..self }
    }
}

impl Headings<'_> {
    /// Reads up to the first record, and leaves that at the front of `source`.
    pub fn skip(self, source: &mut Source) -> Result<Preamble, FileError> {
        let (file, reading) = (&source.name.clone(), self.request.reading);
        let bad_line = |line, fault: Fault| FileError::from(BadLine::new(file, line, fault.worded(reading)));
        let note = |line, text: &str| (self.request.listener)(Event::Note { file, line: Some(line), text });
        let mut read = Preamble::of_lines(source, reading.skip_lines.unwrap_or(0))?;
        let allowed = if reading.skip_lines.is_some() { 0 } else { self.allowed };
        // Track the last heading and the empty rows below it. Those rows are records unless another heading follows.
        let (mut count, mut last, mut empty_rows) = (0, None::<(u64, Vec<u8>)>, Vec::new());
        while let Some(mut chunk) = source.wait_for_next()? {
            while !chunk.is_empty() {
                let ((line, length), number) = (lines::first(&chunk), read.lines + 1);
                let header = last.as_ref().map(|(_, heading)| &heading[..]);
                check_is_text(line).map_err(|fault| bad_line(number, fault))?;
                let is_empty = grammar::is_empty(line) && empty_rows.len() < lines::LONGEST;
                let is_row = || reading.columns.is_some() && self.rows(line).next().is_some();
                if is_empty || grammar::is_comment(line) && !is_row() {
                    // A spreadsheet may leave an empty row between a title and the records.
                    let is_spacer = header.is_some_and(|title| self.header(title).is_none())
                        && line.iter().any(|byte| b",;\t".contains(byte));
                    if !empty_rows.is_empty() || is_empty && !is_spacer {
                        empty_rows.extend(line.iter().chain(b"\n"));
                    }
                } else if count < allowed && !self.is_record(line, header) {
                    let heading = &line[grammar::text_start(line)..];
                    self.check_seats(heading).map_err(|fault| bad_line(number, fault))?;
                    note(number, &format!("skipped the header \"{}\"", excerpt(heading)));
                    if !is_rule(heading) || last.is_none() {
                        last = Some((number, heading.to_vec()));
                    }
                    (count, empty_rows) = (count + 1, Vec::new());
                } else {
                    read.dialect = self.dialect(line, header);
                    if let Some((number, header)) = &last {
                        self.check_ids(header, line, read.dialect.delimiter)
                            .map_err(|fault| bad_line(*number, fault))?;
                    }
                    if allowed > 0 {
                        self.check_first(line, &read.dialect, last.is_none())
                            .map_err(|fault| bad_line(number, fault))?
                            .iter()
                            .for_each(|text| note(number, text));
                    }
                    return Ok(read.put_back_empty_rows(empty_rows, Some(chunk), source));
                }
                (read.lines, read.bytes) = (number, read.bytes + length as u64);
                chunk.advance(length);
            }
        }
        match last.filter(|_| lines::split(&empty_rows).all(grammar::is_blank)) {
            Some((line, heading)) => Err(bad_line(line, Fault::OnlyHeadings(excerpt(&heading)))),
            None => Ok(read.put_back_empty_rows(empty_rows, None, source)),
        }
    }
}

/// Rejects a line of binary data. A record may have one stray control byte, but compressed data that happens to
/// contain some cards has more.
fn check_is_text(line: &[u8]) -> Result<(), Fault> {
    let seen = &line[..line.len().min(lines::LONGEST + 1)];
    let controls = seen.iter().filter(|byte| matches!(byte, 0..=8)).count();
    if controls > 1 || controls == 1 && !likeness::is_like_cards(&String::from_utf8_lossy(seen)) {
        Err(Fault::Binary(excerpt(line)))
    } else {
        Ok(lines::check_length(line)?)
    }
}
