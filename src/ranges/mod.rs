//! Range text to weighted hands.

mod file;
pub mod holdem;
pub mod listing;
mod range;

pub use listing::{RangeListing, WeightedHand};
pub use range::HandRange;
