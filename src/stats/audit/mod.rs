//! Was this dealt fairly?

mod auditor;
mod counts;
mod files;
mod frequency;
mod hands;
mod neighbours;
mod sequence;
mod wording;

pub use auditor::{Audit, AuditError, AuditTest, Auditor};

/// What a test makes of the counts, unless it has too little data.
struct Outcome {
    p_value: f64,
    /// What is furthest from chance, in plain words.
    finding: String,
}

/// Why a test has no say.
enum Untested {
    /// It needs about this many deals.
    Needs(f64),
    /// No number of such deals would do.
    Because(&'static str),
}

impl Untested {
    /// Fails if there are fewer deals than `needed`.
    fn unless_enough(deals: u64, needed: f64) -> Result<(), Untested> {
        if deals as f64 >= needed { Ok(()) } else { Err(Untested::Needs(needed)) }
    }
}
