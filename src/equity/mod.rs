//! How often a hand or a range wins.

mod best;
mod class;
mod enumerate;
mod error;
mod layout;
mod listing;
mod matchup;
mod range;
mod range_file;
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
mod weights;
mod words;

pub use error::EquityError;
pub use listing::{RangeListing, WeightedHand};
pub use matchup::Matchup;
pub use range::HandRange;
pub use report::{Equity, HiLo, Method, SeatEquity};
