//! Two hands of five a line.

use std::io::Write;

use super::verdict::write_sentences;
use super::wheel::{WheelNote, first_wheel};
use super::{Style, Verdict};
use crate::corpus::{Buffer, Input};
use crate::kernels::score::Scores;
use crate::kernels::{self, Level};
use crate::ranking::{Reason, Rules};
use crate::records::{
    Batch, Error, Fault, Format, Kind, Layout, Listener, Name, Pipeline, Place, Reading, Step,
};

/// The totals of a run of [`Judge`](super::Judge).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The lines judged.
    pub showdowns: u64,
    /// Those that Black won.
    pub black: u64,
    /// Those that White won.
    pub white: u64,
    /// Those that were tied.
    pub tie: u64,
    /// The bad lines passed over, which are not among the showdowns.
    pub errors: u64,
}

/// The `judge` command. With `note_wheel`, the first A-2-3-4-5 gets a note.
pub fn judge(
    inputs: Vec<Input>,
    reading: &Reading,
    style: Style,
    note_wheel: bool,
    out: &mut (dyn Write + Send),
    listener: Listener<'_>,
) -> Result<Summary, Error> {
    let fields = ["winner", "black_category", "black_score", "white_category", "white_score"];
    let layout = style.begin(&fields, reading.on_error, out)?;
    let step = Judging { rules: reading.rules, level: reading.level, style, layout };
    let (mut summary, mut wheel_note) = (Summary::default(), WheelNote(note_wheel));
    summary.errors = Pipeline::new(reading, out, listener).run(inputs, &step, |origin, tally| {
        wheel_note.give(origin, tally.first_wheel, listener);
        summary.showdowns += tally.showdowns;
        summary.black += tally.black;
        summary.white += tally.white;
        Ok(())
    })?;
    summary.tie = summary.showdowns - summary.black - summary.white;
    Ok(summary)
}

struct Judging {
    rules: Rules,
    level: Level,
    style: Style,
    layout: Layout,
}

#[derive(Default)]
struct Tally {
    showdowns: u64,
    black: u64,
    white: u64,
    first_wheel: Option<u64>,
}

impl Step for Judging {
    type Tally = Tally;

    fn kind(&self) -> Kind {
        Kind::TwoHands
    }

    fn is_wordy(&self) -> bool {
        self.style.is_wordy()
    }

    fn batch(&self, batch: &Batch<'_>, tally: &mut Tally, out: &mut Buffer) {
        let outcomes = kernels::compare(self.level, self.rules, batch.columns, batch.rows);
        tally.showdowns += batch.rows as u64;
        tally.first_wheel = tally.first_wheel.or_else(|| first_wheel(batch, &outcomes));
        if self.is_wordy() {
            self.write_records(batch, out);
        }
        self.level.accelerate(
            #[inline(always)]
            || {
                tally.black += outcomes.black.count();
                tally.white += outcomes.white.count();
                if !self.style.totals_only && !self.is_wordy() {
                    write_sentences(&outcomes, batch.rows, out);
                }
            },
        );
    }

    fn mark(&self, place: Place<'_>, fault: &Fault, _: &mut Tally, out: &mut Buffer) {
        self.layout.mark(place, fault, out);
    }
}

impl Judging {
    fn write_records(&self, batch: &Batch<'_>, out: &mut Buffer) {
        static WINNERS: [Name; 3] = [
            Name::new(Verdict::Black.name()),
            Name::new(Verdict::White.name()),
            Name::new(Verdict::Tie.name()),
        ];
        let mut scores = [Scores::default(); 2];
        batch.score(self.level, self.rules, &mut scores);
        for row in 0..batch.rows {
            let (black, white) = (scores[0].0[row], scores[1].0[row]);
            let verdict = Verdict::between(black, white);
            if self.style.format == Format::Text {
                out.push_display(format_args!("{verdict} {}\n", Reason(black, white)));
                continue;
            }
            let mut record = self.layout.record(batch.first.after(row), out);
            record.name("winner", &WINNERS[verdict as usize]);
            record.name("black_category", Name::of(black.category()));
            record.number("black_score", u32::from(black));
            record.name("white_category", Name::of(white.category()));
            record.number("white_score", u32::from(white));
            if self.style.explain {
                record.words("reason", Reason(black, white));
            }
            record.end();
        }
    }
}
