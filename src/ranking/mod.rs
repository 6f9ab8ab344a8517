//! What a hand is worth.

mod category;
mod describe;
mod evaluate;
mod rules;
mod score;
pub mod tables;

pub use category::Category;
pub use describe::reason;
pub use rules::{Rules, UnknownRules};
pub use score::Score;
