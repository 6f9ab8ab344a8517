//! A compressed file, cut between its frames so that several can be unpacked at once.
//!
//! A zstd frame's end can be found without unpacking it, and so can that of a gzip member that `bgzip`
//! wrote. From a frame whose end is not found, the rest of the file is one piece.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use super::packing::{Compression, Reader};
use super::unpackers::{Block, Piece, Unpackers};

/// Small frames are gathered to about this many bytes, which take long enough to repay a thread.
const PIECE: usize = 1 << 20;
/// `pzstd` packs 8 MiB to a frame, which for cards is under 3.
const LONGEST_FRAME: usize = 4 << 20;

pub struct Frames {
    compression: Compression,
    unpackers: Arc<Unpackers>,
    /// What has not been read into `uncut`. `None` once the last piece has been cut.
    file: Option<Reader>,
    uncut: Vec<u8>,
    /// A piece that there is no room to start yet, and its size.
    waiting: Option<(Reader, u64)>,
    pieces: VecDeque<Piece>,
    block: Block,
    handed_out: usize,
}

impl Frames {
    /// Starts on the first pieces at once.
    pub fn new(compression: Compression, file: Reader, unpackers: Arc<Unpackers>) -> io::Result<Frames> {
        let (file, uncut, pieces, block) = (Some(file), Vec::new(), VecDeque::new(), Block::default());
        let mut frames =
            Frames { compression, unpackers, file, uncut, waiting: None, pieces, block, handed_out: 0 };
        frames.start_pieces().map(|()| frames)
    }

    /// Whether all of it is in the hands of other threads.
    pub fn is_all_started(&self) -> bool {
        self.file.is_none() && self.waiting.is_none()
    }

    fn start_pieces(&mut self) -> io::Result<()> {
        loop {
            if self.waiting.is_none() {
                self.waiting = self.cut_piece()?;
            }
            let Some((unpacked, size)) =
                self.waiting.take_if(|(_, size)| self.unpackers.have_room_for(*size))
            else {
                return Ok(());
            };
            self.pieces.push_back(self.unpackers.start(unpacked, size)?);
        }
    }

    fn cut_piece(&mut self) -> io::Result<Option<(Reader, u64)>> {
        let Some(mut file) = self.file.take() else { return Ok(None) };
        let mut cut = 0;
        while cut < PIECE {
            match self.compression.frame_length(&self.uncut[cut..]) {
                Some(length) => cut += length,
                // An error is met again, in its turn, by the last piece.
                None if self.uncut.len() < LONGEST_FRAME
                    && matches!(
                        file.by_ref().take(PIECE as u64 / 4).read_to_end(&mut self.uncut),
                        Ok(1..)
                    ) => {}
                None if cut > 0 && self.uncut.len() >= LONGEST_FRAME => break,
                None => {
                    let rest = Cursor::new(std::mem::take(&mut self.uncut));
                    let size = rest.get_ref().len() as u64;
                    return Ok(Some((
                        self.compression
                            .decoder(rest.chain(io::BufReader::with_capacity(128 << 10, file)))?,
                        size,
                    )));
                }
            }
        }
        // The last piece is never empty, since that would be a file cut off.
        if cut < self.uncut.len() || !matches!(file.by_ref().take(1).read_to_end(&mut self.uncut), Ok(0)) {
            self.file = Some(file);
        }
        let rest = self.uncut.split_off(cut);
        Ok(Some((
            self.compression.decoder(Cursor::new(std::mem::replace(&mut self.uncut, rest)))?,
            cut as u64,
        )))
    }

    /// Says whether there was another.
    fn next_block(&mut self) -> io::Result<bool> {
        if self.pieces.is_empty() {
            self.start_pieces()?;
        }
        if self.pieces.is_empty() {
            self.pieces.extend(self.waiting.take().map(|(unpacked, _)| Piece::Here(unpacked)));
        }
        let Some(piece) = self.pieces.front_mut() else { return Ok(false) };
        self.unpackers.give_back(std::mem::take(&mut self.block.bytes));
        (self.block, self.handed_out) = (self.unpackers.next_block_of(piece), 0);
        if self.block.is_last() {
            self.pieces.pop_front();
            self.start_pieces()?;
        }
        Ok(true)
    }
}

impl Read for Frames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.handed_out == self.block.bytes.len() {
            if let Some(error) = self.block.error.take() {
                return Err(error);
            } else if !self.next_block()? {
                break;
            }
        }
        (&self.block.bytes[self.handed_out..]).read(buffer).inspect(|count| self.handed_out += count)
    }
}
