//! Support for lines that have fields, as in CSV.

mod fields;
mod header;

pub use fields::{Columns, Delimiter};
pub use header::{Grouping, has_seats_out_of_order, only_names_cards, seat_of_label, stray_among_ids};

/// The settings for reading a file, as inferred from its first lines.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub delimiter: Delimiter,
    pub grouping: Option<Grouping>,
    /// The number of fields in the header. It is set only if rows may hold ranges, whose commas could be
    /// mistaken for delimiters.
    pub header_width: Option<usize>,
    /// Whether the table has one column, in which a blank line is a null.
    pub has_one_column: bool,
}
