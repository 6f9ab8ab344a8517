//! Bytes in, results out, in order: map or stream, cut into chunks, run on rayon. Knows no poker.

mod buffer;
mod chunk;
mod detached;
mod foreign;
pub mod lines;
mod mapped;
pub mod npy;
mod opened;
mod ordered;
mod packing;
#[cfg(all(target_os = "linux", feature = "cli"))]
mod pipe;
mod regular;
mod source;
mod stop;
mod streamed;

pub use buffer::{Buffer, Cursor};
pub use chunk::Chunk;
pub use ordered::{all_cores, in_order};
pub use source::{Access, Input, Source};
#[cfg(feature = "python")]
pub use stop::Cancel;
pub use stop::Stop;
