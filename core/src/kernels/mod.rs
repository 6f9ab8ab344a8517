//! SIMD kernels. Each kernel is written once for all instruction sets, processes one hand per SIMD lane, and
//! uses no gather instructions. Each also has a scalar version, for processors without SIMD, that processes
//! one hand at a time.

#![allow(
    clippy::eq_op,
    clippy::erasing_op,
    clippy::get_first,
    clippy::identity_op,
    unused_mut,
    unused_assignments,
    reason = "loops unrolled by `seq!` trip these"
)]
#![cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(unused, reason = "with no vectors, only the plain forms are called")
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
mod repeats;
mod rows;
pub mod score;
mod simd;
mod slices;
mod squeeze;
mod transpose;

pub use batch::{Batch, Showdowns};
pub use column::{Column, ROWS, RowSet};
pub use compare::{VerdictRows, compare};
pub use deal::{deal, deal_rest, indices_to_ids, restore_ids};
pub use decode::{Decoder, Template};
pub use draws::WideDraws;
pub use encode::Encoder;
pub use lookahead::Lookahead;
pub use repeats::Distinct;
pub use rows::decode_ids;
pub use simd::{VectorLevel, VectorLevelError, vector_level};
pub use slices::BatchError;
pub use squeeze::squeeze;
