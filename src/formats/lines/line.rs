//! Parses one line of a file, in any form, into validated cards.

use std::ops::Range;

use croupier_core::cards::text;

use super::grammar::{self, LineCards};
use super::notation;
use crate::formats::tables::{Delimiter, Dialect, Grouping};
use crate::formats::{Fault, Notation, OnError, Reading, Schema, Shape, uci};

/// The result of parsing a valid line.
pub enum Line {
    /// A blank line or a comment.
    Skipped,
    /// The cards are in [`LineReader::found`].
    Cards(Shape),
}

#[derive(Default)]
pub struct LineReader {
    pub found: LineCards,
    pub(super) fields: Vec<Range<usize>>,
    picked: Vec<Range<usize>>,
}

impl LineReader {
    #[inline]
    pub fn read(
        &mut self,
        line: &[u8],
        schema: Schema,
        reading: &Reading,
        dialect: &Dialect,
    ) -> Result<Line, Fault> {
        self.read_as_asked(line, schema, reading, dialect).map_err(|fault| match fault {
            Fault::Card(_) | Fault::OtherColumn(_) | Fault::UciFields(_) | Fault::UciSuit(_) => {
                self.advise(fault, line, reading)
            }
            _ => fault,
        })
    }

    #[cold]
    fn advise(&self, fault: Fault, line: &[u8], reading: &Reading) -> Fault {
        let chosen =
            || self.fields.iter().filter_map(|field| line.get(field.clone())).collect::<Vec<_>>().join(&b' ');
        let other = match reading.columns {
            Some(_) => notation::other(&chosen(), reading.notation),
            None => notation::other(line, reading.notation),
        };
        other.map_or(fault.clone(), |notation| Fault::Resembles(Box::new(fault), notation))
    }

    #[inline]
    fn read_as_asked(
        &mut self,
        line: &[u8],
        schema: Schema,
        reading: &Reading,
        &Dialect { delimiter, ref grouping, header_width, has_one_column }: &Dialect,
    ) -> Result<Line, Fault> {
        self.found.clear(reading.notation);
        let start = grammar::text_start(line);
        if reading.is_table() || reading.notation == Notation::Uci || grouping.is_some() {
            delimiter.split(line, start, &mut self.fields);
        }
        if text::leading_card(line).is_none() && grammar::is_empty_or_comment(line) {
            let is_null = has_one_column && reading.on_error == OnError::Mark && line.is_empty()
                || delimiter.0 == b'\t' && line.contains(&b'\t');
            match () {
                () if grammar::is_blank(line) && !is_null => return Ok(Line::Skipped),
                () if grammar::is_empty(line) => return Err(Fault::EmptyRow),
                () if !self.is_row(line, reading, delimiter) => return Ok(Line::Skipped),
                () => {}
            }
        }
        if let Some(header) = header_width.filter(|_| grouping.is_some())
            && self.has_fields_beyond(header, line)
        {
            return Err(Fault::WiderThanHeader { row: self.fields.len(), header });
        }
        if let Some(columns) = &reading.columns {
            columns.pick(&self.fields, &mut self.picked)?;
            std::mem::swap(&mut self.fields, &mut self.picked);
        }
        match (reading.notation, grouping) {
            (Notation::Uci, _) => uci::read(line, &self.fields, &mut self.found)?,
            (_, Some(grouping)) if self.fits(grouping, line) => {
                grouping.stray.as_ref().map_or(Ok(()), |name| Err(Fault::StrayField(name.clone())))?;
                let field = |&at: &usize| self.fields.get(at).cloned();
                for seat in &grouping.seats {
                    let start = self.found.ids().len();
                    self.found.read_fields(line, seat.iter().filter_map(field), delimiter)?;
                    self.found.end_seat(start);
                }
                self.found.slashes |= u64::from(!grouping.board.is_empty()) << self.found.ids().len();
                let board = grouping.board.iter().filter_map(field);
                let needs_streets = !schema.is_as_dealt || !reading.game.is_guessed();
                if needs_streets && self.lacks_a_street(grouping, line) {
                    return Err(Fault::MissingStreet);
                }
                self.found.read_fields(line, board, delimiter)?;
            }
            _ if reading.is_table() => {
                self.found.read_fields(line, self.fields.iter().cloned(), delimiter)?
            }
            _ => self.found.read_line(line).map_err(|fault| match fault {
                Fault::Card(error) if grammar::may_be_table(line, schema.fewest_cards()) => {
                    Fault::OtherColumn(error)
                }
                other => other,
            })?,
        }
        self.found.settle_labels(line)?;
        let shape = schema.shape(&self.found, line, reading.game)?;
        // If there are more seats than the header names, a cell holds several hands, which makes it a range.
        let has_more_seats =
            |grouping: &Grouping| self.fits(grouping, line) && shape.seats().count() > grouping.seats.len();
        if schema.has_ranges && grouping.as_ref().is_some_and(has_more_seats) {
            return Err(Fault::UnclearSeats(shape.seats().map(|seat| seat.len()).collect()));
        }
        shape.check(self.found.ids(), reading.rules().deck(), reading.multi_deck)?;
        Ok(Line::Cards(shape))
    }

    pub(super) fn lacks_a_street(&self, grouping: &Grouping, line: &[u8]) -> bool {
        let streets = grouping.board.iter().filter_map(|&at| self.fields.get(at).cloned());
        let is_empty = streets.map(|street| grammar::is_empty(&line[street]));
        let has_river = || is_empty.clone().next_back() == Some(false);
        !is_empty.clone().is_sorted() || grouping.lacks_turn && has_river()
    }

    fn has_fields_beyond(&self, count: usize, line: &[u8]) -> bool {
        self.fields.iter().skip(count).any(|field| !grammar::is_empty_or_comment(&line[field.clone()]))
    }

    /// Returns whether a line that begins like a comment is really a table row, whose first cell may hold any text.
    #[cold]
    fn is_row(&mut self, line: &[u8], reading: &Reading, delimiter: Delimiter) -> bool {
        let Some(columns) = &reading.columns else { return false };
        let is_cards = |field: &Range<usize>| text::cards(&line[field.clone()]).all(|card| card.is_ok());
        // If spaces are the delimiter, any sentence has enough fields, so a selected field must also hold cards.
        columns.pick(&self.fields, &mut self.picked).is_ok()
            && self.picked.iter().all(|field| field.start > self.fields[0].start)
            && (delimiter != Delimiter::SPACES || self.picked.iter().any(is_cards))
    }

    /// Returns whether the header describes this line's fields, rather than being a title above bare cards.
    pub(super) fn fits(&self, grouping: &Grouping, line: &[u8]) -> bool {
        self.fields.len() > 1 && !self.has_fields_beyond(grouping.fields().count(), line)
    }
}
