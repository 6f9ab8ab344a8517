//! Splits a compressed file at frame boundaries, so that several pieces can be decompressed in parallel.
//!
//! The end of a zstd frame can be found without decompressing it, and so can the end of a gzip member written
//! by `bgzip`. If a frame's end is not found, the rest of the file becomes one piece.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use super::Compression;
use super::packing::BoxedReader;
use super::pool::Borrowed;
use super::unpackers::{MemoryEstimate, Piece, Unpackers};

/// Small frames are grouped into pieces of about this many bytes, which is enough work to justify a thread.
const PIECE: usize = 1 << 20;
/// The number of bytes to read at a time while searching for a frame's end.
const READ: usize = 256 << 10;

type Bytes = Borrowed<Vec<u8>>;

pub struct Frames {
    compression: Compression,
    unpackers: Arc<Unpackers>,
    /// The bytes read past the last cut, and the rest of the file. This is `None` once the last piece has been cut.
    uncut: Option<(Bytes, BoxedReader)>,
    /// A piece that is waiting for a free thread or for memory.
    waiting: Option<(BoxedReader, MemoryEstimate)>,
    pieces: VecDeque<Piece>,
    /// The block being read. `error` holds any error that follows it.
    block: Option<Cursor<Bytes>>,
    error: Option<io::Error>,
}

impl Frames {
    /// Creates the reader, and starts decompressing the first pieces immediately.
    pub fn new(compression: Compression, file: BoxedReader, unpackers: Arc<Unpackers>) -> io::Result<Frames> {
        let mut nothing = unpackers.packed.borrow();
        nothing.value.clear();
        let (uncut, pieces) = (Some((nothing, file)), VecDeque::new());
        let mut frames =
            Frames { compression, unpackers, uncut, waiting: None, pieces, block: None, error: None };
        frames.start_pieces().map(|()| frames)
    }

    /// Returns whether every piece of the file has been handed to a thread.
    pub fn is_all_started(&self) -> bool {
        self.uncut.is_none() && self.waiting.is_none()
    }

    fn start_pieces(&mut self) -> io::Result<()> {
        loop {
            if self.waiting.is_none() {
                self.waiting = self.cut_piece()?;
            }
            let Some((unpacked, needs)) =
                self.waiting.take_if(|(_, needs)| self.unpackers.have_room_for(*needs))
            else {
                return Ok(());
            };
            self.pieces.push_back(self.unpackers.start(unpacked, needs));
        }
    }

    fn cut_piece(&mut self) -> io::Result<Option<(BoxedReader, MemoryEstimate)>> {
        let Some((mut packed, mut file)) = self.uncut.take() else { return Ok(None) };
        let (bytes, contexts, mut cut) = (&mut packed.value, &self.unpackers.contexts, 0);
        bytes.reserve_exact((self.compression.longest_frame() + PIECE + READ).saturating_sub(bytes.len()));
        // A read error is ignored here. The last piece hits it again, and reports it in order.
        let mut read_more =
            |bytes: &mut Vec<u8>| matches!(file.by_ref().take(READ as u64).read_to_end(bytes), Ok(1..));
        // `rest` is `Some` if this piece takes the rest of the file, and holds that length (`u64::MAX` if unknown).
        let rest = loop {
            match self.compression.frame_length(&bytes[cut..]) {
                // Cut only if more bytes follow, because an empty piece would look like a truncated file.
                _ if cut >= PIECE && cut < bytes.len() => break None,
                Some(length) => cut += length,
                None if bytes.len() - cut >= self.compression.longest_frame() => {
                    break (cut == 0).then_some(u64::MAX);
                }
                None if read_more(bytes) => {}
                None => break Some(bytes.len() as u64),
            }
        };
        let needs =
            MemoryEstimate::new(rest.unwrap_or(cut as u64), bytes.len() + self.compression.window(bytes));
        if rest.is_some() {
            let whole = Cursor::new(packed).chain(BufReader::with_capacity(128 << 10, file));
            return Ok(Some((self.compression.decoder(whole, contexts)?, needs)));
        }
        let mut after = self.unpackers.packed.borrow();
        bytes[cut..].clone_into(&mut after.value);
        bytes.truncate(cut);
        self.uncut = Some((after, file));
        Ok(Some((self.compression.decoder(Cursor::new(packed), contexts)?, needs)))
    }

    /// Loads the next block, and returns `false` if there is none.
    fn next_block(&mut self) -> io::Result<bool> {
        if self.pieces.is_empty() {
            self.start_pieces()?;
        }
        if self.pieces.is_empty() {
            self.pieces.extend(self.waiting.take().map(|(unpacked, _)| Piece::here(unpacked)));
        }
        let Some(piece) = self.pieces.front_mut() else { return Ok(false) };
        self.block = None;
        let block = self.unpackers.next_block_of(piece)?;
        if block.error.is_some() {
            // Discard everything after an error, so that it cannot be mistaken for the file's next bytes.
            (self.uncut, self.waiting, self.pieces) = (None, None, VecDeque::new());
        } else if block.is_last() {
            self.pieces.pop_front();
            self.start_pieces()?;
        }
        (self.block, self.error) = (Some(Cursor::new(block.bytes)), block.error);
        Ok(true)
    }
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.block.as_mut().map_or(Ok(0), |block| block.read(buffer))?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            } else if let Some(error) = self.error.take() {
                return Err(error);
            } else if !self.next_block()? {
                return Ok(0);
            }
        }
    }
}
