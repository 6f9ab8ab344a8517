//! Where results go, compressed if the file's name says so.

mod links;
mod name;
mod place;

use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use self::place::Destination;
use crate::input::{Compression, FileError, Input};

/// The uncompressed size of each zstd frame. Separate frames can be decompressed in parallel.
const ZSTD_FRAME: usize = 4 << 20;

/// Standard output, or a file that is written atomically: it appears only on [`Output::finish`]. The file is
/// compressed if its name ends in `.gz` or `.zst`.
pub struct Output {
    encoder: Compressor,
    is_array: bool,
    is_phh: bool,
}

enum Compressor {
    Plain(Destination),
    Gzip(Box<GzEncoder<Destination>>),
    /// A zstd encoder, and the number of bytes that still fit in its current frame.
    Zstd(zstd::Encoder<'static, Destination>, usize),
}

impl Output {
    /// Opens `path`, or standard output for `None` or `-`. Fails if that is one of the `inputs`. `on_staging`
    /// is called with a temporary file's path before it is created, so that a signal handler can remove it.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Input>,
        on_staging: fn(&Path),
    ) -> Result<Output, FileError> {
        Output::spare(inputs, path)?;
        let path = path.filter(|&path| path != "-");
        let encoder = path.map_or(Ok(Compressor::Plain(Destination::Stdout(io::stdout()))), |path| {
            Compressor::create(path, on_staging)
                .map_err(|cause| FileError::Create { file: path.to_string_lossy().into_owned(), cause })
        })?;
        Ok(Output {
            encoder,
            is_array: path.is_some_and(name::names_array),
            is_phh: path.is_some_and(name::names_phh),
        })
    }

    /// Fails if writing to `path` would overwrite one of the `inputs`. `path` means the same as in [`Output::open`].
    pub fn spare<'a>(
        inputs: impl IntoIterator<Item = &'a Input>,
        path: Option<&Path>,
    ) -> Result<(), FileError> {
        place::spare(inputs, path.filter(|&path| path != "-"))
    }

    /// Returns whether the file's name marks it as a `.npy` array.
    pub fn is_array(&self) -> bool {
        self.is_array
    }

    /// Returns whether the file's name marks it as PHH.
    pub fn is_phh(&self) -> bool {
        self.is_phh
    }

    /// Returns this output for writing text, or fails if its name marks it as a `.npy` array.
    pub fn for_text(self) -> Result<Output, FileError> {
        if self.is_array {
            Err(FileError::impossible("only rank, deal, strength and the equity of a file write .npy files"))
        } else {
            Ok(self)
        }
    }

    /// Returns whether the output is a terminal.
    pub fn is_terminal(&self) -> bool {
        self.encoder.place().is_terminal()
    }

    /// Writes `last`, finishes any compression, and renames the temporary file to its final name.
    pub fn finish(mut self, last: &str) -> Result<(), FileError> {
        let written = self.write_all(last.as_bytes()).and_then(|()| self.encoder.write_trailer());
        written.and_then(|()| self.encoder.take_place().finish()).map_err(FileError::Write)
    }
}

/// Closes the destination first. A dropped encoder writes its trailer, which would make the results of a
/// failed job look complete.
impl Drop for Output {
    fn drop(&mut self) {
        self.encoder.take_place();
    }
}

impl Compressor {
    fn create(path: &Path, on_staging: fn(&Path)) -> io::Result<Compressor> {
        let (compression, place) = (name::compression(path)?, Destination::open(path, on_staging)?);
        Ok(match compression {
            None => Compressor::Plain(place),
            Some(Compression::Gzip) => {
                Compressor::Gzip(Box::new(GzEncoder::new(place, flate2::Compression::default())))
            }
            Some(Compression::Zstd) => Compressor::zstd_frame(place)?,
        })
    }

    fn zstd_frame(place: Destination) -> io::Result<Compressor> {
        let mut encoder = zstd::Encoder::new(place, zstd::DEFAULT_COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        Ok(Compressor::Zstd(encoder, ZSTD_FRAME))
    }

    fn write_trailer(&mut self) -> io::Result<()> {
        match self {
            Compressor::Plain(_) => Ok(()),
            Compressor::Gzip(encoder) => encoder.try_finish(),
            Compressor::Zstd(encoder, _) => encoder.do_finish(),
        }
    }

    fn take_place(&mut self) -> Destination {
        let place = match self {
            Compressor::Plain(place) => place,
            Compressor::Gzip(encoder) => encoder.get_mut(),
            Compressor::Zstd(encoder, _) => encoder.get_mut(),
        };
        std::mem::replace(place, Destination::Closed(io::sink()))
    }

    fn place(&self) -> &Destination {
        match self {
            Compressor::Plain(place) => place,
            Compressor::Gzip(encoder) => encoder.get_ref(),
            Compressor::Zstd(encoder, _) => encoder.get_ref(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Compressor::Plain(place) => place,
            Compressor::Gzip(encoder) => encoder,
            Compressor::Zstd(encoder, _) => encoder,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if matches!(self.encoder, Compressor::Zstd(_, 0)) {
            self.encoder.write_trailer()?;
            self.encoder = Compressor::zstd_frame(self.encoder.take_place())?;
        }
        match &mut self.encoder {
            Compressor::Zstd(encoder, room) => {
                encoder.write(&bytes[..bytes.len().min(*room)]).inspect(|count| *room -= count)
            }
            other => other.writer().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        // Nobody reads a temporary file yet, and each flush would make a compressed one larger.
        if matches!(self.encoder.place(), Destination::Staged { .. }) {
            Ok(())
        } else {
            self.encoder.writer().flush()
        }
    }
}

/// Seeking works only in a regular file that is not compressed.
impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match &mut self.encoder {
            Compressor::Plain(Destination::Staged { file, .. }) => file.seek(to),
            _ => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}
