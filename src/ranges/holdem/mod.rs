//! The notation of hold'em ranges.

mod best;
pub mod class;
pub mod holes;
pub mod weights;
pub mod words;
