//! Equity for many spots, which share what work they can.

mod files;
pub mod memo;
mod opponent;
mod weighted;
mod written;

pub use files::{SpotTotals, Spots};
pub use opponent::Opponent;
