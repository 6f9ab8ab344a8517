//! How often a hand or a range wins.

mod error;
pub mod exact;
pub mod holdem;
mod layout;
mod matchup;
mod parts;
mod report;
pub mod rows;
mod sample;
mod seats;
mod showdowns;
pub mod spot;
mod tally;
mod unknowns;

pub use error::EquityError;
pub use holdem::index::{Street, index, unindex};
pub use matchup::Matchup;
pub use parts::{CardEquity, Each, HandEquity};
pub use report::{Equity, HiLo, Method, SeatEquity};
pub use rows::{Opponent, SpotTotals, Spots};
