//! One line of a file, whatever its form, to checked cards.

use std::ops::Range;

use super::acpc::{self, LoggedHand};
use super::fields::Delimiter;
use super::grammar::{self, Spread};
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
        delimiter: Delimiter,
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

        if reading.columns.is_some() || reading.notation == Notation::Uci {
            delimiter.split(line, start, &mut self.fields);
        }
        if let Some(columns) = &reading.columns {
            columns.pick(&self.fields, &mut self.picked)?;
            std::mem::swap(&mut self.fields, &mut self.picked);
        }
        match (reading.notation, &reading.columns) {
            (Notation::Uci, _) => uci::read(line, &self.fields, &mut self.spread)?,
            (Notation::Cards, Some(_)) => {
                self.fields.iter().try_for_each(|field| self.spread.read(line, field.clone()))?
            }
            (Notation::Cards, None) => {
                self.spread.read(line, 0..line.len()).map_err(|fault| match fault {
                    Fault::Card(error) if grammar::may_be_table(line, kind.fewest_cards()) => {
                        Fault::OtherColumn(error)
                    }
                    other => other,
                })?
            }
        }
        let shape = kind.shape(&self.spread, line)?;
        shape.check(self.spread.ids(), reading.rules.deck(), reading.multi_deck)?;
        Ok(Line::Cards(shape))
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
