//! Records as CSV or JSON. Users' text goes through the crates that know those formats;
//! numbers and the program's own words are written straight, since there are billions of them.

use std::fmt;

use super::{Fault, OnError, Place};
use crate::cards::text::{is_unseen, printable};
use crate::corpus::{Buffer, Cursor};
use crate::ranking::Category;

/// How results are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// With a header
    Csv,
    /// One object a line
    Json,
}

/// Text that a terminal will not act on, nor a spreadsheet take for a formula.
pub fn csv_text(text: &str) -> String {
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || is_unseen(c));
    let is_formula = visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// JSON that a terminal will not act on. It reads back as the same value.
pub fn json_text(value: &serde_json::Value) -> String {
    let mut json = String::new();
    for c in value.to_string().chars() {
        if is_unseen(c) {
            json.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            json.push(c);
        }
    }
    json
}

fn escaped(format: Format, text: &str) -> Vec<u8> {
    if format == Format::Json {
        return json_text(&text.into()).into_bytes();
    }
    let mut field = csv_row([csv_text(text).as_bytes()]);
    field.pop();
    field
}

/// One line of CSV.
pub fn csv_row(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(128).from_writer(Vec::new());
    writer.write_record(fields).expect("a Vec takes any write");
    writer.into_inner().expect("a Vec takes any write")
}

/// An input's name, escaped once for all its records.
pub struct FileLabel {
    csv: Vec<u8>,
    json: Vec<u8>,
}

impl FileLabel {
    pub fn new(name: &str) -> FileLabel {
        FileLabel {
            csv: escaped(Format::Csv, name),
            json: [b"{\"file\":", &*escaped(Format::Json, name)].concat(),
        }
    }
}

/// The fields of a command's records: `file`, `line`, its own, and in CSV `error` if lines are marked.
#[derive(Clone, Debug)]
pub struct Layout {
    pub format: Format,
    fields: Vec<&'static str>,
    has_error_column: bool,
    is_silent: bool,
}

impl Layout {
    pub fn new(format: Format, fields: impl IntoIterator<Item = &'static str>, on_error: OnError) -> Layout {
        let has_error_column = format == Format::Csv && on_error == OnError::Mark;
        Layout { format, fields: fields.into_iter().collect(), has_error_column, is_silent: false }
    }

    /// For a run that writes no records, and so no header and no marks.
    pub fn silent() -> Layout {
        Layout { format: Format::Text, fields: Vec::new(), has_error_column: false, is_silent: true }
    }

    /// What comes before the first record.
    pub fn header(&self) -> String {
        let error = if self.has_error_column { ",error" } else { "" };
        if self.format == Format::Csv {
            format!("file,line,{}{error}\n", self.fields.join(","))
        } else {
            String::new()
        }
    }

    /// Begins a record, in CSV or JSON. Its fields must follow in the layout's order.
    #[inline(always)]
    pub fn record<'a>(&self, place: Place<'_>, out: &'a mut Buffer) -> Record<'a> {
        let is_json = self.format == Format::Json;
        let mut record = Record { out: Cursor::new(out), is_json, has_error_column: self.has_error_column };
        record.out.push(if is_json { &place.file.json } else { &place.file.csv });
        record.number("line", place.line);
        record
    }

    /// What stands in for a bad line.
    pub fn mark(&self, place: Place<'_>, fault: &Fault, out: &mut Buffer) {
        if self.is_silent {
            return;
        } else if self.format == Format::Text {
            return out.push(b"Error.\n");
        }
        let mut record = self.record(place, out);
        if !record.is_json {
            self.fields.iter().for_each(|field| record.key(field));
        }
        record.key("error");
        record.out.push(&escaped(self.format, &fault.to_string()));
        record.has_error_column = false;
        record.end();
    }
}

/// One of the program's own names, which needs no escaping, padded for one wide store.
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
pub struct Record<'a> {
    out: Cursor<'a>,
    is_json: bool,
    has_error_column: bool,
}

impl Record<'_> {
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

    #[inline(always)]
    pub fn name(&mut self, field: &str, name: &Name) {
        self.key(field);
        self.item(Item::Name(name));
    }

    /// The program's own words, which may hold commas but no quotes.
    #[inline(always)]
    pub fn words(&mut self, field: &str, words: impl fmt::Display) {
        self.key(field);
        self.out.push(b"\"");
        self.out.push_display(words);
        self.out.push(b"\"");
    }

    /// In CSV the items are parted by spaces.
    #[inline(always)]
    pub fn list<'n>(&mut self, field: &str, items: impl Iterator<Item = Item<'n>>) {
        self.key(field);
        self.in_json(b"[");
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.out.push(if self.is_json { b"," } else { b" " });
            }
            self.item(item);
        }
        self.in_json(b"]");
    }

    #[inline(always)]
    fn item(&mut self, item: Item<'_>) {
        match item {
            Item::Null => self.out.push(b"null"),
            Item::Number(number) => self.out.push_decimal(number.into()),
            Item::Name(Name(padded, length)) => {
                self.in_json(b"\"");
                self.out.push_part(padded, *length);
                self.in_json(b"\"");
            }
        }
    }

    #[inline(always)]
    pub fn end(mut self) {
        self.in_json(b"}");
        if self.has_error_column {
            self.out.push(b",");
        }
        self.out.push(b"\n");
    }
}

/// One value of a list.
pub enum Item<'a> {
    Null,
    Number(u32),
    Name(&'a Name),
}
