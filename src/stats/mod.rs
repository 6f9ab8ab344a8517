//! How often things happen, against how often they should.

pub mod audit;
mod frequencies;
mod inference;
mod odds;

pub use frequencies::{Frequency, Stats};
