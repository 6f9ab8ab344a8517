//! Was this dealt fairly? The tests of the shuffle are here, and those of seats and streets in `table/`.

mod auditor;
mod counts;
mod files;
mod frequency;
mod hands;
mod histories;
mod neighbours;
mod repeats;
mod report;
mod sequence;
mod table;
mod trials;
mod verdict;
mod wording;

pub use auditor::{AuditError, Auditor};
pub use report::{Audit, AuditTest};
use verdict::{NotApplicable, TestResult};
