//! Ranges and equity.

use std::io;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use croupier::{
    Card, Effort, EquityError, Game, Hand, HandOrder, HandRange, Matchup, Opponent, Street, Strength,
};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::block::{Block, each_block, strays_of_both};
use crate::files::raise;
use crate::hands::{Array, SpotReader};
use crate::rows::{Cause, Fault, PART, Settings, cause, each_part, fill, in_batches};
use crate::scoring::refused_row;
use crate::waiting::interruptible;
use crate::{GameOptions, invalid, one_of, report};

#[derive(FromPyObject)]
pub enum Seat {
    Text(String),
    Weights(Vec<(String, f64)>),
}

impl Seat {
    /// Builds the seat's range in `game`. `which` is the prefix of the message if the range does not parse.
    fn range(&self, game: Game, order: &Option<HandOrder>, which: &str) -> PyResult<HandRange> {
        let range = match self {
            Seat::Text(text) if let Some(path) = text.strip_prefix('@') => {
                Ok(HandRange::read_for(game, path).map_err(raise)?)
            }
            Seat::Text(text) => HandRange::parse_for(game, text),
            Seat::Weights(weights) => {
                HandRange::from_weights_for(game, weights.iter().map(|(hands, weight)| (&**hands, *weight)))
            }
        };
        Ok(range.map_err(|error| invalid(format_args!("{which}{error}")))?.order(order.clone()))
    }
}

/// Reads the order that the argument `order` names.
pub fn hand_order(path: Option<&PathBuf>) -> PyResult<Option<HandOrder>> {
    path.map(|path| HandOrder::read(path.as_path())).transpose().map_err(raise)
}

#[pyfunction]
pub fn omaha_range(
    python: Python<'_>,
    seat: Seat,
    played: GameOptions,
    dead: &str,
    order: Option<PathBuf>,
) -> PyResult<Py<PyAny>> {
    let (game, dead) = (played.game()?, cards(dead)?);
    let range = seat.range(game, &hand_order(order.as_ref())?, "")?;
    let game = range
        .omaha_game(game)
        .map_err(invalid)?
        .ok_or_else(|| invalid(format_args!("{game} is not Omaha")))?;
    report(python, &python.detach(|| range.list_omaha(game, dead)).map_err(invalid)?)
}

/// A two-card hand in a range: the higher card id, the lower card id and the hand's weight.
type Weighed = (u8, u8, f64);

#[pyfunction]
pub fn range_hands(seat: Seat, dead: &str) -> PyResult<Vec<Weighed>> {
    let range = seat.range(Game::GUESSED, &None, "")?;
    let hands = range.list(cards(dead)?).map_err(invalid)?.hands.into_iter().filter_map(|held| {
        let mut ids = held.hand.iter().map(Card::id);
        Some((ids.next()?, ids.next()?, held.weight))
    });
    Ok(hands.collect())
}

fn cards(text: &str) -> PyResult<Hand> {
    Hand::parse_board(text).map_err(invalid)
}

/// Computes each seat's equity. `method` holds whether to enumerate exactly (`None` chooses automatically),
/// how many deals to sample, what to break the result down by, and the order of percentages.
#[pyfunction]
pub fn equity(
    python: Python<'_>,
    seats: Vec<Seat>,
    board_and_dead: [String; 2],
    played: GameOptions,
    method: (Option<bool>, Option<u64>, Option<String>, Option<PathBuf>),
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    /// An exact calculation that is faster than this runs without a second thread to watch for Ctrl-C.
    const MOMENT: Duration = Duration::from_millis(10);
    let (game, (exact, deals, each, order)) = (played.game()?, method);
    let order = hand_order(order.as_ref())?;
    let ranges =
        seats.iter().zip(1..).map(|(seat, number)| seat.range(game, &order, &format!("seat {number}: ")));
    let (ranges, run) = (ranges.collect::<PyResult<Vec<_>>>()?, crate::run(threads)?);
    let [board, dead] = board_and_dead.map(|text| cards(&text));
    let each = each.map(|each| one_of("each", &each)).transpose()?;
    let matchup =
        Matchup::new(game.rules(), ranges).game(game).board(board?).dead(dead?).each(each).run(&run);
    let effort = Effort::new(exact, deals);
    let may_count = effort == Effort::default() || effort == Effort::EXACT;
    let is_instant = || may_count && matchup.counting_time().is_ok_and(|time| time < MOMENT);
    let equity = match python.detach(|| is_instant().then(|| matchup.exact())) {
        Some(equity) => equity,
        None => interruptible(python, &run, || matchup.equity(effort, seed))?,
    };
    report(python, &equity.map_err(invalid)?)
}

#[pyfunction]
pub fn equities(
    python: Python<'_>,
    cards: [Array<'_>; 2],
    against: Seat,
    rules: &str,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, f64>,
) -> PyResult<()> {
    let (range, run, out) = (
        against.range(Game::HOLDEM, &None, "against: ")?,
        crate::run(settings.threads)?,
        out.as_slice_mut()?,
    );
    let both = [cards[0].hands(out.len())?, cards[1].hands(out.len())?];
    let opponent = Opponent::new(crate::rules(rules)?, range).map_err(invalid)?.run(&run);
    // A row may take anything from 50 ns to 0.1 s. Parts of the square root of the row count suit both extremes.
    let (is_quick, size) = (out.len() <= 1, out.len().isqrt().max(1));
    let job = || {
        let mut reader = SpotReader::new(both);
        opponent.foresee((0..out.len()).map(|row| reader.hole_and_board(row).unwrap_or_default()));
        run.for_each(out.chunks_mut(size).enumerate(), |(number, part)| {
            let mut reader = SpotReader::new(both);
            (number * size..).zip(part).try_for_each(|(row, place)| {
                let equity = reader
                    .hole_and_board(row)
                    .and_then(|(hole, board)| opponent.equity(hole, board).map_err(suggesting_omaha));
                settings.settle(row, equity, f64::NAN).map(|equity| *place = equity)
            })
        })
    };
    if is_quick { python.detach(job) } else { interruptible(python, &run, job)? }?;
    Ok(())
}

/// Works like [`equities`] in any game, with a matchup for each row. `opponents` lists each different table of them,
/// and gives each row's position in that list, unless one table serves all. `method` holds the deals to sample, the seed and the order.
#[pyfunction]
pub fn equities_by_row(
    python: Python<'_>,
    cards: [Array<'_>; 2],
    opponents: (Vec<Vec<Seat>>, Option<PyReadonlyArray1<'_, u32>>),
    played: GameOptions,
    method: (Option<u64>, u64, Option<PathBuf>),
    settings: Settings,
    mut out: PyReadwriteArray1<'_, f64>,
) -> PyResult<()> {
    let (game, run, out) = (played.game()?, crate::run(settings.threads)?, out.as_slice_mut()?);
    let ((deals, seed, order), tables, chosen) =
        (method, opponents.0, opponents.1.as_ref().map(|chosen| chosen.as_slice()).transpose()?);
    let (both, order) =
        ([cards[0].hands(out.len())?, cards[1].hands(out.len())?], hand_order(order.as_ref())?);
    let ranges = |seats: &Vec<Seat>| {
        let ranges = seats
            .iter()
            .map(|seat| seat.range(game, &order, "against: ").map_err(|error| cause(error.value(python))));
        ranges.collect::<Result<Vec<_>, _>>()
    };
    let tables: Vec<_> = tables.iter().map(ranges).collect();
    if let (None, [Err(cause)]) = (chosen, &tables[..]) {
        return Err(invalid(cause));
    }
    let seating = game.seating(2, None).map_err(invalid)?;
    // Rows run in parallel, so each row takes one thread, unless it is the only row.
    let of_row = if out.len() > 1 { run.clone().threads(1) } else { run.clone() };
    let equity = |row: usize| {
        let (hole, board) = SpotReader::new(both).hole_and_board(row)?;
        let others = chosen
            .map_or(Some(&0), |chosen| chosen.get(row))
            .and_then(|&table| tables.get(table as usize))
            .ok_or("it has no opponent")?
            .clone()?;
        // Only stud and draw are played from some of a seat's cards.
        if seating.board > 1 && hole.len() < seating.hole {
            return Err(cause(format_args!(
                "a hand of {game} has {} hole cards, found {}",
                seating.hole,
                hole.len()
            )));
        }
        let own = hole
            .iter()
            .map(|card| card.to_string())
            .collect::<String>()
            .parse::<HandRange>()
            .map_err(cause)?;
        let matchup =
            Matchup::new(game.rules(), [own].into_iter().chain(others)).game(game).board(board).run(&of_row);
        // Each row has a stream of its own, so that the rows' errors cancel.
        let seed = seed.wrapping_add((row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        matchup.equity(Effort::new(None, deals), seed).map(|equity| equity.seats[0].equity).map_err(cause)
    };
    let job = || {
        run.for_each(out.iter_mut().enumerate(), |(row, place)| {
            settings.settle(row, equity(row), f64::NAN).map(|equity| *place = equity)
        })
    };
    Ok(interruptible(python, &run, job)??)
}

#[pyfunction]
pub fn index(
    python: Python<'_>,
    cards: [Array<'_>; 2],
    settings: Settings,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    /// The index of a bad row. It is beyond every table, whereas 0 is a hand's.
    const NO_INDEX: u32 = u32::MAX;
    let out = out.as_slice_mut()?;
    let both = [cards[0].hands(out.len())?, cards[1].hands(out.len())?];
    fill(python, settings.threads, out, |rows, numbers| {
        let (mut reader, mut blocks) = (SpotReader::new(both), <[Block; 2]>::default());
        each_block(rows.start, numbers).try_for_each(|(rows, numbers)| {
            reader.gather(rows.clone(), &mut blocks);
            let [holes, boards] = &blocks;
            let batch = |rows: Range<usize>, numbers: &mut _| {
                let street = Street::of_board(boards.layout.width).map_err(|_| 0usize)?;
                street.index_all_ids(holes.ids(rows.clone()), boards.ids(rows), numbers).map_err(refused_row)
            };
            in_batches(&strays_of_both(holes, boards), numbers, batch, |row| {
                let spot = reader.hole_and_board(rows.start + row);
                let number = spot.and_then(|(hole, board)| croupier::index(hole, board).map_err(cause));
                settings.settle(rows.start + row, number, NO_INDEX)
            })
        })
    })
}

/// Converts indices back into cards, and returns the ids and the row width. Each row is two hole cards and
/// then the board, both in descending order of id.
#[pyfunction]
pub fn unindex<'py>(
    python: Python<'py>,
    numbers: PyReadonlyArray1<'_, u32>,
    street: &str,
    threads: Option<i64>,
) -> PyResult<(Bound<'py, PyArray1<u8>>, usize)> {
    let (numbers, street): (_, Street) = (numbers.as_slice()?, one_of("street", street)?);
    let width = 2 + street.cards();
    let mut ids = vec![0; numbers.len() * width];
    each_part(python, threads, ids.chunks_mut(PART * width), |first, part| {
        (first..).zip(part.chunks_exact_mut(width)).try_for_each(|(row, ids)| {
            let (hole, board) =
                croupier::unindex(numbers[row], street).map_err(|cause| Fault::new(row, cause))?;
            ids.iter_mut().zip(hole.iter().chain(board)).for_each(|(id, card)| *id = card.id());
            Ok(())
        })
    })?;
    Ok((PyArray1::from_vec(python, ids), width))
}

/// Computes a hand strength table, and returns it as the bytes of a `.npy` file.
#[pyfunction]
pub fn strength<'py>(
    python: Python<'py>,
    street: &str,
    bins: Option<usize>,
    threads: Option<i64>,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let (run, mut file) = (crate::run(threads)?, Growing(Vec::new()));
    let table = Strength::new(one_of("street", street)?).bins(bins).map_err(invalid)?.run(&run);
    interruptible(python, &run, || table.write_array(&mut file))?.map_err(raise)?;
    Ok(PyArray1::from_vec(python, file.0))
}

/// An in-memory writer that returns an error when allocation fails. A table may be too large for memory, and
/// that must not abort the interpreter.
struct Growing(Vec<u8>);

impl io::Write for Growing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Words the error of a row, whose four to six hole cards were probably meant for Omaha.
fn suggesting_omaha(error: EquityError) -> Cause {
    match error {
        EquityError::Hole(4..=6) => cause(format_args!("{error}; for Omaha, give game=\"omaha\"")),
        other => cause(other),
    }
}
