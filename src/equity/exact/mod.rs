//! Exact equity. These methods count most deals without playing them out.

pub mod enumerate;
pub mod preflop;
pub mod runouts;
pub mod sweep;
pub mod symmetry;
mod tuples;
