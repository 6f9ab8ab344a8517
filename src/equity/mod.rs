//! How often a hand or a range wins.

mod class;
mod enumerate;
mod error;
mod layout;
mod matchup;
mod range;
mod report;
mod runouts;
mod sample;
mod seats;
mod showdowns;
mod spot;
mod sweep;
mod symmetry;
mod tally;
mod unknowns;
mod words;

pub use error::EquityError;
pub use matchup::Matchup;
pub use range::HandRange;
pub use report::{Equity, HiLo, Method, SeatEquity};
