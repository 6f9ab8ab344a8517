//! Deals that catch faulty evaluators. Every choice here is part of what a seed means, so none may change.

mod tables;
mod two_hands;

pub use tables::TrickyTables;
pub use two_hands::Tricky;
