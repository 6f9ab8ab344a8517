//! One pass of a job over a corpus.

use std::io::Write;

use super::Corpus;
use crate::formats::{
    self, Begun, Event, Listener, OnError, REPORTED_FAULTS, Record, Request, Scan, Scanned, Scratch,
    Unwanted, Wanted,
};
use crate::input::{BadLine, Chunk, FileError, Queue};
use crate::output::{Buffer, Layout, Page, Records};
use crate::run::{Run, Stop};

/// Keeps detailed records, which can be a hundred times their lines, to a few MiB a chunk.
const DETAILED_CHUNK: usize = 32 << 10;
/// Likewise where each short bad line becomes `Error.`.
const MARKED_CHUNK: usize = 256 << 10;

/// A job's work on the records of one chunk: it makes output and a tally. Chunks are worked on in parallel.
pub trait Step: Sync {
    type Tally: Default + Send;

    const WANTED: Wanted;
    /// Those of its records in CSV, after `file` and `line`.
    const FIELDS: &[&str];

    /// `line` is the record's first: in the file if records are detailed, and otherwise in the chunk.
    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut Self::Tally,
        page: &mut Page<'_>,
    ) -> Result<(), Unwanted>;
}

/// Where a tally came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a str,
    /// What to add to the line numbers that the step saw.
    pub line_offset: u64,
    pub listener: Listener<'a>,
}

type Gather<'a, T> = &'a mut (dyn FnMut(Origin<'_>, T) -> Result<(), FileError> + Send);

impl Corpus<'_> {
    /// Writes the step's output and hands its tallies to `gather`, both in input order. Gives the
    /// number of bad lines that it went on past.
    pub(crate) fn pass<S: Step>(
        mut self,
        step: &S,
        mut records: Records<'_>,
        gather: Gather<'_, S::Tally>,
    ) -> Result<u64, FileError> {
        let marks_errors = self.reading.on_error == OnError::Mark;
        if !matches!(S::WANTED, Wanted::OneHand | Wanted::Seats | Wanted::Deal) {
            self.reading.game = self.reading.rules().into();
        }
        let layout = records.layout(S::FIELDS, marks_errors, self.reading.game.is_hi_lo());
        let access = self.access.with_chunks_up_to(match layout.is_detailed() {
            true => DETAILED_CHUNK,
            false if marks_errors => MARKED_CHUNK,
            false => usize::MAX,
        });
        records.out.write_all(layout.header().as_bytes()).map_err(FileError::Write)?;
        let request = Request::new(S::WANTED, &self.reading, &*self.listener);
        let (out, run) = (&mut *records.out, &access.run);
        let mut pass =
            Pass { step, request: &request, layout: &layout, run, out, gather, faults: 0, bytes_before: 0 };
        let is_one_of_several = self.inputs.len() > 1;
        for input in Queue::new(self.inputs, &access) {
            let input = input?;
            (request.listener)(Event::Reading(input.name()));
            let mut begun = formats::open(input, &request)?;
            let lines = pass.read(&mut begun);
            let lines = begun.source.conclude(lines)?;
            if is_one_of_several && lines == begun.lines_before {
                (request.listener)(Event::Note {
                    file: &begun.source.name,
                    line: None,
                    text: "this input has no record",
                });
            }
            (request.listener)(Event::Ended(lines));
            pass.bytes_before += begun.source.position();
        }
        Ok(pass.faults)
    }
}

struct Pass<'a, S: Step> {
    step: &'a S,
    request: &'a Request<'a>,
    layout: &'a Layout,
    run: &'a Run,
    out: &'a mut (dyn Write + Send),
    gather: Gather<'a, S::Tally>,
    faults: u64,
    bytes_before: u64,
}

struct Job {
    chunk: Chunk,
    /// The lines before it, if the step needs to know.
    lines_before: u64,
    position: u64,
}

/// What came of a chunk. Its buffers are used again.
#[derive(Default)]
struct Slot<T> {
    scratch: Scratch,
    out: Buffer,
    tally: T,
    scanned: Scanned,
    position: u64,
}

impl<S: Step> Pass<'_, S> {
    /// Gives the number of lines.
    fn read(&mut self, Begun { source, format, lines_before }: &mut Begun) -> Result<u64, FileError> {
        let &mut Pass { step, request, layout, run, .. } = self;
        let (file, label, is_detailed) =
            (&source.name.clone(), layout.label(&source.name), layout.is_detailed());
        // Lines are counted either before a chunk is worked on, or as it is finished.
        let (mut counted, mut line_offset) =
            if is_detailed { (*lines_before, 0) } else { (0, *lines_before) };
        let format = &**format;
        let work = |Job { chunk, lines_before, position }, slot: &mut Slot<S::Tally>| {
            let mut page = Page { layout, file: &label, out: &mut slot.out };
            let mut take = |line, record: Record<'_>| step.take(line, record, &mut slot.tally, &mut page);
            let mut scan = Scan::new(request, lines_before, &mut slot.scratch, &mut take);
            format.read(&chunk, &mut scan);
            (slot.scanned, slot.position) = (scan.finish(), position);
        };
        for (run, until_settled) in [(&run.clone().threads(1), true), (run, false)] {
            let next = |stop: &Stop| {
                let chunk = if until_settled && request.is_settled() { None } else { source.next(stop)? };
                Ok(chunk.map(|chunk| {
                    let lines_before = counted;
                    counted += if is_detailed { format.count_lines(&chunk) } else { 0 };
                    Job { chunk, lines_before, position: source.position() }
                }))
            };
            run.try_in_order(next, work, |slot| {
                let origin = Origin { file, line_offset, listener: request.listener };
                line_offset += if is_detailed { 0 } else { slot.scanned.line };
                self.finish(origin, slot)
            })?;
        }
        Ok(counted + line_offset)
    }

    fn finish(&mut self, origin: Origin<'_>, slot: &mut Slot<S::Tally>) -> Result<(), FileError> {
        self.out.write_all(&slot.out).and_then(|()| self.out.flush()).map_err(FileError::Write)?;
        slot.out.clear();
        let Scanned { faults, first_faults, fatal, .. } = std::mem::take(&mut slot.scanned);
        let bad_line = |(line, cause)| BadLine::new(origin.file, origin.line_offset + line, cause);
        let unreported = (REPORTED_FAULTS as u64).saturating_sub(self.faults) as usize;
        for bad in first_faults.into_iter().take(unreported).map(bad_line) {
            (origin.listener)(Event::BadLine(&bad));
        }
        self.faults += faults;
        (self.gather)(origin, std::mem::take(&mut slot.tally))?;
        self.run.report(self.bytes_before + slot.position);
        fatal.map_or(Ok(()), |fatal| Err(bad_line(fatal).into()))
    }
}
