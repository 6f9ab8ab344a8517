//! One hand a line.

use std::io::Write;

use super::Style;
use crate::cards::Hand;
use crate::cards::text::Spaced;
use crate::corpus::{Buffer, Input};
use crate::kernels::score::{self, Scores, Seat};
use crate::kernels::{Level, ROWS};
use crate::ranking::{CategoryCounts, Holding, Rules, Score};
use crate::records::{
    Batch, Error, Fault, Format, Kind, Layout, Listener, Name, Pipeline, Place, Reading, Step,
};

/// The totals of a run of `rank`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ranked {
    /// The hands in each category.
    pub categories: CategoryCounts,
    /// The bad lines passed over.
    pub errors: u64,
}

/// The `rank` command. With `bare_scores` it writes only each score's four bytes, as a `.npy` file holds them.
pub fn rank(
    inputs: Vec<Input>,
    reading: &Reading,
    style: Style,
    bare_scores: bool,
    out: &mut (dyn Write + Send),
    listener: Listener<'_>,
) -> Result<Ranked, Error> {
    let writes = match style.totals_only {
        true => Writes::Nothing,
        false if bare_scores => Writes::Scores,
        false => Writes::Records,
    };
    let fields = ["category", "score", "class", "best", "description"];
    let layout =
        Style { totals_only: writes != Writes::Records, ..style }.begin(&fields, reading.on_error, out)?;
    let step = Ranking { rules: reading.rules, level: reading.level, writes, layout };
    let mut categories = CategoryCounts::default();
    let errors = Pipeline::new(reading, out, listener).run(inputs, &step, |_, tally| {
        categories += tally;
        Ok(())
    })?;
    Ok(Ranked { categories, errors })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Writes {
    Nothing,
    Scores,
    Records,
}

struct Ranking {
    rules: Rules,
    level: Level,
    writes: Writes,
    layout: Layout,
}

impl Step for Ranking {
    type Tally = CategoryCounts;

    fn kind(&self) -> Kind {
        Kind::OneHand
    }

    fn is_wordy(&self) -> bool {
        self.writes == Writes::Records
    }

    fn batch(&self, batch: &Batch<'_>, tally: &mut CategoryCounts, out: &mut Buffer) {
        let board = batch.shape.board();
        let (seat, mut scores) = (Seat { hole: 0..board.start, board }, Scores::default());
        score::seat(self.level, self.rules, batch.columns, &seat, batch.rows, &mut scores);
        self.take(batch.first, &scores.0[..batch.rows], |row| seat.holding(batch.columns, row), tally, out);
    }

    fn masks(
        &self,
        first: Place<'_>,
        masks: &[[u8; 8]],
        tally: &mut CategoryCounts,
        out: &mut Buffer,
    ) -> usize {
        let (masks, mut scores) = (&masks[..masks.len().min(ROWS)], Scores::default());
        let rows = score::masks(self.level, self.rules, masks.as_flattened(), &mut scores.0[..masks.len()]);
        let holding =
            |row: usize| Holding::Any(Hand::from_mask(u64::from_le_bytes(masks[row])).unwrap_or_default());
        self.take(first, &scores.0[..rows], holding, tally, out);
        rows
    }

    fn mark(&self, place: Place<'_>, fault: &Fault, _: &mut CategoryCounts, out: &mut Buffer) {
        match self.writes {
            Writes::Scores => out.push(bytemuck::bytes_of(&Score::default())),
            Writes::Nothing | Writes::Records => self.layout.mark(place, fault, out),
        }
    }
}

impl Ranking {
    fn take(
        &self,
        first: Place<'_>,
        scores: &[Score],
        holding: impl Fn(usize) -> Holding,
        tally: &mut CategoryCounts,
        out: &mut Buffer,
    ) {
        score::count_categories(self.level, self.rules, scores, tally);
        match self.writes {
            Writes::Nothing => {}
            Writes::Scores => out.push(bytemuck::cast_slice(scores)),
            Writes::Records => {
                for (row, &score) in scores.iter().enumerate() {
                    self.write_record(first.after(row), score, holding(row), out);
                }
            }
        }
    }

    fn write_record(&self, place: Place<'_>, score: Score, holding: Holding, out: &mut Buffer) {
        let best = Spaced(holding.best_five(self.rules, score));
        if self.layout.format == Format::Text {
            return out.push_display(format_args!("{score}: {best}\n"));
        }
        let mut record = self.layout.record(place, out);
        record.name("category", Name::of(score.category()));
        record.number("score", u32::from(score));
        record.number("class", self.rules.class(score).unwrap_or_default());
        record.words("best", best);
        record.words("description", score);
        record.end();
    }
}
