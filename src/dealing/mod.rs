//! Making hands: seeded deals, every deal in turn, tricky showdowns, and the dialogue that takes cards one by one.

mod classes;
mod classify;
mod dealer;
mod error;
mod every;
mod spelling;
mod stock;
mod table;
mod tricky;
mod writing;

pub use classify::{Classifier, FullHouse};
pub use dealer::Dealer;
pub use error::DealError;
pub use spelling::{Spelling, SpellingError};
pub use stock::Stock;
pub use table::{KnownCards, Table};
