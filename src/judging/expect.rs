//! Checking another program's verdicts.

use super::answers::{self, Answers, Code};
use super::wheel::{WheelNote, first_wheel};
use super::{Findings, RULE_SETS, SHOWN_DIFFERENCES, Verdict};
use crate::cards::{Card, Hand};
use crate::corpus::{Access, Buffer, Input};
use crate::kernels::{self, Level};
use crate::ranking::{Reason, Rules};
use crate::records::{Batch, Error, Fault, Kind, Listener, Origin, Pipeline, Place, Reading, Step};

/// A showdown that the other program judged otherwise.
#[derive(Clone, Debug)]
pub struct Difference {
    pub file: String,
    pub line: u64,
    pub hands: [[Card; 5]; 2],
    pub ours: Verdict,
    /// `None` where it wrote `Error.`.
    pub theirs: Option<Verdict>,
    pub reason: String,
}

/// `judge --expect`, and how many verdicts were given.
/// A marked bad line uses up a verdict unread, and a skipped one uses none.
pub fn expect(
    inputs: Vec<Input>,
    verdicts: Input,
    reading: &Reading,
    note_wheel: bool,
    listener: Listener<'_>,
) -> Result<(Findings<Difference>, u64), Error> {
    // A chunk's cards are kept until its turn comes.
    let reading = Reading {
        access: Access { chunk_size: reading.access.chunk_size.min(512 << 10), ..reading.access },
        ..reading.clone()
    };
    // Read rather than mapped, so that a file that shrinks is never the wrong one named.
    let answers = Answers::open(verdicts, Access { map: false, ..reading.access })?;
    let findings = Findings { ruled_out_swapped: [false; _], ..Findings::default() };
    let mut check = Check { rules: reading.rules, answers, given: 0, findings };
    let mut wheel_note = WheelNote(note_wheel);
    let step = Recording { rules: reading.rules, level: reading.level };
    let errors =
        Pipeline::new(&reading, &mut std::io::sink(), listener).run(inputs, &step, |origin, judged| {
            wheel_note.give(origin, judged.first_wheel, listener);
            check.take(origin, &judged)
        })?;
    check.finish(errors)
}

/// In place of a verdict for a bad line.
const MARKED: Code = 4;
/// In place of a verdict under rules whose deck lacks one of the cards.
const IMPOSSIBLE: Code = 5;

/// A chunk's showdowns, and their verdicts under every rule set.
#[derive(Default)]
struct Judged {
    codes: [Vec<Code>; RULE_SETS],
    columns: [Vec<u8>; 10],
    /// The first row of each run of consecutive lines, and that line's number.
    runs: Vec<(usize, u64)>,
    first_wheel: Option<u64>,
}

struct Recording {
    rules: Rules,
    level: Level,
}

/// Each bit of a byte as a byte of its own.
static SPREAD_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

impl Step for Recording {
    type Tally = Judged;

    fn kind(&self) -> Kind {
        Kind::TwoHands
    }

    fn batch(&self, batch: &Batch<'_>, judged: &mut Judged, _: &mut Buffer) {
        let start = judged.columns[0].len();
        judged.runs.push((start, batch.first.line));
        for (kept, column) in judged.columns.iter_mut().zip(batch.columns) {
            kept.extend_from_slice(&column[..batch.rows]);
        }
        for (&rules, codes) in Rules::ALL.iter().zip(&mut judged.codes) {
            if batch
                .columns
                .iter()
                .any(|column| column[..batch.rows].iter().any(|&id| id < rules.deck().lowest_id()))
            {
                codes.resize(start + batch.rows, IMPOSSIBLE);
                continue;
            }
            let outcomes = kernels::compare(self.level, rules, batch.columns, batch.rows);
            let bytes =
                bytemuck::bytes_of(&outcomes.black.0).iter().zip(bytemuck::bytes_of(&outcomes.white.0));
            for (&black, &white) in bytes.take(batch.rows.div_ceil(8)) {
                let spread = |rows: u8, verdict: Verdict| SPREAD_BITS[usize::from(rows)] * verdict as u64;
                let eight = spread(black, Verdict::Black)
                    + spread(white, Verdict::White)
                    + spread(!(black | white), Verdict::Tie);
                codes.extend_from_slice(&eight.to_le_bytes());
            }
            codes.truncate(start + batch.rows);
            if rules == self.rules {
                judged.first_wheel = judged.first_wheel.or_else(|| first_wheel(batch, &outcomes));
            }
        }
    }

    fn mark(&self, _: Place<'_>, _: &Fault, judged: &mut Judged, _: &mut Buffer) {
        judged.codes.iter_mut().chain(&mut judged.columns).for_each(|bytes| bytes.push(MARKED));
    }
}

struct Check {
    rules: Rules,
    answers: Answers,
    given: u64,
    findings: Findings<Difference>,
}

impl Check {
    fn take(&mut self, origin: Origin<'_>, judged: &Judged) -> Result<(), Error> {
        let ours = &judged.codes[self.rules as usize];
        self.findings.checked += ours.len() as u64;
        let mut start = 0;
        while start < ours.len() {
            let theirs = self.answers.take(ours.len() - start)?;
            if theirs.is_empty() {
                break;
            }
            for (ruled_out, codes) in self.findings.ruled_out.iter_mut().zip(&judged.codes) {
                *ruled_out = *ruled_out || mismatches(&codes[start..], theirs).next().is_some();
            }
            for (ruled_out, codes) in self.findings.ruled_out_swapped.iter_mut().zip(&judged.codes) {
                *ruled_out = *ruled_out || !is_swapped(&codes[start..], theirs);
            }
            for at in mismatches(&ours[start..], theirs) {
                self.findings.differences += 1;
                if self.findings.first.len() < SHOWN_DIFFERENCES {
                    self.findings.first.push(difference(self.rules, origin, judged, start + at, theirs[at]));
                }
            }
            start += theirs.len();
        }
        self.given += start as u64;
        Ok(())
    }

    fn finish(mut self, errors: u64) -> Result<(Findings<Difference>, u64), Error> {
        while let extra @ 1.. = self.answers.take(usize::MAX)?.len() {
            self.given += extra as u64;
        }
        Ok((Findings { errors, ..self.findings }, self.given))
    }
}

fn mismatches<'a>(ours: &'a [Code], theirs: &'a [Code]) -> impl Iterator<Item = usize> + 'a {
    let suspect = if ours.starts_with(theirs) { 0 } else { theirs.len() };
    (0..suspect).filter(|&at| ours[at] != theirs[at] && ours[at] != MARKED)
}

fn is_swapped(ours: &[Code], theirs: &[Code]) -> bool {
    ours.iter().zip(theirs).all(|(&ours, &theirs)| match answers::verdict(ours) {
        Some(Verdict::Black) => theirs == Verdict::White as Code,
        Some(Verdict::White) => theirs == Verdict::Black as Code,
        Some(Verdict::Tie) => theirs == ours,
        None => ours == MARKED,
    })
}

fn difference(rules: Rules, origin: Origin<'_>, judged: &Judged, row: usize, theirs: Code) -> Difference {
    let (first_row, first_line) = judged.runs[judged.runs.partition_point(|&(first, _)| first <= row) - 1];
    let hands: [[Card; 5]; 2] = [0, 5]
        .map(|first| std::array::from_fn(|card| Card::from_valid_id(judged.columns[first + card][row])));
    let [black, white] = hands.map(|cards| rules.score_strongest(Hand::from_iter(cards)));
    Difference {
        file: origin.file.to_owned(),
        line: origin.line_offset + first_line + (row - first_row) as u64,
        hands,
        ours: Verdict::between(black, white),
        theirs: answers::verdict(theirs),
        reason: Reason(black, white).to_string(),
    }
}
