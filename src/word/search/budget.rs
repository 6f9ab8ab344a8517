use std::time::{Duration, Instant};

use crate::run::Run;
use crate::word::Unsettled;

/// The time that one call may take.
pub struct Budget<'a> {
    deadline: Option<Instant>,
    run: &'a Run,
}

impl Budget<'_> {
    pub fn new(limit: Duration, run: &Run) -> Budget<'_> {
        Budget { deadline: Instant::now().checked_add(limit), run }
    }

    pub fn check(&self) -> Result<(), Unsettled> {
        self.run.check().map_err(|_| Unsettled::Cancelled)?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Unsettled::TimeLimit)
        } else {
            Ok(())
        }
    }
}
