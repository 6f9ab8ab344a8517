//! What a line means, the one pipeline that reads lines, and how results are written.

mod acpc;
mod array;
#[cfg(feature = "python")]
mod embedding;
mod error;
mod fault;
mod fields;
mod gaps;
mod grammar;
mod header;
mod headings;
mod kind;
mod likeness;
mod line;
mod pipeline;
mod reading;
mod scan;
mod shape;
mod step;
mod uci;
mod writer;

pub use acpc::{LoggedHand, LoggedSeat};
#[cfg(feature = "python")]
pub use embedding::{one_hand, survey};
pub use error::{BadLine, Error};
pub use fault::Fault;
pub use fields::{Columns, Delimiter};
pub use grammar::is_passed_over;
pub use kind::Kind;
pub use likeness::is_like_cards;
pub use pipeline::{Event, Listener, Origin, Pipeline};
pub use reading::{Notation, OnError, Reading};
pub use shape::Shape;
pub use step::{Batch, Place, Step};
pub use writer::{FileLabel, Format, Item, Layout, Name, csv_row, csv_text, json_text};
