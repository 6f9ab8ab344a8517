//! Turns the text of a question into a tree whose types are checked. Nothing here depends on the game or the table.

mod expression;
mod names;
mod parser;
mod tokens;
mod types;

pub use expression::{Arithmetic, Comparison, Expression, Form, Operator};
pub use names::{Function, Measure, Quantifier, Street};
pub use parser::parse;
pub use types::{Bounds, LARGEST, MOST_VALUES, Type};
