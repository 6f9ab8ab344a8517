//! The jobs that say who wins, and the checks of others' results.

mod answers;
mod expect;
mod findings;
mod judge;
mod rank;
mod shortcut;
mod showdown;
mod verdict;
mod verify;

pub use expect::{Checked, Difference};
pub use findings::Findings;
pub use judge::{Judged, Summary};
pub use rank::{CategoryCount, Ranked};
pub use shortcut::Judge;
pub use showdown::Wins;
pub use verdict::Verdict;
pub use verify::{Mispaid, Verified};
