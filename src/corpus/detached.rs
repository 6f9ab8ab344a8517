//! A pipe or a terminal can block for ever. Read on a thread of its own, it cannot hold up the end of a run.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use super::streamed::Streamed;
use super::{Chunk, Stop};

const PATIENCE: Duration = Duration::from_millis(20);

pub struct Detached(Receiver<io::Result<Chunk>>);

impl Detached {
    pub fn spawn(mut stream: Streamed) -> io::Result<Detached> {
        let (sender, receiver) = sync_channel(4);
        std::thread::Builder::new().spawn(move || {
            while stream.next().transpose().is_some_and(|chunk| sender.send(chunk).is_ok()) {}
        })?;
        Ok(Detached(receiver))
    }

    pub fn next(&mut self, stop: &Stop) -> io::Result<Option<Chunk>> {
        loop {
            match self.0.recv_timeout(PATIENCE) {
                Ok(chunk) => return chunk.map(Some),
                Err(RecvTimeoutError::Timeout) if !stop.is_set() => {}
                Err(_) => return Ok(None),
            }
        }
    }
}
