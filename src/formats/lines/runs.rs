//! Reads the lines of a chunk, using the SIMD path for as many as possible.
//!
//! The general parser reads one line. If the following lines seem to have the same width, that line becomes the
//! template for the SIMD decoder. Otherwise the lines are first squeezed to one width. The decoder runs until a
//! line does not fit, and hands that line back, so only the general parser ever reports a bad line.

use croupier_core::kernels::{self, Decoder, ROWS, Template};

use super::line::{Line, LineReader};
use crate::formats::tables::Dialect;
use crate::formats::{Fault, InputFormat, Record, Scan};
use crate::input::lines;

/// The fewest lines that the SIMD path must decode to repay the cost of learning a template.
const WORTHWHILE_RUN: u64 = 16;
/// The first and the largest number of bytes to squeeze at a time. The first is small in case the work is
/// wasted, and the largest is a few batches.
const SLABS: [usize; 2] = [1 << 10, 48 << 10];

impl InputFormat for Dialect {
    fn read(&self, mut text: &[u8], scan: &mut Scan<'_>) {
        let (mut reader, mut template) = (LineReader::default(), Template::default());
        // The number of lines to wait before trying the decoder again. It doubles after each failure.
        let (mut pause, mut waiting) = (0, 0);
        while !text.is_empty() && scan.goes_on() {
            let (line, stride) = lines::first(text);
            let model;
            (model, text) = text.split_at(stride);
            if !self.general_line(line, &mut reader, scan) {
                continue;
            }
            if waiting > 0 {
                waiting -= 1;
                continue;
            }
            let before = scan.result.line;
            let is_short = |scan: &Scan<'_>| scan.result.line - before < WORTHWHILE_RUN;
            if reader.found.is_narrow && looks_as_wide(model, text) {
                model.clone_into(&mut template.line);
                text = fixed_run(&mut template, &reader, text, scan);
            }
            if is_short(scan) {
                text = self.ragged_run(model, &mut template, &mut reader, text, scan);
            }
            pause = if is_short(scan) { ROWS.min(2 * pause + 1) } else { 0 };
            waiting = pause;
        }
    }
}

impl Dialect {
    /// Reads one line with the general parser, and returns whether it was a deal.
    fn general_line(&self, line: &[u8], reader: &mut LineReader, scan: &mut Scan<'_>) -> bool {
        if let Err(too_long) = lines::check_length(line) {
            scan.fail(&too_long.into());
            return false;
        }
        let read = reader.read(line, scan.request.schema, scan.request.reading, self);
        if !matches!(read, Ok(Line::Skipped) | Err(Fault::EmptyRow)) && !scan.admits_record() {
            return false;
        }
        match read {
            Ok(Line::Cards(shape)) => match scan.request.admit(shape) {
                Ok(()) => {
                    scan.deal(shape, reader.found.ids());
                    return true;
                }
                Err(fault) => scan.bad_line(&fault),
            },
            Ok(Line::Skipped) => scan.skip_line(),
            Err(Fault::EmptyRow) => scan.empty_row(line),
            Err(fault) if scan.request.schema.has_ranges => self.other_spot(line, fault, reader, scan),
            Err(fault) => scan.bad_line(&fault),
        }
        false
    }

    /// Handles a line that is not plain cards, and may hold ranges.
    fn other_spot(&self, line: &[u8], fault: Fault, reader: &LineReader, scan: &mut Scan<'_>) {
        match reader.written_spot(line, &fault, scan.request.reading, self) {
            // Equity has no `multi_deck` setting, so the error must not suggest it.
            None if let Fault::Shared(_) = fault => scan.bad_line(&Fault::Spot(fault.to_string())),
            None => scan.bad_line(&fault),
            Some(Err(fault)) => scan.bad_line(&fault),
            Some(Ok(text)) => scan.offer_line(Record::WrittenSpot(&text), |cause| match fault {
                _ if text.contains('|') => Fault::Spot(cause),
                Fault::Resembles(..) => fault,
                Fault::OtherColumn(_) if text.contains([',', ';', '\t']) => Fault::SpotOrOtherColumn(cause),
                _ => Fault::Spot(cause),
            }),
        }
    }

    /// Decodes the lines that match `model`, the deal just read, apart from padding and tens written as `10`.
    /// Returns the rest of `text`.
    fn ragged_run<'t>(
        &self,
        model: &[u8],
        template: &mut Template,
        reader: &mut LineReader,
        mut text: &'t [u8],
        scan: &mut Scan<'_>,
    ) -> &'t [u8] {
        let (schema, reading, mut room) =
            (scan.request.schema, scan.request.reading, std::mem::take(&mut scan.scratch.squeezed));
        // A run of spaces may separate seats, so padding is removed only if the seats are fixed.
        let padding = schema.seats.is_some() && !reading.is_table() && self.grouping.is_none();
        kernels::squeeze(reading.level, model, padding, &mut room).clone_into(&mut template.line);
        let is_same = matches!(reader.read(lines::first(&template.line).0, schema, reading, self), Ok(Line::Cards(shape)) if shape == scan.shape);
        // Every `T` must be a ten. Any other, as in `WHITE:`, could match a squeezed `10` that is not a card.
        let tens = reader.found.places().filter(|&at| template.line[at] == b'T').count();
        let mut size = SLABS[0];
        if is_same && reader.found.is_narrow && memchr::memchr_iter(b'T', &template.line).count() == tens {
            while let Some(slab) = lines::whole_within(text, size) {
                let (squeezed, before) =
                    (kernels::squeeze(reading.level, slab, padding, &mut room), scan.result.line);
                if !fixed_run(template, reader, squeezed, scan).is_empty() {
                    text = (before..scan.result.line).fold(text, |text, _| &text[lines::first(text).1..]);
                    break;
                }
                (text, size) = (&text[slab.len()..], SLABS[1].min(2 * size));
                // The lines no longer need squeezing, so reading them directly is faster.
                if squeezed.len() == slab.len() {
                    break;
                }
            }
        }
        scan.scratch.squeezed = room;
        text
    }
}

/// Decodes the lines that match the template's line, which `reader` has just parsed. Returns the rest of `text`.
fn fixed_run<'t>(
    template: &mut Template,
    reader: &LineReader,
    mut text: &'t [u8],
    scan: &mut Scan<'_>,
) -> &'t [u8] {
    template.cards.clear();
    template.cards.extend(reader.found.places());
    let (reading, shape) = (scan.request.reading, scan.shape);
    let mut decoder =
        scan.scratch.decoder.take().unwrap_or_else(|| Decoder::new(reading.level, reading.rules().deck()));
    let (mut goes_on, length) = (decoder.learn(template, shape.distinct(reading.multi_deck)), text.len());
    while goes_on {
        let rows = scan.deals(shape, |columns| decoder.decode(text, columns));
        (text, goes_on) = (&text[rows * template.line.len()..], rows == ROWS);
        if goes_on {
            scan.flush_before(text);
        }
    }
    scan.scratch.decoder = Some(decoder);
    // The last line may have ended in CRLF where the template ends in CR.
    text.strip_prefix(b"\n").filter(|_| text.len() < length && template.line.ends_with(b"\r")).unwrap_or(text)
}

/// Guesses cheaply whether enough lines follow, and whether the next few are as long as `model`.
#[inline]
fn looks_as_wide(model: &[u8], rest: &[u8]) -> bool {
    let stride = model.len();
    rest.len() >= WORTHWHILE_RUN as usize * stride
        && (1..=4).fold(true, |all, line| all & (rest[line * stride - 1] == model[stride - 1]))
}
