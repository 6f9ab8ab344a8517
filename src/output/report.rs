//! Formats any value that implements `Serialize` as text, CSV or JSON.

use croupier_core::quote::{is_unseen, printable};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How results are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Human-readable text.
    #[default]
    Text,
    /// CSV with a header row.
    Csv,
    /// JSON with one object per line.
    Json,
}

type Field<'a> = (&'a str, &'a Value);

impl Format {
    /// Formats a job's result. CSV and JSON match the command line's output, and text has a line for each field. In
    /// CSV, each object in the result's list becomes a row, between the fields that precede the list and those that
    /// follow it. A value that JSON cannot represent, such as a map whose keys are lists, becomes null.
    pub fn report(self, result: &impl Serialize) -> String {
        self.whole(&serde_json::to_value(result).unwrap_or_default())
    }

    /// Returns the header row for `fields` in CSV, and an empty string in the other formats.
    pub fn header(self, fields: &[&str]) -> String {
        if self == Format::Csv { csv_row(fields) } else { String::new() }
    }

    /// Formats one record of many. In CSV the columns are `fields`, and any that `result` lacks are empty.
    pub fn record(self, fields: &[&str], result: &impl Serialize) -> String {
        let result = serde_json::to_value(result).unwrap_or_default();
        if self == Format::Csv {
            csv_row(fields.iter().map(|&name| cell(&result[name])))
        } else {
            self.whole(&result)
        }
    }

    fn whole(self, report: &Value) -> String {
        let all = fields(report).collect_vec();
        let (before, rest) =
            all.split_at(all.iter().take_while(|(_, value)| objects(value).is_empty()).count());
        let (list, after) =
            rest.split_first().map_or((&[][..], rest), |((_, list), after)| (objects(list), after));
        match self {
            Format::Json => json_text(report) + "\n",
            Format::Text if list.is_empty() => aligned(&all),
            Format::Text if fields(&list[0]).count() == 2 => {
                aligned(&[before, after].concat()) + "\n" + &aligned(&named_values(list))
            }
            Format::Text => std::iter::once([before, after].concat())
                .chain(list.iter().map(spread))
                .map(|fields| aligned(&fields))
                .join("\n"),
            Format::Csv if list.is_empty() => csv(&[named(&all).collect()]),
            Format::Csv => {
                let row = |item| {
                    let after = after.iter().flat_map(|&field| beside(item, field));
                    named(before).chain(named(&spread(item))).chain(after).collect()
                };
                csv(&list.iter().map(row).collect_vec())
            }
        }
    }

    /// Escapes user-supplied text as one JSON or CSV field.
    pub(crate) fn escape(self, text: &str) -> String {
        if self == Format::Json {
            json_text(&text.into())
        } else {
            csv_row([csv_text(text)]).replace('\n', "")
        }
    }
}

fn fields(object: &Value) -> impl Iterator<Item = Field<'_>> {
    object.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

/// Returns the items of `value` if it is a list of objects, and an empty slice otherwise.
fn objects(value: &Value) -> &[Value] {
    value.as_array().filter(|items| items.iter().all(Value::is_object)).map_or(&[], Vec::as_slice)
}

/// Converts objects such as `{"category": "pair", "count": 3}` into fields such as `pair: 3`.
fn named_values(items: &[Value]) -> Vec<Field<'_>> {
    let pairs = items.iter().filter_map(|item| fields(item).map(|(_, value)| value).next_tuple());
    pairs.map(|(name, value)| (name.as_str().unwrap_or_default(), value)).collect()
}

/// Returns an object's fields, with any nested list of objects flattened into more fields.
fn spread(item: &Value) -> Vec<Field<'_>> {
    let spread = fields(item).flat_map(|(name, value)| match objects(value) {
        [] => vec![(name, value)],
        inner => named_values(inner),
    });
    spread.collect()
}

fn named<'a, 'b>(fields: &'b [Field<'a>]) -> impl Iterator<Item = (String, &'a Value)> + 'b {
    fields.iter().map(|&(name, value)| (name.to_owned(), value))
}

/// Returns the columns that a field after the main list adds to `item`'s row. A list with an object that matches `item`
/// gives columns such as `winner_count`, and a list of numbered objects gives ones such as `at_least_2_count`.
fn beside<'a>(item: &'a Value, (name, value): Field<'a>) -> Vec<(String, &'a Value)> {
    let key = |object: &'a Value| fields(object).next();
    let columns = |prefix: String, object: &'a Value| {
        fields(object).skip(1).map(move |(field, value)| (format!("{prefix}_{field}"), value))
    };
    let number = |object: &'a Value| key(object).and_then(|(_, number)| number.as_u64());
    match objects(value).iter().find(|&object| key(object) == key(item)) {
        Some(own) => columns(name.to_owned(), own).collect(),
        None if objects(value).first().and_then(number).is_some() => {
            let numbered = objects(value).iter().filter_map(|object| Some((number(object)?, object)));
            numbered.flat_map(|(number, object)| columns(format!("{name}_{number}"), object)).collect()
        }
        None => vec![(name.to_owned(), value)],
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).join(" "),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name}={}", plain(value))).join(" ")
        }
        other => other.to_string(),
    }
}

fn aligned(fields: &[Field<'_>]) -> String {
    let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    fields.iter().map(|(name, value)| format!("{name:width$}  {}\n", printable(&plain(value)))).collect()
}

fn csv(rows: &[Vec<(String, &Value)>]) -> String {
    let names = rows[0].iter().map(|(name, _)| name.as_str()).collect_vec();
    // A repeated name gets a prefix. For example, an audit has an overall p-value and so does each of its tests.
    let header = names.iter().enumerate().map(|(at, &name)| match names[..at].contains(&name) {
        true => format!("overall_{name}"),
        false => name.to_owned(),
    });
    csv_row(header) + &rows.iter().map(|row| csv_row(row.iter().map(|(_, value)| cell(value)))).join("")
}

fn cell(value: &Value) -> String {
    if value.is_number() { plain(value) } else { csv_text(&plain(value)) }
}

fn csv_row(fields: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(128).from_writer(Vec::new());
    writer.write_record(fields).expect("a Vec takes any write");
    String::from_utf8_lossy(&writer.into_inner().expect("a Vec takes any write")).into_owned()
}

/// Escapes `text` so that a terminal does not act on its control characters and a spreadsheet does not run it
/// as a formula.
pub(super) fn csv_text(text: &str) -> String {
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || is_unseen(c));
    let is_formula = visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

/// Serializes `value` with control and invisible characters escaped, so that a terminal does not act on them.
/// The result parses back to the same value.
fn json_text(value: &Value) -> String {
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
