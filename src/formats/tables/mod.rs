//! Lines with fields, as in CSV.

mod fields;
mod header;

pub use fields::{Columns, Delimiter};
pub use header::{Grouping, has_seats_out_of_order, only_names_cards, seat_of_label, stray_among_ids};

/// What a file's first lines say about how to read the rest.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub delimiter: Delimiter,
    pub grouping: Option<Grouping>,
    /// How many fields the header has, where a row may hold ranges, whose commas could be taken for more.
    pub header_width: Option<usize>,
    /// Whether the table has one column, in which a blank line is a null.
    pub has_one_column: bool,
}
