use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::run::Run;
use crate::word::Unsettled;

/// The deadline of one solver call, and the number of nodes that it has searched.
pub struct Budget<'a> {
    deadline: Option<Instant>,
    run: &'a Run,
    nodes: AtomicU64,
}

impl Budget<'_> {
    pub fn new(limit: Duration, run: &Run) -> Budget<'_> {
        Budget { deadline: Instant::now().checked_add(limit), run, nodes: AtomicU64::new(0) }
    }

    pub fn report(&self, more_nodes: u64) {
        self.run.report(self.nodes.fetch_add(more_nodes, Relaxed) + more_nodes);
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
