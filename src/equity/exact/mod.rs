//! Exact equity. These methods count most deals without playing them out.

pub mod enumerate;
pub mod omaha_sweep;
mod pair_scores;
pub mod preflop;
pub mod runouts;
pub mod sweep;
pub mod symmetry;
mod tuples;
