//! Runs a job on its own thread without the GIL, while the calling thread watches for Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use croupier::Run;
use pyo3::prelude::*;

/// Runs a job that Ctrl-C can cancel. The job may borrow arrays, so this always waits for it to end.
pub fn interruptible<R: Send>(python: Python<'_>, run: &Run, job: impl FnOnce() -> R + Send) -> PyResult<R> {
    python.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = channel();
            let worker = std::thread::Builder::new().spawn_scoped(scope, || (running, job()).1)?;
            watch(&ended, run)?;
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })
}

/// Runs a file job that Ctrl-C can cancel. If the cancelled job is stuck, as in a write to a pipe that nobody
/// reads, its thread is abandoned.
pub fn abandonable<R: Send + 'static>(
    python: Python<'_>,
    run: &Run,
    job: impl FnOnce() -> R + Send + 'static,
) -> PyResult<R> {
    const TIME_TO_TIDY_UP: Duration = Duration::from_secs(1);
    python.detach(|| {
        let (running, ended) = channel();
        let worker = std::thread::Builder::new().spawn(|| (running, job()).1)?;
        watch(&ended, run).inspect_err(|_| _ = ended.recv_timeout(TIME_TO_TIDY_UP))?;
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Waits until the sender of `ended` is dropped. If a Python signal handler raises first, cancels `run` and
/// returns the exception.
fn watch(ended: &Receiver<()>, run: &Run) -> PyResult<()> {
    const PATIENCE: Duration = Duration::from_millis(50);
    while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        Python::attach(|python| python.check_signals()).inspect_err(|_| run.cancel())?;
    }
    Ok(())
}
