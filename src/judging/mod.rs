//! The commands that say who wins, and the checks of others' results.

mod answers;
mod expect;
mod judge;
mod style;
mod verdict;

pub use expect::{Comparison, Difference, expect};
pub use judge::{Judge, Summary, judge};
pub use style::Style;
pub use verdict::Verdict;

/// How many differences a check shows one by one.
pub const SHOWN_DIFFERENCES: usize = 20;
