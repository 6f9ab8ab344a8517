//! Equity: the share of the pot that a hand or a range wins on average.

mod dealt;
mod error;
pub mod exact;
pub mod holdem;
mod matchup;
mod report;
pub mod rows;
mod seats;
pub mod spot;
mod tally;

pub use error::EquityError;
pub use holdem::index::{Street, index, unindex};
pub use matchup::{ExactMethod, Matchup, count_by};
pub use report::{CardEquity, Each, Equity, HandEquity, HiLo, Method, SeatEquity};
pub use rows::{Opponent, SpotTotals, Spots};
