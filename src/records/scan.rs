//! One chunk through a step.
//!
//! A line is taken alone: by a kernel if it is bare cards, and otherwise by the general reader.
//! If the lines after it look as wide, it becomes the template for the decoder, which takes
//! them many at a time until one does not fit. Only the general reader ever finds a line bad.

use std::ops::Range;

use super::fields::Delimiter;
use super::grammar::{self, Spread};
use super::{Batch, Fault, FileLabel, OnError, Place, Reading, Shape, Step};
use crate::cards::text;
use crate::corpus::{Buffer, lines};
use crate::kernels::{Column, Decoder, ROWS, RaggedLine, Template};

/// How many bad lines are reported one by one.
pub const REPORTED_FAULTS: usize = 10;
/// A shorter run on the vector path does not repay setting it up.
const WORTHWHILE_RUN: u64 = 16;
const LONGEST_PAUSE: u32 = 256;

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
    pub delimiter: Delimiter,
}

/// Buffers that outlive a chunk.
#[derive(Default)]
pub struct Scratch {
    ragged: RaggedLine,
    spread: Spread,
    fields: Vec<Range<usize>>,
    columns: Vec<Column>,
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
    pub fn new(context: &'a Context<'a, S>, scratch: &'a mut Scratch, result: &'a mut Scanned<S::Tally>) -> Self {
        Scan { context, scratch, result, rows: 0, shape: Shape::default(), first_line: 0 }
    }

    pub fn text(self, text: &[u8]) {
        self.context.reading.level.accelerate(#[inline(always)] || self.lines(text));
    }

    #[inline(always)]
    fn lines(mut self, mut text: &[u8]) {
        let (mut pause, mut waiting) = (0, 0);
        while !text.is_empty() && self.result.fatal.is_none() {
            self.result.line += 1;
            let (stride, is_record) = match self.ragged_line(text) {
                Some(stride) => (stride, true),
                None => {
                    let (line, stride) = lines::first(text);
                    (stride, self.general_line(line))
                }
            };
            let (whole_line, rest) = text.split_at(stride);
            text = rest;
            if !is_record {
                continue;
            }
            if waiting > 0 {
                waiting -= 1;
            } else if self.scratch.spread.is_narrow && looks_as_wide(whole_line, rest) {
                let before = self.result.line;
                text = self.vector_run(whole_line, rest);
                pause = if self.result.line - before < WORTHWHILE_RUN { LONGEST_PAUSE.min(2 * pause + 1) } else { 0 };
                waiting = pause;
            }
        }
        self.flush();
    }

    /// Takes the first line if it is a good record of bare cards, and gives its length with its end.
    #[inline(always)]
    fn ragged_line(&mut self, text: &[u8]) -> Option<usize> {
        let Scratch { ragged, spread, .. } = self.scratch;
        if self.context.reading.columns.is_some() || !ragged.read(self.context.reading.level, text) {
            return None;
        }
        spread.take(ragged);
        let (line, end) = text.split_at(ragged.length);
        let shape = self.checked_shape(line).ok()?;
        self.push(shape);
        Some(line.len() + 1 + usize::from(end.starts_with(b"\r\n")))
    }

    /// Takes one line the general way, and says whether it was a record.
    #[inline(never)]
    fn general_line(&mut self, line: &[u8]) -> bool {
        if line.len() > lines::LONGEST {
            self.result.fatal = Some(Fault::TooLong(text::excerpt(line)));
            return false;
        }
        if text::leading_card(line).is_none() && grammar::is_passed_over(line) {
            self.flush();
            return false;
        }
        match self.read(line) {
            Ok(shape) => self.push(shape),
            Err(fault) => {
                self.bad_line(fault);
                return false;
            }
        }
        true
    }

    #[inline]
    fn read(&mut self, line: &[u8]) -> Result<Shape, Fault> {
        let Context { step, reading, delimiter, .. } = self.context;
        let Scratch { spread, fields, .. } = self.scratch;
        spread.clear();
        match &reading.columns {
            None => spread.read(line, 0..line.len()).map_err(|fault| match fault {
                Fault::Card(error) if grammar::may_be_table(line, step.kind().fewest_cards()) => Fault::OtherColumn(error),
                other => other,
            })?,
            Some(columns) => {
                delimiter.split(line, grammar::text_start(line), fields);
                columns.pick(fields).try_for_each(|field| spread.read(line, field?))?;
            }
        }
        self.checked_shape(line)
    }

    #[inline(always)]
    fn checked_shape(&self, line: &[u8]) -> Result<Shape, Fault> {
        let (Context { step, reading, .. }, spread) = (self.context, &self.scratch.spread);
        let shape = step.kind().shape(spread, line)?;
        shape.check(spread.ids(), reading.rules.deck(), reading.multi_deck)?;
        Ok(shape)
    }

    #[inline(always)]
    fn push(&mut self, shape: Shape) {
        if self.rows == 0 || self.rows == ROWS || shape != self.shape {
            self.begin(shape, self.result.line);
        }
        let row = self.rows % ROWS;
        for (column, &id) in self.scratch.columns.iter_mut().zip(self.scratch.spread.ids()) {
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
                first: Place { file: self.context.file, line: self.first_line },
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

    /// Takes the lines that look like the record just read, and gives what is left of `text`.
    fn vector_run<'t>(&mut self, model: &[u8], mut text: &'t [u8]) -> &'t [u8] {
        let reading = self.context.reading;
        let Scratch { spread, template, decoder, .. } = self.scratch;
        model.clone_into(&mut template.line);
        template.cards.clear();
        template.cards.extend(spread.places());
        let mut decoder = decoder.take().unwrap_or_else(|| Decoder::new(reading.level, reading.rules.deck()));
        let mut goes_on = decoder.learn(template, self.shape.distinct_runs(reading.multi_deck));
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
    rest.len() >= WORTHWHILE_RUN as usize * stride && (1..=4).fold(true, |all, line| all & (rest[line * stride - 1] == model[stride - 1]))
}
