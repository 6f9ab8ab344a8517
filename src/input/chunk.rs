use std::ops::{Deref, Range};
use std::sync::Arc;

/// A run of whole records from an input, as a shared slice of a mapped window or a read buffer.
#[derive(Clone)]
pub struct Chunk {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl Chunk {
    pub(super) fn new(owner: Arc<dyn AsRef<[u8]> + Send + Sync>, range: Range<usize>) -> Chunk {
        Chunk { owner, range }
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.range.end = self.range.start + length.min(self.range.len());
    }

    /// Drops the first `count` bytes.
    pub fn advance(&mut self, count: usize) {
        self.range.start += count;
    }
}

impl From<Vec<u8>> for Chunk {
    fn from(bytes: Vec<u8>) -> Chunk {
        Chunk { range: 0..bytes.len(), owner: Arc::new(bytes) }
    }
}

impl Deref for Chunk {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}
