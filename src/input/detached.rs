//! Reads a stream on its own thread, so that a pipe or terminal that blocks forever cannot keep a run from ending.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::JoinHandle;

use super::Chunk;
use super::streamed::Streamed;
use crate::run::{STOP_POLL_INTERVAL, Stop};

pub struct Detached {
    /// This field must be dropped first, which wakes the thread if it is blocked on sending.
    chunks: Receiver<io::Result<Chunk>>,
    _recall: Option<StopOnDrop>,
}

impl Detached {
    /// Starts reading `stream` on a new thread. If the stream obeys a `stop`, dropping the result ends the
    /// thread, so that it consumes no more input.
    pub fn spawn(mut stream: Streamed, stop: Option<Arc<Stop>>) -> io::Result<Detached> {
        let (sender, chunks) = sync_channel(4);
        let thread = std::thread::Builder::new().spawn(move || {
            while stream.next().transpose().is_some_and(|chunk| sender.send(chunk).is_ok()) {}
        })?;
        Ok(Detached { chunks, _recall: stop.map(|stop| StopOnDrop { stop, thread: Some(thread) }) })
    }

    pub fn next(&mut self, stop: &Stop) -> io::Result<Option<Chunk>> {
        loop {
            match self.chunks.recv_timeout(STOP_POLL_INTERVAL) {
                Ok(chunk) => return chunk.map(Some),
                Err(RecvTimeoutError::Timeout) if !stop.is_set() => {}
                Err(_) => return Ok(None),
            }
        }
    }
}

/// Stops a thread and waits for it, when dropped.
struct StopOnDrop {
    stop: Arc<Stop>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.stop.set();
        self.thread.take().map(JoinHandle::join);
    }
}
