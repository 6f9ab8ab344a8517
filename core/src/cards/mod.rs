//! Cards, sets of cards, and their text.

mod binomial;
mod card;
mod deck;
mod error;
mod hand;
pub mod sizes;
pub mod text;

pub use binomial::binomial;
pub use card::{Card, Rank, Suit};
pub use deck::Deck;
pub use error::CardError;
pub use hand::{Cards, Hand};
