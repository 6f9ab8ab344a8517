//! Chunks of a regular file, mapped a window at a time so that resident memory stays small.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

use super::{Chunk, Cut};

/// The size of a mapped window. Only a few are mapped at once, which keeps a run well within 64 MiB.
const WINDOW: u64 = 8 << 20;
/// Windows start at a multiple of this, so that the kernel can map huge pages.
const ALIGNMENT: u64 = 2 << 20;

pub struct Mapped {
    file: Arc<File>,
    /// The bytes not yet handed out.
    left: Range<u64>,
    window: Arc<Mmap>,
    window_start: u64,
    chunk_size: usize,
    cut: Cut,
    /// The maximum length of a chunk: `chunk_size`, plus the rest of a record and a line terminator.
    reach: u64,
}

impl Mapped {
    pub fn new(file: &Arc<File>, range: Range<u64>, chunk_size: usize, cut: Cut) -> io::Result<Mapped> {
        let reach = (chunk_size + cut.longest() + 2) as u64;
        let (window, window_start) = map_window(file, &range, reach)?;
        Ok(Mapped { file: file.clone(), left: range, window, window_start, chunk_size, cut, reach })
    }

    pub fn next(&mut self) -> io::Result<Option<Chunk>> {
        if self.left.is_empty() {
            return Ok(None);
        }
        let needed = self.left.end.min(self.left.start + self.reach);
        if needed > self.window_start + self.window.len() as u64 {
            (self.window, self.window_start) = map_window(&self.file, &self.left, self.reach)?;
        }
        let start = (self.left.start - self.window_start) as usize;
        let limit = (needed - self.window_start) as usize;
        let end =
            start + self.cut.first_after(self.chunk_size.min(limit - start), &self.window[start..limit]);
        self.left.start += (end - start) as u64;
        Ok(Some(Chunk::new(self.window.clone(), start..end)))
    }
}

#[expect(unsafe_code)]
fn map_window(file: &File, left: &Range<u64>, reach: u64) -> io::Result<(Arc<Mmap>, u64)> {
    let start = left.start / ALIGNMENT * ALIGNMENT;
    let end = left.end.min(start + WINDOW + reach);
    // SAFETY: no program can keep others from changing a mapped file, so mapping is the caller's
    // choice. The bytes are only read, and never trusted for an unchecked index.
    let window = unsafe { MmapOptions::new().offset(start).len((end - start) as usize).map(file)? };
    // With this advice, uncached data is read in huge pages at the disk's full speed. The default read-around
    // on each page fault reaches only half of that. The kernel may refuse the advice, which is harmless.
    #[cfg(target_os = "linux")]
    window.advise(memmap2::Advice::HugePage).ok();
    Ok((Arc::new(window), start))
}
