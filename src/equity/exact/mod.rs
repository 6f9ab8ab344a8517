//! Exact equity. These methods count most deals without playing them out.

pub mod enumerate;
pub mod runouts;
pub mod sweep;
pub mod symmetry;
mod tuples;
