//! Threads that decompress ahead of a reader, within a shared memory budget.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::compression::ZstdContext;
use super::packing::BoxedReader;
use super::pool::{Borrowed, Pool};
use crate::run::Run;

/// The memory that a run may use for decompressing ahead while staying within 64 MiB in total.
const BUDGET: usize = 30 << 20;
/// The assumed compression ratio. Random cards compress to a third of their size, and never to much under a quarter.
const EXPANSION: usize = 4;
/// The size of a decompressed block, which matches the largest read of a stream.
const BLOCK: usize = 256 << 10;

#[derive(Default)]
pub struct Unpackers {
    run: Run,
    state: Mutex<UnpackState>,
    blocks: Pool<Vec<u8>>,
    pub packed: Pool<Vec<u8>>,
    pub contexts: Pool<ZstdContext>,
}

#[derive(Default)]
struct UnpackState {
    threads: usize,
    bytes: usize,
}

/// The memory that decompressing a piece needs, in bytes.
#[derive(Clone, Copy)]
pub struct MemoryEstimate {
    /// The memory for blocks that are decompressed ahead of the reader.
    ahead: usize,
    in_all: usize,
}

impl MemoryEstimate {
    /// Estimates the memory for a piece of `packed` compressed bytes, whose decompressor and input buffer
    /// take `held` bytes. Where possible, a piece takes at most half the budget, so that two can run at once.
    pub fn new(packed: u64, held: usize) -> MemoryEstimate {
        let unpacked = usize::try_from(packed).unwrap_or(usize::MAX).saturating_mul(EXPANSION);
        let ahead = unpacked.min((BUDGET / 2).saturating_sub(held)).max(BLOCK);
        MemoryEstimate { ahead, in_all: ahead + held }
    }
}

impl Unpackers {
    pub fn new(run: &Run) -> Arc<Unpackers> {
        Arc::new(Unpackers { run: run.clone(), ..Unpackers::default() })
    }

    pub fn have_room_for(&self, needs: MemoryEstimate) -> bool {
        let (most_threads, state) = (self.run.thread_count(), self.state());
        most_threads > 1 && state.threads < most_threads && state.bytes + needs.in_all <= BUDGET
    }

    /// Starts reading `unpacked` on a new thread. If no thread can be spawned, the piece is read on the
    /// caller's thread.
    pub fn start(self: &Arc<Self>, unpacked: BoxedReader, needs: MemoryEstimate) -> Piece {
        let (MemoryEstimate { ahead, in_all: bytes }, unpackers) = (needs, self.clone());
        let ((hand_over, handed), (sender, blocks)) =
            (sync_channel::<BoxedReader>(1), sync_channel(ahead.div_ceil(BLOCK)));
        let unpack = move || {
            let mut unpacked = handed.recv().ok()?;
            loop {
                let block = unpackers.next_block(&mut unpacked);
                let is_last = block.is_last();
                sender.send(block).ok().filter(|()| !is_last)?;
            }
        };
        // If spawning fails, the receiver is dropped, so the send below fails and gives the reader back.
        drop(std::thread::Builder::new().spawn::<_, Option<()>>(unpack));
        let blocks = hand_over
            .send(unpacked)
            .map_or_else(|refused| Blocks::Here(refused.0), |()| Blocks::Apart(blocks));
        let mut state = self.state();
        (state.threads, state.bytes) = (state.threads + 1, state.bytes + bytes);
        Piece { blocks, _lease: Some(Lease { unpackers: self.clone(), bytes }) }
    }

    /// Returns the next block of `piece`. The blocks are the same whichever thread decompresses them, so the
    /// bytes before an error are the same too.
    pub fn next_block_of(&self, piece: &mut Piece) -> io::Result<Block> {
        match &mut piece.blocks {
            Blocks::Here(unpacked) => Ok(self.next_block(unpacked)),
            Blocks::Apart(blocks) => blocks.recv().map_err(io::Error::other),
        }
    }

    fn next_block(&self, unpacked: &mut BoxedReader) -> Block {
        let (mut bytes, mut filled) = (self.blocks.borrow(), 0);
        bytes.value.resize(BLOCK, 0);
        let error = loop {
            match unpacked.read(&mut bytes.value[filled..]) {
                Ok(count @ 1..) if filled + count < BLOCK => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                last => break last.map(|count| filled += count).err(),
            }
        };
        bytes.value.truncate(filled);
        Block { bytes, error }
    }

    fn state(&self) -> MutexGuard<'_, UnpackState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A run of whole frames from a file, which is being decompressed.
pub struct Piece {
    blocks: Blocks,
    _lease: Option<Lease>,
}

enum Blocks {
    Here(BoxedReader),
    Apart(Receiver<Block>),
}

impl Piece {
    /// Creates a piece that is decompressed on the thread that asks for its blocks.
    pub fn here(unpacked: BoxedReader) -> Piece {
        Piece { blocks: Blocks::Here(unpacked), _lease: None }
    }
}

pub struct Block {
    pub bytes: Borrowed<Vec<u8>>,
    /// The error that followed `bytes`, if any.
    pub error: Option<io::Error>,
}

impl Block {
    pub fn is_last(&self) -> bool {
        self.bytes.value.len() < BLOCK || self.error.is_some()
    }
}

/// Reserves one thread and part of the memory budget until it is dropped.
struct Lease {
    unpackers: Arc<Unpackers>,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut state = self.unpackers.state();
        (state.threads, state.bytes) = (state.threads - 1, state.bytes - self.bytes);
    }
}
