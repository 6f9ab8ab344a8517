//! The `judge` job, which compares two five-card hands on each line.

use croupier_core::kernels::{self, Batch, ROWS, Showdowns, VerdictRows};
use croupier_core::ranking::{Reason, Rules};
use serde::Serialize;

use super::Verdict;
use super::verdict::write_sentences;
use crate::formats::{Event, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::output::{Name, Page, Records};
use crate::pipeline::{Corpus, Origin, Step};

/// The totals of some showdowns of two hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of lines judged.
    pub showdowns: u64,
    /// The number of showdowns that Black won.
    pub black: u64,
    /// The number of showdowns that White won.
    pub white: u64,
    /// The number of showdowns that were tied.
    pub tie: u64,
    /// The number of bad lines that were skipped. They are not counted in `showdowns`.
    pub errors: u64,
}

/// The result of [`Corpus::judge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// The rules in force.
    pub rules: Rules,
    /// Who won how often.
    #[serde(flatten)]
    pub summary: Summary,
}

impl Corpus<'_> {
    /// Says who wins each line of ten cards: Black's five, and then White's.
    pub fn judge(self, records: Records<'_>) -> Result<Judged, FileError> {
        let (rules, mut summary, mut wheel) =
            (self.reading.rules(), Summary::default(), FirstWheel::default());
        summary.errors = self
            .pass(&JudgeStep, records, &mut |origin, tally| {
                wheel.announce(origin, tally.first_wheel);
                summary.showdowns += tally.showdowns;
                summary.black += tally.black;
                summary.white += tally.white;
                Ok(())
            })?
            .errors;
        summary.tie = summary.showdowns - summary.black - summary.white;
        Ok(Judged { rules, summary })
    }
}

/// The line of the first A-2-3-4-5 that was ranked ace high.
#[derive(Clone, Copy, Default)]
pub struct FirstWheel(Option<u64>);

impl FirstWheel {
    #[inline]
    pub fn look(&mut self, line: u64, rules: Rules, outcomes: &VerdictRows) {
        if rules == Rules::AceHigh && self.0.is_none() {
            self.0 = outcomes.wheels.first().map(|row| line + row as u64);
        }
    }

    /// Reports the chunk's first wheel to the listener, unless an earlier wheel has been reported.
    pub fn announce(&mut self, Origin { file, line_offset, listener }: Origin<'_>, of_chunk: FirstWheel) {
        if let (None, Some(line)) = (self.0, of_chunk.0) {
            listener(Event::Wheel { file, line: line_offset + line });
            *self = of_chunk;
        }
    }
}

struct JudgeStep;

#[derive(Default)]
struct JudgeTally {
    showdowns: u64,
    black: u64,
    white: u64,
    first_wheel: FirstWheel,
    scores: Showdowns,
}

impl Step for JudgeStep {
    type Tally = JudgeTally;

    const SCHEMA: Schema = Schema::TWO_HANDS;
    const FIELDS: &[&str] =
        &["winner", "black_category", "black_score", "white_category", "white_score", "reason", "error"];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut JudgeTally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::Deals(batch) => judge(line, batch, tally, page),
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

fn judge(line: u64, batch: &Batch<'_>, tally: &mut JudgeTally, page: &mut Page<'_>) {
    let outcomes =
        kernels::compare(batch.level, batch.seating.game.rules(), batch.columns, batch.rows, batch.upcoming);
    tally.showdowns += batch.rows as u64;
    tally.first_wheel.look(line, batch.seating.game.rules(), &outcomes);
    if page.layout.is_detailed() {
        write_records(line, tally.scores.score(batch), page);
    }
    batch.level.accelerate(
        #[inline(always)]
        || {
            tally.black += outcomes.black.count();
            tally.white += outcomes.white.count();
            if page.is_text() && !page.layout.is_detailed() {
                write_sentences(&outcomes, batch.rows, page.out);
            }
        },
    );
}

fn write_records(first_line: u64, showdowns: &Showdowns, page: &mut Page<'_>) {
    static WINNERS: [Name; 3] =
        [Name::new(Verdict::Black.name()), Name::new(Verdict::White.name()), Name::new(Verdict::Tie.name())];
    let (scores, rows) = (&showdowns.score_columns()[..2], showdowns.scores(0).len());
    let pair = |row: usize| (scores[0].0[row % ROWS], scores[1].0[row % ROWS]);
    if page.is_text() {
        for (black, white) in (0..rows).map(pair) {
            page.out.push_display(format_args!(
                "{} {}\n",
                Verdict::between(black, white),
                Reason(black, white)
            ));
        }
        return;
    }
    page.write(
        first_line,
        rows,
        #[inline(always)]
        |row, record| {
            let (black, white) = pair(row);
            // The winner is unpredictable, so the index is computed by addition to avoid a branch.
            record.name("winner", &WINNERS[usize::from(white >= black) + usize::from(white == black)]);
            record.name("black_category", Name::of(black.category()));
            record.number("black_score", u32::from(black));
            record.name("white_category", Name::of(white.category()));
            record.number("white_score", u32::from(white));
            record.reason(Reason(black, white));
            record.no_error();
        },
    );
}
