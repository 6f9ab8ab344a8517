//! How often a hand or a range wins.

mod class;
mod enumerate;
mod error;
mod matchup;
mod range;
mod report;
mod runouts;
mod sample;
mod showdowns;
mod spot;
mod sweep;
mod symmetry;
mod tally;
mod words;

pub use error::EquityError;
pub use matchup::Matchup;
pub use range::HandRange;
pub use report::{Equity, Method, SeatEquity};
