//! Threads, cancellation, progress reporting, huge pages and an order-preserving parallel map. Nothing here is specific to poker.

mod ordered;
mod pages;
mod stop;

use std::fmt;
use std::num::NonZero;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use pages::in_huge_pages;
pub use stop::{STOP_POLL_INTERVAL, Stop};

const MOST_THREADS: usize = 1024;

type Progress = AssertUnwindSafe<Box<dyn Fn(u64) + Send + Sync>>;

/// The threads, cancellation and progress reporting of a job. None of these settings changes a result.
/// Cancelling one clone cancels them all.
///
/// ```
/// use croupier::{DealError, Dealer, Rules, Run};
///
/// let run = Run::new().threads(4).on_progress(|deals| eprintln!("{deals} dealt"));
/// let dealer = Dealer::seeded(Rules::Standard, 7, 1)?.run(&run);
/// assert_eq!(dealer.deal(0)?.len(), 7);
/// run.cancel(); // from any thread
/// assert_eq!(dealer.deal(0), Err(DealError::Cancelled));
/// # Ok::<(), DealError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Run {
    threads: Option<usize>,
    is_cancelled: Arc<AtomicBool>,
    progress: Option<Arc<Progress>>,
}

/// The job was ended by [`Run::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run was cancelled")]
pub struct Cancelled;

impl Run {
    /// Creates a run that uses every core and reports no progress.
    pub fn new() -> Run {
        Run::default()
    }

    /// Sets the number of threads.
    pub fn threads(self, threads: usize) -> Run {
        Run { threads: Some(threads.clamp(1, MOST_THREADS)), ..self }
    }

    /// Sets a callback that receives the amount of work done so far. The unit depends on the job: bytes of
    /// files, deals, games, positions searched for a word, or millionths of an equity calculation.
    pub fn on_progress(self, hear: impl Fn(u64) + Send + Sync + 'static) -> Run {
        Run { progress: Some(Arc::new(AssertUnwindSafe(Box::new(hear)))), ..self }
    }

    /// Ends every job of this run with an error: soon if the job is under way, and at once if it starts later.
    /// A job that is blocked reading standard input or your own reader may first wait for that read to return.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`Run::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Runs your own jobs, such as the parts of a batch, in parallel. Returns the error of the earliest job that fails.
    pub fn for_each<J: Send, E: From<Cancelled> + Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let work = |job, failure: &mut Option<E>| *failure = work(job).err();
        self.in_order(jobs, work, |failure| failure.take().map_or(Ok(()), Err))
    }

    /// Returns the number of threads. Querying the system takes microseconds, so that is deferred until there
    /// is parallel work.
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// Returns a run for a later stage of a job, whose progress continues from `done`.
    pub(crate) fn after(&self, done: u64) -> Run {
        let whole = self.clone();
        self.clone().on_progress(move |more| whole.report(done + more))
    }

    /// Returns a run that reports no progress, for auxiliary work.
    pub(crate) fn unwatched(&self) -> Run {
        Run { progress: None, ..self.clone() }
    }

    pub(crate) fn report(&self, done: u64) {
        self.progress.iter().for_each(|hear| hear.0(done));
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("threads", &self.threads).finish_non_exhaustive()
    }
}
