//! Generates deals (seeded, exhaustive or tricky), and classifies hands that are entered card by card.

mod classes;
mod classify;
mod dealer;
mod error;
mod every;
mod ranged;
mod sample;
mod spelling;
mod stock;
mod table;
mod tricky;
mod writing;

pub use classify::{Classifier, FullHouse};
pub use dealer::{Dealer, Sequence};
pub use error::DealError;
pub use every::each_choice;
pub use ranged::{Combo, MOST_LISTED, SeatRange, fit_together, scale_weights};
pub use sample::{Effort, Sample, deals_to_add};
pub use spelling::{Spelling, SpellingError};
pub use stock::Stock;
pub use table::{KnownCards, ListedRange, Table};
