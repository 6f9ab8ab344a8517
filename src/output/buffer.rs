use std::fmt::{self, Write};
use std::ops::Deref;

/// An output buffer. Unlike a `Vec`, it exposes the bytes past its end without zeroing them each time, so
/// that writers can use wide stores and keep only the bytes that they need.
#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    length: usize,
}

impl Buffer {
    /// Returns the `count` bytes past the end, whose contents are arbitrary. [`Buffer::keep`] appends some of them.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> &mut [u8] {
        if self.bytes.len() - self.length < count {
            self.grow(count);
        }
        &mut self.bytes[self.length..][..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.bytes.resize((self.length + count).next_multiple_of(4096), 0);
    }

    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.length += count;
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.keep(bytes.len());
    }

    pub fn push_display(&mut self, value: impl fmt::Display) {
        write!(self, "{value}").expect("a buffer takes any write");
    }

    pub fn clear(&mut self) {
        self.length = 0;
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Write for Buffer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes());
        Ok(())
    }
}
