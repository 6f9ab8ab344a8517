//! How often things happen, against how often they should.

pub mod audit;
mod counting;
mod frequencies;
mod inference;
mod least_hand;
mod odds;
mod report;
mod shard;
mod simulation;

pub use frequencies::{Frequency, Stats};
pub use least_hand::LeastHand;
pub use report::{AtLeast, CategoryShare, Share, TableStats};
pub use shard::Shard;
pub use simulation::Simulation;
