//! The lines before a file's first record, and what they and it say about the rest.

use std::borrow::Cow;

use itertools::Itertools;

use super::line::LineReader;
use super::{grammar, likeness, notation};
use crate::cards::text::{self, Token};
use crate::formats::tables::{self, Delimiter, Dialect, Grouping};
use crate::formats::{Event, Fault, Notation, Request, Wanted};
use crate::input::{BadLine, FileError, Source, lines};
use crate::quote::excerpt;

/// What stood before the first record.
#[derive(Default)]
pub struct Preamble {
    pub lines: u64,
    pub bytes: u64,
    pub dialect: Dialect,
}

/// Looks for a file's first record.
pub struct Headings<'a> {
    pub request: &'a Request<'a>,
    /// How many lines may be headings.
    pub allowed: usize,
}

impl Headings<'_> {
    /// Reads up to the first record, and leaves that at the front of `source`.
    pub fn pass_over(self, source: &mut Source) -> Result<Preamble, FileError> {
        let (file, mut lines, mut bytes) = (&source.name.clone(), 0, 0);
        let bad_line = |line, fault: Fault| BadLine::new(file, line, fault.worded(self.request.reading));
        let mut headings: Vec<(u64, Vec<u8>)> = Vec::new();
        while let Some(mut chunk) = source.wait_for_next()? {
            while !chunk.is_empty() {
                let (line, length) = lines::first(&chunk);
                let at_fault = |fault| bad_line(lines + 1, fault);
                check_is_text(line).map_err(at_fault)?;
                if !grammar::is_passed_over(line) {
                    if headings.len() == self.allowed || self.is_record(line, &headings) {
                        let dialect = self.dialect(line, &headings);
                        let is_ids = self.request.reading.notation == Notation::Ids;
                        if let Some((number, header)) = headings.last().filter(|_| is_ids) {
                            self.check_ids(header, line, dialect.delimiter)
                                .map_err(|fault| bad_line(*number, fault))?;
                        }
                        if is_ids
                            && line.contains(&b',')
                            && likeness::is_numbering(&String::from_utf8_lossy(line), 2)
                        {
                            let text = "this line was read as ids; if it only numbers the columns, delete it";
                            (self.request.listener)(Event::Note { file, line: Some(lines + 1), text });
                        }
                        source.put_back(chunk);
                        return Ok(Preamble { lines, bytes, dialect });
                    }
                    let heading = &line[grammar::text_start(line)..];
                    self.check_seats(heading).map_err(at_fault)?;
                    let text = &format!("passed over the heading \"{}\"", excerpt(heading));
                    (self.request.listener)(Event::Note { file, line: Some(lines + 1), text });
                    headings.push((lines + 1, heading.to_vec()));
                }
                (lines, bytes) = (lines + 1, bytes + length as u64);
                chunk.advance(length);
            }
        }
        match headings.first() {
            Some((line, heading)) => Err(bad_line(*line, Fault::OnlyHeadings(excerpt(heading))).into()),
            None => Ok(Preamble { lines, bytes, dialect: Dialect::default() }),
        }
    }

    /// Whether a line is a record, good or bad.
    fn is_record(&self, line: &[u8], headings: &[(u64, Vec<u8>)]) -> bool {
        let text = String::from_utf8_lossy(&line[grammar::text_start(line)..]);
        // That is how pandas heads its index, and columns that have no names.
        if text.starts_with(",0,") && likeness::is_numbering(&text, 2) {
            return false;
        }
        if self.delimiters().any(|delimiter| self.reads(line, &self.dialect_with(delimiter, &[]))) {
            return true;
        }
        if self.request.wanted == Wanted::Spot && likeness::is_like_range(&text) {
            return true;
        }
        let is_rule = text.contains("---") && !text.contains(char::is_alphanumeric);
        let follows_header = |row: &Row<'_>| {
            let mut above = headings.iter().filter_map(|(_, heading)| self.row(heading, row.delimiter));
            let is_as_wide = |above: &Row<'_>| {
                above.chosen.len() == row.chosen.len() && above.others.len() == row.others.len()
            };
            above.any(|above| {
                above.could_be_header() && !row.could_be_header() && !row.names_cards() && !is_rule
                    || above.names_cards() && is_as_wide(&above) && row.has_other_words()
            })
        };
        let mut rows = self.marks().filter_map(|delimiter| self.row(line, delimiter));
        let is_uci = self.request.reading.notation == Notation::Uci;
        // Fewer numbers than a row of the UCI table has could be such a row, cut short.
        !likeness::is_numbering(&text, if is_uci { 10 } else { 2 })
            && (likeness::is_like_data(&text)
                || notation::other(line, Notation::Cards).is_some()
                || notation::has_joined_cards(&text, self.request.reading.notation)
                || is_uci && likeness::is_like_numbers(&text)
                || rows.any(|row| row.is_like_data() || follows_header(&row)))
    }

    /// The one that was given, or else all that there may be.
    fn delimiters(&self) -> impl DoubleEndedIterator<Item = Delimiter> {
        let given = self.request.reading.delimiter.map(Delimiter);
        Delimiter::ALL.into_iter().filter(move |_| given.is_none()).chain(given)
    }

    fn marks(&self) -> impl Iterator<Item = Delimiter> {
        self.delimiters().filter(|&delimiter| delimiter != Delimiter::SPACES)
    }

    fn reads(&self, line: &[u8], dialect: &Dialect) -> bool {
        LineReader::default().read(line, self.request.wanted, self.request.reading, dialect).is_ok()
    }

    fn check_seats(&self, heading: &[u8]) -> Result<(), Fault> {
        let is_in_doubt = matches!(self.request.wanted, Wanted::TwoHands | Wanted::Seats | Wanted::Spot)
            && self.request.reading.columns.is_none();
        match self.request.wanted {
            _ if !is_in_doubt || !tables::has_seats_out_of_order(&String::from_utf8_lossy(heading)) => Ok(()),
            Wanted::TwoHands => Err(Fault::WhiteFirst(excerpt(heading))),
            _ => Err(Fault::SeatsOutOfOrder(excerpt(heading))),
        }
    }

    /// A row's number or its score would pass for a card.
    fn check_ids(&self, header: &[u8], record: &[u8], delimiter: Delimiter) -> Result<(), Fault> {
        let rows = self.row(header, delimiter).zip(self.row(record, delimiter));
        let Some((header, record)) = rows.filter(|_| self.request.reading.columns.is_none()) else {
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

    /// Free text may hold any delimiter, so the right one is that under which the record reads.
    /// If it is a bad record, it is the one that fits the header and finds most of its cards, or what
    /// stands in for them.
    fn dialect(&self, record: &[u8], headings: &[(u64, Vec<u8>)]) -> Dialect {
        let fit = |dialect: &Dialect| {
            let row = self.row(record, dialect.delimiter);
            let header = headings.last().and_then(|(_, heading)| self.row(heading, dialect.delimiter));
            let is_marked = dialect.delimiter != Delimiter::SPACES;
            let tokens =
                row.iter().flat_map(|row| &row.chosen).flat_map(|field| text::tokens(field.as_bytes()));
            let cards = tokens.filter(|(_, token)| matches!(token, Token::Card(_))).count();
            let lacks_cards = row.as_ref().is_some_and(|row| likeness::is_like_data(&row.chosen.join(",")));
            let is_prose = record.windows(2).any(|pair| pair == [dialect.delimiter.0, b' ']);
            let is_parted = row.is_some() || !is_marked;
            (
                is_parted && self.reads(record, dialect),
                is_marked && row.is_some(),
                header.is_some(),
                cards,
                lacks_cards,
                !is_prose,
            )
        };
        let dialects = self.delimiters().map(|delimiter| self.dialect_with(delimiter, headings));
        let mut dialects = dialects.filter(|dialect| dialect.delimiter.parts(record)).collect_vec();
        // A header's word stands even if the first record does not fit it.
        if dialects.iter().any(|dialect| dialect.grouping.is_some()) {
            dialects.retain(|dialect| dialect.grouping.is_some());
        }
        dialects.into_iter().rev().max_by_key(fit).unwrap_or_default()
    }

    fn dialect_with(&self, delimiter: Delimiter, headings: &[(u64, Vec<u8>)]) -> Dialect {
        let has_seats = |grouping: &Grouping| match self.request.wanted {
            Wanted::Histories => false,
            // A deal of no named game is its cards in the order written, whatever the header calls them.
            Wanted::Deal if self.request.reading.game.is_guessed() => {
                grouping.stray.is_none() && grouping.fields().is_sorted()
            }
            _ => true,
        };
        // Two players may well be called River and Sky.
        let is_idle = |grouping: &Grouping| {
            self.request.wanted == Wanted::TwoHands
                && (grouping.is_two_hands() || !grouping.are_seats_numbered)
        };
        let is_needed = |grouping: &Grouping| {
            has_seats(grouping) && self.request.reading.notation != Notation::Uci && !is_idle(grouping)
        };
        let mut headers = headings.iter().rev().filter_map(|(_, heading)| self.row(heading, delimiter));
        let header = headers.next().filter(Row::could_be_header);
        // The cells of ranges would otherwise be the words of one.
        let may_have_ranges = self.request.wanted == Wanted::Spot && delimiter != Delimiter::SPACES;
        let header_width =
            header.as_ref().filter(|_| may_have_ranges).map(|row| row.chosen.len() + row.others.len());
        let grouping = header.and_then(|header| {
            let names = header.chosen.iter().map(AsRef::as_ref).collect_vec();
            let mut grouping =
                Grouping::of(&names).or_else(|| Grouping::of_seats(&names).filter(|_| may_have_ranges))?;
            // It is the first seat whose equity an array holds.
            let is_hero =
                |seat: &Vec<usize>| may_have_ranges && names[seat[0]].to_lowercase().contains("hero");
            grouping.seats.sort_by_key(|seat| !is_hero(seat));
            Some(grouping)
        });
        Dialect { delimiter, grouping: grouping.filter(is_needed), header_width }
    }

    /// The line as a row of a table, if it has two fields or more, and all those that are read.
    fn row<'l>(&self, line: &'l [u8], delimiter: Delimiter) -> Option<Row<'l>> {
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
        Some(Row { delimiter, first: text(&fields[0]), chosen: chosen.iter().map(text).collect(), others })
    }
}

struct Row<'a> {
    delimiter: Delimiter,
    first: Cow<'a, str>,
    /// The fields that are read for cards.
    chosen: Vec<Cow<'a, str>>,
    others: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    fn is_full(&self) -> bool {
        !self.chosen.iter().any(|field| is_blank(field))
    }

    /// A title may have a date or a count beside it, but a row of data begins with one, or fills its fields.
    fn is_like_data(&self) -> bool {
        let is_id = self.first.contains(|c: char| c.is_ascii_digit()) && !self.first.trim().contains(' ');
        let has_id = is_id && self.others.first() == Some(&self.first);
        let has_number = self.others.iter().any(|field| likeness::is_number(field));
        likeness::is_like_data(&self.chosen.join(",")) && self.others.iter().any(|field| !is_blank(field))
            || has_number && (self.is_full() || likeness::is_number(&self.first))
            || has_id && (!self.could_be_header() || self.first.starts_with(|c: char| c.is_ascii_digit()))
    }

    fn names_cards(&self) -> bool {
        self.chosen.iter().all(|field| tables::names_cards(field))
    }

    /// Whether it is more than a rule, or a second header that names or numbers the cards.
    fn has_other_words(&self) -> bool {
        let is_label = |field: &Cow<'_, str>| {
            tables::names_cards(field) || field.trim().chars().filter(|c| c.is_alphabetic()).count() < 2
        };
        !self.chosen.iter().all(is_label)
    }

    fn could_be_header(&self) -> bool {
        self.is_full() && self.chosen.iter().all_unique()
    }
}

fn is_blank(field: &str) -> bool {
    field.trim_matches(|c: char| c.is_whitespace() || c == '"').is_empty()
}

/// A record may have a stray control byte, but packed data that shows some cards has more.
fn check_is_text(line: &[u8]) -> Result<(), Fault> {
    let seen = &line[..line.len().min(lines::LONGEST + 1)];
    let controls = seen.iter().filter(|byte| matches!(byte, 0..=8)).count();
    if controls > 1 || controls == 1 && !likeness::is_like_cards(&String::from_utf8_lossy(seen)) {
        Err(Fault::Binary(excerpt(line)))
    } else {
        Ok(lines::check_length(line)?)
    }
}
