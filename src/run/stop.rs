use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::Run;

/// How often a wait for input checks its [`Stop`]. The delay is too short for a person to notice.
pub const STOP_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A flag that tells work to end early. It is set directly, or by cancelling the run.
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
