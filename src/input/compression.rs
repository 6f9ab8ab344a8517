//! The two compression formats that are read and written: gzip and zstd.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;
use zstd::stream::raw::{self, InBuffer, Operation, OutBuffer, WriteBuf};

use super::packing::BoxedReader;
use super::pool::{Borrowed, Pool};
use super::regular::Shrank;

/// The window size of zstd's default compression level.
pub const USUAL_WINDOW: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub(super) fn name(self) -> &'static str {
        ["gzip", "zstd"][self as usize]
    }

    pub(super) fn decoder(
        self,
        packed: impl BufRead + Send + 'static,
        contexts: &Pool<ZstdContext>,
    ) -> io::Result<BoxedReader> {
        let decoder: BoxedReader = match self {
            Compression::Gzip => Box::new(MultiGzDecoder::new(packed)),
            Compression::Zstd => {
                let mut context = contexts.borrow();
                context.reinit()?;
                Box::new(zstd::stream::zio::Reader::new(packed, context))
            }
        };
        Ok(Box::new(Named(self.name(), decoder)))
    }

    /// Returns how many bytes to search for the end of a frame. `bgzip` frames are at most 64 KiB, and
    /// `pzstd` puts 8 MiB in a frame, which for cards compresses to under 3 MiB.
    pub(super) fn longest_frame(self) -> usize {
        if self == Compression::Gzip { 64 << 10 } else { 4 << 20 }
    }

    /// Estimates the memory that a decompressor needs for the frame at the start of `bytes`.
    pub(super) fn window(self, bytes: &[u8]) -> usize {
        const HAS_NO_WINDOW_BYTE: u8 = 1 << 5;
        match (self, bytes) {
            (Compression::Gzip, _) => 256 << 10,
            (_, &[0x28, 0xb5, 0x2f, 0xfd, flags, window, ..]) if flags & HAS_NO_WINDOW_BYTE == 0 => {
                1 << (10 + (window >> 3).min(17))
            }
            _ => USUAL_WINDOW,
        }
    }

    /// Returns the length of the frame at the start of `bytes`, or `None` if the frame is incomplete or does
    /// not record where it ends.
    pub fn frame_length(self, bytes: &[u8]) -> Option<usize> {
        match (self, bytes) {
            (Compression::Zstd, _) => zstd::zstd_safe::find_frame_compressed_size(bytes).ok(),
            // This is a `bgzip` member. Its only extra field is `BC`, which holds its length minus one.
            (
                Compression::Gzip,
                &[0x1f, 0x8b, 8, 4, _, _, _, _, _, _, 6, 0, b'B', b'C', 2, 0, low, high, ..],
            ) => {
                Some(1 + usize::from(u16::from_le_bytes([low, high]))).filter(|&length| length <= bytes.len())
            }
            (Compression::Gzip, _) => None,
        }
    }
}

/// A decompressor whose errors name the compression format.
struct Named(&'static str, BoxedReader);

impl Read for Named {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let has_shrunk = error.get_ref().is_some_and(|cause| cause.is::<Shrank>());
            let message = match error.kind() {
                _ if has_shrunk || error.raw_os_error().is_some() => return error,
                ErrorKind::UnexpectedEof => format!("the {} data is cut off", self.0),
                // The `zstd` crate exposes only the error's message, so match on the text.
                _ if error.to_string().contains("requires too much memory") => WIDE_WINDOW.to_owned(),
                _ => format!("the {} data is corrupt or unreadable ({error})", self.0),
            };
            io::Error::new(error.kind(), message)
        })
    }
}

const WIDE_WINDOW: &str = "the zstd data needs a window over the limit of 128 MiB: \
    unpack it first, as in zstd -dc --long=31 FILE | croupier ...";

/// A zstd decoder that is created on first use. It keeps its window buffer from one piece to the next.
pub type ZstdContext = Option<raw::Decoder<'static>>;

impl Borrowed<ZstdContext> {
    fn decoder(&mut self) -> io::Result<&mut raw::Decoder<'static>> {
        let decoder = self.value.take().map_or_else(raw::Decoder::new, Ok)?;
        Ok(self.value.insert(decoder))
    }
}

impl Operation for Borrowed<ZstdContext> {
    fn run<C: WriteBuf + ?Sized>(
        &mut self,
        input: &mut InBuffer<'_>,
        output: &mut OutBuffer<'_, C>,
    ) -> io::Result<usize> {
        self.decoder()?.run(input, output)
    }

    fn reinit(&mut self) -> io::Result<()> {
        self.decoder()?.reinit()
    }

    fn finish<C: WriteBuf + ?Sized>(
        &mut self,
        output: &mut OutBuffer<'_, C>,
        finished_frame: bool,
    ) -> io::Result<usize> {
        self.decoder()?.finish(output, finished_frame)
    }
}
