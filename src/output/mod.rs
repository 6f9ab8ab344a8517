//! Formats records and reports as text, CSV or JSON, and writes them to files.

mod buffer;
mod cursor;
mod file;
mod outcome;
mod records;
mod report;

pub use buffer::Buffer;
pub use cursor::{Cursor, Sink};
pub use file::Output;
pub use outcome::Outcome;
pub use records::{FileLabel, Item, Name, Page, RecordLayout, RecordWriter, Records};
pub use report::Format;

/// Formats `count` with thousands separators, as in `1,000,000`.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Formats a count with its noun, as in `1 seat` or `2,000 deals`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}
