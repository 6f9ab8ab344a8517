//! Infers how to read a file from its header and its first record.

use croupier_core::cards::text::{self, Token};
use itertools::Itertools;

use super::headings::{Headings, TableRow};
use super::likeness;
use crate::formats::Notation;
use crate::formats::tables::{Delimiter, Dialect, Grouping};

impl Headings<'_> {
    /// Chooses the dialect of a file from its first `record` and the `heading` above it.
    ///
    /// Free text may contain any delimiter, so the right delimiter is the one with which the record parses. For
    /// a bad record, it is the one that fits the header and finds the most cards, or placeholders for cards.
    pub fn dialect(&self, record: &[u8], heading: Option<&[u8]>) -> Dialect {
        let fit = |dialect: &Dialect| {
            let row = self.row(record, dialect.delimiter);
            let header = heading.and_then(|heading| self.row(heading, dialect.delimiter));
            let is_marked = dialect.delimiter != Delimiter::SPACES;
            let tokens =
                row.iter().flat_map(|row| &row.chosen).flat_map(|field| text::tokens(field.as_bytes()));
            let cards = tokens.filter(|(_, token)| matches!(token, Token::Card(_))).count();
            let looks_like_data =
                row.as_ref().is_some_and(|row| likeness::is_like_data(&row.chosen.join(",")));
            let is_prose = record.windows(2).any(|pair| pair == [dialect.delimiter.0, b' ']);
            let is_parted = row.is_some() || !is_marked;
            (
                is_parted && self.reads(record, dialect),
                is_marked && row.is_some(),
                header.is_some(),
                cards,
                looks_like_data,
                !is_prose,
            )
        };
        let dialects = self.delimiters().map(|delimiter| self.dialect_with(delimiter, heading));
        let mut dialects = dialects.filter(|dialect| dialect.delimiter.parts(record)).collect_vec();
        // The header's grouping applies even if the first record does not fit it.
        if dialects.iter().any(|dialect| dialect.grouping.is_some()) {
            dialects.retain(|dialect| dialect.grouping.is_some());
        }
        dialects.into_iter().rev().max_by_key(fit).unwrap_or_default()
    }

    pub fn dialect_with(&self, delimiter: Delimiter, heading: Option<&[u8]>) -> Dialect {
        let schema = self.request.schema;
        // If no game is named, a deal is its cards in the order written, whatever the header calls them.
        let has_seats = |grouping: &Grouping| {
            !(schema.is_as_dealt && self.request.reading.game.is_guessed())
                || grouping.stray.is_none() && grouping.fields().is_sorted()
        };
        // For two hands, only a grouping of numbered seats is used, because the players may be named River and Sky.
        let is_idle = |grouping: &Grouping| {
            schema.seats == Some(2) && (grouping.is_two_hands() || !grouping.are_seats_numbered)
        };
        let is_needed = |grouping: &Grouping| {
            has_seats(grouping) && self.request.reading.notation != Notation::Uci && !is_idle(grouping)
        };
        let has_one_column =
            heading.is_some_and(|heading| self.names_cards(heading) && self.rows(heading).next().is_none());
        let header =
            heading.and_then(|heading| self.row(heading, delimiter)).filter(TableRow::could_be_header);
        // If spaces were the delimiter, the words of one range would be mistaken for separate cells.
        let may_have_ranges = schema.has_ranges && delimiter != Delimiter::SPACES;
        let header_width = header.as_ref().filter(|_| may_have_ranges).map(|row| row.width);
        let grouping = header.and_then(|header| {
            let names = header.chosen.iter().map(AsRef::as_ref).collect_vec();
            let mut grouping =
                Grouping::of(&names).or_else(|| Grouping::of_seats(&names).filter(|_| may_have_ranges))?;
            // The hero goes first, because an output array holds the equity of the first seat.
            let is_hero =
                |seat: &Vec<usize>| may_have_ranges && names[seat[0]].to_lowercase().contains("hero");
            grouping.seats.sort_by_key(|seat| !is_hero(seat));
            Some(grouping)
        });
        Dialect { delimiter, grouping: grouping.filter(is_needed), header_width, has_one_column }
    }
}
