//! Records as CSV or JSON. Users' text goes through the crates that know those formats;
//! numbers and the program's own words are written straight, since there are billions of them.

use std::borrow::Cow;

use super::{Fault, OnError, Place};
use crate::corpus::Buffer;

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

/// Text that a spreadsheet will not take for a formula.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text.into() }
}

fn escaped(format: Format, text: &str) -> Vec<u8> {
    if format == Format::Json {
        return serde_json::Value::from(text).to_string().into_bytes();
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
        FileLabel { csv: escaped(Format::Csv, name), json: [b"{\"file\":", &*escaped(Format::Json, name)].concat() }
    }
}

/// The fields of a command's records: `file`, `line`, its own, and in CSV `error` if lines are marked.
#[derive(Clone, Debug)]
pub struct Layout {
    pub format: Format,
    fields: Vec<&'static str>,
    has_error_column: bool,
}

impl Layout {
    pub fn new(format: Format, fields: impl IntoIterator<Item = &'static str>, on_error: OnError) -> Layout {
        let has_error_column = format == Format::Csv && on_error == OnError::Mark;
        Layout { format, fields: fields.into_iter().collect(), has_error_column }
    }

    /// What comes before the first record.
    pub fn header(&self) -> String {
        let error = if self.has_error_column { ",error" } else { "" };
        if self.format == Format::Csv { format!("file,line,{}{error}\n", self.fields.join(",")) } else { String::new() }
    }

    /// Begins a record, in CSV or JSON. Its fields must follow in the layout's order.
    #[inline(always)]
    pub fn record<'a>(&self, place: Place<'_>, out: &'a mut Buffer) -> Record<'a> {
        let is_json = self.format == Format::Json;
        out.push(if is_json { &place.file.json } else { &place.file.csv });
        let mut record = Record { out, is_json, has_error_column: self.has_error_column };
        record.number("line", place.line);
        record
    }

    /// What stands in for a bad line.
    pub fn mark(&self, place: Place<'_>, fault: &Fault, out: &mut Buffer) {
        if self.format == Format::Text {
            return out.push(b"Error.\n");
        }
        let mut record = self.record(place, out);
        if !record.is_json {
            self.fields.iter().for_each(|field| record.key(field));
        }
        record.text("error", &fault.to_string());
        record.has_error_column = false;
        record.end();
    }
}

/// A record being written.
pub struct Record<'a> {
    out: &'a mut Buffer,
    is_json: bool,
    has_error_column: bool,
}

impl Record<'_> {
    #[inline(always)]
    fn key(&mut self, name: &str) {
        if self.is_json {
            self.out.push(b",\"");
            self.out.push(name.as_bytes());
            self.out.push(b"\":");
        } else {
            self.out.push(b",");
        }
    }

    #[inline(always)]
    pub fn number(&mut self, name: &str, number: impl itoa::Integer) {
        self.key(name);
        self.out.push(itoa::Buffer::new().format(number).as_bytes());
    }

    /// One of the program's own words, which need no escaping.
    #[inline(always)]
    pub fn word(&mut self, name: &str, word: &str) {
        self.key(name);
        self.quote();
        self.out.push(word.as_bytes());
        self.quote();
    }

    #[inline(always)]
    fn quote(&mut self) {
        if self.is_json {
            self.out.push(b"\"");
        }
    }

    pub fn text(&mut self, name: &str, text: &str) {
        self.key(name);
        self.out.push(&escaped(if self.is_json { Format::Json } else { Format::Csv }, text));
    }

    #[inline(always)]
    pub fn end(self) {
        if self.is_json {
            self.out.push(b"}");
        } else if self.has_error_column {
            self.out.push(b",");
        }
        self.out.push(b"\n");
    }
}
