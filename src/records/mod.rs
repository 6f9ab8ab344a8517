//! What a line means, the one pipeline that reads lines, and how results are written.

mod error;
mod fields;
mod grammar;
mod headings;
mod pipeline;
mod reading;
mod scan;
mod shape;
mod step;
mod writer;

pub use error::{BadLine, Error, Fault};
pub use fields::Columns;
pub use grammar::{is_cards, is_passed_over};
pub use pipeline::{Event, Listener, Origin, Pipeline};
pub use reading::{OnError, Reading};
pub use shape::{Kind, Shape};
pub use step::{Batch, Place, Step};
pub use writer::{FileLabel, Format, Layout, csv_row, csv_text};
