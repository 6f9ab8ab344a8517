//! Writes a record for each input line. User-supplied text is escaped by the CSV and JSON crates. Numbers and
//! the program's own strings are written directly, because there are billions of them.

use std::fmt;
use std::io::{self, Write};

use croupier_core::quote::printable;
use croupier_core::ranking::Category;
use itertools::Itertools;

use super::cursor::{Cursor, Sink};
use super::report::csv_text;
use super::{Buffer, Format};

/// Where a job writes its record of each line, and how.
pub struct Records<'a> {
    pub(crate) out: Box<dyn Write + Send + 'a>,
    /// The output format, or `None` if nothing is written.
    format: Option<Format>,
    explains: bool,
    left_out: Option<&'static str>,
    /// The names of fields that the user chose, which come before the job's own.
    chosen: Vec<String>,
}

impl<'a> Records<'a> {
    /// Returns a destination that writes no records, for a job that only counts.
    pub fn none() -> Records<'a> {
        Records {
            out: Box::new(io::sink()),
            format: None,
            explains: false,
            left_out: None,
            chosen: Vec::new(),
        }
    }

    /// Writes records to `out` in `format`, in input order. If a job fails, the records up to the error are
    /// still written.
    pub fn new(out: impl Write + Send + 'a, format: Format) -> Records<'a> {
        Records {
            out: Box::new(out),
            format: Some(format),
            explains: false,
            left_out: None,
            chosen: Vec::new(),
        }
    }

    /// Adds the reason why each winner won.
    #[must_use]
    pub fn explain(self, explains: bool) -> Records<'a> {
        Records { explains, ..self }
    }

    /// Omits the field `left_out`, which the user did not ask for.
    pub(crate) fn without(self, left_out: Option<&'static str>) -> Records<'a> {
        Records { left_out, ..self }
    }

    /// Puts fields with these names, which are the user's text, before the job's own.
    pub(crate) fn beginning_with(self, chosen: Vec<String>) -> Records<'a> {
        Records { chosen, ..self }
    }

    /// Writes CSV in place of text, for records that have no other plain form.
    pub(crate) fn tabular(self) -> Records<'a> {
        let format = self.format.map(|format| if format == Format::Text { Format::Csv } else { format });
        Records { format, ..self }
    }

    /// Chooses which of a job's `fields` to write. `reason` is written only if it was asked for, `error` only
    /// in CSV when `marks_errors` is set, and the `low_` fields only if `has_low` is set.
    pub(crate) fn layout(&self, fields: &[&'static str], marks_errors: bool, has_low: bool) -> RecordLayout {
        let has_error_column = marks_errors && self.format == Some(Format::Csv);
        let is_written = |&field: &&str| match field {
            _ if self.left_out == Some(field) => false,
            "reason" => self.explains,
            "error" => has_error_column,
            _ => has_low || !field.starts_with("low_"),
        };
        let fields = fields.iter().copied().filter(is_written).collect();
        RecordLayout {
            format: self.format,
            explains: self.explains,
            has_error_column,
            chosen: self.chosen.clone(),
            fields,
        }
    }
}

/// The format and fields that all of a job's records share. In CSV and JSON, each record begins with `file` and `line`.
pub struct RecordLayout {
    /// The output format, or `None` if nothing is written.
    pub format: Option<Format>,
    explains: bool,
    has_error_column: bool,
    chosen: Vec<String>,
    fields: Vec<&'static str>,
}

impl RecordLayout {
    pub fn has(&self, field: &str) -> bool {
        self.fields.contains(&field)
    }

    pub fn header(&self) -> String {
        let chosen = self.chosen.iter().map(|name| csv_text(name)).collect_vec();
        let chosen = chosen.iter().map(String::as_str).collect_vec();
        self.format.unwrap_or_default().header(&[&["file", "line"], &chosen[..], &self.fields[..]].concat())
    }

    /// Returns whether a record holds more than the bare result.
    #[inline]
    pub fn is_detailed(&self) -> bool {
        self.format.is_some_and(|format| format != Format::Text || self.explains)
    }

    /// Escapes an input's name, once for all its records.
    pub fn label(&self, file: &str) -> FileLabel {
        let text = match self.format {
            Some(Format::Json) => format!("{{\"file\":{}", Format::Json.escape(file)),
            Some(Format::Csv) => Format::Csv.escape(file),
            Some(Format::Text) => printable(file),
            None => String::new(),
        };
        let pieces = text
            .as_bytes()
            .chunks(32)
            .map(|piece| std::array::from_fn(|at| piece.get(at).copied().unwrap_or(0)));
        FileLabel { pieces: pieces.collect(), length: text.len() }
    }
}

/// The escaped file name that begins each record of one input.
pub struct FileLabel {
    /// The label's bytes in zero-padded pieces, each of which is copied with one wide store.
    pieces: Vec<[u8; 32]>,
    length: usize,
}

impl FileLabel {
    pub fn bytes(&self) -> &[u8] {
        &self.pieces.as_flattened()[..self.length]
    }
}

/// The records of one chunk.
pub struct Page<'a> {
    pub layout: &'a RecordLayout,
    pub file: &'a FileLabel,
    pub out: &'a mut Buffer,
    pub serial_offset: u64,
}

impl Page<'_> {
    /// Returns the 0-based index of `line` among the counted lines of all inputs, excluding header lines.
    pub fn serial(&self, line: u64) -> u64 {
        line.wrapping_add(self.serial_offset)
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        self.layout.format == Some(Format::Text)
    }

    /// Writes the records of `rows` lines, in CSV or JSON. `fields` writes each row's fields in the layout's
    /// order, and should be inlined.
    #[inline(always)]
    pub fn write(
        &mut self,
        first_line: u64,
        rows: usize,
        fields: impl Fn(usize, &mut RecordWriter<Cursor<'_>>),
    ) {
        // The loop is duplicated so that each copy is specialized for its format.
        if self.layout.format == Some(Format::Json) {
            for row in 0..rows {
                self.write_one(
                    true,
                    first_line + row as u64,
                    #[inline(always)]
                    |record| fields(row, record),
                );
            }
        } else {
            for row in 0..rows {
                self.write_one(
                    false,
                    first_line + row as u64,
                    #[inline(always)]
                    |record| fields(row, record),
                );
            }
        }
    }

    #[inline(always)]
    fn write_one(&mut self, is_json: bool, line: u64, fields: impl FnOnce(&mut RecordWriter<Cursor<'_>>)) {
        let FileLabel { pieces, length } = self.file;
        let room = self.out.room(length + Cursor::ROOM);
        room[..32].copy_from_slice(&pieces[0]);
        if pieces.len() > 1 {
            room[..32 * pieces.len()].copy_from_slice(pieces.as_flattened());
        }
        let &RecordLayout { explains, has_error_column, .. } = self.layout;
        let mut record =
            RecordWriter { out: Cursor::new(&mut room[*length..]), is_json, explains, has_error_column };
        record.write(line, fields);
        let written = length + record.out.length;
        self.out.keep(written);
    }

    /// Works like [`Page::write`], for one record that holds user-supplied text and so may be of any length.
    pub fn write_long(&mut self, line: u64, fields: impl FnOnce(&mut RecordWriter<&mut Buffer>)) {
        let &RecordLayout { format, explains, has_error_column, .. } = self.layout;
        self.out.push(self.file.bytes());
        let is_json = format == Some(Format::Json);
        RecordWriter { out: &mut *self.out, is_json, explains, has_error_column }.write(line, fields);
    }

    /// Appends `fields` to `out`, so that the records that share them can [copy](RecordWriter::copy) them.
    #[inline]
    pub fn share(&self, out: &mut Buffer, fields: impl FnOnce(&mut RecordWriter<&mut Buffer>)) {
        let &RecordLayout { format, explains, has_error_column, .. } = self.layout;
        fields(&mut RecordWriter { out, is_json: format == Some(Format::Json), explains, has_error_column });
    }

    /// Works like [`Page::write_long`], for a record whose `opening` was [shared](Page::share) and begins with `line`.
    #[inline(always)]
    pub fn write_after(&mut self, opening: &[u8], fields: impl FnOnce(&mut RecordWriter<&mut Buffer>)) {
        let &RecordLayout { format, explains, has_error_column, .. } = self.layout;
        self.out.push(self.file.bytes());
        self.out.push(opening);
        let is_json = format == Some(Format::Json);
        let mut record = RecordWriter { out: &mut *self.out, is_json, explains, has_error_column };
        fields(&mut record);
        record.end();
    }

    /// Writes a line of text that has `items` separated by spaces.
    pub fn write_text<'n>(&mut self, items: impl Iterator<Item = Item<'n>>) {
        let out = &mut *self.out;
        RecordWriter { out, is_json: false, explains: false, has_error_column: false }.items(items);
        self.out.push(b"\n");
    }

    /// Writes an error record in place of a bad line's result.
    pub fn mark(&mut self, line: u64, cause: &dyn fmt::Display) {
        let format = match self.layout.format {
            None => return,
            Some(Format::Text) => return self.out.push(b"Error.\n"),
            Some(format) => format,
        };
        let cause = format.escape(&cause.to_string());
        self.out.push(self.file.bytes());
        if format == Format::Json {
            self.out.push_display(format_args!(",\"line\":{line},\"error\":{cause}}}\n"));
        } else {
            let cells = self.layout.fields.iter().map(|&field| if field == "error" { &cause } else { "" });
            let chosen = ",".repeat(self.layout.chosen.len());
            self.out.push_display(format_args!(",{line},{chosen}{}\n", cells.format(",")));
        }
    }
}

/// One of the program's own names, which needs no escaping. It is padded so that one wide store copies it.
#[derive(Clone, Copy)]
pub struct Name([u8; 16], usize);

impl Name {
    pub const fn new(name: &str) -> Name {
        let mut padded = [0; 16];
        padded.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Name(padded, name.len())
    }

    #[inline(always)]
    pub fn of(category: Category) -> &'static Name {
        static NAMES: [Name; 9] =
            seq_macro::seq!(INDEX in 0..9 { [#(Name::new(Category::ALL[INDEX].name()),)*] });
        &NAMES[category as usize]
    }
}

/// A record being written.
pub struct RecordWriter<S> {
    out: S,
    is_json: bool,
    explains: bool,
    has_error_column: bool,
}

impl<S: Sink> RecordWriter<S> {
    #[inline(always)]
    fn write(&mut self, line: u64, fields: impl FnOnce(&mut Self)) {
        self.number("line", line);
        fields(self);
        self.end();
    }

    #[inline(always)]
    fn end(&mut self) {
        self.in_json(b"}");
        self.out.push(b"\n");
    }

    /// Writes fields that were [shared](Page::share).
    #[inline(always)]
    pub fn copy(&mut self, fields: &[u8]) {
        self.out.push(fields);
    }

    #[inline(always)]
    fn key(&mut self, field: &str) {
        self.out.push(b",");
        if self.is_json {
            self.out.push(b"\"");
            self.out.push(field.as_bytes());
            self.out.push(b"\":");
        }
    }

    #[inline(always)]
    fn in_json(&mut self, bytes: &[u8]) {
        if self.is_json {
            self.out.push(bytes);
        }
    }

    #[inline(always)]
    pub fn number(&mut self, field: &str, number: impl Into<u64>) {
        self.key(field);
        self.out.push_decimal(number.into());
    }

    /// Writes an optional value. `None` is `null` in JSON and an empty field in CSV.
    #[inline(always)]
    pub fn value(&mut self, field: &str, value: Option<Item<'_>>) {
        self.key(field);
        match value {
            Some(value) => self.item(value),
            None => self.in_json(b"null"),
        }
    }

    #[inline(always)]
    pub fn name(&mut self, field: &str, name: &Name) {
        self.key(field);
        self.item(Item::Name(name));
    }

    /// Writes the program's own text in quotes, without escaping. It may contain commas but no quotes.
    #[inline(always)]
    pub fn words(&mut self, field: &str, words: impl fmt::Display) {
        self.key(field);
        self.out.push(b"\"");
        self.out.push_display(words);
        self.out.push(b"\"");
    }

    #[inline(always)]
    pub fn reason(&mut self, reason: impl fmt::Display) {
        if self.explains {
            self.words("reason", reason);
        }
    }

    #[inline(always)]
    pub fn no_error(&mut self) {
        if self.has_error_column {
            self.out.push(b",");
        }
    }

    /// Writes a list. In CSV, the items are separated by spaces.
    #[inline(always)]
    pub fn list<'n>(&mut self, field: &str, items: impl Iterator<Item = Item<'n>>) {
        self.key(field);
        self.in_json(b"[");
        self.items(items);
        self.in_json(b"]");
    }

    #[inline(always)]
    fn items<'n>(&mut self, items: impl Iterator<Item = Item<'n>>) {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.out.push(if self.is_json { b"," } else { b" " });
            }
            self.item(item);
        }
    }

    /// Writes a list of names. CSV separates them by spaces, so a name that could be misread there is quoted
    /// as in JSON.
    pub fn names<'n>(&mut self, field: &str, names: impl Iterator<Item = &'n str>) {
        if self.is_json {
            return self.list(field, names.map(Item::Text));
        }
        let is_word = |name: &str| {
            !name.is_empty() && !name.contains(|mark: char| mark.is_whitespace() || "\"'\\".contains(mark))
        };
        let words = names
            .format_with(" ", |name, f| if is_word(name) { f(&name) } else { f(&Format::Json.escape(name)) });
        self.value(field, Some(Item::Text(&words.to_string())));
    }

    #[inline(always)]
    fn item(&mut self, item: Item<'_>) {
        match item {
            Item::Null => self.out.push(b"null"),
            Item::Number(number) => self.out.push_decimal(number.into()),
            Item::Truth(truth) => self.out.push(if truth { b"true" } else { b"false" }),
            Item::Signed(number) => self.out.push_display(number),
            // Whether a seat won is unpredictable, so the usual shares, 0 and 1, are written without branching on it.
            Item::Share(share) if share * (1.0 - share) == 0.0 => {
                self.out.push(&[b'0' + share as u8, b'.', b'0'])
            }
            Item::Share(number) | Item::Float(number) => self.out.push_display(format_args!("{number:?}")),
            Item::Decimal(figures) => self.out.push(figures),
            Item::Text(text) if !is_plain(text) => {
                self.out.push(if self.is_json { Format::Json } else { Format::Csv }.escape(text).as_bytes())
            }
            Item::Text(text) | Item::Own(text) => {
                self.in_json(b"\"");
                self.out.push(text.as_bytes());
                self.in_json(b"\"");
            }
            Item::Name(Name(padded, length)) => {
                self.in_json(b"\"");
                self.out.push_part(padded, *length);
                self.in_json(b"\"");
            }
        }
    }
}

/// Whether the text needs no escaping, in CSV or JSON.
fn is_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\",\\".contains(&byte))
}

/// One value of a record or of a list.
pub enum Item<'a> {
    Null,
    Number(u32),
    Truth(bool),
    Signed(i32),
    Float(f64),
    /// A share from 0 to 1.
    Share(f64),
    Name(&'a Name),
    /// The figures of a number that must be written exactly, which a float cannot do.
    Decimal(&'a [u8]),
    /// One of the program's own words, which needs no escaping.
    Own(&'static str),
    /// User-supplied text, which is escaped.
    Text(&'a str),
}
