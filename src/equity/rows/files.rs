//! Computes equities for files that have one spot per line.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;
use croupier_core::cards::Hand;
use croupier_core::cards::sizes::{BOARD, HOLDEM_HOLE};
use croupier_core::game::Game;
use itertools::Itertools;
use serde::Serialize;

use super::memo::Cache;
use super::{Opponent, written};
use crate::dealing::Effort;
use crate::equity::spot::MOST_SEATS;
use crate::equity::{Equity, EquityError, Matchup, Method};
use crate::formats::{OnError, Record, Refusal, Schema, Unwanted, npy};
use crate::input::{FileError, Input};
use crate::output::{Format, Item, Name, Output, Page, Records};
use crate::pipeline::{Corpus, Step};
use crate::ranges::HandRange;
use crate::ranges::omaha::HandOrder;
use crate::run::Run;

/// The options that [`Corpus::equity`] uses to compute the spots of a file.
///
/// ```
/// use croupier::{Corpus, Format, Input, Records, Rules, Spots};
///
/// let lines = Input::Typed(b"AhKh / QhJhTh\nAcAs | KhKd\n".to_vec());
/// let (spots, mut out) = (Spots::new("random".parse()?, 1), Vec::new());
/// Corpus::new(Rules::Standard, [lines]).equity(&spots, Records::new(&mut out, Format::Text))?;
/// assert_eq!(out, b"1.000000 0.000000\n0.812555 0.187445\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Spots {
    against: HandRange,
    dead: Hand,
    seed: u64,
    effort: Effort,
    order: Option<HandOrder>,
    results: Option<PathBuf>,
}

impl Spots {
    /// Creates the default options. A line with one seat is played `against` a range. A spot is exact if it
    /// [is quick](Matchup::is_quick), and is otherwise [estimated](Matchup::estimate). Each line samples from its own
    /// random stream, which is derived from `seed` and the line's position.
    pub fn new(against: HandRange, seed: u64) -> Spots {
        Spots { against, dead: Hand::EMPTY, seed, effort: Effort::default(), order: None, results: None }
    }

    /// Sets the cards that are out of play in every spot.
    pub fn dead(self, dead: Hand) -> Spots {
        Spots { dead, ..self }
    }

    /// Sets the order that the percentages of the lines' Omaha ranges follow.
    pub fn order(self, order: Option<HandOrder>) -> Spots {
        Spots { order, ..self }
    }

    /// Sets whether each spot is counted or sampled.
    pub fn effort(self, effort: Effort) -> Spots {
        Spots { effort, ..self }
    }

    /// Sets the file that the results will overwrite. The job fails if a line reads a range from that file.
    pub fn sparing(self, results: Option<PathBuf>) -> Spots {
        Spots { results, ..self }
    }
}

/// The result of [`Corpus::equity`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SpotTotals {
    /// The number of lines whose equity was computed.
    pub spots: u64,
    /// The number of spots that were sampled.
    pub sampled: u64,
    /// The number of spots that had one seat, which was played against the range given to [`Spots::new`].
    pub single_seat: u64,
    /// The number of bad lines that were skipped.
    pub errors: u64,
}

impl Corpus<'_> {
    /// Computes the equities of each line. A line has seats separated by `|`, each either cards or a range, optionally
    /// followed by `/` and a board. A seat that is written `@FILE` is read from that file.
    pub fn equity(self, spots: &Spots, records: Records<'_>) -> Result<SpotTotals, FileError> {
        self.equity_writing(spots, records, false)
    }

    /// Like [`Corpus::equity`], but writes the first seat's equities as a `.npy` array of `float64`. A marked bad line
    /// is written as NaN.
    pub fn equity_to_array(
        self,
        spots: &Spots,
        out: impl Write + Seek + Send,
    ) -> Result<SpotTotals, FileError> {
        let marks_errors = self.reading.on_error == OnError::Mark;
        npy::write_counted(out, "<f8", "equities", |out| {
            let done = self.equity_writing(spots, Records::new(out, Format::Text), true)?;
            Ok((done.spots + if marks_errors { done.errors } else { 0 }, done))
        })
    }

    fn equity_writing(
        self,
        spots: &Spots,
        records: Records<'_>,
        is_array: bool,
    ) -> Result<SpotTotals, FileError> {
        let (game, run) = (self.reading.game, self.access.run.unwatched().threads(1));
        let is_holdem = game.is_guessed() || HOLDEM_HOLE.allows(game.usual_hole(0));
        let is_plain = is_holdem && spots.dead.is_empty() && spots.effort.is_exact(|| true);
        let anyone = is_plain.then(|| Ok(Opponent::new(game.rules(), "random".parse()?)?.run(&run)));
        let anyone = anyone.transpose().map_err(|error: EquityError| FileError::impossible(error))?;
        let step = SpotStep {
            spots,
            game,
            run,
            is_array,
            against: SpotSeat::new(spots.against.clone(), anyone.as_ref()),
            anyone,
            by_text: [Cache::new(1 << 9), Cache::new(1 << 7)],
            by_cards: Cache::new(1 << 12),
            answers: Cache::new(1 << 14),
            overwrite_error: OnceLock::new(),
        };
        let mut all = SpotTotals::default();
        all.errors = self
            .pass(&step, records, &mut |_, some| {
                all.spots += some.spots;
                all.sampled += some.sampled;
                all.single_seat += some.single_seat;
                Ok(())
            })?
            .errors;
        step.overwrite_error.into_inner().map_or(Ok(all), Err)
    }
}

struct SpotSeat {
    range: HandRange,
    /// The fast path for one hand against this range, if it applies. It avoids building a `Matchup`.
    opponent: Option<Opponent>,
}

impl SpotSeat {
    fn new(range: HandRange, anyone: Option<&Opponent>) -> Arc<SpotSeat> {
        Arc::new(SpotSeat { opponent: anyone.and_then(|anyone| anyone.sibling(range.clone()).ok()), range })
    }
}

/// The longest text, in bytes, that counts as short. Longer keys would take too much of a cache's memory.
const SHORT_TEXT: usize = 1 << 10;

type Answer = (Method, ArrayVec<f64, MOST_SEATS>);

struct SpotStep<'a> {
    spots: &'a Spots,
    game: Game,
    run: Run,
    is_array: bool,
    against: Arc<SpotSeat>,
    /// The random opponent, whose caches all the other opponents share. It is `None` if the job cannot use opponents.
    anyone: Option<Opponent>,
    /// The parsed seats, keyed by their text: a large cache for short texts, and a small one for long texts.
    by_text: [Cache<String, Arc<SpotSeat>>; 2],
    by_cards: Cache<Hand, Arc<SpotSeat>>,
    /// The exact results of whole matchups, keyed by the seats' text and the board. `None` marks a sampled matchup.
    answers: Cache<(String, Hand), Option<Answer>>,
    /// The error for a range file that the results would overwrite. It is kept here so that it fails the job, since an
    /// ordinary bad line could be skipped.
    overwrite_error: OnceLock<FileError>,
}

impl Step for SpotStep<'_> {
    type Tally = SpotTotals;

    const SCHEMA: Schema = Schema::SPOT;
    const FIELDS: &'static [&'static str] = &["method", "equities", "error"];
    const COUNTS_LINES: bool = true;

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut SpotTotals,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        // The multiplier is odd and large, so that runs with nearby seeds share no random stream.
        let seed = self.spots.seed.wrapping_add(page.serial(line).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let (answer, is_single_seat) = match record {
            Record::Spot { seats, board } => {
                let word = |error: EquityError| {
                    with_advice(error.to_string(), seats.last().copied().filter(|_| board.is_empty()))
                };
                (self.of_cards(seats, board, seed).map_err(word), seats.len() == 1)
            }
            Record::WrittenSpot(text) => {
                let last_word =
                    || text.rsplit([' ', '|']).next()?.parse().ok().filter(|_| !text.contains('/'));
                (
                    self.of_text(text, seed).map_err(|cause| with_advice(cause, last_word())),
                    !text.contains('|'),
                )
            }
            Record::Bad(cause) => {
                match self.is_array {
                    true => page.out.push(&f64::NAN.to_le_bytes()),
                    false => page.mark(line, cause),
                }
                return Ok(());
            }
            _ => return Err(Unwanted),
        };
        let (method, equities) = answer.map_err(Refusal::Bad)?;
        tally.spots += 1;
        tally.sampled += u64::from(method == Method::Sampled);
        tally.single_seat += u64::from(is_single_seat);
        if self.is_array {
            page.out.push(&equities[0].to_le_bytes());
        } else if page.is_text() {
            for (equity, place) in equities.iter().zip(1..) {
                page.out.push(&to_six_places(*equity, if place == equities.len() { b'\n' } else { b' ' }));
            }
        } else if page.layout.format.is_some() {
            let method = if method == Method::Exact { Name::new("exact") } else { Name::new("sampled") };
            page.write(line, 1, |_, record| {
                record.name("method", &method);
                record.list("equities", equities.iter().copied().map(Item::Share));
                record.no_error();
            });
        }
        Ok(())
    }
}

/// Adds a hint about the missing `/` to an error, if `last_cards` could have been meant as the line's board.
fn with_advice(cause: String, last_cards: Option<Hand>) -> String {
    match last_cards.filter(|cards| BOARD.allows(cards.len())) {
        Some(board) => format!("{cause}; if {board} is the board, put / before it"),
        None => cause,
    }
}

/// Formats `share` with six decimals, followed by `end`. Standard float formatting is slower than counting a river.
fn to_six_places(share: f64, end: u8) -> [u8; 9] {
    let millionths = (share * 1e6 + 0.5) as u32;
    let digit = |place: u32| b'0' + (millionths / 10u32.pow(place) % 10) as u8;
    [digit(6), b'.', digit(5), digit(4), digit(3), digit(2), digit(1), digit(0), end]
}

impl SpotStep<'_> {
    fn of_cards(&self, seats: &[Hand], board: Hand, seed: u64) -> Result<Answer, EquityError> {
        let seat =
            |hand| self.by_cards.get(hand, || SpotSeat::new(HandRange::of_hand(hand), self.anyone.as_ref()));
        let quickly = match *seats {
            [hole] => heads_up(hole, &self.against, board),
            [hole, other] => heads_up(hole, &seat(other), board),
            _ => None,
        };
        quickly.unwrap_or_else(|| {
            self.matchup(seats.iter().copied().map(HandRange::of_hand).collect(), board, seed)
        })
    }

    fn of_text(&self, line: &str, seed: u64) -> Result<Answer, String> {
        let (texts, board) = written::split(self.game, line)?;
        let seat = |(text, number): (&str, usize)| {
            let read = || {
                self.range(text)
                    .map(|range| SpotSeat::new(range.order(self.spots.order.clone()), self.anyone.as_ref()))
            };
            self.by_text[usize::from(text.len() > SHORT_TEXT)]
                .try_get(text.to_owned(), read)
                .map_err(|cause| format!("seat {number}: {cause}"))
        };
        // A file can have more distinct first hands than the cache holds, so parse the first hand directly.
        let hole = texts[0].parse::<Hand>().ok().filter(|_| texts.len() == 2);
        let other = hole.map(|_| seat((texts[1], 2))).transpose()?;
        let answer = match hole.zip(other).and_then(|(hole, other)| heads_up(hole, &other, board)) {
            Some(answer) => answer,
            None => {
                let seats = texts.into_iter().zip(1..).map(|text| seat(text).map(|seat| seat.range.clone()));
                self.matchup(seats.try_collect()?, board, seed)
            }
        };
        answer.map_err(|error| error.to_string())
    }

    fn range(&self, seat: &str) -> Result<HandRange, String> {
        let Some(file) = seat.strip_prefix('@').filter(|path| !path.is_empty()).map(Input::from) else {
            return HandRange::parse_for(self.game, seat).map_err(|error| error.to_string());
        };
        if let Some(results) = &self.spots.results
            && let Err(error) = Output::spare([&file], Some(results))
        {
            self.overwrite_error.get_or_init(|| error);
        }
        HandRange::read_for(self.game, file).map_err(|error| error.to_string())
    }

    fn matchup(&self, mut seats: Vec<HandRange>, board: Hand, seed: u64) -> Result<Answer, EquityError> {
        let (key, &Spots { dead, effort, ref against, .. }) = (seats.iter().join("|"), self.spots);
        seats.extend((seats.len() == 1).then(|| against.clone()));
        let matchup =
            Matchup::new(self.game.rules(), seats).game(self.game).board(board).dead(dead).run(&self.run);
        let answer = |equity: Equity| (equity.method, equity.seats.iter().map(|seat| seat.equity).collect());
        let count = || matchup.is_exact(effort)?.then(|| matchup.exact().map(answer)).transpose();
        let exact = if key.len() > SHORT_TEXT { count() } else { self.answers.try_get((key, board), count) }?;
        exact.map_or_else(|| matchup.equity(effort, seed).map(answer), Ok)
    }
}

/// Computes the equities by the fast path. Returns `None` unless `hole` is a hold'em hand and `other` has an opponent.
fn heads_up(hole: Hand, other: &SpotSeat, board: Hand) -> Option<Result<Answer, EquityError>> {
    let opponent = other.opponent.as_ref().filter(|_| HOLDEM_HOLE.allows(hole.len()))?;
    Some(opponent.equities(hole, board).map(|equities| (Method::Exact, equities.into_iter().collect())))
}
