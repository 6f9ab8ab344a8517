//! Adapts the chunk size for jobs in which one record may take nanoseconds and the next may take seconds.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// The target time per chunk. It is long enough that threads rarely synchronise, and short enough that the load
/// is balanced and progress is steady.
const CHUNK_TIME: Duration = Duration::from_millis(2);

/// The maximum size of the next chunk in bytes, or `None` for no limit.
pub struct Pace(Option<AtomicUsize>);

impl Pace {
    pub fn new(is_uneven: bool) -> Pace {
        Pace(is_uneven.then(|| AtomicUsize::new(1)))
    }

    pub fn most_bytes(&self) -> usize {
        self.0.as_ref().map_or(usize::MAX, |most| most.load(Relaxed))
    }

    /// Runs `work` on a chunk of `bytes` bytes, and adjusts the size of the next chunk by how long it took.
    pub fn time(&self, bytes: usize, work: impl FnOnce()) {
        let Some(most) = &self.0 else { return work() };
        let started = Instant::now();
        work();
        let growth = CHUNK_TIME.div_duration_f64(started.elapsed()).min(2.0);
        most.store(((bytes as f64 * growth) as usize).max(1), Relaxed);
    }
}
