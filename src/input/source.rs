//! The reading policy: what is mapped, what is streamed, and on which thread.

use std::cmp::Ordering;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::detached::Detached;
use super::foreign::NotRead;
use super::mapped::Mapped;
use super::opened::Opened;
use super::packing::{Container, Unpacked};
use super::regular::Regular;
use super::streamed::Streamed;
use super::unpackers::Unpackers;
use super::{Chunk, Cut, FileError, Input};
use crate::run::{Run, Stop};

/// Settings for how inputs are read. None of them changes a result.
#[derive(Clone, Debug)]
pub struct Access {
    /// Whether to memory-map regular files. A file that shrinks while it is mapped may raise SIGBUS.
    pub map: bool,
    /// The approximate size of a chunk in bytes.
    pub chunk_size: usize,
    /// The run, which supplies the thread count and cancellation.
    pub run: Run,
}

impl Access {
    /// Returns the default settings: no memory mapping, and chunks small enough that their results stay in
    /// the CPU cache.
    pub fn new(run: &Run) -> Access {
        Access { map: false, chunk_size: 1 << 20, run: run.clone() }
    }

    pub(crate) fn with_chunks_up_to(&self, largest: usize) -> Access {
        Access { chunk_size: self.chunk_size.min(largest), ..self.clone() }
    }

    /// Converts a read error into a `FileError`. If the run was cancelled, it reports that and does not blame the file.
    fn read_error(&self, file: &str, cause: io::Error) -> FileError {
        if self.run.is_cancelled() { FileError::Cancelled } else { FileError::read(file, cause) }
    }
}

/// An open input that is not yet split into chunks, since that depends on its format. A header can be read
/// from it first.
pub struct Uncut {
    /// How many leading lines may be headers, or `None` if the input starts in the middle of a file.
    pub most_headings: Option<usize>,
    name: String,
    access: Access,
    unpacked: Unpacked,
    regular: Option<Regular>,
    position: Arc<AtomicU64>,
    stop: Option<Arc<Stop>>,
    header_bytes: u64,
}

impl Uncut {
    /// Opens `input` and decodes any compression on a single thread. A run has only one memory budget for
    /// decompressing ahead, and its corpus uses that.
    pub fn open(input: Input, access: &Access) -> Result<Uncut, FileError> {
        Uncut::start(input, access, &Unpackers::new(&access.run.clone().threads(1)))?.finish()
    }

    /// Opens `input` and starts any decompression in the background.
    pub(super) fn start(
        input: Input,
        access: &Access,
        unpackers: &Arc<Unpackers>,
    ) -> Result<Uncut, FileError> {
        let (name, most_headings) = (input.name(), input.most_headings());
        // Standard input is never mapped. It may not be at offset 0, and processes that share it expect the
        // offset to advance.
        let access = Access { map: access.map && matches!(input, Input::Path(_)), ..access.clone() };
        let read_error = |cause| access.read_error(&name, cause);
        let opened = Box::new(Opened::new(input, Stop::new(&access.run)).map_err(read_error)?);
        let (position, regular, stop) =
            (opened.position.clone(), opened.regular.clone(), opened.stop.clone());
        let unpacked = match most_headings {
            Some(_) => {
                Unpacked::start(opened, regular.as_ref().map(|_| unpackers.clone())).map_err(read_error)?
            }
            None => Unpacked::plain(opened),
        };
        Ok(Uncut { most_headings, name, access, unpacked, regular, position, stop, header_bytes: 0 })
    }

    pub(super) fn is_all_started(&self) -> bool {
        self.unpacked.is_all_started
    }

    pub(super) fn finish(self) -> Result<Uncut, FileError> {
        let unpacked = self.unpacked.finish().map_err(|cause| self.access.read_error(&self.name, cause))?;
        Ok(Uncut { unpacked, ..self })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Returns the first decompressed bytes. They hold at least one line, unless that line is very long.
    pub fn head(&self) -> &[u8] {
        &self.unpacked.head
    }

    /// Reads until the [head](Uncut::head) has `length` bytes or the input ends.
    pub fn peek(&mut self, length: usize) {
        self.unpacked.lengthen_head(length);
    }

    /// Extends the head as bytes arrive, for as long as `is_undecided` returns true for it.
    pub(crate) fn peek_while(&mut self, is_undecided: impl Fn(&[u8]) -> bool) {
        self.unpacked.lengthen_head_while(is_undecided);
    }

    /// Returns the error for an input in a format that the job does not read.
    pub(crate) fn refuse(&self, what: String, may_hold_records: bool) -> FileError {
        self.read_error(NotRead { what, may_hold_records }.into())
    }

    /// Returns whether the input is compressed, in which case it may expand to any size.
    pub(crate) fn is_compressed(&self) -> bool {
        self.unpacked.outermost.is_compressed()
    }

    /// Whether it is neither compressed nor UTF-16.
    pub fn is_plain(&self) -> bool {
        self.unpacked.outermost == Container::Plain
    }

    pub(crate) fn read_error(&self, cause: io::Error) -> FileError {
        self.access.read_error(&self.name, cause)
    }

    /// Turns the rest of the input into a source of chunks that end only where `cut` allows.
    pub fn cut(self, cut: Cut) -> Result<Source, FileError> {
        let may_map = self.access.map && self.is_plain() && !self.unpacked.is_head_whole;
        let Uncut { name, access, unpacked, regular, position, stop, header_bytes, .. } = self;
        let mappable = regular.as_ref().filter(|regular| may_map && regular.length > header_bytes);
        // Some file systems do not support mapping, so a failure falls back to reading.
        let mapped = mappable.and_then(|Regular { file, length }| {
            Mapped::new(file, header_bytes..*length, access.chunk_size, cut).ok()
        });
        let streamed = Streamed::new(unpacked.reader, access.chunk_size, cut);
        let chunks = match mapped {
            None if unpacked.is_head_whole => {
                let whole = header_bytes as usize..unpacked.head.len();
                Chunks::Whole(Some(Chunk::new(Arc::new(unpacked.head), whole)))
            }
            Some(mapped) => {
                position.store(header_bytes, Relaxed);
                Chunks::Mapped(mapped)
            }
            None if regular.is_none() && access.run.thread_count() > 1 => Chunks::Detached(
                Detached::spawn(streamed, stop).map_err(|cause| access.read_error(&name, cause))?,
            ),
            None => Chunks::Streamed(streamed),
        };
        let packing = unpacked.outermost;
        Ok(Source {
            name,
            access,
            chunks,
            cut,
            put_back: None,
            packing,
            regular,
            position,
            handed_out: 0,
            damage: None,
        })
    }
}

impl Read for Uncut {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.unpacked.reader.read(buffer).inspect(|&count| self.header_bytes += count as u64)
    }
}

enum Chunks {
    /// A small input as a single chunk, or `None` once that has been taken.
    Whole(Option<Chunk>),
    Mapped(Mapped),
    Streamed(Streamed),
    Detached(Detached),
}

/// An input that is read one chunk at a time.
pub struct Source {
    pub name: String,
    access: Access,
    chunks: Chunks,
    cut: Cut,
    put_back: Option<Chunk>,
    packing: Container,
    regular: Option<Regular>,
    position: Arc<AtomicU64>,
    handed_out: u64,
    /// The message of an earlier read error, which `damage_ahead` reports.
    damage: Option<String>,
}

impl Source {
    /// Returns the next chunk, or `None` at the end of the input or once `stop` is set.
    pub fn next(&mut self, stop: &Stop) -> Result<Option<Chunk>, FileError> {
        let chunk = self.fetch(stop).inspect_err(|cause| self.damage = Some(cause.to_string()));
        let chunk = chunk.map_err(|cause| self.access.read_error(&self.name, cause));
        self.access.run.check()?;
        chunk
    }

    /// Works like [`Source::next`], but ends the chunk at the first cut after `most` bytes.
    pub(crate) fn next_up_to(&mut self, most: usize, stop: &Stop) -> Result<Option<Chunk>, FileError> {
        let mut chunk = self.next(stop)?;
        if let Some(chunk) = chunk.as_mut().filter(|chunk| chunk.len() > most) {
            let (length, mut rest) = (self.cut.first_after(most, chunk), chunk.clone());
            rest.advance(length);
            chunk.truncate(length);
            self.put_back(rest);
        }
        Ok(chunk)
    }

    /// Works like [`Source::next`], for a single-threaded caller that has no `Stop` of its own.
    pub fn wait_for_next(&mut self) -> Result<Option<Chunk>, FileError> {
        self.next(&Stop::new(&self.access.run))
    }

    fn fetch(&mut self, stop: &Stop) -> io::Result<Option<Chunk>> {
        if let Some(chunk) = self.put_back.take() {
            return Ok(Some(chunk));
        }
        let mut chunk = match &mut self.chunks {
            Chunks::Whole(chunk) => chunk.take(),
            Chunks::Streamed(stream) => stream.next()?,
            Chunks::Detached(stream) => stream.next(stop)?,
            Chunks::Mapped(file) => {
                file.next()?.inspect(|chunk| _ = self.position.fetch_add(chunk.len() as u64, Relaxed))
            }
        };
        let Cut::Rows { bytes, count } = self.cut else { return Ok(chunk) };
        let (promised, found) = (count.saturating_mul(bytes as u64), self.handed_out / bytes as u64);
        let cause = match (&mut chunk, self.handed_out.cmp(&promised)) {
            (Some(rows), _) => {
                let due = promised.saturating_sub(self.handed_out);
                self.handed_out += rows.len() as u64;
                rows.truncate(usize::try_from(due).unwrap_or(usize::MAX));
                return Ok(chunk);
            }
            (None, Ordering::Equal) => return Ok(None),
            (None, Ordering::Greater) => format!("more data follows the array's {count} rows"),
            (None, Ordering::Less) => format!("the array is cut off after {found} of its {count} rows"),
        };
        Err(io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    /// Makes `chunk` the next one.
    pub fn put_back(&mut self, chunk: Chunk) {
        self.put_back = Some(chunk).filter(|chunk| !chunk.is_empty());
    }

    /// Returns how many bytes have been read, counted before decompression.
    pub fn position(&self) -> u64 {
        let waiting = self.put_back.as_ref().filter(|_| self.packing == Container::Plain);
        self.position.load(Relaxed).saturating_sub(waiting.map_or(0, |chunk| chunk.len() as u64))
    }

    /// Returns `outcome`, after checking whether the file itself is at fault. A file that shrank is an error,
    /// because bytes that a mapped file loses from its last page read as zeros. A bad line's message also
    /// mentions any corruption further on in a compressed file, since that is the likely cause.
    pub fn conclude<T>(&mut self, mut outcome: Result<T, FileError>) -> Result<T, FileError> {
        let is_whole = self.regular.as_ref().map_or(Ok(()), Regular::check_length);
        is_whole.map_err(|cause| FileError::read(&self.name, cause))?;
        if let Err(FileError::Line(bad)) = &mut outcome
            && let Some(damage) = self.damage_ahead()
        {
            bad.cause += &format!("; further on, {damage}");
        }
        outcome
    }

    /// Reads up to 32 MiB further in a compressed file, and returns the message of any error. Corrupt data
    /// can decompress to garbage well before its checksum fails.
    fn damage_ahead(&mut self) -> Option<String> {
        let mut budget =
            if self.regular.is_some() && self.packing.is_compressed() { 32usize << 20 } else { 0 };
        while budget > 0 {
            match self.fetch(&Stop::new(&self.access.run)) {
                Ok(Some(chunk)) => budget = budget.saturating_sub(chunk.len()),
                Ok(None) => return self.damage.take(),
                Err(error) => return Some(error.to_string()),
            }
        }
        None
    }
}
