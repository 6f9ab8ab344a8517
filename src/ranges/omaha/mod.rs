//! Omaha ranges, in the pattern syntax of ProPokerTools.
//!
//! Text is parsed into a [`Pattern`] that fits any number of hole cards. For one game, that is then expanded into sets
//! of hands. A set has one bit for each hand, since a range of six cards may hold twenty million.

mod expand;
mod listing;
mod macros;
mod matcher;
mod order;
mod pattern;
mod set;
mod syntax;
mod term;

pub use listing::{HandClass, HandKind, OmahaListing};
pub use matcher::{Distinctions, Matcher};
pub use order::{HandOrder, classes};
pub use pattern::Pattern;
pub use set::{HandSet, IndexedSet, OmahaHands, ones};
