//! Compression, text encodings and arrays, known by an input's first bytes.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

type Reader = Box<dyn Read + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Gzip,
    Zstd,
    Utf16,
    Npy,
}

const SIGNATURES: [(&[u8], Packing); 6] = [
    (b"\x93NUMPY", Packing::Npy),
    (b"\x1f\x8b", Packing::Gzip),
    (b"\x28\xb5\x2f\xfd", Packing::Zstd),
    // The skippable frame that `pzstd` begins with.
    (b"\x50\x2a\x4d\x18", Packing::Zstd),
    (b"\xff\xfe", Packing::Utf16),
    (b"\xfe\xff", Packing::Utf16),
];

impl Packing {
    /// Reads no further than it must to tell, since someone may be typing, and gives the input back whole.
    pub fn of(mut reader: Reader) -> io::Result<(Packing, Reader)> {
        let mut head = Vec::new();
        let packing = loop {
            match SIGNATURES.iter().find(|(signature, _)| signature.starts_with(&head)) {
                Some(&(signature, packing)) if signature.len() == head.len() => break packing,
                Some(_) if reader.by_ref().take(1).read_to_end(&mut head)? == 1 => {}
                // A terminal would wait for a second end of input.
                Some(_) => return Ok((Packing::Plain, Box::new(Cursor::new(head)))),
                None => break Packing::Plain,
            }
        };
        Ok((packing, Box::new(Cursor::new(head).chain(reader))))
    }

    pub fn is_compressed(self) -> bool {
        matches!(self, Packing::Gzip | Packing::Zstd)
    }

    pub fn unpack(self, reader: Reader) -> io::Result<Reader> {
        let buffered = |reader| BufReader::with_capacity(128 << 10, reader);
        Ok(match self {
            Packing::Plain | Packing::Npy => reader,
            Packing::Gzip => Box::new(Named("gzip", MultiGzDecoder::new(buffered(reader)))),
            Packing::Zstd => Box::new(Named("zstd", zstd::Decoder::with_buffer(buffered(reader))?)),
            // The decoder loses the end of its last character if it is read a few bytes at a time.
            Packing::Utf16 => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().strip_bom(true).build(buffered(reader)),
            )),
        })
    }
}

/// A decompressor whose errors say what it was reading.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            let message = match error.kind() {
                _ if error.raw_os_error().is_some() => return error,
                io::ErrorKind::UnexpectedEof => format!("the {} data is cut off", self.0),
                _ => format!("the {} data is corrupt or unreadable ({error})", self.0),
            };
            io::Error::new(error.kind(), message)
        })
    }
}
