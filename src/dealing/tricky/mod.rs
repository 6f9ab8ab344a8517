//! Deals that catch faulty evaluators. Every choice here affects which deals a seed gives, so none may change.

mod tables;
mod two_hands;

pub use tables::TrickyTables;
pub use two_hands::Tricky;
