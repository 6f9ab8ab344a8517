//! Hand histories, settled to the chip.

mod accounts;
mod comparison;
mod course;
mod expectation;
mod ledger;
mod records;
mod settler;
mod shortcut;
mod verdict;

pub use accounts::{Accounts, PlayerResult};
pub use course::Course;
pub use expectation::{all_in_at, opening_cards};
pub use records::SettledHand;
pub use settler::{Settled, Settler};
pub use verdict::{Status, Verdict};
