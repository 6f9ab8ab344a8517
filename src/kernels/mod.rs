//! Vector code. Each kernel is written once, gives every hand a lane of its own, and never gathers.

mod alphabet;
mod column;
mod compare;
mod deal;
mod decode;
mod encode;
mod lookahead;
mod ragged;
mod repeats;
mod simd;
mod template;
mod transpose;

pub use column::{Column, ROWS, RowSet};
pub use compare::{Outcomes, compare};
pub use deal::deal;
pub use decode::Decoder;
pub use encode::encode;
pub use ragged::RaggedLine;
pub use simd::Level;
pub use template::Template;
