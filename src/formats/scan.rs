//! Passes the records of one chunk to a job. This counts lines, gathers deals into batches and handles bad
//! lines in the same way for every format.

use std::ops::Range;

use croupier_core::cards::Card;
use croupier_core::kernels::{Batch, Column, Decoder, ROWS};

use super::histories::{CopyStatus, Fingerprint, History};
use super::{Fault, OnError, Record, Refusal, Request, Shape};

/// The number of bad lines that are reported individually.
pub const REPORTED_FAULTS: usize = 10;

/// The result of scanning a chunk.
#[derive(Default)]
pub struct Scanned {
    /// The number of the last line read.
    pub line: u64,
    pub faults: u64,
    /// The number of records other than deals that were passed to the job.
    pub records: u64,
    pub first_faults: Vec<(u64, String)>,
    /// The line number and message of the error that ended the chunk early.
    pub fatal: Option<(u64, String)>,
    /// The line number of the first of the chunk's trailing empty rows. It is a bad line if a later chunk has a record.
    pub empty_row: Option<u64>,
    /// Whether the chunk has a line of text that is a record, good or bad.
    pub has_record: bool,
    /// The fingerprints of the chunk's hands, in order. Hands with no fingerprint are left out.
    pub hands: Vec<Fingerprint>,
}

/// Buffers that are reused from one chunk to the next.
#[derive(Default)]
pub struct Scratch {
    columns: Vec<Column>,
    pub(super) squeezed: Vec<u8>,
    pub(super) decoder: Option<Decoder>,
}

/// A callback that takes the number of a record's first line, and the record.
type RecordSink<'a> = &'a mut dyn FnMut(u64, Record<'_>) -> Result<(), Refusal>;

pub struct Scan<'a> {
    pub(super) request: &'a Request<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) result: Scanned,
    sink: RecordSink<'a>,
    /// How each hand in `result.hands` relates to earlier hands. This is empty the first time that a chunk is
    /// read, and every hand is then assumed to be new.
    sightings: &'a [CopyStatus],
    /// The number of buffered rows that the job has not seen yet. The next two fields are their shape and the
    /// number of their first line.
    rows: usize,
    pub(super) shape: Shape,
    first_line: u64,
}

impl<'a> Scan<'a> {
    pub fn new(
        request: &'a Request<'a>,
        lines_before: u64,
        sightings: &'a [CopyStatus],
        scratch: &'a mut Scratch,
        sink: RecordSink<'a>,
    ) -> Scan<'a> {
        let result = Scanned { line: lines_before, ..Scanned::default() };
        Scan { request, scratch, result, sink, sightings, rows: 0, shape: Shape::default(), first_line: 0 }
    }

    pub fn finish(mut self) -> Scanned {
        self.flush();
        self.result
    }

    #[inline]
    pub fn goes_on(&self) -> bool {
        self.result.fatal.is_none()
    }

    /// Buffers a deal as the next line.
    #[inline(always)]
    pub(super) fn deal(&mut self, shape: Shape, ids: &[u8]) {
        if self.rows == 0 || self.rows == ROWS || shape != self.shape {
            self.begin(shape);
        }
        let row = self.rows % ROWS;
        self.scratch.columns.iter_mut().zip(ids).for_each(|(column, &id)| column[row] = id);
        self.rows += 1;
        self.result.line += 1;
    }

    /// Buffers the deals that `fill` writes into the columns as the next lines. Returns their number, which
    /// `fill` reports.
    #[inline]
    pub(super) fn deals(&mut self, shape: Shape, fill: impl FnOnce(&mut [Column]) -> usize) -> usize {
        self.begin(shape);
        self.rows = fill(&mut self.scratch.columns[..shape.cards()]);
        self.result.line += self.rows as u64;
        self.rows
    }

    /// Passes `record` to the job, and advances by `lines` lines.
    pub(super) fn record(&mut self, lines: usize, record: Record<'_>) {
        self.flush();
        self.aside(record);
        self.result.line += lines as u64;
    }

    /// Passes the hand that begins on the next line to the job, unless it is a duplicate.
    #[inline]
    pub(super) fn history(&mut self, hand: &History) {
        let fingerprint = self.request.reading.seen_hands.as_ref().and_then(|_| Fingerprint::of(hand));
        let copy_status = fingerprint.and_then(|_| self.sightings.get(self.result.hands.len()));
        self.result.hands.extend(fingerprint);
        match copy_status.copied().unwrap_or(CopyStatus::First) {
            CopyStatus::Copy => self.skip_line(),
            copy_status => {
                self.result.records += 1;
                self.offer_line(Record::History(hand, copy_status), Fault::History)
            }
        }
    }

    /// Passes the job a record that has no line of its own, so the buffered deals need not be flushed first.
    pub(super) fn aside(&mut self, record: Record<'_>) {
        self.result.records += 1;
        if self.goes_on() && (self.sink)(self.result.line + 1, record).is_err() {
            self.end_at(self.result.line + 1, &Fault::Unwanted);
        }
    }

    /// Passes `record` to the job as the next line. If the job rejects it, `blame` turns the job's message into a fault.
    #[inline]
    pub(super) fn offer_line(&mut self, record: Record<'_>, blame: impl FnOnce(String) -> Fault) {
        self.flush();
        match self.goes_on().then(|| (self.sink)(self.result.line + 1, record)) {
            None | Some(Ok(())) => self.result.line += 1,
            Some(Err(Refusal::Bad(cause))) => self.bad_line(&blame(cause)),
            Some(Err(Refusal::Unwanted)) => self.fail(&Fault::Unwanted),
        }
    }

    /// Skips the next line, which is not a record.
    pub(super) fn skip_line(&mut self) {
        self.flush();
        self.result.line += 1;
    }

    /// Handles the next line as a row of empty cells. Spreadsheets end their files with rows of bare
    /// delimiters, so such a row stops the run only if a record follows it.
    #[cold]
    pub(super) fn empty_row(&mut self, line: &[u8]) {
        if self.request.reading.on_error != OnError::Stop || !line.iter().any(|byte| b",;\t".contains(byte)) {
            return self.bad_line(&Fault::EmptyRow);
        }
        self.skip_line();
        self.result.empty_row.get_or_insert(self.result.line);
    }

    /// Returns whether the next line may be a record. A record after an empty row ends the scan with an error.
    #[inline]
    pub(super) fn admits_record(&mut self) -> bool {
        self.result.has_record = true;
        if let Some(line) = self.result.empty_row {
            self.end_at(line, &Fault::EmptyRow);
        }
        self.goes_on()
    }

    /// Handles the next line as a bad line, in the way that `on_error` asks.
    #[cold]
    pub(super) fn bad_line(&mut self, fault: &Fault) {
        let cause = fault.worded(self.request.reading);
        match self.request.reading.on_error {
            OnError::Stop => return self.fail(fault),
            OnError::Mark => self.record(1, Record::Bad(&cause)),
            OnError::Skip => self.skip_line(),
        }
        self.result.faults += 1;
        if self.result.first_faults.len() < REPORTED_FAULTS {
            self.result.first_faults.push((self.result.line, cause.to_string()));
        }
    }

    /// Ends the scan with a fatal error on the next line.
    #[cold]
    pub(super) fn fail(&mut self, fault: &Fault) {
        self.skip_line();
        self.end_at(self.result.line, fault);
    }

    fn end_at(&mut self, line: u64, fault: &Fault) {
        self.result.fatal.get_or_insert_with(|| (line, fault.worded(self.request.reading).to_string()));
    }

    fn begin(&mut self, shape: Shape) {
        self.flush();
        (self.shape, self.first_line) = (shape, self.result.line + 1);
        if self.scratch.columns.len() < shape.cards() {
            self.scratch.columns.resize(shape.cards(), Column::default());
        }
    }

    fn flush(&mut self) {
        self.flush_before(&[]);
    }

    /// Passes the buffered rows to the job, with the `upcoming` input for it to prefetch.
    pub(super) fn flush_before(&mut self, upcoming: &[u8]) {
        let rows = std::mem::take(&mut self.rows);
        if rows == 0 || !self.goes_on() {
            return;
        }
        if self.request.schema.has_ranges {
            self.flush_spots(rows);
        } else {
            match self.offer(self.first_line, rows, upcoming) {
                Ok(()) => {}
                Err(Refusal::Unwanted) => self.end_at(self.first_line, &Fault::Unwanted),
                Err(Refusal::Bad(_)) => self.flush_singly(rows),
            }
        }
    }

    /// Passes the first `rows` buffered rows to the job as one batch.
    #[inline]
    fn offer(&mut self, first_line: u64, rows: usize, upcoming: &[u8]) -> Result<(), Refusal> {
        let (reading, columns) = (self.request.reading, &self.scratch.columns[..self.shape.cards()]);
        let batch = Batch {
            seating: self.shape.seating(reading.game),
            columns,
            rows,
            level: reading.level,
            upcoming,
        };
        (self.sink)(first_line, Record::Deals(&batch))
    }

    /// Passes the rows of a batch that the job rejected one at a time, to find which of them are bad.
    #[cold]
    fn flush_singly(&mut self, rows: usize) {
        self.result.line -= rows as u64;
        for row in 0..rows {
            self.scratch.columns.iter_mut().for_each(|column| column[0] = column[row]);
            match self.goes_on().then(|| self.offer(self.result.line + 1, 1, &[])) {
                Some(Err(Refusal::Bad(cause))) => self.bad_line(&Fault::Spot(cause)),
                _ => self.result.line += 1,
            }
        }
    }

    /// Passes the buffered rows to the job as spots, one at a time because the job may reject any of them.
    fn flush_spots(&mut self, rows: usize) {
        let (shape, mut seats) = (self.shape, Vec::new());
        self.result.line -= rows as u64;
        for row in 0..rows {
            let hand = |cards: Range<usize>| {
                self.scratch.columns[cards].iter().map(|column| Card::from_valid_id(column[row])).collect()
            };
            seats.clear();
            seats.extend(shape.seats().map(hand));
            self.offer_line(Record::Spot { seats: &seats, board: hand(shape.board()) }, Fault::Spot);
        }
    }
}
