//! Reports for people.

use comfy_table::{CellAlignment, Table, presets};
use croupier::Output;

use super::figures::grouped;
use super::{Status, is_closed_pipe};

/// `1 bad line`, `2,000 bad lines`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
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
