//! Computes the equity of many spots, sharing work between them where possible.

mod files;
pub mod memo;
mod opponent;
mod weighted;
mod written;

pub use files::{SpotTotals, Spots};
pub use opponent::Opponent;
