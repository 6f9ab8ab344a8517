//! Making hands: seeded deals, every hand in turn, tricky showdowns, and the dialogue that takes cards one by one.

mod classify;
mod dealer;
mod every;
mod spelling;
mod tricky;
mod writing;

pub use classify::{Classifier, FullHouse};
pub use dealer::{DealError, Dealer};
pub use every::binomial;
pub use spelling::{Spelling, SpellingError};
