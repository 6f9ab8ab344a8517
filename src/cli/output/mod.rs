//! Where results go, compressed if the file's name says so.

mod links;
mod name;
mod place;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use flate2::write::GzEncoder;

use self::name::Compression;
pub use self::name::names_array;
use self::place::Place;
use crate::cards::text::printable;
use crate::corpus::Input;
use crate::records::Error;

/// Dropped without [`Output::finish`], it leaves no file behind.
pub struct Output(Encoder);

enum Encoder {
    Plain(Place),
    Gzip(Box<GzEncoder<Place>>),
    Zstd(zstd::Encoder<'static, Place>),
}

/// Fails if `path` promises an array.
pub fn for_text(path: Option<&Path>) -> anyhow::Result<Option<&Path>> {
    ensure!(!path.is_some_and(names_array), "only rank and deal write .npy files");
    Ok(path)
}

impl Output {
    /// For text.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> anyhow::Result<Output> {
        Output::open_text_or_array(for_text(path)?, inputs)
    }

    pub fn open_text_or_array<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> anyhow::Result<Output> {
        let path = path.filter(|&path| path != "-");
        place::spare(inputs, path)?;
        let Some(path) = path else { return Ok(Output(Encoder::Plain(Place::Stdout(io::stdout())))) };
        Output::create(path)
            .with_context(|| format!("{}: cannot write this file", printable(&path.to_string_lossy())))
    }

    fn create(path: &Path) -> anyhow::Result<Output> {
        let (compression, place) = (Compression::named_by(path)?, Place::open(path)?);
        Ok(Output(match compression {
            None => Encoder::Plain(place),
            Some(Compression::Gzip) => {
                Encoder::Gzip(Box::new(GzEncoder::new(place, flate2::Compression::default())))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(place, zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Encoder::Zstd(encoder)
            }
        }))
    }

    pub fn is_terminal(&self) -> bool {
        self.place().is_terminal()
    }

    /// Whether results go down a pipe, to a program that may show progress of its own.
    pub fn is_piped(&self) -> bool {
        self.place().is_piped()
    }

    pub fn can_rewrite_start(&self) -> bool {
        matches!(self.0, Encoder::Plain(Place::Staged { .. }))
    }

    /// Writes over the start of the file. Nothing more may be written after it.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match &mut self.0 {
            Encoder::Plain(Place::Staged { file, .. }) => {
                io::Seek::rewind(file).and_then(|()| file.write_all(bytes)).map_err(Error::Write)
            }
            _ => Err(Error::Write(io::ErrorKind::NotSeekable.into())),
        }
    }

    /// Writes the last of the results, and puts the file in its place.
    pub fn finish(mut self, last: &str) -> Result<(), Error> {
        self.write_all(last.as_bytes()).map_err(Error::Write)?;
        let place = match self.0 {
            Encoder::Plain(place) => Ok(place),
            Encoder::Gzip(encoder) => encoder.finish(),
            Encoder::Zstd(encoder) => encoder.finish(),
        };
        place.and_then(Place::finish).map_err(Error::Write)
    }

    fn place(&self) -> &Place {
        match &self.0 {
            Encoder::Plain(place) => place,
            Encoder::Gzip(encoder) => encoder.get_ref(),
            Encoder::Zstd(encoder) => encoder.get_ref(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Encoder::Plain(place) => place,
            Encoder::Gzip(encoder) => encoder,
            Encoder::Zstd(encoder) => encoder,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        // Nobody reads a staged file yet, and each flush would make a compressed one larger.
        if matches!(self.place(), Place::Staged { .. }) { Ok(()) } else { self.writer().flush() }
    }
}
