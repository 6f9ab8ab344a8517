//! The one way through files: source, chunk, records, a job's step, and results in input order.

mod corpus;
mod listed;
mod pace;
mod pass;

pub use corpus::Corpus;
pub use pass::{LeftOut, Origin, Step};
