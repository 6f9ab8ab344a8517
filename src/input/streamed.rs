//! Chunks of anything that can be read. A record is handed on as soon as it has ended.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use super::{Chunk, Cut};

/// A read of this size is still in the processor's cache when it is worked on.
const LARGEST_READ: usize = 256 << 10;

pub struct Streamed {
    reader: Box<dyn Read + Send>,
    read_size: usize,
    cut: Cut,
    /// Each is used again once no chunk shares it.
    buffers: Vec<Arc<Vec<u8>>>,
    unfinished: Vec<u8>,
    /// The last chunk ended in CR, so an LF that comes next is part of that line end.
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

    /// Reads until a record has ended, and says where the last whole one does.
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
