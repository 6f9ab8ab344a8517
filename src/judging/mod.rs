//! The jobs that say who wins.

mod games;
mod judge;
mod outcomes;
mod rank;
mod shortcut;
mod showdown;
mod verdict;
mod winners;

pub use games::GamesSeen;
pub use judge::{FirstWheel, Judged, Summary};
pub use outcomes::Outcomes;
pub use rank::{CategoryCount, Ranked};
pub use shortcut::Judge;
pub use showdown::Wins;
pub use verdict::Verdict;
pub use winners::Winners;
