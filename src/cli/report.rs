//! Helpers for human-readable reports.

use croupier::{Outcome, Output};
use itertools::{Itertools, izip};
use unicode_width::UnicodeWidthStr;

use super::{Status, is_closed_pipe};

/// Formats a table. Columns are right-aligned unless their heading begins with `<`. `rows` is iterated twice,
/// to measure and then to format, so that the rows need not be stored.
pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>> + Clone) -> String {
    let headings = header.iter().map(|heading| heading.trim_start_matches('<').to_owned()).collect();
    let (rows, mut widths) = (std::iter::once(headings).chain(rows), vec![0; header.len()]);
    for row in rows.clone() {
        widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let line = |row: Vec<String>| {
        let mut cells = izip!(row, header, &widths).map(|(cell, heading, width)| {
            let padding = " ".repeat(width - cell.width());
            if heading.starts_with('<') { cell + &padding } else { padding + &cell }
        });
        cells.join("  ").trim_end().to_owned() + "\n"
    };
    rows.map(line).collect()
}

/// Writes the report of a check and returns its status. A broken pipe does not change the status.
pub fn conclude(output: Output, report: &str, outcome: Outcome) -> anyhow::Result<Status> {
    match output.finish(report).map_err(anyhow::Error::from) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(outcome.into()),
    }
}
