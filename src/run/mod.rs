//! Threads, cancelling and progress, and the parallel map that keeps its order. Knows no poker.

mod ordered;
mod stop;

use std::fmt;
use std::num::NonZero;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub use stop::{PATIENCE, Stop};

const MOST_THREADS: usize = 1024;

type Progress = AssertUnwindSafe<Box<dyn Fn(u64) + Send + Sync>>;

/// How a job is run. None of it changes a result. Clones are cancelled together.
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
    /// On every core, and telling nobody.
    pub fn new() -> Run {
        Run::default()
    }

    /// Sets the number of threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Run {
        Run { threads: Some(threads.clamp(1, MOST_THREADS)), ..self }
    }

    /// Hears how much is done: bytes of files, deals, games, positions of a word, or millionths of an equity.
    #[must_use]
    pub fn on_progress(self, hear: impl Fn(u64) + Send + Sync + 'static) -> Run {
        Run { progress: Some(Arc::new(AssertUnwindSafe(Box::new(hear)))), ..self }
    }

    /// Ends every job of this run with an error: soon if it is under way, and at once if it starts later.
    /// A job that is blocked in a read of standard input or of your own reader may first wait for that.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Whether [`Run::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    /// Shares your own jobs, such as the parts of a batch, among the threads. The error is that of the
    /// earliest job that fails.
    pub fn for_each<J: Send, E: From<Cancelled> + Send>(
        &self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let work = |job, failure: &mut Option<E>| *failure = work(job).err();
        self.in_order(jobs, work, |failure| failure.take().map_or(Ok(()), Err))
    }

    /// Asking the system takes microseconds, so it is put off until there is work to share.
    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }

    /// For a later stage of a job, whose progress goes on from `done`.
    pub(crate) fn after(&self, done: u64) -> Run {
        let whole = self.clone();
        self.clone().on_progress(move |more| whole.report(done + more))
    }

    /// For work on the side, which is no part of the progress.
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
