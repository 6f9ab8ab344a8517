//! Compression and text encodings, known by an input's first bytes.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::foreign;
use super::frames::Frames;
use super::regular::Shrank;
use super::unpackers::Unpackers;

pub type Reader = Box<dyn Read + Send>;

/// A download can be compressed once more on its way. Without a limit, a file could unpack to itself for ever.
const MOST_LAYERS: usize = 2;
/// A small input arrives whole, and so stays one chunk.
const FIRST_READ: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Compressed(Compression),
    Utf16,
}

impl Packing {
    fn of(head: &[u8]) -> Packing {
        match head {
            [0x1f, 0x8b, ..] => Packing::Compressed(Compression::Gzip),
            // The second is a skippable frame, such as `pzstd` begins with.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Packing::Compressed(Compression::Zstd)
            }
            // The mark of UTF-32 begins like that of UTF-16.
            [0xff, 0xfe, 0, 0, ..] => Packing::Plain,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Packing::Utf16,
            _ => Packing::Plain,
        }
    }

    pub fn is_compressed(self) -> bool {
        matches!(self, Packing::Compressed(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    fn name(self) -> &'static str {
        ["gzip", "zstd"][self as usize]
    }

    pub fn decoder(self, packed: impl BufRead + Send + 'static) -> io::Result<Reader> {
        let decoder: Reader = match self {
            Compression::Gzip => Box::new(MultiGzDecoder::new(packed)),
            Compression::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
        };
        Ok(Box::new(Named(self.name(), decoder)))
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

/// An input without its outermost packing, or after [`Unpacked::finish`] without any.
pub struct Unpacked {
    pub outermost: Packing,
    /// Whether other threads have all of it in hand, so that the next input may be started too.
    pub is_all_started: bool,
    /// Once it is finished, the reader's first bytes, where they could be a format's signature.
    pub head: Vec<u8>,
    pub reader: Reader,
}

impl Unpacked {
    pub fn plain(reader: Reader) -> Unpacked {
        Unpacked { outermost: Packing::Plain, is_all_started: false, head: Vec::new(), reader }
    }

    /// `unpackers` are for a file, which can be read ahead without waiting.
    pub fn start(reader: Reader, unpackers: Option<Arc<Unpackers>>) -> io::Result<Unpacked> {
        Unpacked::one_layer(&[], reader, unpackers)
    }

    pub fn finish(mut self) -> io::Result<Unpacked> {
        let (outermost, mut layers) = (self.outermost, Vec::new());
        while let Packing::Compressed(compression) = self.outermost {
            layers.push(compression.name());
            self = Unpacked::one_layer(&layers, self.reader, None)?;
        }
        Ok(Unpacked { outermost, ..self })
    }

    fn one_layer(
        layers: &[&str],
        mut reader: Reader,
        unpackers: Option<Arc<Unpackers>>,
    ) -> io::Result<Unpacked> {
        let (head, has_ended) = read_head(&mut reader)?;
        let packing = Packing::of(&head);
        if packing.is_compressed() && layers.len() == MOST_LAYERS {
            let cause = "this is compressed three times or more: unpack it first, with gzip -d or zstd -d";
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        if packing == Packing::Plain
            && let Some(refusal) = foreign::refusal(&head, layers)
        {
            return Err(refusal);
        }

        // A terminal would wait for a second end of input.
        let rest = if has_ended { Box::new(io::empty()) } else { reader };
        let (first, mut is_all_started) = (head[..head.len().min(foreign::HEAD)].to_vec(), false);
        let whole = Cursor::new(head).chain(rest);
        let buffered = |whole| BufReader::with_capacity(128 << 10, whole);
        let reader: Reader = match (packing, unpackers) {
            (Packing::Plain, _) => Box::new(whole),
            (Packing::Compressed(compression), None) => compression.decoder(buffered(whole))?,
            (Packing::Compressed(compression), Some(unpackers)) => {
                let frames = Frames::new(compression, Box::new(whole), unpackers)?;
                is_all_started = frames.is_all_started();
                Box::new(frames)
            }
            // The decoder loses the end of its last character if it is read a few bytes at a time.
            (Packing::Utf16, _) => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().strip_bom(true).build(buffered(whole)),
            )),
        };
        Ok(Unpacked { outermost: packing, is_all_started, head: first, reader })
    }
}

/// The first bytes, and whether they are all there is. It never waits once a line has ended, since
/// someone may be typing.
fn read_head(reader: &mut Reader) -> io::Result<(Vec<u8>, bool)> {
    let (mut head, mut length) = (vec![0; FIRST_READ], 0);
    let is_enough = |head: &[u8]| match Packing::of(head) {
        Packing::Plain => head.len() >= foreign::HEAD || memchr::memchr2(b'\n', b'\r', head).is_some(),
        // It may yet be UTF-32.
        Packing::Utf16 => head.len() >= 4,
        _ => true,
    };
    let has_ended = loop {
        match reader.read(&mut head[length..]) {
            Ok(0) => break true,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => length += count?,
        }
        if is_enough(&head[..length]) {
            break false;
        }
    };
    head.truncate(length);
    Ok((head, has_ended))
}

/// A decompressor whose errors say what it was reading.
struct Named(&'static str, Reader);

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
