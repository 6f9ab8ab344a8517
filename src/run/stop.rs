use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Run;

/// How long a wait for input goes without looking at its [`Stop`]: too short for a person to notice.
pub const PATIENCE: Duration = Duration::from_millis(20);

/// Says that some work has ended early: by itself, or because its run was cancelled.
#[derive(Debug)]
pub struct Stop {
    own: AtomicBool,
    run: Run,
}

impl Stop {
    pub fn new(run: &Run) -> Stop {
        Stop { own: AtomicBool::new(false), run: run.clone() }
    }

    pub fn is_set(&self) -> bool {
        self.own.load(Relaxed) || self.run.is_cancelled()
    }

    pub fn set(&self) {
        self.own.store(true, Relaxed);
    }
}
