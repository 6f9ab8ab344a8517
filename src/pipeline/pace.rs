//! The size of chunks, where one record may take nanoseconds and the next seconds.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// Long enough that threads meet seldom, and short enough that they share the work and progress is steady.
const CHUNK_TIME: Duration = Duration::from_millis(2);

/// How many bytes to take next, or no limit.
pub struct Pace(Option<AtomicUsize>);

impl Pace {
    pub fn new(is_uneven: bool) -> Pace {
        Pace(is_uneven.then(|| AtomicUsize::new(1)))
    }

    pub fn most_bytes(&self) -> usize {
        self.0.as_ref().map_or(usize::MAX, |most| most.load(Relaxed))
    }

    /// Does the work on a chunk of so many bytes, and learns from its time.
    pub fn time(&self, bytes: usize, work: impl FnOnce()) {
        let Some(most) = &self.0 else { return work() };
        let started = Instant::now();
        work();
        let growth = CHUNK_TIME.div_duration_f64(started.elapsed()).min(2.0);
        most.store(((bytes as f64 * growth) as usize).max(1), Relaxed);
    }
}
