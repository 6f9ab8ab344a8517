//! One chunk through a step.
//!
//! The general reader takes a line. If the lines after it look as wide, it becomes the template
//! for the decoder; failing that, the kernel for ragged lines has a turn. Each runs until a line
//! does not fit, and hands that one back: only the general reader ever finds a line bad.

use super::array::Rows;
use super::fields::Dialect;
use super::line::{Line, LineReader};
use super::{Batch, Fault, FileLabel, Notation, OnError, Place, Reading, Shape, Step};
use crate::cards::text;
use crate::corpus::{Buffer, lines};
use crate::kernels::{self, Column, Decoder, ROWS, Spacing, Template};

/// How many bad lines are reported one by one.
pub const REPORTED_FAULTS: usize = 10;
/// A shorter run on the vector path does not repay setting it up.
const WORTHWHILE_RUN: u64 = 16;

/// What came of a chunk.
#[derive(Default)]
pub struct Scanned<T> {
    pub out: Buffer,
    pub tally: T,
    /// The number of the last line read.
    pub line: u64,
    pub faults: u64,
    pub first_faults: Vec<(u64, Fault)>,
    /// What ended the chunk early, at `line`.
    pub fatal: Option<Fault>,
}

/// The same for every chunk of a file.
pub struct Context<'a, S> {
    pub step: &'a S,
    pub reading: &'a Reading,
    pub file: &'a FileLabel,
    pub dialect: Dialect,
}

/// Buffers that outlive a chunk.
#[derive(Default)]
pub struct Scratch {
    reader: LineReader,
    columns: Vec<Column>,
    spare_columns: Vec<Column>,
    template: Template,
    decoder: Option<Decoder>,
}

pub struct Scan<'a, S: Step> {
    context: &'a Context<'a, S>,
    scratch: &'a mut Scratch,
    result: &'a mut Scanned<S::Tally>,
    /// The rows in the columns that the step has not seen, their shape and their first line.
    rows: usize,
    shape: Shape,
    first_line: u64,
}

impl<'a, S: Step> Scan<'a, S> {
    /// Lines are numbered on from `result.line`.
    pub fn new(
        context: &'a Context<'a, S>,
        scratch: &'a mut Scratch,
        result: &'a mut Scanned<S::Tally>,
    ) -> Self {
        Scan { context, scratch, result, rows: 0, shape: Shape::default(), first_line: 0 }
    }

    pub fn text(mut self, mut text: &[u8]) {
        // How many lines to go before the decoder is tried again. It grows while that fails.
        let (mut pause, mut waiting) = (0, 0);
        while !text.is_empty() && self.result.fatal.is_none() {
            let (line, stride) = lines::first(text);
            let model;
            (model, text) = text.split_at(stride);
            if !self.general_line(line) {
                continue;
            }
            if waiting == 0 {
                let before = self.result.line;
                if self.scratch.reader.spread.is_narrow && looks_as_wide(model, text) {
                    text = self.fixed_run(model, text);
                }
                pause = if self.result.line - before < WORTHWHILE_RUN { ROWS.min(2 * pause + 1) } else { 0 };
                waiting = pause;
            } else {
                let before = self.result.line;
                text = self.ragged_run(text, waiting);
                waiting = waiting.saturating_sub(1 + (self.result.line - before) as usize);
            }
        }
        self.flush();
    }

    /// Takes whole rows of an array, each of which counts as a line.
    pub fn array(mut self, rows: Rows, mut bytes: &[u8]) {
        let Context { step, reading, .. } = self.context;
        let width = match rows {
            Rows::Ids(shape) => shape.cards(),
            Rows::Masks => size_of::<u64>(),
        };
        if let Err(fault) = step.admit(width) {
            (self.result.line, self.result.fatal) = (self.result.line + 1, Some(fault));
        }
        while bytes.len() >= width && self.result.fatal.is_none() {
            let first = self.place(self.result.line + 1);
            let good = match rows {
                Rows::Ids(shape) => {
                    self.begin(shape, first.line);
                    let (deck, distinct) = (reading.rules.deck(), shape.distinct(reading.multi_deck));
                    self.rows = kernels::decode_ids(
                        reading.level,
                        deck,
                        distinct,
                        bytes,
                        &mut self.scratch.columns[..width],
                    );
                    self.rows
                }
                Rows::Masks => {
                    step.masks(first, bytes.as_chunks().0, &mut self.result.tally, &mut self.result.out)
                }
            };
            self.result.line += good.max(1) as u64;
            if good == 0 {
                self.bad_line(rows.fault(&bytes[..width], reading));
            }
            bytes = &bytes[good.max(1) * width..];
        }
        self.flush();
    }

    /// Takes one line the general way, and says whether it was a record.
    fn general_line(&mut self, line: &[u8]) -> bool {
        self.result.line += 1;
        if line.len() > lines::LONGEST {
            self.result.fatal = Some(Fault::TooLong(text::excerpt(line)));
            return false;
        }
        let Context { step, reading, dialect, .. } = self.context;
        match self.scratch.reader.read(line, step.kind(), reading, dialect) {
            Ok(Line::Cards(shape)) => match step.admit(shape.cards()) {
                Ok(()) => {
                    self.push(shape);
                    return true;
                }
                Err(fault) => self.bad_line(fault),
            },
            Ok(Line::Logged) => {
                self.flush();
                step.logged(
                    self.place(self.result.line),
                    &self.scratch.reader.logged,
                    &mut self.result.tally,
                    &mut self.result.out,
                );
            }
            Ok(Line::PassedOver) => self.flush(),
            Err(fault) => self.bad_line(fault),
        }
        false
    }

    fn place(&self, line: u64) -> Place<'a> {
        Place { file: self.context.file, line }
    }

    #[inline(always)]
    fn push(&mut self, shape: Shape) {
        if self.rows == 0 || self.rows == ROWS || shape != self.shape {
            self.begin(shape, self.result.line);
        }
        let row = self.rows % ROWS;
        for (column, &id) in self.scratch.columns.iter_mut().zip(self.scratch.reader.spread.ids()) {
            column[row] = id;
        }
        self.rows += 1;
    }

    fn begin(&mut self, shape: Shape, first_line: u64) {
        self.flush();
        (self.shape, self.first_line) = (shape, first_line);
        if self.scratch.columns.len() < shape.cards() {
            self.scratch.columns.resize(shape.cards(), Column::default());
        }
    }

    fn flush(&mut self) {
        if self.rows > 0 {
            let batch = Batch {
                first: self.place(self.first_line),
                shape: self.shape,
                columns: &self.scratch.columns[..self.shape.cards()],
                rows: std::mem::take(&mut self.rows),
            };
            self.context.step.batch(&batch, &mut self.result.tally, &mut self.result.out);
        }
    }

    #[cold]
    fn bad_line(&mut self, fault: Fault) {
        self.flush();
        let result = &mut *self.result;
        match self.context.reading.on_error {
            OnError::Stop => return result.fatal = Some(fault),
            OnError::Mark => {
                let place = Place { file: self.context.file, line: result.line };
                self.context.step.mark(place, &fault, &mut result.tally, &mut result.out);
            }
            OnError::Skip => {}
        }
        result.faults += 1;
        if result.first_faults.len() < REPORTED_FAULTS {
            result.first_faults.push((result.line, fault));
        }
    }

    /// Takes up to `most` lines of bare cards, if the record just read was one.
    fn ragged_run<'t>(&mut self, text: &'t [u8], most: usize) -> &'t [u8] {
        let (Context { step, reading, dialect, .. }, model) = (self.context, &self.scratch.reader.spread);
        let has_fields =
            reading.columns.is_some() || reading.notation != Notation::Cards || dialect.grouping.is_some();
        let Some(seam) = step.kind().seam().filter(|_| model.is_bare() && !has_fields) else { return text };
        let spacing = Spacing { gap: model.gaps.first(), seam };
        let (deck, distinct) = (reading.rules.deck(), self.shape.distinct(reading.multi_deck));
        let Scratch { spare_columns: columns, .. } = self.scratch;
        columns.resize(self.scratch.columns.len(), Column::default());
        let (rows, length) = kernels::decode_ragged(
            reading.level,
            deck,
            distinct,
            spacing,
            text,
            most,
            &mut columns[..self.shape.cards()],
        );
        // Where the kernel takes nothing, the batch in hand goes on growing.
        if rows > 0 {
            self.begin(self.shape, self.result.line + 1);
            std::mem::swap(&mut self.scratch.columns, &mut self.scratch.spare_columns);
            self.rows = rows;
            self.result.line += rows as u64;
        }
        &text[length..]
    }

    /// Takes the lines that look like the record just read, and gives what is left of `text`.
    fn fixed_run<'t>(&mut self, model: &[u8], mut text: &'t [u8]) -> &'t [u8] {
        let reading = self.context.reading;
        let Scratch { reader, template, decoder, .. } = self.scratch;
        model.clone_into(&mut template.line);
        template.cards.clear();
        template.cards.extend(reader.spread.places());
        let mut decoder = decoder.take().unwrap_or_else(|| Decoder::new(reading.level, reading.rules.deck()));
        let mut goes_on = decoder.learn(template, self.shape.distinct(reading.multi_deck));
        while goes_on {
            self.begin(self.shape, self.result.line + 1);
            self.rows = decoder.decode(text, &mut self.scratch.columns[..self.shape.cards()]);
            self.result.line += self.rows as u64;
            text = &text[self.rows * model.len()..];
            goes_on = self.rows == ROWS;
        }
        self.scratch.decoder = Some(decoder);
        // The last line may have ended in CRLF where the model ends in CR.
        text.strip_prefix(b"\n").filter(|_| model.ends_with(b"\r")).unwrap_or(text)
    }
}

/// A cheap guess that enough lines follow, and that the next few are as long as `model`.
#[inline]
fn looks_as_wide(model: &[u8], rest: &[u8]) -> bool {
    let stride = model.len();
    rest.len() >= WORTHWHILE_RUN as usize * stride
        && (1..=4).fold(true, |all, line| all & (rest[line * stride - 1] == model[stride - 1]))
}
