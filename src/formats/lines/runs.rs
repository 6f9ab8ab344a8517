//! The lines of a chunk, as many as can be on the vector path.
//!
//! The general reader takes a line. If the lines after it look as wide, it becomes the template
//! for the decoder; failing that, the kernel for ragged lines has a turn. Each runs until a line
//! does not fit, and hands that one back: only the general reader ever finds a line bad.

use super::LineCards;
use super::line::{Line, LineReader};
use crate::formats::tables::Dialect;
use crate::formats::{InputFormat, Notation, Record, Scan, Scratch};
use crate::input::lines;
use crate::kernels::{self, Column, Decoder, ROWS, Spacing, Template};

/// A shorter run on the vector path does not repay learning its template.
const WORTHWHILE_RUN: u64 = 16;

impl InputFormat for Dialect {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        lines::count(chunk)
    }

    fn read(&self, mut text: &[u8], scan: &mut Scan<'_>) {
        let (mut reader, mut template) = (LineReader::default(), Template::default());
        // How many lines to go before the decoder is tried again. It grows while that fails.
        let (mut pause, mut waiting) = (0, 0);
        while !text.is_empty() && scan.goes_on() {
            let (line, stride) = lines::first(text);
            let model;
            (model, text) = text.split_at(stride);
            if !self.general_line(line, &mut reader, scan) {
                continue;
            }
            let before = scan.result.line;
            if waiting == 0 {
                if reader.found.is_narrow && looks_as_wide(model, text) {
                    model.clone_into(&mut template.line);
                    template.cards.clear();
                    template.cards.extend(reader.found.places());
                    text = fixed_run(&template, text, scan);
                }
                pause = if scan.result.line - before < WORTHWHILE_RUN { ROWS.min(2 * pause + 1) } else { 0 };
                waiting = pause;
            } else {
                text = self.ragged_run(&reader.found, text, waiting, scan);
                waiting = waiting.saturating_sub(1 + (scan.result.line - before) as usize);
            }
        }
    }
}

impl Dialect {
    /// Takes one line the general way, and says whether it was a deal.
    fn general_line(&self, line: &[u8], reader: &mut LineReader, scan: &mut Scan<'_>) -> bool {
        if let Err(too_long) = lines::check_length(line) {
            scan.fail(&too_long.into());
            return false;
        }
        match reader.read(line, scan.request.wanted, scan.request.reading, self) {
            Ok(Line::Cards(shape)) => match scan.request.admit(shape.cards()) {
                Ok(()) => {
                    scan.deal(shape, reader.found.ids());
                    return true;
                }
                Err(fault) => scan.bad_line(&fault),
            },
            Ok(Line::Logged) => scan.record(1, Record::Logged(&reader.logged)),
            Ok(Line::PassedOver) => scan.pass_over(),
            Err(fault) => scan.bad_line(&fault),
        }
        false
    }

    /// Takes up to `most` lines of bare cards, if `model`, the deal just read, was one.
    fn ragged_run<'t>(
        &self,
        model: &LineCards,
        text: &'t [u8],
        most: usize,
        scan: &mut Scan<'_>,
    ) -> &'t [u8] {
        let (reading, shape) = (scan.request.reading, scan.shape);
        let has_fields =
            reading.columns.is_some() || reading.notation != Notation::Cards || self.grouping.is_some();
        let Some(seam) = scan.request.wanted.seam().filter(|_| model.is_bare() && !has_fields) else {
            return text;
        };
        let spacing = Spacing { gap: model.gaps.first(), seam };
        let (deck, distinct) = (reading.rules.deck(), shape.distinct(reading.multi_deck));
        let Scratch { columns, spare_columns: spare, .. } = scan.scratch;
        spare.resize(columns.len(), Column::default());
        let (rows, length) = kernels::decode_ragged(
            reading.level,
            deck,
            distinct,
            spacing,
            text,
            most,
            &mut spare[..shape.cards()],
        );
        // Where the kernel takes nothing, the batch in hand goes on growing.
        if rows > 0 {
            scan.deals(shape, |scratch| {
                std::mem::swap(&mut scratch.columns, &mut scratch.spare_columns);
                rows
            });
        }
        &text[length..]
    }
}

/// Takes the lines that fit the template of the deal just read, and gives what is left of `text`.
fn fixed_run<'t>(template: &Template, mut text: &'t [u8], scan: &mut Scan<'_>) -> &'t [u8] {
    let (reading, shape) = (scan.request.reading, scan.shape);
    let mut decoder =
        scan.scratch.decoder.take().unwrap_or_else(|| Decoder::new(reading.level, reading.rules.deck()));
    let mut goes_on = decoder.learn(template, shape.distinct(reading.multi_deck));
    while goes_on {
        let rows = scan.deals(shape, |scratch| decoder.decode(text, &mut scratch.columns[..shape.cards()]));
        (text, goes_on) = (&text[rows * template.line.len()..], rows == ROWS);
    }
    scan.scratch.decoder = Some(decoder);
    // The last line may have ended in CRLF where the template ends in CR.
    text.strip_prefix(b"\n").filter(|_| template.line.ends_with(b"\r")).unwrap_or(text)
}

/// A cheap guess that enough lines follow, and that the next few are as long as `model`.
#[inline]
fn looks_as_wide(model: &[u8], rest: &[u8]) -> bool {
    let stride = model.len();
    rest.len() >= WORTHWHILE_RUN as usize * stride
        && (1..=4).fold(true, |all, line| all & (rest[line * stride - 1] == model[stride - 1]))
}
