//! Counts how often events happen at a table, and compares that with their probabilities.

mod counting;
pub mod inference;
mod least_hand;
pub mod odds;
mod omaha;
mod report;
mod shard;
mod simulation;

pub use least_hand::LeastHand;
pub use report::{AtLeast, CategoryShare, Share, TableStats};
pub use shard::Shard;
pub use simulation::{Simulation, count_by_omaha_boards};
