//! Answers questions about deals, in the way of a query engine.
//!
//! `language` checks a question's types. For one layout of cards, `compile` turns all the questions into one `Plan`, in
//! which shared parts occur once. An `Evaluator` runs that on batches, which come from a dealer, from the enumeration
//! in `exact`, from a file or from an array.

mod asker;
mod compile;
mod error;
mod evaluate;
mod exact;
mod features;
mod files;
mod holds;
mod language;
mod masks;
mod plan;
mod report;
mod set;
mod shown;
mod tally;
pub mod unseen;

pub use asker::Asker;
pub use error::AskError;
pub use features::Feature;
pub use report::{Answer, AnswerGroup, AnswerValue, Asked, ValueShare};
pub use set::Questions;
pub use tally::AskShard;
