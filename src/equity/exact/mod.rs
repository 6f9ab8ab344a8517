//! Exact equity, which counts most deals without playing them.

pub mod enumerate;
pub mod runouts;
pub mod sweep;
pub mod symmetry;
mod tuples;
