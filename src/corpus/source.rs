//! The reading policy: what is mapped, what is streamed, and on which thread.

use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::chunk::Cut;
use super::detached::Detached;
use super::mapped::Mapped;
use super::npy::Array;
use super::opened::Opened;
use super::packing::{Packing, Unpacked};
use super::regular::Regular;
use super::streamed::Streamed;
use super::{Chunk, Stop};

/// Something to read.
pub enum Input {
    /// Any file, a named pipe or a device included.
    Path(PathBuf),
    /// The process's standard input.
    Stdin,
    /// Text given in place of a file.
    Typed(Vec<u8>),
    /// Any other source of bytes.
    Reader(Box<dyn Read + Send>),
    /// Whole lines from the middle of a plain text, which have no signature and no headings.
    Part(Box<dyn Read + Send>),
}

impl Input {
    /// What messages and records call it.
    pub fn name(&self) -> String {
        match self {
            Input::Path(path) => path.to_string_lossy().into_owned(),
            Input::Stdin => "<stdin>".to_owned(),
            Input::Typed(_) => "<arguments>".to_owned(),
            Input::Reader(_) | Input::Part(_) => "<input>".to_owned(),
        }
    }
}

/// How inputs are read. None of it changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// Map regular files. One that shrinks meanwhile may raise SIGBUS.
    pub map: bool,
    /// How many threads work on chunks.
    pub threads: usize,
    /// About how many bytes make a chunk.
    pub chunk_size: usize,
    /// A chunk may stop in the middle of a longer line than this, which its reader must refuse.
    pub longest_line: usize,
}

impl Default for Access {
    fn default() -> Access {
        Access::on_threads(super::all_cores())
    }
}

impl Access {
    /// Read, not mapped, in chunks whose results stay in the processor's cache.
    pub fn on_threads(threads: usize) -> Access {
        Access { map: false, threads, chunk_size: 1 << 20, longest_line: super::lines::LONGEST }
    }
}

enum Chunks {
    Mapped(Mapped),
    Streamed(Streamed),
    Detached(Detached),
}

/// An open input.
pub struct Source {
    chunks: Chunks,
    put_back: Option<Chunk>,
    packing: Packing,
    regular: Option<Regular>,
    position: Arc<AtomicU64>,
    array: Option<Array>,
    /// The bytes of the array's data so far.
    handed_out: u64,
}

impl Source {
    pub fn open(input: Input, access: Access) -> io::Result<Source> {
        let is_part = matches!(input, Input::Part(_));
        // Standard input may not be at its start, and whoever shares it expects it to move on.
        let may_map = access.map && matches!(input, Input::Path(_));
        let opened = Box::new(Opened::new(input)?);
        let (position, regular, stop) =
            (opened.position.clone(), opened.regular.clone(), opened.stop.clone());
        let Unpacked { outermost, innermost, mut reader } =
            if is_part { Unpacked::plain(opened) } else { Unpacked::of(opened)? };
        let array = (innermost == Packing::Npy).then(|| Array::read(&mut reader)).transpose()?;
        let (start, cut) = match &array {
            Some(array) => (array.header_bytes, Cut::Rows(array.row_bytes)),
            None => (0, Cut::Lines { longest: access.longest_line }),
        };

        // Some file systems cannot map, and their files are read instead.
        let is_bare = matches!(outermost, Packing::Plain | Packing::Npy);
        let mapped =
            regular.as_ref().filter(|regular| may_map && is_bare && regular.length > start).and_then(
                |regular| Mapped::new(&regular.file, start..regular.length, access.chunk_size, cut).ok(),
            );
        let chunks = match mapped {
            Some(mapped) => {
                position.store(start, Relaxed);
                Chunks::Mapped(mapped)
            }
            None if regular.is_none() && access.threads > 1 => {
                Chunks::Detached(Detached::spawn(Streamed::new(reader, access.chunk_size, cut), stop)?)
            }
            None => Chunks::Streamed(Streamed::new(reader, access.chunk_size, cut)),
        };
        Ok(Source { chunks, put_back: None, packing: outermost, regular, position, array, handed_out: 0 })
    }

    /// Whether its chunks are the input's own bytes, as lines.
    #[cfg(feature = "python")]
    pub fn is_plain_text(&self) -> bool {
        self.packing == Packing::Plain
    }

    /// The header, if the input is a `.npy` file. Its chunks are then the array's rows.
    pub fn array(&self) -> Option<&Array> {
        self.array.as_ref()
    }

    /// The next chunk, or none at the end of the input or of the run.
    pub fn next(&mut self, stop: &Stop) -> io::Result<Option<Chunk>> {
        if let Some(chunk) = self.put_back.take() {
            return Ok(Some(chunk));
        }
        let mut chunk = match &mut self.chunks {
            Chunks::Streamed(stream) => stream.next()?,
            Chunks::Detached(stream) => stream.next(stop)?,
            Chunks::Mapped(file) => {
                file.next()?.inspect(|chunk| _ = self.position.fetch_add(chunk.len() as u64, Relaxed))
            }
        };
        match (&self.array, &mut chunk) {
            (Some(array), Some(chunk)) => {
                let due = array.data_bytes().saturating_sub(self.handed_out);
                self.handed_out += chunk.len() as u64;
                chunk.truncate(usize::try_from(due).unwrap_or(usize::MAX));
            }
            (Some(_), None) => {
                self.array.take().map_or(Ok(()), |array| array.check_length(self.handed_out))?
            }
            (None, _) => {}
        }
        Ok(chunk)
    }

    /// Makes `chunk` the next one.
    pub fn put_back(&mut self, chunk: Chunk) {
        self.put_back = Some(chunk);
    }

    /// How many bytes have been read, before any were unpacked.
    pub fn position(&self) -> u64 {
        self.position.load(Relaxed)
    }

    /// Fails if the file is shorter than it was. Ask once the last chunk has been worked on: what a
    /// mapped file loses from its last page reads as zeros, with no other sign.
    pub fn check_length(&self) -> io::Result<()> {
        self.regular.as_ref().map_or(Ok(()), Regular::check_length)
    }

    /// Corrupt data can unpack to nonsense well before its checksum fails, so this reads on a little.
    pub fn damage_ahead(&mut self) -> Option<io::Error> {
        let mut budget =
            if self.regular.is_some() && self.packing.is_compressed() { 32usize << 20 } else { 0 };
        while budget > 0 {
            match self.next(&Stop::default()) {
                Ok(chunk) => budget = budget.saturating_sub(chunk?.len()),
                Err(error) => return Some(error),
            }
        }
        None
    }
}
