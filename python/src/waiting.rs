//! Running a job without the GIL, on a thread of its own, while the caller's watches for Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use croupier::Run;
use pyo3::prelude::*;

/// For a job that borrows arrays, which must be waited for however it ends.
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

/// For a job on files. One that is stuck, as in a write to a pipe that nobody reads, is left behind.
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

/// Until the sender is dropped, or a signal's handler raises.
fn watch(ended: &Receiver<()>, run: &Run) -> PyResult<()> {
    const PATIENCE: Duration = Duration::from_millis(50);
    while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        Python::attach(|python| python.check_signals()).inspect_err(|_| run.cancel())?;
    }
    Ok(())
}
