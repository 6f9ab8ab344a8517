//! The jobs that say who wins.

mod games;
mod judge;
mod one_file;
mod rank;
mod showdown;
mod verdict;
mod winners;

pub use games::GamesSeen;
pub use judge::{FirstWheel, Judged, Summary};
pub use one_file::Judge;
pub use rank::{CategoryCount, Ranked};
pub use showdown::Wins;
pub use verdict::Verdict;
pub use winners::Winners;
