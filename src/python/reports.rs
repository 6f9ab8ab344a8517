//! Calls whose results are the command line's own JSON.

use std::time::Duration;

use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use super::{interruptible, invalid};
use crate::cli;
use crate::dealing::Dealer;
use crate::equity::{HandRange, Matchup};
use crate::ranking::{Category, CategoryCounts};
use crate::records::Format;
use crate::stats::Stats;
use crate::word::{self, Solver};

/// Without a seed, every hand once.
fn dealer(rules: &str, cards: usize, seed: Option<u64>, threads: Option<i64>) -> PyResult<Dealer> {
    let rules = super::rules(rules)?;
    let dealer =
        seed.map_or_else(|| Dealer::every_hand(rules, cards), |seed| Dealer::seeded(rules, cards, seed));
    Ok(dealer.map_err(invalid)?.threads(super::threads(threads)?))
}

#[pyfunction]
pub fn deal(
    python: Python<'_>,
    rules: &str,
    cards: usize,
    seed: u64,
    skip: u64,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    let (dealer, ids) = (dealer(rules, cards, Some(seed), threads)?, out.as_slice_mut()?);
    interruptible(python, || dealer.fill(skip, ids))?.map_err(invalid)
}

/// In the order of `category_names`.
#[pyfunction]
pub fn count_categories(
    python: Python<'_>,
    rules: &str,
    cards: usize,
    seed: Option<u64>,
    skip: u64,
    count: u64,
    threads: Option<i64>,
) -> PyResult<[u64; 9]> {
    let dealer = dealer(rules, cards, seed, threads)?;
    let numbers =
        dealer.numbers(skip, if seed.is_some() { count } else { dealer.count() }).map_err(invalid)?;
    let counts = interruptible(python, || dealer.count_categories(numbers, &|_| {}))?.map_err(invalid)?;
    Ok(Category::ALL.map(|category| counts[category]))
}

#[pyfunction]
pub fn stats(
    python: Python<'_>,
    rules: &str,
    cards: usize,
    seed: Option<u64>,
    counts: [u64; 9],
) -> PyResult<String> {
    let (rules, mut found) = (super::rules(rules)?, CategoryCounts::default());
    Category::ALL.into_iter().zip(counts).for_each(|(category, count)| found[category] = count);
    Ok(cli::stats::fields(&python.detach(|| Stats::new(rules, cards, seed, found))).to_string())
}

/// `method` is whether to be exact, if that was said, and how many deals to sample.
#[pyfunction]
pub fn equity(
    python: Python<'_>,
    seats: Vec<String>,
    board_and_dead: [String; 2],
    rules: &str,
    method: (Option<bool>, Option<u64>),
    seed: u64,
    threads: Option<i64>,
) -> PyResult<(String, Vec<String>)> {
    let ranges = seats
        .iter()
        .zip(1..)
        .map(|(seat, number)| seat.parse().map_err(|error| invalid(format_args!("seat {number}: {error}"))));
    let ranges: Vec<HandRange> = ranges.collect::<PyResult<_>>()?;
    let notes = ranges.iter().flat_map(|range| range.notes.clone()).collect();
    let [board, dead] = board_and_dead.map(|cards| cli::equity::cards(&cards).map_err(invalid));
    let matchup = Matchup::new(super::rules(rules)?, ranges)
        .board(board?)
        .dead(dead?)
        .threads(super::threads(threads)?);
    let (exact, deals) = method;
    let equity = interruptible(python, || match matchup.should_be_exact(exact, deals)? {
        true => matchup.exact(),
        false => matchup.sample_with_progress(deals, seed, &|_| {}),
    })?;
    Ok((cli::equity::fields(&equity.map_err(invalid)?, Format::Json).to_string(), notes))
}

#[pyfunction]
pub fn solve_word(
    python: Python<'_>,
    text: &str,
    moves: bool,
    time_limit: f64,
    threads: Option<i64>,
) -> PyResult<String> {
    let word = word::letters(text).map_err(invalid)?;
    let solver = Solver::new()
        .time_limit(Duration::try_from_secs_f64(time_limit).map_err(invalid)?)
        .threads(super::threads(threads)?);
    let answer = interruptible(python, || cli::word::solve::solve(&solver, &word, moves))?;
    Ok(cli::word::solve::fields(&word, answer, moves).to_string())
}
