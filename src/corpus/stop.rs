//! Ending work early, from inside a run or from outside it.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How long a wait for input goes without looking at its [`Stop`].
pub const PATIENCE: Duration = Duration::from_millis(20);

thread_local! {
    static GOVERNOR: RefCell<Option<Cancel>> = const { RefCell::new(None) };
}

/// Lets another thread end whatever one call starts. That call's result is then meaningless.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

#[cfg(any(feature = "python", all(test, target_os = "linux", feature = "cli")))]
impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    /// Runs `work`, in which every [`Stop`] made on this thread obeys this too.
    pub fn govern<R>(&self, work: impl FnOnce() -> R) -> R {
        let before = GOVERNOR.replace(Some(self.clone()));
        let result = work();
        GOVERNOR.set(before);
        result
    }
}

/// Says that a run has ended early.
#[derive(Debug)]
pub struct Stop {
    own: AtomicBool,
    governor: Option<Cancel>,
}

impl Default for Stop {
    fn default() -> Stop {
        Stop { own: AtomicBool::new(false), governor: GOVERNOR.with_borrow(Clone::clone) }
    }
}

impl Stop {
    pub fn is_set(&self) -> bool {
        self.own.load(Relaxed) || self.governor.as_ref().is_some_and(|cancel| cancel.0.load(Relaxed))
    }

    pub(super) fn set(&self) {
        self.own.store(true, Relaxed);
    }
}
