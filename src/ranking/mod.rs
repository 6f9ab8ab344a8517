//! What a hand is worth.

mod category;
mod class;
mod counts;
mod describe;
mod digest;
mod direct;
mod evaluate;
mod holding;
mod lookup;
mod rules;
mod score;
pub mod tables;

pub use category::Category;
pub use counts::CategoryCounts;
pub use describe::Reason;
pub use holding::Holding;
pub use rules::{Rules, RulesError};
pub use score::{GROUP_SHIFT, Score, TIER_SHIFT};
