//! Collects the PHH fields that croupier uses from the TOML parser's events. A value is decoded only on request.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use arrayvec::ArrayVec;
use croupier_core::quote::excerpt;
use toml_parser::decoder::{Encoding, IntegerRadix, ScalarKind};
use toml_parser::parser::{EventReceiver, parse_document};
use toml_parser::{ErrorSink, ParseError, Raw, Source, Span};

use super::super::spanning::Unreadable;
use super::super::{Amount, MOST_SEATS};
use super::plain;
use crate::input::lines;

/// The maximum nesting depth of arrays and tables.
const DEEPEST: usize = 32;

macro_rules! fields {
    ($($field:ident = $key:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Field { $($field,)* }

        const KEYS: &[&str] = &[$($key,)*];

        fn field(key: &str) -> Option<Field> {
            match key {
                $($key => Some(Field::$field),)*
                _ => None,
            }
        }
    };
}

fields! {
    Variant = "variant",
    AnteTrimmingStatus = "ante_trimming_status",
    Antes = "antes",
    // PHH has no `ante` field. It is detected so that a hand that uses it is not read as having no antes.
    Ante = "ante",
    BlindsOrStraddles = "blinds_or_straddles",
    BringIn = "bring_in",
    SmallBet = "small_bet",
    BigBet = "big_bet",
    MinBet = "min_bet",
    StartingStacks = "starting_stacks",
    Actions = "actions",
    Venue = "venue",
    Hand = "hand",
    Players = "players",
    FinishingStacks = "finishing_stacks",
    Winnings = "winnings",
    Currency = "currency",
    CurrencySymbol = "currency_symbol",
    Event = "event",
    Table = "table",
    Year = "year",
    Month = "month",
    Day = "day",
    Time = "time",
    TimeZone = "time_zone",
    TimeZoneAbbreviation = "time_zone_abbreviation",
    // PHH leaves names with an underscore to their writers. These are croupier's own.
    Owner = "_owner",
    Anonymous = "_anonymous",
    Id = "_id",
}

/// Returns whether `key` names one of the fields above, which are either required by PHH or used by croupier.
pub fn is_key(key: &[u8]) -> bool {
    str::from_utf8(key).is_ok_and(|key| field(key.trim_matches(['"', '\''])).is_some())
}

/// An undecoded TOML scalar, such as a string or a number.
#[derive(Clone, Copy)]
pub struct Scalar {
    span: Span,
    encoding: Option<Encoding>,
}

impl Scalar {
    pub fn fault(&self, cause: impl Display) -> Unreadable {
        Unreadable::new(self.span.start(), cause)
    }
}

pub type Values = Vec<Scalar>;

#[derive(Clone)]
struct FieldValue {
    /// The byte offset of the field's key.
    at: usize,
    values: Range<usize>,
    /// The nesting depth of the value, which is 0 for a scalar and 1 for a list.
    depth: usize,
}

pub struct Fields<'a> {
    text: &'a str,
    values: &'a mut Values,
    entries: [Option<FieldValue>; KEYS.len()],
    /// The field whose value is being read.
    current: Option<Field>,
    depth: usize,
    place: FieldPlace,
    is_blank: bool,
}

/// The role that the next key would have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FieldPlace {
    Field,
    /// A later part of a dotted key.
    Dotted,
    /// The name of the hand's own table.
    Heading,
    /// Any key in a user-defined table, which is ignored.
    Aside,
}

impl<'a> Fields<'a> {
    /// Parses the fields of one hand. Returns `None` if `text` has only comments and blank lines.
    pub fn parse(text: &'a str, values: &'a mut Values) -> Result<Option<Fields<'a>>, Unreadable> {
        let (mut fields, mut error) = (Fields::new(text, values), None);
        if plain::parse(text, &mut fields, &mut error).is_none() {
            (fields, error) = (Fields::new(text, fields.values), None);
            parse_document(&Source::new(text).lex().into_vec(), &mut fields, &mut error);
        }
        error.map_or(Ok((!fields.is_blank).then_some(fields)), |error| Err(not_toml(text, &error)))
    }

    fn new(text: &'a str, values: &'a mut Values) -> Fields<'a> {
        values.clear();
        Fields {
            text,
            values,
            entries: [const { None }; _],
            current: None,
            depth: 0,
            place: FieldPlace::Field,
            is_blank: true,
        }
    }

    pub fn has(&self, field: Field) -> bool {
        self.entries[field as usize].is_some()
    }

    pub fn lacks(&self, field: Field) -> Unreadable {
        Unreadable::new(0, format_args!("the hand has no {}", KEYS[field as usize]))
    }

    pub fn fault(&self, field: Field, cause: impl Display) -> Unreadable {
        let at = self.entries[field as usize].as_ref().map_or(0, |entry| entry.at);
        Unreadable::new(at, format_args!("{}: {cause}", KEYS[field as usize]))
    }

    /// Returns the items of a list field. If `seats` is given, the list must have exactly that many items.
    pub fn list(&self, field: Field, seats: Option<usize>) -> Result<Option<&[Scalar]>, Unreadable> {
        let Some(FieldValue { values, depth, .. }) = &self.entries[field as usize] else { return Ok(None) };
        match seats {
            _ if *depth != 1 => Err(self.fault(field, "expected a list of plain values")),
            Some(seats) if seats != values.len() => Err(self.fault(
                field,
                format_args!("expected an item for each of {seats} seats, found {}", values.len()),
            )),
            _ => Ok(Some(&self.values[values.clone()])),
        }
    }

    /// Returns a list field as amounts, one per seat from the first. The list may have at most `seats` items.
    pub fn amounts(
        &self,
        field: Field,
        seats: usize,
    ) -> Result<Option<ArrayVec<Amount, MOST_SEATS>>, Unreadable> {
        let listed = self.list(field, None)?.map_or(0, <[_]>::len);
        let list = self.list(field, (listed > seats).then_some(seats))?;
        list.map(|list| list.iter().map(|value| self.number(value)).collect()).transpose()
    }

    fn scalar(&self, field: Field) -> Result<Option<&Scalar>, Unreadable> {
        match &self.entries[field as usize] {
            Some(FieldValue { depth: 1.., .. }) => Err(self.fault(field, "expected one plain value")),
            entry => Ok(entry.as_ref().and_then(|entry| self.values[entry.values.clone()].first())),
        }
    }

    pub fn text(&self, field: Field) -> Result<Option<Cow<'a, str>>, Unreadable> {
        self.scalar(field)?.map(|value| self.decode(value)).transpose()
    }

    /// Returns a field that only describes the hand, or an empty string if it is missing or malformed. A value that
    /// is not a string is returned as written.
    #[inline]
    pub fn remark(&self, field: Field) -> Cow<'a, str> {
        match self.scalar(field) {
            Ok(Some(&Scalar { span, encoding: None })) => self.raw(span).into(),
            Ok(Some(value)) => self.decode(value).unwrap_or_default(),
            _ => "".into(),
        }
    }

    pub fn amount(&self, field: Field) -> Result<Option<Amount>, Unreadable> {
        self.scalar(field)?.map(|value| self.number(value)).transpose()
    }

    fn raw(&self, span: Span) -> &'a str {
        &self.text[span.start()..span.end()]
    }

    #[inline]
    pub fn decode(&self, value: &Scalar) -> Result<Cow<'a, str>, Unreadable> {
        // Most strings have nothing to decode.
        match (value.encoding, self.raw(value.span)) {
            (Some(Encoding::LiteralString), raw) if let Some(text) = raw[1..].strip_suffix('\'') => {
                Ok(text.into())
            }
            _ => self.decode_fully(value).map(|(text, _)| text),
        }
    }

    fn decode_fully(&self, value: &Scalar) -> Result<(Cow<'a, str>, ScalarKind), Unreadable> {
        let (mut text, mut error) = (Cow::Borrowed(""), None);
        let kind = Raw::new_unchecked(self.raw(value.span), value.encoding, value.span)
            .decode_scalar(&mut text, &mut error);
        error.map_or(Ok((text, kind)), |error| Err(not_toml(self.text, &error)))
    }

    /// Parses an amount from its decimal digits, so that it is exact. Only a number with an exponent is parsed
    /// as a float.
    #[inline]
    pub fn number(&self, value: &Scalar) -> Result<Amount, Unreadable> {
        Amount::read(self.raw(value.span).as_bytes()).or_else(|error| match self.decode_fully(value)? {
            (digits, ScalarKind::Float | ScalarKind::Integer(IntegerRadix::Dec)) => {
                Amount::read_scaled(digits.as_bytes()).map_err(|error| value.fault(error))
            }
            _ => Err(value.fault(error)),
        })
    }

    /// Parses a stack. Returns `None` for `inf`, which means that the stack is not known.
    #[inline]
    pub fn stack(&self, value: &Scalar) -> Result<Option<Amount>, Unreadable> {
        if matches!(self.raw(value.span), "inf" | "+inf") { Ok(None) } else { self.number(value).map(Some) }
    }

    fn open(&mut self, span: Span, is_table: bool, error: &mut dyn ErrorSink) -> bool {
        self.depth += 1;
        if let Some(entry) = self.current.and_then(|field| self.entries[field as usize].as_mut()) {
            entry.depth = entry.depth.max(self.depth + usize::from(is_table));
        }
        if self.depth > DEEPEST {
            error.report_error(ParseError::new("values are nested more than 32 deep").with_unexpected(span));
        }
        self.depth <= DEEPEST
    }
}

#[cold]
fn not_toml(text: &str, error: &ParseError) -> Unreadable {
    let at = error.unexpected().or(error.context()).map_or(0, |span| span.start()).min(text.len());
    let start = memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1);
    let line = lines::first(&text.as_bytes()[start.max(at.saturating_sub(20))..]).0;
    Unreadable::new(at, format_args!("{}, in the TOML at \"{}\"", error.description(), excerpt(line)))
}

impl EventReceiver for Fields<'_> {
    fn std_table_open(&mut self, _: Span, _: &mut dyn ErrorSink) {
        (self.place, self.current) =
            (if self.is_blank { FieldPlace::Heading } else { FieldPlace::Aside }, None);
        self.is_blank = false;
    }

    fn std_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        if self.place == FieldPlace::Heading {
            self.place = FieldPlace::Field;
        }
    }

    fn array_table_open(&mut self, _: Span, _: &mut dyn ErrorSink) {
        (self.place, self.current, self.is_blank) = (FieldPlace::Aside, None, false);
    }

    fn inline_table_open(&mut self, span: Span, error: &mut dyn ErrorSink) -> bool {
        self.open(span, true, error)
    }

    fn inline_table_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.depth = self.depth.saturating_sub(1);
    }

    fn array_open(&mut self, span: Span, error: &mut dyn ErrorSink) -> bool {
        self.open(span, false, error)
    }

    fn array_close(&mut self, _: Span, _: &mut dyn ErrorSink) {
        self.depth = self.depth.saturating_sub(1);
    }

    #[inline(always)]
    fn simple_key(&mut self, span: Span, encoding: Option<Encoding>, error: &mut dyn ErrorSink) {
        self.is_blank = false;
        if self.depth > 0 || self.place != FieldPlace::Field {
            // A second hand must not be mistaken for a table within the first.
            if self.depth == 0 && self.place == FieldPlace::Aside && self.raw(span) == "starting_stacks" {
                error.report_error(
                    ParseError::new("a hand's heading must be one key, as [1] is").with_unexpected(span),
                );
            }
            return;
        }
        let key = self.raw(span);
        self.current = field(if encoding.is_some() { key.trim_matches(['"', '\'']) } else { key });
        let entry = FieldValue { at: span.start(), values: self.values.len()..self.values.len(), depth: 0 };
        if self.current.is_some_and(|field| self.entries[field as usize].replace(entry).is_some()) {
            error.report_error(ParseError::new("a field is given twice").with_unexpected(span));
        }
    }

    fn key_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        if self.depth == 0 && self.place == FieldPlace::Field {
            self.place = FieldPlace::Dotted;
            self.current.take().into_iter().for_each(|field| self.entries[field as usize] = None);
        }
    }

    fn key_val_sep(&mut self, _: Span, _: &mut dyn ErrorSink) {
        if self.place == FieldPlace::Dotted {
            self.place = FieldPlace::Field;
        }
    }

    #[inline]
    fn scalar(&mut self, span: Span, encoding: Option<Encoding>, _: &mut dyn ErrorSink) {
        if let Some(entry) = self.current.and_then(|field| self.entries[field as usize].as_mut()) {
            self.values.push(Scalar { span, encoding });
            entry.values.end = self.values.len();
        }
    }
}
