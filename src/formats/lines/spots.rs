//! Converts a line that holds ranges to the form that equity parses: `AhKh | QQ+,AK / Qh Jh 2c`.

use std::borrow::Cow;

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::BOARD;
use itertools::Itertools;

use super::grammar;
use super::line::LineReader;
use crate::formats::tables::{Dialect, Grouping};
use crate::formats::{Fault, Notation, Reading};

impl LineReader {
    /// Returns the text of a line that has just failed to parse as cards, if it may hold ranges instead.
    pub fn written_spot<'l>(
        &self,
        line: &'l [u8],
        fault: &Fault,
        reading: &Reading,
        dialect: &Dialect,
    ) -> Option<Result<Cow<'l, str>, Fault>> {
        let is_too_wide = matches!(fault, Fault::TooManyCards(_))
            || matches!(fault, Fault::UnclearSeats(_))
                && (self.found.bars != 0 || dialect.grouping.is_some());
        if reading.notation != Notation::Cards || !(fault.is_not_a_card() || is_too_wide) {
            return None;
        }
        let cells = || self.fields.iter().map(|field| unquoted(&line[field.clone()])).collect_vec();
        let is_row = || {
            dialect.header_width.is_some()
                && dialect.delimiter.parts(line)
                && memchr::memchr2(b'|', b'/', line).is_none()
        };
        Some(match &dialect.grouping {
            Some(grouping) if self.lacks_a_street(grouping, line) => Err(Fault::MissingStreet),
            Some(grouping) if self.fits(grouping, line) => {
                by_header(&cells(), grouping, reading.columns.is_some()).map(Cow::from)
            }
            _ if reading.is_table() => Ok(by_place(cells()).into()),
            None if is_row() => Err(Fault::NoSeatNamed),
            _ => Ok(
                match (
                    line[grammar::text_start(line)..].trim_ascii(),
                    unquoted(&line[grammar::text_start(line)..]),
                ) {
                    ([b'"', ..], cell) if !cell.contains(['"', '|', '/']) => spot(&[cell], "").into(),
                    ([b'"', ..], text) if text.contains('"') => String::from_utf8_lossy(line),
                    (_, text) => text,
                },
            ),
        })
    }
}

/// Builds a spot from the cells that the header assigns to the seats and the board. Many values parse as a
/// range, such as an id of 22 or a rate of 55%, so a cell counts as one only if its name says so or the user
/// selected it.
fn by_header(cells: &[Cow<'_, str>], grouping: &Grouping, is_picked: bool) -> Result<String, Fault> {
    let cell = |&field: &usize| cells.get(field).map_or("", AsRef::as_ref);
    let is_one_card = |field: &usize| {
        cell(field) == "??" || cell(field).parse::<Hand>().is_ok_and(|cards| cards.len() <= 1)
    };
    let is_stray = |field: &&usize| cell(field).parse::<Hand>().is_err() && !grouping.may_be_range(**field);
    let mut seats = Vec::new();
    for fields in &grouping.seats {
        if fields.iter().all(is_one_card) {
            seats.push(fields.iter().map(cell).join(" "));
        } else if !is_picked && let Some(&field) = fields.iter().find(is_stray) {
            return Err(Fault::StrayField(grouping.name(field)));
        } else if is_picked || grouping.are_numbered_alike(fields) {
            seats.extend(fields.iter().map(cell).filter(|cell| !cell.is_empty()).map(str::to_owned));
        } else {
            return Err(Fault::OneSeatTwice(grouping.name(fields[0]), grouping.name(fields[1])));
        }
    }
    while seats.len() > 1 && seats.pop_if(|seat| seat.trim().is_empty()).is_some() {}
    Ok(spot(&seats, &grouping.board.iter().map(cell).join(" ")))
}

/// Builds a spot in which each cell is a seat, except that the last may be the board.
fn by_place(mut cells: Vec<Cow<'_, str>>) -> String {
    let is_board = |text: &mut Cow<'_, str>| {
        text.parse::<Hand>().is_ok_and(|cards| cards.is_empty() || BOARD.allows(cards.len()))
    };
    let board = cells.pop_if(is_board).unwrap_or_default();
    spot(&cells, &board)
}

/// Joins seats and a board into a spot. A lone seat with commas is put in braces, so that it parses as one range.
fn spot(seats: &[impl AsRef<str>], board: &str) -> String {
    match seats.iter().map(AsRef::as_ref).exactly_one() {
        Ok(only) if only.contains(',') && !only.contains(['{', '}']) => format!("{{{only}}} / {board}"),
        _ => format!("{} / {board}", seats.iter().map(AsRef::as_ref).join(" | ")),
    }
}

fn unquoted(text: &[u8]) -> Cow<'_, str> {
    let text = text.trim_ascii();
    String::from_utf8_lossy(
        text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\"")).unwrap_or(text),
    )
}
