//! The commands that say who wins, and the checks of others' results.

mod answers;
mod expect;
mod findings;
mod judge;
mod library;
mod rank;
mod showdown;
mod style;
mod table;
mod verdict;
mod verify;
mod wheel;

pub use expect::{Difference, expect};
pub use findings::{Explanation, Findings};
pub use judge::{Summary, judge};
pub use library::Judge;
pub use rank::rank;
pub use showdown::showdown;
pub use style::Style;
pub use verdict::Verdict;
pub use verify::{Mispaid, verify};

use findings::{RULE_SETS, SHOWN_DIFFERENCES};
