//! Threads that unpack ahead of a reader, within one budget of memory.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::packing::Reader;
use crate::run::Run;

/// What a run may spend here, and still stay within 64 MiB.
const BUDGET: usize = 36 << 20;
/// A decompressor's own memory, with zstd's usual window of 2 MiB.
const DECOMPRESSOR: usize = 3 << 20;
/// Random cards pack to a third of their size, and cannot pack to much under a quarter.
const EXPANSION: usize = 4;
/// So that two of the largest pieces fit the budget.
const MOST_AHEAD: usize = 12 << 20;
/// As much as a stream reads at a time.
const BLOCK: usize = 256 << 10;

pub struct Unpackers {
    run: Run,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    threads: usize,
    bytes: usize,
    /// Fresh memory costs more in page faults than it does to fill.
    spare_blocks: Vec<Vec<u8>>,
}

/// How much to unpack ahead from so many packed bytes, and all the memory that this takes.
fn needs(packed: u64) -> (usize, usize) {
    let packed = packed.min((MOST_AHEAD / EXPANSION) as u64) as usize;
    let ahead = (EXPANSION * packed).next_multiple_of(BLOCK).max(BLOCK);
    (ahead, ahead + packed + DECOMPRESSOR)
}

impl Unpackers {
    pub fn new(run: &Run) -> Arc<Unpackers> {
        Arc::new(Unpackers { run: run.clone(), state: Mutex::default() })
    }

    pub fn have_room_for(&self, packed: u64) -> bool {
        let (most_threads, state) = (self.run.thread_count(), self.state());
        most_threads > 1 && state.threads < most_threads && state.bytes + needs(packed).1 <= BUDGET
    }

    /// Reads `unpacked` on a thread of its own. It comes from so many `packed` bytes.
    pub fn start(self: &Arc<Self>, mut unpacked: Reader, packed: u64) -> io::Result<Piece> {
        let ((ahead, bytes), unpackers) = (needs(packed), self.clone());
        let (sender, blocks) = sync_channel(ahead / BLOCK);
        std::thread::Builder::new().spawn(move || {
            let mut blocks = std::iter::repeat_with(|| unpackers.next_block(&mut unpacked));
            blocks.find_map(|block| {
                let is_last = block.is_last();
                (sender.send(block).is_err() || is_last).then_some(())
            })
        })?;
        let mut state = self.state();
        (state.threads, state.bytes) = (state.threads + 1, state.bytes + bytes);
        Ok(Piece::Apart { blocks, _lease: Lease { unpackers: self.clone(), bytes } })
    }

    /// A piece gives the same blocks wherever it is unpacked, and so the same bytes before an error.
    pub fn next_block_of(&self, piece: &mut Piece) -> Block {
        match piece {
            Piece::Here(unpacked) => self.next_block(unpacked),
            Piece::Apart { blocks, .. } => blocks
                .recv()
                .unwrap_or_else(|lost| Block { bytes: Vec::new(), error: Some(io::Error::other(lost)) }),
        }
    }

    pub fn give_back(&self, bytes: Vec<u8>) {
        self.state().spare_blocks.push(bytes);
    }

    fn next_block(&self, unpacked: &mut Reader) -> Block {
        let mut bytes = self.state().spare_blocks.pop().unwrap_or_default();
        bytes.resize(BLOCK, 0);
        let mut filled = 0;
        let error = loop {
            match unpacked.read(&mut bytes[filled..]) {
                Ok(count @ 1..) if filled + count < BLOCK => filled += count,
                last => break last.map(|count| filled += count).err(),
            }
        };
        bytes.truncate(filled);
        Block { bytes, error }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whole frames of a file, being unpacked.
pub enum Piece {
    /// By whoever asks for a block.
    Here(Reader),
    Apart {
        blocks: Receiver<Block>,
        _lease: Lease,
    },
}

#[derive(Default)]
pub struct Block {
    pub bytes: Vec<u8>,
    /// What came after them.
    pub error: Option<io::Error>,
}

impl Block {
    pub fn is_last(&self) -> bool {
        self.bytes.len() < BLOCK || self.error.is_some()
    }
}

/// A thread and some of the budget, until it is dropped.
pub struct Lease {
    unpackers: Arc<Unpackers>,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut state = self.unpackers.state();
        (state.threads, state.bytes) = (state.threads - 1, state.bytes - self.bytes);
    }
}
