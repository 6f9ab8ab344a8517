//! Settles hand histories: works out exactly what each seat is owed, and compares that with the log.

mod accounts;
mod betting;
mod cash_outs;
mod chances;
mod comparison;
mod conversion;
mod course;
mod expectation;
mod fees;
mod ledger;
mod play;
mod records;
mod results;
mod rows;
mod settlement;
mod settler;
mod shares;
mod single_pot;
mod totals;
mod variance;

pub use accounts::Accounts;
pub use conversion::Converted;
pub use course::Course;
pub use expectation::{all_in_at, first_cards, opening_cards};
pub use play::Play;
pub use records::{SettledAction, SettledHand, SettledSeat};
pub use results::{By, PlayerResult};
pub use rows::Rows;
pub use settlement::Status;
pub use settler::Settler;
pub use shares::{PotShare, pot_shares};
pub use totals::{Settled, Verification};
