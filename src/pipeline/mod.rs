//! The pipeline of every job that reads files: it splits a source into chunks, parses them into records, runs
//! the job's step on the records, and emits the results in input order.

mod corpus;
mod listed;
mod pace;
mod pass;

pub use corpus::Corpus;
pub use pass::{LeftOut, Origin, Step};
