//! Vector code. Each kernel is written once, gives every hand a lane of its own, and never gathers.

#![allow(
    clippy::eq_op,
    clippy::erasing_op,
    clippy::get_first,
    clippy::identity_op,
    unused_mut,
    unused_assignments,
    reason = "loops unrolled by `seq!` trip these"
)]

mod alphabet;
mod batch;
mod column;
mod compare;
mod deal;
mod decode;
mod draws;
mod encode;
mod lookahead;
mod ragged;
mod repeats;
mod rows;
pub mod score;
mod simd;
mod transpose;

pub use batch::BatchError;
pub use column::{Column, ROWS, RowSet};
pub use compare::{Outcomes, compare};
pub use deal::{deal, deal_rest};
pub use decode::{Decoder, Template};
pub use draws::WideDraws;
pub use encode::Encoder;
pub use lookahead::Lookahead;
pub use ragged::{Spacing, decode_ragged};
pub use repeats::Distinct;
pub use rows::decode_ids;
pub use simd::{VectorLevel, VectorLevelError, vector_level};
