//! Any number of seats a line.

use std::fmt::Display;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Serialize;

use crate::formats::{Batch, Event, LoggedHand, Record, Unwanted, Wanted};
use crate::game::Showdown;
use crate::game::sizes::SEATS;
use crate::input::FileError;
use crate::kernels::ROWS;
use crate::kernels::score::{self, Scores};
use crate::output::{Buffer, Cursor, Item, Name, Page, Records};
use crate::pipeline::{Corpus, Origin, Step};
use crate::ranking::Rules;

/// The result of [`Corpus::showdown`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wins {
    /// The rules in force.
    pub rules: Rules,
    /// The lines judged.
    pub deals: u64,
    /// Outright, for each seat.
    pub wins: Vec<u64>,
    /// The deals that had several winners.
    pub splits: u64,
    /// The bad lines passed over.
    pub errors: u64,
}

impl Wins {
    #[inline(always)]
    fn add(&mut self, deals: u64, wins: impl Iterator<Item = u64>) {
        self.deals += deals;
        for (seat, count) in wins.enumerate() {
            self.wins.resize(self.wins.len().max(seat + 1), 0);
            self.wins[seat] += count;
        }
    }
}

impl Corpus<'_> {
    /// Says which seats win each line: seats parted by `|` and perhaps `/` and a board, or a hand of an ACPC log.
    pub fn showdown(self, records: Records<'_>) -> Result<Wins, FileError> {
        let (rules, mut is_noted) = (self.reading.rules, false);
        let mut totals = Wins { rules, ..Wins::default() };
        totals.errors =
            self.pass(&ShowingDown(rules), records, &mut |Origin { file, line_offset, listener }, tally| {
                if let Some(line) = tally.first_lone_seat.filter(|_| !std::mem::replace(&mut is_noted, true))
                {
                    let text =
                        "this is one seat, which wins alone; | parts seats, and / comes before a board";
                    listener(Event::Note { file, line: Some(line_offset + line), text });
                }
                totals.add(tally.totals.deals, tally.totals.wins.into_iter());
                Ok(())
            })?;
        Ok(Wins { splits: totals.deals - totals.wins.iter().sum::<u64>(), ..totals })
    }
}

struct ShowingDown(Rules);

#[derive(Default)]
struct Tally {
    totals: Wins,
    first_lone_seat: Option<u64>,
    /// Room for a batch's scores, a seat to each.
    scores: Vec<Scores>,
}

impl Step for ShowingDown {
    type Tally = Tally;

    const WANTED: Wanted = Wanted::Seats;
    const FIELDS: &[&str] = &["winners", "categories", "scores", "reason", "error", "shares"];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut Tally,
        page: &mut Page<'_>,
    ) -> Result<(), Unwanted> {
        match record {
            Record::Deals(batch) => show_batch(line, batch, tally, page),
            Record::Logged(hand) => show_logged(line, hand, self.0, tally, page),
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

fn show_batch(first_line: u64, batch: &Batch<'_>, tally: &mut Tally, page: &mut Page<'_>) {
    let seats = batch.shape.seats().count();
    tally.first_lone_seat = tally.first_lone_seat.or((seats == 1).then_some(first_line));
    tally.scores.resize(tally.scores.len().max(seats), Scores::default());
    let scores = &mut tally.scores[..seats];
    batch.score(scores);

    let mut winners = [0; ROWS];
    let winners = &mut winners[..batch.rows];
    batch.level.accelerate(
        #[inline(always)]
        || {
            score::find_winners(scores, winners);
            let outright = |seat: usize| {
                winners.iter().map(|&winners| u32::from(winners == 1u32 << seat)).sum::<u32>().into()
            };
            tally.totals.add(batch.rows as u64, (0..seats).map(outright));
        },
    );
    if page.layout.is_detailed() {
        write_records(
            first_line,
            batch.rows,
            |row| Showdown::of_scores(scores.iter().map(|seat| seat.0[row])),
            page,
        );
    } else if page.is_text() {
        write_winners(winners, seats, page.out);
    }
}

fn show_logged(line: u64, hand: &LoggedHand, rules: Rules, tally: &mut Tally, page: &mut Page<'_>) {
    let showdown = hand.showdown(rules);
    tally.totals.add(1, showdown.shares().map(|share| u64::from(share == 1.0)));
    if page.layout.is_detailed() {
        write_records(line, 1, |_| showdown.clone(), page);
    } else if page.is_text() {
        write_winners(&[showdown.winners().map(|seat| 1 << seat).sum()], hand.seats.len(), page.out);
    }
}

/// From a bit for each seat, lines such as `1,3`.
fn write_winners(rows: &[u32], seats: usize, out: &mut Buffer) {
    fn numbers(winners: u32) -> impl Display {
        (1..=u32::BITS).filter(move |seat| winners >> (seat - 1) & 1 == 1).format(",")
    }
    // The line for each set of winners at a real table, with its length in the last byte.
    static LINES: LazyLock<[[u8; 32]; 1 << SEATS.most]> = LazyLock::new(|| {
        std::array::from_fn(|winners| {
            let (mut padded, line) = ([0; 32], format!("{}\n", numbers(winners as u32)));
            padded[..line.len()].copy_from_slice(line.as_bytes());
            padded[31] = line.len() as u8;
            padded
        })
    });
    if seats > SEATS.most {
        return rows.iter().for_each(|&winners| out.push_display(format_args!("{}\n", numbers(winners))));
    }
    let lines = &*LINES;
    for rows in rows.chunks(128) {
        let mut cursor = Cursor::new(out.room(Cursor::ROOM));
        rows.iter()
            .map(|&winners| &lines[winners as usize % lines.len()])
            .for_each(|line| cursor.push_part(line, line[31].into()));
        let written = cursor.length;
        out.keep(written);
    }
}

fn write_records(first_line: u64, rows: usize, showdown: impl Fn(usize) -> Showdown, page: &mut Page<'_>) {
    if page.is_text() {
        for showdown in (0..rows).map(showdown) {
            page.out.push_display(format_args!(
                "{} {showdown}\n",
                showdown.winners().map(|seat| seat + 1).format(",")
            ));
        }
        return;
    }
    page.write(
        first_line,
        rows,
        #[inline(always)]
        |row, record| {
            let showdown = showdown(row);
            record.list("winners", showdown.winners().map(|seat| Item::Number(seat as u32 + 1)));
            record.list(
                "categories",
                showdown
                    .scores()
                    .map(|score| score.map_or(Item::Null, |score| Item::Name(Name::of(score.category())))),
            );
            record.list(
                "scores",
                showdown.scores().map(|score| score.map_or(Item::Null, |score| Item::Number(score.into()))),
            );
            record.reason(&showdown);
            record.no_error();
            record.list("shares", showdown.shares().map(Item::Share));
        },
    );
}
