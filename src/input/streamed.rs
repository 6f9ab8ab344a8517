//! Splits any reader into chunks. A record is passed on as soon as it is complete.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use super::{Chunk, Cut};

/// The maximum size of one read, small enough that the data is still in the CPU cache when it is processed.
const LARGEST_READ: usize = 256 << 10;

pub struct Streamed {
    reader: Box<dyn Read + Send>,
    read_size: usize,
    cut: Cut,
    /// The read buffers. Each is reused once no chunk refers to it.
    buffers: Vec<Arc<Vec<u8>>>,
    unfinished: Vec<u8>,
    /// Whether the last chunk ended in CR, in which case an LF that comes next belongs to the same line terminator.
    after_cr: bool,
    ended: bool,
}

impl Streamed {
    pub fn new(reader: Box<dyn Read + Send>, chunk_size: usize, cut: Cut) -> Streamed {
        let read_size = chunk_size.min(LARGEST_READ);
        Streamed {
            reader,
            read_size,
            cut,
            buffers: Vec::new(),
            unfinished: Vec::new(),
            after_cr: false,
            ended: false,
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk>> {
        if self.ended {
            return Ok(None);
        }
        let mut buffer = match self.buffers.iter().position(|buffer| Arc::strong_count(buffer) == 1) {
            Some(free) => self.buffers.swap_remove(free),
            None => Arc::new(vec![0; self.cut.longest() + self.read_size]),
        };
        let end = self.fill(Arc::<Vec<u8>>::make_mut(&mut buffer)).inspect_err(|_| self.ended = true)?;
        self.buffers.push(buffer.clone());
        Ok((end > 0).then(|| Chunk::new(buffer, 0..end)))
    }

    /// Reads into `buffer` until a record is complete, and returns the end offset of the last complete record. At the
    /// end of the input, or if a record is too long, returns the length of everything buffered.
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.unfinished.len();
        buffer[..filled].copy_from_slice(&self.unfinished);
        self.unfinished.clear();
        while filled <= self.cut.longest() {
            let fresh = &mut buffer[filled..filled + self.read_size];
            let mut count = match self.reader.read(fresh) {
                Ok(0) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                result => result?,
            };
            if std::mem::take(&mut self.after_cr) && fresh[0] == b'\n' {
                fresh.copy_within(1..count, 0);
                count -= 1;
            }
            let searched = filled;
            filled += count;
            if let Some(cut) = self.cut.last(searched, &buffer[..filled]) {
                self.after_cr = matches!(self.cut, Cut::Lines { .. }) && &buffer[cut - 1..filled] == b"\r";
                self.unfinished.extend_from_slice(&buffer[cut..filled]);
                return Ok(cut);
            }
        }
        self.ended = true;
        Ok(filled)
    }
}
