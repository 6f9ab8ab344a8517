//! One pass of a job over a corpus.

use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::Path;

use super::Corpus;
use super::pace::Pace;
use crate::formats::histories::CopyStatus;
use crate::formats::{
    self, Event, Fault, HistoryPart, InputFormat, Listener, OnError, OpenedInput, REPORTED_FAULTS, Record,
    Refusal, Request, Scan, Scanned, Schema, Scratch, histories,
};
use crate::input::{self, Access, BadLine, Chunk, FileError, Input, InputQueue, Uncut};
use crate::output::{Buffer, FileLabel, Page, RecordLayout, Records};
use crate::run::Stop;

/// The chunk size for detailed output. A record can be a hundred times as long as its line, so this keeps a
/// chunk's output to a few MiB.
const DETAILED_CHUNK: usize = 32 << 10;
/// The chunk size when bad lines are marked. It bounds a chunk's output, since even a short bad line becomes `Error.`.
const MARKED_CHUNK: usize = 256 << 10;

/// The work that a job does on the records of one chunk, producing output and a tally. Chunks run in parallel.
pub trait Step: Sync {
    type Tally: Default + Send;

    const SCHEMA: Schema;
    /// The names of the CSV fields of the step's records, after `file` and `line`.
    const FIELDS: &'static [&'static str];

    /// Returns those names, for a step that chooses them at run time.
    fn fields(&self) -> &'static [&'static str] {
        Self::FIELDS
    }

    /// Whether the step needs each line's number in its file, even if no output record includes it.
    const COUNTS_LINES: bool = false;

    /// Whether one record may take nanoseconds and another far longer, so that chunks must be sized by their time.
    const IS_UNEVEN: bool = Self::SCHEMA.has_ranges;

    /// Processes one record. `line` is the number of the record's first line. It is relative to the file if
    /// `COUNTS_LINES` is set or the output is detailed, and otherwise to the chunk.
    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut Self::Tally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal>;
}

/// Where a tally came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub file: &'a str,
    /// What to add to the line numbers that the step saw.
    pub line_offset: u64,
    pub listener: Listener<'a>,
}

/// The counts of the input that a pass skipped.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeftOut {
    /// The number of bad lines.
    pub errors: u64,
    /// The number of history hands that were duplicates of earlier ones.
    pub copies: u64,
    /// The number of files that may hold hand histories but were not read to the end.
    pub unread_files: u64,
}

type Gather<'a, T> = &'a mut (dyn FnMut(Origin<'_>, T) -> Result<(), FileError> + Send);

impl Corpus<'_> {
    /// Writes the step's output and hands its tallies to `gather`, both in input order.
    pub(crate) fn pass<S: Step>(
        mut self,
        step: &S,
        mut records: Records<'_>,
        gather: Gather<'_, S::Tally>,
    ) -> Result<LeftOut, FileError> {
        let marks_errors = self.reading.on_error == OnError::Mark;
        if S::SCHEMA.seats == Some(2) {
            self.reading.game = self.reading.rules().into();
        }
        let layout = records.layout(step.fields(), marks_errors, self.reading.game.is_hi_lo());
        let access = self.access.with_chunks_up_to(match layout.is_detailed() {
            true => DETAILED_CHUNK,
            false if marks_errors => MARKED_CHUNK,
            false => usize::MAX,
        });
        records.out.write_all(layout.header().as_bytes()).map_err(FileError::Write)?;
        let request = Request::new(S::SCHEMA, &self.reading, &*self.listener);
        let (out, is_one_of_several) = (&mut *records.out, self.inputs.len() > 1);
        let reader = &ChunkReader { step, request: &request, layout: &layout, access: &access };
        let mut pass = Pass {
            reader,
            out,
            gather,
            is_one_of_several,
            left_out: LeftOut::default(),
            bytes_before: 0,
            records_before: 0,
            empty_row: None,
        };
        match S::SCHEMA.takes_folders() {
            true => pass.read_listed(input::list(self.inputs))?,
            false => pass.read_in_turn(self.inputs, std::iter::repeat(false))?,
        }
        Ok(pass.left_out)
    }
}

/// What every thread needs to work on a chunk.
pub(super) struct ChunkReader<'a, S> {
    pub step: &'a S,
    pub request: &'a Request<'a>,
    pub layout: &'a RecordLayout,
    pub access: &'a Access,
}

impl<S: Step> ChunkReader<'_, S> {
    /// Opens an input. A file that was found in a folder is only ever opened as a hand history.
    pub fn open(&self, input: Result<Uncut, FileError>, was_found: bool) -> Result<OpenedInput, FileError> {
        if was_found {
            histories::open(input?, self.request, true)
        } else {
            formats::open(input?, self.request)
        }
    }

    /// Runs the step on the records that `read` passes to its scan, and stores the results in `slot`.
    pub fn scan(
        &self,
        label: &FileLabel,
        sightings: &[CopyStatus],
        slot: &mut ChunkResult<S::Tally>,
        read: impl FnOnce(&mut Scan<'_>),
    ) {
        let mut page =
            Page { layout: self.layout, file: label, out: &mut slot.out, serial_offset: slot.serial_offset };
        let mut take = |line, record: Record<'_>| self.step.take(line, record, &mut slot.tally, &mut page);
        let mut scan = Scan::new(self.request, slot.lines_before, sightings, &mut slot.scratch, &mut take);
        read(&mut scan);
        slot.scanned = scan.finish();
    }
}

pub(super) struct Pass<'a, S: Step> {
    pub reader: &'a ChunkReader<'a, S>,
    out: &'a mut (dyn Write + Send),
    gather: Gather<'a, S::Tally>,
    is_one_of_several: bool,
    left_out: LeftOut,
    bytes_before: u64,
    /// The number of records in earlier inputs, including any blank lines and comments among them.
    records_before: u64,
    /// The line number of the first of the trailing empty rows in what has been read of this input.
    empty_row: Option<u64>,
}

struct ChunkJob {
    chunk: Chunk,
    /// The number of lines before the chunk, or 0 if the step does not need it.
    lines_before: u64,
    position: u64,
}

/// The result of processing a chunk. Its buffers are reused.
#[derive(Default)]
pub(super) struct ChunkResult<T> {
    scratch: Scratch,
    out: Buffer,
    tally: T,
    pub scanned: Scanned,
    /// The text that was read. It is kept so that it can be parsed again if it turns out to hold duplicate hands.
    pub chunks: Vec<Chunk>,
    pub lines_before: u64,
    pub position: u64,
    serial_offset: u64,
}

impl<S: Step> Pass<'_, S> {
    /// Reads the inputs one after another, processing each one's chunks in parallel. `were_found` says for each
    /// input whether it was found in a folder.
    pub fn read_in_turn(
        &mut self,
        inputs: Vec<Input>,
        were_found: impl Iterator<Item = bool>,
    ) -> Result<(), FileError> {
        for (input, was_found) in InputQueue::new(inputs, self.reader.access).zip(were_found) {
            input.iter().for_each(|input| self.tell(Event::Reading(input.name())));
            match self.reader.open(input, was_found) {
                Ok(mut begun) => {
                    self.note(&begun.source.name, begun.note.take());
                    let lines = self.read(&mut begun);
                    match begun.source.conclude(lines) {
                        Ok(lines) => {
                            self.end(&begun.source.name, begun.lines_before..lines, begun.source.position())
                        }
                        Err(error) => self.skip_file(error, was_found)?,
                    }
                }
                Err(error) => self.skip_file(error, was_found)?,
            }
        }
        Ok(())
    }

    pub fn tell(&self, event: Event<'_>) {
        (self.reader.request.listener)(event);
    }

    pub fn note(&self, file: &str, note: Option<String>) {
        note.iter().for_each(|text| self.tell(Event::Note { file, line: None, text }));
    }

    /// Skips a file that failed, or returns `error` if the file may not be skipped. A folder may hold other
    /// files besides hand histories.
    pub fn skip_file(&mut self, error: FileError, was_found: bool) -> Result<(), FileError> {
        let goes_on = self.reader.request.reading.on_error != OnError::Stop
            && (was_found || S::SCHEMA.histories == HistoryPart::Whole);
        if let (FileError::Line(bad), true) = (&error, goes_on) {
            self.left_out.unread_files += 1;
            let text = &format!("not read from here on: {}", bad.cause());
            self.tell(Event::Note { file: bad.file(), line: Some(bad.line()), text });
            return Ok(());
        }
        let FileError::Read { file, cause } = &error else { return Err(error) };
        // A path that does not exist was probably mistyped, so it is an error and is not skipped.
        let is_there = || was_found || cause.kind() != ErrorKind::NotFound || Path::new(file).is_symlink();
        let is_unread = match error.refusal() {
            Some(refusal) if was_found || goes_on && refusal.may_hold_records => refusal.may_hold_records,
            None if goes_on && is_there() => true,
            _ => return Err(error),
        };
        self.left_out.unread_files += u64::from(is_unread);
        self.note(file, Some(format!("{}: {cause}", if is_unread { "not read" } else { "skipped" })));
        Ok(())
    }

    /// Reports the end of an input, and updates the running totals. `lines` is the range of lines after any headers.
    pub fn end(&mut self, file: &str, lines: Range<u64>, bytes: u64) {
        if self.is_one_of_several && lines.is_empty() {
            self.tell(Event::Note { file, line: None, text: "this input has no record" });
        }
        self.empty_row.into_iter().for_each(|line| self.tell(Event::EmptyRowsAtEnd(line)));
        self.tell(Event::Ended(lines.end));
        self.bytes_before += bytes;
        (self.records_before, self.empty_row) = (self.records_before + lines.end - lines.start, None);
    }

    /// Processes all chunks of an input, and returns its number of lines.
    fn read(
        &mut self,
        OpenedInput { source, format, lines_before, .. }: &mut OpenedInput,
    ) -> Result<u64, FileError> {
        let reader = self.reader;
        let &ChunkReader { request, layout, access: Access { run, .. }, .. } = reader;
        let (file, label, is_detailed) =
            (&source.name.clone(), layout.label(&source.name), layout.is_detailed() || S::COUNTS_LINES);
        // Lines are counted either before a chunk is worked on, or as it is finished.
        let (mut counted, mut line_offset) =
            if is_detailed { (*lines_before, 0) } else { (0, *lines_before) };
        let (format, pace) = (&**format, Pace::new(S::IS_UNEVEN));
        let serial_offset = self.records_before.wrapping_sub(*lines_before + 1);
        let work = |ChunkJob { chunk, lines_before, position }, slot: &mut ChunkResult<S::Tally>| {
            (slot.lines_before, slot.position, slot.serial_offset) = (lines_before, position, serial_offset);
            pace.time(chunk.len(), || reader.scan(&label, &[], slot, |scan| format.read(&chunk, scan)));
            slot.chunks.extend((!slot.scanned.hands.is_empty()).then_some(chunk));
        };
        for (run, until_settled) in [(&run.clone().threads(1), true), (run, false)] {
            let next = |stop: &Stop| {
                let chunk = if until_settled && request.is_settled() {
                    None
                } else {
                    source.next_up_to(pace.most_bytes(), stop)?
                };
                Ok(chunk.map(|chunk| {
                    let lines_before = counted;
                    counted += if is_detailed { format.count_lines(&chunk) } else { 0 };
                    ChunkJob { chunk, lines_before, position: source.position() }
                }))
            };
            run.try_in_order(next, work, |slot| {
                let origin = Origin { file, line_offset, listener: request.listener };
                line_offset += if is_detailed { 0 } else { slot.scanned.line };
                self.finish(origin, format, slot)
            })?;
        }
        Ok(counted + line_offset)
    }

    /// Removes duplicate hands from a chunk's result. Duplicates can only be recognised here, in input order. A
    /// chunk that holds both duplicates and new hands is parsed again, which is rare.
    fn drop_copies(&mut self, file: &str, format: &dyn InputFormat, slot: &mut ChunkResult<S::Tally>) {
        let chunks = std::mem::take(&mut slot.chunks);
        let seen = self.reader.request.reading.seen_hands.as_ref().filter(|_| !chunks.is_empty());
        let sightings = seen.map_or(Vec::new(), |seen| seen.enter(&slot.scanned.hands));
        if sightings.iter().all(|&copy_status| copy_status == CopyStatus::First) {
            return;
        }
        let count = |kind| sightings.iter().filter(|&&copy_status| copy_status == kind).count() as u64;
        let copies = count(CopyStatus::Copy);
        self.left_out.copies += copies + count(CopyStatus::Completion);
        slot.out.clear();
        slot.tally = Default::default();
        if copies < slot.scanned.records {
            let read = |scan: &mut Scan<'_>| chunks.iter().for_each(|chunk| format.read(chunk, scan));
            self.reader.scan(&self.reader.layout.label(file), &sightings, slot, read);
        }
    }

    pub fn finish(
        &mut self,
        origin: Origin<'_>,
        format: &dyn InputFormat,
        slot: &mut ChunkResult<S::Tally>,
    ) -> Result<(), FileError> {
        let empty_row = self.empty_row.or(slot.scanned.empty_row.map(|line| origin.line_offset + line));
        if let Some(line) =
            std::mem::replace(&mut self.empty_row, empty_row).filter(|_| slot.scanned.has_record)
        {
            return Err(BadLine::new(origin.file, line, Fault::EmptyRow).into());
        }
        self.drop_copies(origin.file, format, slot);
        self.out.write_all(&slot.out).and_then(|()| self.out.flush()).map_err(FileError::Write)?;
        slot.out.clear();
        let Scanned { faults, first_faults, fatal, .. } = std::mem::take(&mut slot.scanned);
        let bad_line = |(line, cause)| BadLine::new(origin.file, origin.line_offset + line, cause);
        let unreported = (REPORTED_FAULTS as u64).saturating_sub(self.left_out.errors) as usize;
        for bad in first_faults.into_iter().take(unreported).map(bad_line) {
            (origin.listener)(Event::BadLine(&bad));
        }
        self.left_out.errors += faults;
        (self.gather)(origin, std::mem::take(&mut slot.tally))?;
        self.reader.access.run.report(self.bytes_before + slot.position);
        fatal.map_or(Ok(()), |fatal| Err(bad_line(fatal).into()))
    }
}
