//! Detects compression and text encodings from an input's first bytes, and decodes them.

use std::io::{self, BufReader, Cursor, ErrorKind, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::frames::Frames;
use super::pool::Pool;
use super::unpackers::Unpackers;
use super::{Compression, foreign};

pub type BoxedReader = Box<dyn Read + Send>;

/// The maximum number of nested compression layers. A download may be compressed a second time in transit.
/// Without a limit, a file that decompresses to itself would loop forever.
const MOST_LAYERS: usize = 2;
/// The size of the first read. It is large enough that a small input arrives whole and stays one chunk.
const FIRST_READ: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Plain,
    Compressed(Compression),
    Utf16,
}

impl Container {
    fn of(head: &[u8]) -> Container {
        match head {
            [0x1f, 0x8b, ..] => Container::Compressed(Compression::Gzip),
            // The second pattern is a skippable frame, which `pzstd` writes first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Container::Compressed(Compression::Zstd)
            }
            // The UTF-32 byte order mark begins with the UTF-16 one.
            [0xff, 0xfe, 0, 0, ..] => Container::Plain,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Container::Utf16,
            _ => Container::Plain,
        }
    }

    pub fn is_compressed(self) -> bool {
        matches!(self, Container::Compressed(_))
    }
}

/// An input with its outermost layer of compression or encoding removed, or all layers after [`Unpacked::finish`].
pub struct Unpacked {
    pub outermost: Container,
    /// Whether the whole input has been handed to decompression threads, so that the next input may start too.
    pub is_all_started: bool,
    /// The reader's first bytes, in which to look for a format's signature. They are valid only after `finish`.
    pub head: Vec<u8>,
    /// Whether `head` is known to be the entire input.
    pub is_head_whole: bool,
    pub reader: BoxedReader,
}

impl Unpacked {
    pub fn plain(reader: BoxedReader) -> Unpacked {
        Unpacked {
            outermost: Container::Plain,
            is_all_started: false,
            head: Vec::new(),
            is_head_whole: false,
            reader,
        }
    }

    /// Starts decoding the outermost layer. Pass `unpackers` only for a regular file, which can be read ahead
    /// without blocking.
    pub fn start(reader: BoxedReader, unpackers: Option<Arc<Unpackers>>) -> io::Result<Unpacked> {
        Unpacked::one_layer(&[], reader, unpackers)
    }

    pub fn finish(mut self) -> io::Result<Unpacked> {
        let (outermost, mut layers) = (self.outermost, Vec::new());
        while let Container::Compressed(compression) = self.outermost {
            layers.push(compression.name());
            self = Unpacked::one_layer(&layers, self.reader, None)?;
        }
        Ok(Unpacked { outermost, ..self })
    }

    /// Extends `head` to `length` bytes, or to the end of the input.
    pub fn lengthen_head(&mut self, length: usize) {
        self.read_head(length, |_| true);
    }

    /// Extends `head` with the bytes that have arrived, and waits for more only while `is_undecided` returns true.
    pub fn lengthen_head_while(&mut self, is_undecided: impl Fn(&[u8]) -> bool) {
        if is_undecided(&self.head) {
            self.read_head(FIRST_READ, is_undecided);
        }
    }

    /// Reads up to `most` bytes into `head` without consuming them. A read error is deferred until the reader
    /// reaches it.
    fn read_head(&mut self, most: usize, wants_more: impl Fn(&[u8]) -> bool) {
        if self.is_head_whole || self.head.len() >= most {
            return;
        }
        let mut reader = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        let (mut head, mut length) = (vec![0; most], 0);
        let rest: BoxedReader = loop {
            match reader.read(&mut head[length..]) {
                Ok(0) => {
                    self.is_head_whole = true;
                    break Box::new(io::empty());
                }
                Ok(count) => length += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => break Box::new(Failed(Some(error))),
            }
            if length == most || length >= self.head.len() && !wants_more(&head[..length]) {
                break reader;
            }
        };
        head.truncate(length);
        self.reader = Box::new(Cursor::new(head.clone()).chain(rest));
        self.head = head;
    }

    fn one_layer(
        layers: &[&str],
        mut reader: BoxedReader,
        unpackers: Option<Arc<Unpackers>>,
    ) -> io::Result<Unpacked> {
        let (head, has_ended) = read_head(&mut reader)?;
        let packing = Container::of(&head);
        if packing.is_compressed() && layers.len() == MOST_LAYERS {
            let cause = "this is compressed three times or more: unpack it first, with gzip -d or zstd -d";
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        if packing == Container::Plain
            && let Some(refusal) = foreign::refusal(&head, layers)
        {
            return Err(refusal);
        }

        // Do not read again after the end of input, because a terminal would wait for a second Ctrl-D.
        let rest = if has_ended { Box::new(io::empty()) } else { reader };
        let (first, mut is_all_started) = (head[..head.len().min(foreign::HEAD)].to_vec(), false);
        let whole = Cursor::new(head).chain(rest);
        let buffered = |whole| BufReader::with_capacity(128 << 10, whole);
        let reader: BoxedReader = match (packing, unpackers) {
            (Container::Plain, _) => Box::new(whole),
            (Container::Compressed(compression), None) => {
                compression.decoder(buffered(whole), &Pool::default())?
            }
            (Container::Compressed(compression), Some(unpackers)) => {
                let frames = Frames::new(compression, Box::new(whole), unpackers)?;
                is_all_started = frames.is_all_started();
                Box::new(frames)
            }
            // The `BufReader` is needed because the decoder loses the end of its last character on small reads.
            (Container::Utf16, _) => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().strip_bom(true).build(buffered(whole)),
            )),
        };
        Ok(Unpacked { outermost: packing, is_all_started, head: first, is_head_whole: false, reader })
    }
}

pub struct Failed(pub Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// Reads the first bytes, and returns them and whether the input has ended. It never waits for more once a
/// line is complete, because someone may be typing.
fn read_head(reader: &mut BoxedReader) -> io::Result<(Vec<u8>, bool)> {
    let (mut head, mut length) = (vec![0; FIRST_READ], 0);
    let is_enough = |head: &[u8]| match Container::of(head) {
        Container::Plain => head.len() >= foreign::HEAD || memchr::memchr2(b'\n', b'\r', head).is_some(),
        // Four bytes are needed to tell UTF-16 from UTF-32.
        Container::Utf16 => head.len() >= 4,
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
