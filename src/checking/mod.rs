//! Finds where another program's results are wrong, either from a file of its answers or by running it.

mod answers;
mod checker;
mod command;
mod findings;
mod judge;
mod kept;
mod kinds;
mod numbering;
mod rank;
mod report;
mod showdown;
mod vocabulary;

pub use answers::Answers;
pub use checker::{Checker, Role};
pub use findings::{Compared, Findings, Mismatch};
pub use judge::{Checked, Difference};
pub use kinds::MistakeKind;
pub use report::{Check, Failure};
pub use vocabulary::{Verdicts, VerdictsError};
