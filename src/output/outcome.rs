//! How a check of someone else's work came out.

use serde::Serialize;

/// What a check found. A command exits with 0, 1 or 2, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// All that was given was checked, and is right.
    Passed,
    /// Something is wrong.
    Failed,
    /// Nothing was found wrong, but some or all of it could not be checked.
    Unchecked,
}

impl Outcome {
    /// A fault counts for more than whatever was left unchecked.
    pub(crate) fn of(is_wrong: bool, is_all_checked: bool) -> Outcome {
        match (is_wrong, is_all_checked) {
            (true, _) => Outcome::Failed,
            (false, true) => Outcome::Passed,
            (false, false) => Outcome::Unchecked,
        }
    }
}
