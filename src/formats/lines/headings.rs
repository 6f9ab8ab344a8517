//! Decides whether a line at the top of a file is a heading or a record.

use std::borrow::Cow;

use croupier_core::cards::text::{self, Token};
use croupier_core::game::Choice;
use croupier_core::quote::excerpt;
use itertools::Itertools;

use super::line::{Line, LineReader};
use super::{grammar, likeness};
use crate::formats::tables::{self, Delimiter, Dialect};
use crate::formats::{Fault, Notation, Request};

/// Looks for a file's first record.
pub struct Headings<'a> {
    pub request: &'a Request<'a>,
    /// The most lines that may be headings.
    pub allowed: usize,
}

impl Headings<'_> {
    /// Whether a line is a record, good or bad, given the heading above it.
    pub fn is_record(&self, line: &[u8], above: Option<&[u8]>) -> bool {
        let text = &String::from_utf8_lossy(&line[grammar::text_start(line)..]);
        let reads =
            || self.delimiters().any(|delimiter| self.reads(line, &self.dialect_with(delimiter, None)));
        // In UCI notation, a line of fewer than ten numbers could be a truncated row, so it is not taken as a header.
        if likeness::is_numbering(text, if self.request.reading.notation == Notation::Uci { 10 } else { 2 }) {
            // pandas writes an empty first cell above its index column.
            return !text.starts_with(',') && reads();
        }
        let is_like_pattern = || {
            let is_omaha = self.request.reading.game.choice() == Choice::TwoAndThree;
            likeness::is_like_pattern(text, if is_omaha { 1 } else { 4 }) && !self.names_cards(line)
        };
        reads()
            || likeness::is_like_data(text)
            || self.request.schema.has_ranges && (likeness::is_like_range(text) || is_like_pattern())
            || !is_rule(line) && self.is_row_of_data(line, above)
    }

    /// Returns whether a line is a row of data, judged by its own cells or by whether the line above is a header.
    fn is_row_of_data(&self, line: &[u8], above: Option<&[u8]>) -> bool {
        let header = above.and_then(|heading| self.header(heading));
        let is_as_wide = |row: &TableRow<'_>| {
            header
                .as_ref()
                .is_some_and(|header| header.delimiter == row.delimiter && header.width <= row.width)
        };
        !self.names_cards(line)
            && (above.is_some_and(|heading| self.names_cards(heading))
                || self.rows(line).any(|row| row.is_like_data() || is_as_wide(&row)))
    }

    /// Returns whether the selected fields contain only names for cards and seats. If the line is not a row of
    /// a table, the whole line is tested.
    pub fn names_cards(&self, line: &[u8]) -> bool {
        match self.rows(line).next() {
            Some(row) => row.chosen.iter().all(|field| tables::only_names_cards(field)),
            None => tables::only_names_cards(&String::from_utf8_lossy(line)),
        }
    }

    /// Splits the line with each delimiter other than spaces, and yields the rows that have all the selected fields.
    pub fn rows<'l>(&self, line: &'l [u8]) -> impl Iterator<Item = TableRow<'l>> {
        let marks = self.delimiters().filter(|&delimiter| delimiter != Delimiter::SPACES);
        marks.filter_map(|delimiter| self.row(line, delimiter))
    }

    /// Parses a heading as the header of a table, if it gives each selected field a distinct name.
    pub fn header<'l>(&self, heading: &'l [u8]) -> Option<TableRow<'l>> {
        self.rows(heading).find(TableRow::could_be_header)
    }

    /// Rejects a first record that could equally be a header. Returns advice if it is a bad record with no cards.
    pub fn check_first(&self, line: &[u8], dialect: &Dialect, is_top: bool) -> Result<Option<String>, Fault> {
        let text = String::from_utf8_lossy(line);
        if is_top
            && self.request.reading.notation == Notation::Ids
            && text.contains([',', ';', '\t'])
            && likeness::is_numbering(&text, 2)
        {
            return Err(Fault::IdsOrHeader);
        }
        let has_cards = text::tokens(line).any(|(_, token)| matches!(token, Token::Card(_)));
        let may_be_header =
            !has_cards && !self.request.schema.has_ranges && text.contains(char::is_alphabetic);
        let setting =
            (self.request.reading.spell_setting)(if is_top { "skip_lines=1" } else { "skip_lines" });
        Ok((may_be_header && !self.reads(line, dialect))
            .then(|| format!("if this line is a header, {setting} skips it")))
    }

    /// Returns the delimiter that the user gave, or else all the usual ones.
    pub fn delimiters(&self) -> impl DoubleEndedIterator<Item = Delimiter> {
        let given = self.request.reading.delimiter.map(Delimiter);
        Delimiter::ALL.into_iter().filter(move |_| given.is_none()).chain(given)
    }

    pub fn reads(&self, line: &[u8], dialect: &Dialect) -> bool {
        let read = LineReader::default().read(line, self.request.schema, self.request.reading, dialect);
        matches!(read, Ok(Line::Cards(_)))
    }

    pub fn check_seats(&self, heading: &[u8]) -> Result<(), Fault> {
        let schema = self.request.schema;
        let is_in_doubt =
            schema.seats != Some(1) && !schema.is_as_dealt && self.request.reading.columns.is_none();
        match schema.seats {
            _ if !is_in_doubt || !tables::has_seats_out_of_order(&String::from_utf8_lossy(heading)) => Ok(()),
            Some(2) => Err(Fault::WhiteFirst(excerpt(heading))),
            _ => Err(Fault::SeatsOutOfOrder(excerpt(heading))),
        }
    }

    /// Rejects a table of ids that has a numeric column other than cards, since a row number or a score would
    /// be mistaken for a card.
    pub fn check_ids(&self, header: &[u8], record: &[u8], delimiter: Delimiter) -> Result<(), Fault> {
        let (reading, rows) =
            (self.request.reading, self.row(header, delimiter).zip(self.row(record, delimiter)));
        let Some((header, record)) =
            rows.filter(|_| reading.columns.is_none() && reading.notation == Notation::Ids)
        else {
            return Ok(());
        };
        let names = header.chosen.iter().map(AsRef::as_ref).collect_vec();
        match tables::stray_among_ids(&names) {
            Some(at)
                if names.len() == record.chosen.len() && record.chosen[at].trim().parse::<f64>().is_ok() =>
            {
                Err(Fault::StrayField(excerpt(names[at].as_bytes())))
            }
            _ => Ok(()),
        }
    }

    /// Splits the line into a table row. Returns `None` if it has fewer than two fields, or lacks a selected field.
    pub fn row<'l>(&self, line: &'l [u8], delimiter: Delimiter) -> Option<TableRow<'l>> {
        let (mut fields, mut chosen) = (Vec::new(), Vec::new());
        delimiter.split(line, grammar::text_start(line), &mut fields);
        let text = |field: &std::ops::Range<usize>| String::from_utf8_lossy(&line[field.clone()]);
        match &self.request.reading.columns {
            _ if fields.len() < 2 => return None,
            Some(columns) => columns.pick(&fields, &mut chosen).ok()?,
            None => chosen
                .extend_from_slice(&fields[..=fields.iter().rposition(|field| !is_blank(&text(field)))?]),
        }
        let others = fields.iter().filter(|field| !chosen.contains(field)).map(text).collect();
        Some(TableRow { delimiter, width: fields.len(), chosen: chosen.iter().map(text).collect(), others })
    }
}

pub struct TableRow<'a> {
    delimiter: Delimiter,
    pub width: usize,
    /// The fields that are read for cards.
    pub chosen: Vec<Cow<'a, str>>,
    others: Vec<Cow<'a, str>>,
}

impl TableRow<'_> {
    /// Returns whether the row looks like data: it has placeholders for its cards, or its other fields have a
    /// number or begin with an id such as `r1`.
    fn is_like_data(&self) -> bool {
        let is_id = |field: &Cow<'_, str>| {
            field.contains(|c: char| c.is_ascii_digit())
                && !field.trim_start_matches('#').trim().contains(' ')
        };
        let is_number = |field: &Cow<'_, str>| field.trim().parse::<u64>().is_ok();
        let are_names_numbered = self.could_be_header() && self.chosen.iter().all(is_id);
        let has_id = (self.others.first().is_some_and(is_id) || self.others.iter().any(is_number))
            && !are_names_numbered;
        has_id
            || likeness::is_like_data(&self.chosen.join(","))
                && !self.others.iter().all(|field| is_blank(field))
    }

    pub fn could_be_header(&self) -> bool {
        (self.chosen.len() > 1 || !self.others.iter().all(|field| is_blank(field)))
            && !self.chosen.iter().any(|field| is_blank(field))
            && self.chosen.iter().all_unique()
    }
}

/// Returns whether a line is a horizontal rule, such as Markdown puts below a header.
pub fn is_rule(line: &[u8]) -> bool {
    memchr::memmem::find(line, b"---").is_some() && !line.iter().any(u8::is_ascii_alphanumeric)
}

fn is_blank(field: &str) -> bool {
    field.trim_matches(|c: char| c.is_whitespace() || c == '"').is_empty()
}
