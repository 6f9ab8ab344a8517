//! Making hands: seeded deals, every hand in turn, tricky showdowns, and the dialogue that takes cards one by one.

mod classify;
mod dealer;
mod every;
mod lines;
mod tricky;

pub use classify::{Classifier, FullHouse, Reply};
pub use dealer::{DealError, Dealer};
pub use every::binomial;
pub use lines::{Spelling, Table, write_deals};
