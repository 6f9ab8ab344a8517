//! Settles hand histories: works out exactly what each seat is owed, and compares that with the log.

mod accounts;
mod cash_outs;
mod chances;
mod comparison;
mod course;
mod expectation;
mod fees;
mod ledger;
mod records;
mod settlement;
mod settler;
mod single_pot;
mod totals;

pub use accounts::{Accounts, PlayerResult};
pub use course::Course;
pub use expectation::{all_in_at, first_cards, opening_cards};
pub use records::SettledHand;
pub use settlement::Status;
pub use settler::Settler;
pub use totals::{Settled, Verification};
