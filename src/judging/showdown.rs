//! Any number of seats a line.

use std::io::Write;

use super::Style;
use super::table::{Table, Winners};
use crate::cards::text::printable;
use crate::corpus::{Buffer, Cursor, Input};
use crate::kernels::score::{self, Scores};
use crate::kernels::{Level, ROWS};
use crate::ranking::Rules;
use crate::records::{
    Batch, Error, Event, Fault, Format, Item, Kind, Layout, Listener, LoggedHand, Name, Pipeline, Place,
    Reading, Step,
};

/// The totals of a run of `showdown`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wins {
    /// The lines judged.
    pub deals: u64,
    /// Outright, for each seat.
    pub wins: Vec<u64>,
    /// The bad lines passed over.
    pub errors: u64,
}

impl Wins {
    /// The deals that had several winners.
    pub fn splits(&self) -> u64 {
        self.deals - self.wins.iter().sum::<u64>()
    }

    fn add(&mut self, deals: u64, wins: impl Iterator<Item = u64>) {
        self.deals += deals;
        for (seat, count) in wins.enumerate() {
            self.wins.resize(self.wins.len().max(seat + 1), 0);
            self.wins[seat] += count;
        }
    }
}

/// The `showdown` command.
pub fn showdown(
    inputs: Vec<Input>,
    reading: &Reading,
    style: Style,
    out: &mut (dyn Write + Send),
    listener: Listener<'_>,
) -> Result<Wins, Error> {
    let layout = style.begin(&["winners", "categories", "scores"], reading.on_error, out)?;
    let step = Settling { rules: reading.rules, level: reading.level, style, layout };
    let mut totals = Wins::default();
    let mut is_noted = false;
    totals.errors = Pipeline::new(reading, out, listener).run(inputs, &step, |origin, tally| {
        if let Some(line) = tally.first_lone_seat.filter(|_| !std::mem::replace(&mut is_noted, true)) {
            let (file, line) = (printable(origin.file), origin.line_offset + line);
            let advice = "| parts seats, and / comes before a board";
            listener(Event::Note(&format!("{file}:{line}: this is one seat, which wins alone; {advice}")));
        }
        totals.add(tally.totals.deals, tally.totals.wins.into_iter());
        Ok(())
    })?;
    Ok(totals)
}

struct Settling {
    rules: Rules,
    level: Level,
    style: Style,
    layout: Layout,
}

#[derive(Default)]
struct Tally {
    totals: Wins,
    first_lone_seat: Option<u64>,
    /// Room for a batch's scores, a seat to each.
    scores: Vec<Scores>,
}

impl Step for Settling {
    type Tally = Tally;

    fn kind(&self) -> Kind {
        Kind::Seats
    }

    fn is_wordy(&self) -> bool {
        self.style.is_wordy()
    }

    fn batch(&self, batch: &Batch<'_>, tally: &mut Tally, out: &mut Buffer) {
        let seats = batch.shape.seats().count();
        tally.first_lone_seat = tally.first_lone_seat.or((seats == 1).then_some(batch.first.line));
        tally.scores.resize(tally.scores.len().max(seats), Scores::default());
        let scores = &mut tally.scores[..seats];
        batch.score(self.level, self.rules, scores);

        let mut winners = [0; ROWS];
        let winners = &mut winners[..batch.rows];
        self.level.accelerate(
            #[inline(always)]
            || {
                score::find_winners(scores, winners);
                let outright = |seat: usize| {
                    winners.iter().map(|&winners| u32::from(winners == 1u32 << seat)).sum::<u32>().into()
                };
                tally.totals.add(batch.rows as u64, (0..seats).map(outright));
            },
        );
        if self.is_wordy() {
            for row in 0..batch.rows {
                self.write_record(
                    batch.first.after(row),
                    &Table::new(scores.iter().map(|seat| seat.0[row])),
                    out,
                );
            }
        } else if !self.style.totals_only {
            let mut out = Cursor::new(out);
            winners.iter().for_each(|&winners| write_winners(Winners(winners), &mut out));
        }
    }

    fn logged(&self, place: Place<'_>, hand: &LoggedHand, tally: &mut Tally, out: &mut Buffer) {
        let table = Table::of_log(self.rules, hand);
        tally.totals.add(1, (0..hand.seats.len()).map(|seat| u64::from(table.winners == Winners(1 << seat))));
        if self.is_wordy() {
            self.write_record(place, &table, out);
        } else if !self.style.totals_only {
            write_winners(table.winners, &mut Cursor::new(out));
        }
    }

    fn mark(&self, place: Place<'_>, fault: &Fault, _: &mut Tally, out: &mut Buffer) {
        self.layout.mark(place, fault, out);
    }
}

#[inline(always)]
fn write_winners(winners: Winners, out: &mut Cursor<'_>) {
    let mut left = winners.0;
    while left != 0 {
        let seat = left.trailing_zeros() + 1;
        left &= left - 1;
        if seat >= 10 {
            out.push(&[b'0' + (seat / 10) as u8]);
        }
        out.push(&[b'0' + (seat % 10) as u8, if left == 0 { b'\n' } else { b',' }]);
    }
}

impl Settling {
    fn write_record(&self, place: Place<'_>, table: &Table, out: &mut Buffer) {
        if self.style.format == Format::Text {
            return out.push_display(format_args!("{} {table}\n", table.winners));
        }
        let mut record = self.layout.record(place, out);
        record.list("winners", table.winners.seats().map(|seat| Item::Number(seat as u32 + 1)));
        record.list(
            "categories",
            table
                .shown()
                .map(|score| score.map_or(Item::Null, |score| Item::Name(Name::of(score.category())))),
        );
        record.list(
            "scores",
            table.shown().map(|score| score.map_or(Item::Null, |score| Item::Number(score.into()))),
        );
        if self.style.explain {
            record.words("reason", table);
        }
        record.end();
    }
}
