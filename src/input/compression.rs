//! The two compressors that are read and written.

use std::io::{self, BufRead, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;
use zstd::stream::raw::{self, InBuffer, Operation, OutBuffer, WriteBuf};

use super::packing::BoxedReader;
use super::pool::{Borrowed, Pool};
use super::regular::Shrank;

/// That of zstd's default level.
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

    /// How far it is worth looking for a frame's end: `bgzip` keeps within 64 KiB, and `pzstd` packs
    /// 8 MiB to a frame, which for cards is under 3.
    pub(super) fn longest_frame(self) -> usize {
        if self == Compression::Gzip { 64 << 10 } else { 4 << 20 }
    }

    /// About how much a decompressor holds of the frame that `bytes` begin with.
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

    /// Of the frame that `bytes` begin with, if they hold all of it and it says where it ends.
    pub fn frame_length(self, bytes: &[u8]) -> Option<usize> {
        match (self, bytes) {
            (Compression::Zstd, _) => zstd::zstd_safe::find_frame_compressed_size(bytes).ok(),
            // A member whose only extra field is `BC`, which holds its length less one.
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

/// A decompressor whose errors say what it was reading.
struct Named(&'static str, BoxedReader);

impl Read for Named {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let has_shrunk = error.get_ref().is_some_and(|cause| cause.is::<Shrank>());
            let message = match error.kind() {
                _ if has_shrunk || error.raw_os_error().is_some() => return error,
                ErrorKind::UnexpectedEof => format!("the {} data is cut off", self.0),
                // The crate passes on only the words of zstd's error.
                _ if error.to_string().contains("requires too much memory") => WIDE_WINDOW.to_owned(),
                _ => format!("the {} data is corrupt or unreadable ({error})", self.0),
            };
            io::Error::new(error.kind(), message)
        })
    }
}

const WIDE_WINDOW: &str = "the zstd data needs a window over the limit of 128 MiB: \
    unpack it first, as in zstd -dc --long=31 FILE | croupier ...";

/// Made when it is first needed. It keeps its window from one piece to the next.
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
