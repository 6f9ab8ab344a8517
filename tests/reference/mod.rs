//! Plain, slow implementations. They use nothing from the crate that they check.

pub mod dealing;
pub mod equity;
pub mod games;
pub mod patterns;
pub mod questions;
pub mod ranking;
pub mod reading;
pub mod word;
