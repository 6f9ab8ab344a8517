//! Parses the text of a range into weighted hands.

mod error;
mod file;
pub mod holdem;
pub mod listing;
mod range;

pub use error::RangeError;
pub use listing::{RangeListing, WeightedHand};
pub use range::HandRange;
