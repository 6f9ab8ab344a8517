//! Hand rankings: rule sets, categories and scores.

mod category;
mod class;
mod counts;
mod describe;
pub(crate) mod digest;
mod direct;
mod lookup;
mod rules;
mod score;
pub mod tables;

pub use category::Category;
pub use counts::CategoryCounts;
pub use describe::Reason;
pub use direct::held;
pub use rules::{Rules, RulesError};
pub use score::{GROUP_SHIFT, Score, TIER_SHIFT};
