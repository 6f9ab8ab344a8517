//! Source, chunk, records, step, and results in input order.

use std::io::{self, Write};

use super::array::Rows;
use super::fields::Dialect;
use super::headings::{Headings, MOST_HEADINGS, Preamble};
use super::scan::{Context, REPORTED_FAULTS, Scan, Scanned, Scratch};
use super::{BadLine, Error, Fault, FileLabel, OnError, Reading, Step};
use crate::corpus::{self, Access, Chunk, Input, Source, lines};

/// Keeps wordy output, which can be a hundred times its input, to a few MiB a chunk.
const WORDY_CHUNK: usize = 32 << 10;
/// Likewise where each short bad line becomes `Error.`.
const MARKED_CHUNK: usize = 256 << 10;

/// What a run tells whoever started it.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// This input is about to be read.
    Reading(&'a str),
    /// So much is done: bytes of all the inputs, or deals.
    Progress(u64),
    /// An input has ended, after so many lines.
    Lines(u64),
    /// Something the user should know.
    Note(&'a str),
    /// One of the first bad lines that the run went on past.
    BadLine(&'a BadLine),
}

/// Hears a run's events, one at a time.
pub type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// Where a tally came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a str,
    /// What to add to the line numbers that the step saw.
    pub line_offset: u64,
}

/// A run of one command over its inputs.
pub struct Pipeline<'a> {
    reading: &'a Reading,
    out: &'a mut (dyn Write + Send),
    listener: Listener<'a>,
    faults: u64,
    bytes_before: u64,
}

struct Job {
    chunk: Chunk,
    /// The lines before it, if the step needs to know.
    lines_before: u64,
    position: u64,
}

#[derive(Default)]
struct Slot<T> {
    scratch: Scratch,
    scanned: Scanned<T>,
    position: u64,
    failure: Option<io::Error>,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        reading: &'a Reading,
        out: &'a mut (dyn Write + Send),
        listener: Listener<'a>,
    ) -> Pipeline<'a> {
        Pipeline { reading, out, listener, faults: 0, bytes_before: 0 }
    }

    /// Writes the step's output and hands its tallies to `gather`, both in input order. Gives the
    /// number of bad lines that it went on past.
    pub fn run<S: Step>(
        mut self,
        inputs: Vec<Input>,
        step: &S,
        mut gather: impl FnMut(Origin<'_>, S::Tally) -> Result<(), Error> + Send,
    ) -> Result<u64, Error> {
        let largest = match self.reading.on_error {
            _ if step.is_wordy() => WORDY_CHUNK,
            OnError::Mark => MARKED_CHUNK,
            _ => usize::MAX,
        };
        let access =
            Access { chunk_size: self.reading.access.chunk_size.min(largest), ..self.reading.access };
        for input in inputs {
            let file = input.name();
            (self.listener)(Event::Reading(&file));
            let headings = match input {
                Input::Part(_) => None,
                Input::Typed(_) => Some(0),
                _ => Some(MOST_HEADINGS),
            };
            let mut source = Source::open(input, access).map_err(|cause| Error::read(&file, cause))?;
            let read = self.read(&mut source, &file, headings, step, &mut gather);
            source.check_length().map_err(|cause| Error::read(&file, cause))?;
            read.map_err(|error| blame_damage(error, &mut source))?;
            self.bytes_before += source.position();
        }
        Ok(self.faults)
    }

    fn read<S: Step>(
        &mut self,
        source: &mut Source,
        file: &str,
        headings: Option<usize>,
        step: &S,
        gather: &mut (impl FnMut(Origin<'_>, S::Tally) -> Result<(), Error> + Send),
    ) -> Result<(), Error> {
        let reading = self.reading;
        let array =
            source.array().map(|array| Rows::of(array, step.kind()).map(|rows| (rows, array.row_bytes)));
        let array = array.transpose().map_err(|cause| Error::read(file, cause))?;
        let preamble = match headings.filter(|_| array.is_none()) {
            Some(allowed) => Headings { file, kind: step.kind(), reading, listener: self.listener, allowed }
                .pass_over(source)?,
            None => Preamble::default(),
        };
        let delimiter = reading.delimiter.unwrap_or(preamble.dialect.delimiter);
        let dialect = Dialect { delimiter, ..preamble.dialect };
        let context = Context { step, reading, file: &FileLabel::new(file), dialect };
        let (mut counted, mut line_offset) =
            if step.is_wordy() { (preamble.lines, 0) } else { (0, preamble.lines) };

        let mut run = |threads: usize, until_settled: bool| {
            corpus::in_order(
                threads,
                |stop| {
                    if until_settled && step.is_settled() {
                        return None;
                    }
                    let chunk = source.next(stop).transpose()?;
                    Some(chunk.map(|chunk| {
                        let lines_before = counted;
                        if step.is_wordy() {
                            counted += array.map_or_else(
                                || lines::count(&chunk),
                                |(_, row_bytes)| (chunk.len() / row_bytes) as u64,
                            );
                        }
                        Job { chunk, lines_before, position: source.position() }
                    }))
                },
                |job, slot: &mut Slot<S::Tally>| match job {
                    Ok(Job { chunk, lines_before, position }) => {
                        (slot.scanned.line, slot.position) = (lines_before, position);
                        let scan = Scan::new(&context, &mut slot.scratch, &mut slot.scanned);
                        match array {
                            Some((rows, _)) => scan.array(rows, &chunk),
                            None => scan.text(&chunk),
                        }
                    }
                    Err(cause) => slot.failure = Some(cause),
                },
                |slot| {
                    if let Some(cause) = slot.failure.take() {
                        return Err(Error::read(file, cause));
                    }
                    let origin = Origin { file, line_offset };
                    line_offset += if step.is_wordy() { 0 } else { slot.scanned.line };
                    self.finish(origin, &mut slot.scanned, gather)?;
                    (self.listener)(Event::Progress(self.bytes_before + slot.position));
                    Ok(())
                },
            )
        };
        run(1, true)?;
        run(reading.access.threads, false)?;
        (self.listener)(Event::Lines(counted + line_offset));
        Ok(())
    }

    fn finish<T: Default>(
        &mut self,
        origin: Origin<'_>,
        scanned: &mut Scanned<T>,
        gather: &mut impl FnMut(Origin<'_>, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.out.write_all(&scanned.out).and_then(|()| self.out.flush()).map_err(Error::Write)?;
        scanned.out.clear();
        let unreported = (REPORTED_FAULTS as u64).saturating_sub(self.faults) as usize;
        for (line, fault) in scanned.first_faults.drain(..).take(unreported) {
            let bad = BadLine { file: origin.file.to_owned(), line: origin.line_offset + line, fault };
            (self.listener)(Event::BadLine(&bad));
        }
        self.faults += std::mem::take(&mut scanned.faults);
        gather(origin, std::mem::take(&mut scanned.tally))?;
        match scanned.fatal.take() {
            Some(fault) => Err(Error::line(origin.file, origin.line_offset + scanned.line, fault)),
            None => Ok(()),
        }
    }
}

/// A bad line in a corrupt archive is more likely the archive's fault than the line's.
fn blame_damage(error: Error, source: &mut Source) -> Error {
    match error {
        Error::Line(mut bad) => {
            if let Some(damage) = source.damage_ahead() {
                bad.fault = Fault::InDamagedFile(Box::new(bad.fault), damage.to_string());
            }
            Error::Line(bad)
        }
        other => other,
    }
}
