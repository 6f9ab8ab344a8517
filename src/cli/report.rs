//! Reports are built as JSON values, and shown in any format from there.

use comfy_table::{CellAlignment, Table, presets};
use serde_json::Value;

use super::figures::grouped;
use super::output::Output;
use super::{Status, is_closed_pipe};
use crate::records::{Format, csv_row, csv_text, json_text};

/// `1 bad line`, `2,000 bad lines`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// An object of plain values: as text, a line for each.
pub fn totals(report: &Value, format: Format) -> String {
    match format {
        Format::Json => json_text(report) + "\n",
        Format::Csv => csv(&fields(report).map(|(name, _)| name.as_str()).collect::<Vec<_>>(), [report]),
        Format::Text => {
            let width = fields(report).map(|(name, _)| name.len()).max().unwrap_or(0);
            fields(report).map(|(name, value)| format!("{name:width$}  {}\n", plain(value))).collect()
        }
    }
}

/// A report with one list of objects. In CSV each of those is a row, after the report's other fields.
pub fn with_list(report: &Value, list: &str, format: Format) -> String {
    if format == Format::Json {
        return json_text(report) + "\n";
    }
    let shared = || fields(report).filter(|(name, _)| *name != list);
    let row =
        |item| shared().chain(fields(item)).map(|(name, value)| (name, value.clone())).collect::<Value>();
    let rows: Vec<_> = report[list].as_array().into_iter().flatten().map(row).collect();
    csv(&rows.iter().take(1).flat_map(fields).map(|(name, _)| name.as_str()).collect::<Vec<_>>(), &rows)
}

/// These fields of each object, under a header.
pub fn csv<'a>(names: &[&str], rows: impl IntoIterator<Item = &'a Value>) -> String {
    let header = String::from_utf8_lossy(&csv_row(names)).into_owned();
    rows.into_iter().fold(header, |text, row| text + &csv_record(names, row))
}

pub fn csv_record(names: &[&str], row: &Value) -> String {
    let cell = |value: &Value| if value.is_number() { plain(value) } else { csv_text(&plain(value)) };
    String::from_utf8_lossy(&csv_row(names.iter().map(|&name| cell(&row[name])))).into_owned()
}

/// Columns are set right, but for those whose heading begins with `<`.
pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.iter().map(|heading| heading.trim_start_matches('<')))
        .add_rows(rows);
    for (column, heading) in table.column_iter_mut().zip(header) {
        column.set_padding((0, 2)).set_cell_alignment(if heading.starts_with('<') {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.trim_fmt() + "\n"
}

/// Writes the report of a check, whose status stands even if nobody reads it to the end.
pub fn conclude(output: Output, report: &str, passed: bool) -> anyhow::Result<Status> {
    match output.finish(report).map_err(anyhow::Error::from) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(if passed { Status::Done } else { Status::Differs }),
    }
}
