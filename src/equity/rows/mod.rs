//! Computes the equity of many spots, sharing work between them where possible.

mod files;
mod flops;
mod memo;
mod opponent;
pub mod rivers;
mod weighted;
mod written;

pub use files::{SpotTotals, Spots};
pub use opponent::Opponent;
