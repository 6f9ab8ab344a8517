//! Making hands: seeded deals, and the dialogue that takes them card by card.

mod classify;
mod seeded;

pub use classify::{Classifier, FullHouse, Reply};
pub use seeded::{Deals, write_deals};
