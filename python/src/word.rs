//! The letter-deletion game.

use std::time::Duration;

use croupier::word::{self, Level, MOST_LETTERS, Match, Replay, Solver, Subsequence};
use pyo3::prelude::*;

use crate::waiting::interruptible;
use crate::{invalid, one_of, report};

/// The time limit of a search in seconds, and its number of threads.
type Limits = (f64, Option<i64>);

fn search<R: Send>(
    python: Python<'_>,
    (seconds, threads): Limits,
    job: impl FnOnce(&Solver) -> R + Send,
) -> PyResult<R> {
    let limit = Duration::try_from_secs_f64(seconds.clamp(-1.0, 1e18))
        .map_err(|_| invalid("time_limit must be a number of seconds"))?;
    let run = crate::run(threads)?;
    let solver = Solver::new().time_limit(limit).run(&run);
    interruptible(python, &run, || job(&solver))
}

#[pyfunction]
pub fn solve_word(python: Python<'_>, word: &str, moves: bool, limits: Limits) -> PyResult<Py<PyAny>> {
    report(python, &search(python, limits, |solver| solver.solve(word, moves))?.map_err(invalid)?)
}

/// Chooses a move, and returns its 1-based position and whether it is a guess.
#[pyfunction]
pub fn choose_move(
    python: Python<'_>,
    word: &str,
    level: &str,
    seed: u64,
    limits: Limits,
) -> PyResult<Option<(usize, bool)>> {
    let (word, level): (_, Level) = (word::letters(word).map_err(invalid)?, one_of("level", level)?);
    let chosen = search(python, limits, |solver| level.choose(&word, solver, seed))?;
    Ok(chosen.map(|chosen| (chosen.position + 1, chosen.is_guess)))
}

#[pyfunction]
pub fn play_match(
    python: Python<'_>,
    levels: [String; 2],
    games: u64,
    length: usize,
    seed: u64,
    limits: Limits,
) -> PyResult<Py<PyAny>> {
    if length > MOST_LETTERS {
        return Err(invalid(word::WordError::TooLong));
    }
    let contest = Match::new(one_of("first", &levels[0])?, one_of("second", &levels[1])?, length, seed);
    report(python, &search(python, limits, |solver| contest.play(games, solver))?)
}

#[pyfunction]
pub fn replay(python: Python<'_>, word: &str, positions: Vec<usize>) -> PyResult<Py<PyAny>> {
    report(python, &python.detach(|| Replay::new(word, &positions)).map_err(invalid)?)
}

#[pyfunction]
pub fn longest_increasing(python: Python<'_>, word: &str) -> PyResult<Py<PyAny>> {
    report(python, &python.detach(|| Subsequence::longest(word)).map_err(invalid)?)
}
