//! Any number of seats a line.

use itertools::Itertools;
use serde::Serialize;

use crate::formats::{Batch, Event, LoggedHand, Record, Unwanted, Wanted};
use crate::game::Showdown;
use crate::input::FileError;
use crate::kernels::ROWS;
use crate::kernels::score::{self, Scores};
use crate::output::{Cursor, Item, Name, Page, Records};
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
        for (row, line) in (0..batch.rows).zip(first_line..) {
            write_record(line, &Showdown::of_scores(scores.iter().map(|seat| seat.0[row])), page);
        }
    } else if page.is_text() {
        let mut out = Cursor::new(page.out);
        winners.iter().for_each(|&winners| write_winners(winners, &mut out));
    }
}

fn show_logged(line: u64, hand: &LoggedHand, rules: Rules, tally: &mut Tally, page: &mut Page<'_>) {
    let showdown = hand.showdown(rules);
    tally.totals.add(1, showdown.shares().map(|share| u64::from(share == 1.0)));
    if page.layout.is_detailed() {
        write_record(line, &showdown, page);
    } else if page.is_text() {
        write_winners(showdown.winners().map(|seat| 1 << seat).sum(), &mut Cursor::new(page.out));
    }
}

/// From a bit for each seat, a line such as `1,3`.
#[inline(always)]
fn write_winners(mut winners: u32, out: &mut Cursor<'_>) {
    while winners != 0 {
        let seat = winners.trailing_zeros() + 1;
        winners &= winners - 1;
        if seat >= 10 {
            out.push(&[b'0' + (seat / 10) as u8]);
        }
        out.push(&[b'0' + (seat % 10) as u8, if winners == 0 { b'\n' } else { b',' }]);
    }
}

fn write_record(line: u64, showdown: &Showdown, page: &mut Page<'_>) {
    let winners = showdown.winners().map(|seat| seat as u32 + 1);
    if page.is_text() {
        return page.out.push_display(format_args!("{} {showdown}\n", winners.format(",")));
    }
    let mut record = page.record(line);
    record.list("winners", winners.map(Item::Number));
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
    record.reason(showdown);
    record.no_error();
    record.list("shares", showdown.shares().map(Item::Share));
    record.end();
}
