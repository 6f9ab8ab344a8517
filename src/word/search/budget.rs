use std::time::{Duration, Instant};

use crate::corpus::Stop;
use crate::word::Unsettled;

/// The time that one call may take.
pub struct Budget {
    deadline: Option<Instant>,
    stop: Stop,
}

impl Budget {
    pub fn new(limit: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(limit), stop: Stop::default() }
    }

    pub fn check(&self) -> Result<(), Unsettled> {
        let is_spent = self.stop.is_set() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_spent { Err(Unsettled::TimeLimit) } else { Ok(()) }
    }
}
