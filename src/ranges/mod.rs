//! Parses the text of a range into weighted hands.

mod error;
mod file;
pub mod holdem;
mod in_omaha;
pub mod listing;
pub mod omaha;
mod range;

pub use error::RangeError;
pub use in_omaha::{OMAHA_HOLE, is_omaha};
pub use listing::{RangeListing, WeightedHand};
pub use range::HandRange;
