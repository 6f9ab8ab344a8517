//! The `showdown` job, which finds the winners among any number of seats on each line.

use croupier_core::game::{Game, Seating, Showdown};
use croupier_core::kernels::{Batch, Showdowns};
use croupier_core::ranking::{Rules, Score};
use serde::Serialize;

use super::games::GamesSeen;
use super::winners::{self, Winners};
use crate::formats::histories::LoggedShowdown;
use crate::formats::{Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::output::{Item, Name, Page, Records};
use crate::pipeline::{Corpus, Step};

/// The result of [`Corpus::showdown`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Wins {
    /// The rules in force.
    pub rules: Rules,
    /// The number of lines judged.
    pub deals: u64,
    /// For each seat, the number of pots that it won outright.
    pub wins: Vec<u64>,
    /// The number of deals whose pot was split.
    pub splits: u64,
    /// The number of bad lines that were skipped.
    pub errors: u64,
    /// The game that was named, or that all lines belong to.
    pub game: Option<Game>,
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
    /// Reports which seats win each line. A line holds seats separated by `|`, optionally followed by `/` and a
    /// board, or a hand of an ACPC log.
    pub fn showdown(self, records: Records<'_>) -> Result<Wins, FileError> {
        let game = self.reading.game;
        let (mut totals, mut games) = (Wins { rules: game.rules(), ..Wins::default() }, GamesSeen::new(game));
        totals.errors = self
            .pass(&ShowdownStep(game), records, &mut |_, tally| {
                totals.add(tally.totals.deals, tally.totals.wins.into_iter());
                games.join(tally.games);
                Ok(())
            })?
            .errors;
        Ok(Wins { splits: totals.deals - totals.wins.iter().sum::<u64>(), game: games.only(), ..totals })
    }
}

struct ShowdownStep(Game);

#[derive(Default)]
struct ShowdownTally {
    totals: Wins,
    games: GamesSeen,
    showdowns: Showdowns,
}

impl Step for ShowdownStep {
    type Tally = ShowdownTally;

    const SCHEMA: Schema = Schema::SHOWDOWN;
    const FIELDS: &[&str] =
        &["winners", "categories", "scores", "reason", "error", "shares", "low_winners", "low_scores"];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut ShowdownTally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::Deals(batch) => show_batch(line, batch, tally, page),
            Record::Logged(hand) => show_logged(line, hand, self.0, tally, page),
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

fn show_batch(first_line: u64, batch: &Batch<'_>, tally: &mut ShowdownTally, page: &mut Page<'_>) {
    let (Seating { game, seats, .. }, showdowns) = (batch.seating, tally.showdowns.play(batch));
    let [high, low] = [showdowns.winners(), showdowns.low_winners()];
    tally.games.extend([game]);
    batch.level.accelerate(
        #[inline(always)]
        || {
            let alone = |seat: usize| {
                high.iter().zip(low).map(|(high, low)| u32::from(high | low == 1u32 << seat)).sum::<u32>()
            };
            tally.totals.add(batch.rows as u64, (0..seats).map(|seat| alone(seat).into()));
        },
    );
    if page.layout.is_detailed() {
        write_records(first_line, batch.rows, |row| showdowns.of_row(row), page);
    } else if page.is_text() {
        winners::write(high, game.is_hi_lo().then_some(low), seats, page.out);
    }
}

fn show_logged(line: u64, hand: &LoggedShowdown, game: Game, tally: &mut ShowdownTally, page: &mut Page<'_>) {
    let showdown = hand.showdown(game);
    tally.games.extend(hand.game(game));
    tally.totals.add(1, showdown.shares().map(|share| u64::from(share == 1.0)));
    if page.layout.is_detailed() {
        write_records(line, 1, |_| showdown.clone(), page);
    } else if page.is_text() {
        let [high, low] = showdown.winner_bits();
        winners::write(&[high], Some(&[low]), hand.seats(), page.out);
    }
}

fn write_records(first_line: u64, rows: usize, showdown: impl Fn(usize) -> Showdown, page: &mut Page<'_>) {
    if page.is_text() {
        for showdown in (0..rows).map(showdown) {
            page.out.push_display(format_args!("{} {showdown}\n", Winners(showdown.winner_bits())));
        }
        return;
    }
    page.write(
        first_line,
        rows,
        #[inline(always)]
        |row, record| {
            let showdown = showdown(row);
            let seat_item = |seat: usize| Item::Number(seat as u32 + 1);
            let score_item =
                |score: Option<Score>| score.map_or(Item::Null, |score| Item::Number(score.into()));
            record.list("winners", showdown.winners().map(seat_item));
            record.list(
                "categories",
                showdown
                    .scores()
                    .map(|score| score.map_or(Item::Null, |score| Item::Name(Name::of(score.category())))),
            );
            record.list("scores", showdown.scores().map(score_item));
            record.reason(&showdown);
            record.no_error();
            record.list("shares", showdown.shares().map(Item::Share));
            if showdown.low_scores().next().is_some() {
                record.list("low_winners", showdown.low_winners().map(seat_item));
                record.list("low_scores", showdown.low_scores().map(score_item));
            }
        },
    );
}
