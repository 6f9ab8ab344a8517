//! Two hands of five a line.

use std::io::{Read, Write};
use std::path::Path;

use super::verdict::write_sentences;
use super::{Style, Verdict};
use crate::cards::text;
use crate::corpus::{Buffer, Input};
use crate::kernels::score::Scores;
use crate::kernels::{self, Level, Outcomes};
use crate::ranking::{Reason, Rules};
use crate::records::{
    Batch, Error, Event, Fault, Format, Kind, Layout, Listener, Name, Origin, Pipeline, Place, Reading, Step,
};

/// Judges files of showdowns: ten cards a line, Black's five and then White's.
///
/// ```
/// use croupier::{Judge, Rules};
///
/// let showdowns = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n2H 3D 5S 9C KD 2D 3H 5C 9S KH\n";
/// let mut verdicts = Vec::new();
/// let summary = Judge::new(Rules::AceHigh).read(showdowns.as_bytes(), &mut verdicts)?;
/// assert_eq!(verdicts, b"White wins.\nTie.\n");
/// assert_eq!((summary.white, summary.tie), (1, 1));
/// # Ok::<(), croupier::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge(Reading);

impl Judge {
    /// A judge that uses every core.
    pub fn new(rules: Rules) -> Judge {
        Judge(Reading::new(rules))
    }

    /// Sets the number of threads, which never changes a result.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Judge {
        self.0.access.threads = threads;
        self
    }

    /// Lets a card be in both hands.
    #[must_use]
    pub fn multi_deck(mut self, allowed: bool) -> Judge {
        self.0.multi_deck = allowed;
        self
    }

    /// Maps files into memory, which is faster. It is off by default, because the system ends a
    /// process with SIGBUS if a file that it has mapped shrinks.
    #[must_use]
    pub fn map_files(mut self, map: bool) -> Judge {
        self.0.access.map = map;
        self
    }

    /// Writes a verdict for each showdown of a file, up to the first bad line.
    pub fn file(&self, path: impl AsRef<Path>, verdicts: impl Write + Send) -> Result<Summary, Error> {
        self.run(Input::Path(path.as_ref().to_owned()), verdicts)
    }

    /// As [`Judge::file`], for any other source of bytes.
    pub fn read(
        &self,
        showdowns: impl Read + Send + 'static,
        verdicts: impl Write + Send,
    ) -> Result<Summary, Error> {
        self.run(Input::Reader(Box::new(showdowns)), verdicts)
    }

    fn run(&self, input: Input, mut verdicts: impl Write + Send) -> Result<Summary, Error> {
        judge(vec![input], &self.0, Style::default(), false, &mut verdicts, &|_| {})
    }
}

/// The totals of a run of [`Judge`].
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
    let layout = Layout::new(
        style.format,
        fields.into_iter().chain(style.explain.then_some("reason")),
        reading.on_error,
    );
    if !style.totals_only {
        out.write_all(layout.header().as_bytes()).map_err(Error::Write)?;
    }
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

/// Whether the note on A-2-3-4-5 is still to be given.
pub(super) struct WheelNote(pub bool);

impl WheelNote {
    pub fn give(&mut self, origin: Origin<'_>, first_wheel: Option<u64>, listener: Listener<'_>) {
        if let Some(line) = first_wheel.filter(|_| std::mem::take(&mut self.0)) {
            listener(Event::Note(&format!(
                "{}:{}: A-2-3-4-5 was ranked ace high, not as a straight, as the contest's rules (ace-high) say; \
                 --rules standard makes it the lowest straight",
                text::printable(origin.file),
                origin.line_offset + line,
            )));
        }
    }
}

pub(super) fn first_wheel(batch: &Batch<'_>, outcomes: &Outcomes) -> Option<u64> {
    outcomes.wheels.first().map(|row| batch.first.after(row).line)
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
        if !self.style.totals_only {
            self.layout.mark(place, fault, out);
        }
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
