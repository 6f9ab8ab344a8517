//! A compressed file, cut between its frames so that several can be unpacked at once.
//!
//! A zstd frame's end can be found without unpacking it, and so can that of a gzip member that `bgzip`
//! wrote. From a frame whose end is not found, the rest of the file is one piece.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use super::Compression;
use super::packing::BoxedReader;
use super::pool::Borrowed;
use super::unpackers::{Needs, Piece, Unpackers};

/// Small frames are gathered to about this many bytes, which take long enough to repay a thread.
const PIECE: usize = 1 << 20;
/// How much more is read at a time, in search of a frame's end.
const READ: usize = 256 << 10;

type Bytes = Borrowed<Vec<u8>>;

pub struct Frames {
    compression: Compression,
    unpackers: Arc<Unpackers>,
    /// What has been read past the last cut, and the rest of the file. `None` once the last piece has been cut.
    uncut: Option<(Bytes, BoxedReader)>,
    /// A piece that there is no room to start yet.
    waiting: Option<(BoxedReader, Needs)>,
    pieces: VecDeque<Piece>,
    /// The block in hand, and any error that follows it.
    block: Option<Cursor<Bytes>>,
    error: Option<io::Error>,
}

impl Frames {
    /// Starts on the first pieces at once.
    pub fn new(compression: Compression, file: BoxedReader, unpackers: Arc<Unpackers>) -> io::Result<Frames> {
        let mut nothing = unpackers.packed.borrow();
        nothing.value.clear();
        let (uncut, pieces) = (Some((nothing, file)), VecDeque::new());
        let mut frames =
            Frames { compression, unpackers, uncut, waiting: None, pieces, block: None, error: None };
        frames.start_pieces().map(|()| frames)
    }

    /// Whether all of it is in the hands of other threads.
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

    fn cut_piece(&mut self) -> io::Result<Option<(BoxedReader, Needs)>> {
        let Some((mut packed, mut file)) = self.uncut.take() else { return Ok(None) };
        let (bytes, contexts, mut cut) = (&mut packed.value, &self.unpackers.contexts, 0);
        bytes.reserve_exact((self.compression.longest_frame() + PIECE + READ).saturating_sub(bytes.len()));
        // An error is met again, in its turn, by the last piece.
        let mut read_more =
            |bytes: &mut Vec<u8>| matches!(file.by_ref().take(READ as u64).read_to_end(bytes), Ok(1..));
        // How long the rest of the file is, if this piece is to take all of it.
        let rest = loop {
            match self.compression.frame_length(&bytes[cut..]) {
                // Something must follow a cut, since an empty piece would be a file cut off.
                _ if cut >= PIECE && cut < bytes.len() => break None,
                Some(length) => cut += length,
                None if bytes.len() - cut >= self.compression.longest_frame() => {
                    break (cut == 0).then_some(u64::MAX);
                }
                None if read_more(bytes) => {}
                None => break Some(bytes.len() as u64),
            }
        };
        let needs = Needs::new(rest.unwrap_or(cut as u64), bytes.len() + self.compression.window(bytes));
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

    /// Says whether there was another.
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
            // Nothing that follows damage may pass for the file's next bytes.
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
