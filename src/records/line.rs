//! One line of a file, whatever its form, to checked cards.

use std::ops::Range;

use super::acpc::{self, LoggedHand};
use super::fields::Dialect;
use super::grammar::{self, Spread};
use super::header::Grouping;
use super::{Fault, Kind, Notation, Reading, Shape, uci};
use crate::cards::text;

/// What a good line turned out to be.
pub enum Line {
    PassedOver,
    /// The cards are in [`LineReader::spread`].
    Cards(Shape),
    /// The hand is in [`LineReader::logged`].
    Logged,
}

#[derive(Default)]
pub struct LineReader {
    pub spread: Spread,
    pub logged: LoggedHand,
    fields: Vec<Range<usize>>,
    picked: Vec<Range<usize>>,
}

impl LineReader {
    #[inline]
    pub fn read(
        &mut self,
        line: &[u8],
        kind: Kind,
        reading: &Reading,
        &Dialect { delimiter, ref grouping }: &Dialect,
    ) -> Result<Line, Fault> {
        self.spread.clear();
        let start = grammar::text_start(line);
        if text::leading_card(line).is_none() {
            let text = line[start..].trim_ascii();
            if kind.reads_logs() && acpc::is_state(text) {
                self.logged.read(text, reading, &mut self.spread)?;
                return if kind == Kind::Deal { self.hole_cards() } else { Ok(Line::Logged) };
            }
            if kind.reads_logs() && acpc::is_score(text) || grammar::is_passed_over(line) {
                return Ok(Line::PassedOver);
            }
        }

        if reading.columns.is_some() || reading.notation == Notation::Uci || grouping.is_some() {
            delimiter.split(line, start, &mut self.fields);
        }
        if let Some(columns) = &reading.columns {
            columns.pick(&self.fields, &mut self.picked)?;
            std::mem::swap(&mut self.fields, &mut self.picked);
        }
        match (reading.notation, grouping) {
            (Notation::Uci, _) => uci::read(line, &self.fields, &mut self.spread)?,
            (Notation::Cards, Some(grouping)) if self.fits(grouping, line) => {
                let field = |&at: &usize| self.fields.get(at).cloned();
                for seat in &grouping.seats {
                    let start = self.spread.ids().len();
                    self.spread.read_fields(line, seat.iter().filter_map(field), delimiter)?;
                    self.spread.end_seat(start);
                }
                self.spread.slashes |= u64::from(!grouping.board.is_empty()) << self.spread.ids().len();
                self.spread.read_fields(line, grouping.board.iter().filter_map(field), delimiter)?;
            }
            (Notation::Cards, _) if reading.columns.is_some() => {
                self.spread.read_fields(line, self.fields.iter().cloned(), delimiter)?
            }
            (Notation::Cards, _) => self.spread.read(line, 0..line.len()).map_err(|fault| match fault {
                Fault::Card(error) if grammar::may_be_table(line, kind.fewest_cards()) => {
                    Fault::OtherColumn(error)
                }
                other => other,
            })?,
        }
        let shape = kind.shape(&self.spread, line)?;
        shape.check(self.spread.ids(), reading.rules.deck(), reading.multi_deck)?;
        Ok(Line::Cards(shape))
    }

    /// Whether the header is of this line's fields, and not just a title above bare cards.
    fn fits(&self, grouping: &Grouping, line: &[u8]) -> bool {
        let mut unnamed = self.fields.iter().skip(grouping.fields().count());
        self.fields.len() > 1 && unnamed.all(|field| grammar::is_passed_over(&line[field.clone()]))
    }

    /// The board is left out, since how much of it is seen depends on the play.
    fn hole_cards(&mut self) -> Result<Line, Fault> {
        if self.logged.seats.iter().any(|seat| seat.hole.is_empty()) {
            return Err(Fault::HiddenCards);
        }
        self.spread.keep_first(self.logged.hole_cards);
        Ok(Line::Cards(Shape::one_seat(self.logged.hole_cards)))
    }
}
