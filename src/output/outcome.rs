//! The outcome of checking another program's work.

use serde::Serialize;

/// What a check found. The variants correspond to exit statuses 0, 1 and 2, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// All of the input was checked and is correct.
    Passed,
    /// Something is wrong.
    Failed,
    /// Nothing was found wrong, but some or all of the input could not be checked.
    Unchecked,
}

impl Outcome {
    /// Returns the outcome of a check. A failure takes precedence over unchecked input.
    pub(crate) fn of(is_wrong: bool, is_all_checked: bool) -> Outcome {
        match (is_wrong, is_all_checked) {
            (true, _) => Outcome::Failed,
            (false, true) => Outcome::Passed,
            (false, false) => Outcome::Unchecked,
        }
    }
}
