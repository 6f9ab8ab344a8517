//! Tests whether cards were dealt fairly. The shuffle tests are here; the seat and street tests are in `table/`.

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
