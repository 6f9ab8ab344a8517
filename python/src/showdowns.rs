//! Showdowns between any number of seats.

use croupier::Deal;
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::rows::{Fault, PART, each_part, fill};
use crate::{GameOptions, invalid, report};

#[pyfunction]
pub fn showdown_lines(
    python: Python<'_>,
    lines: Vec<PyBackedStr>,
    multi_deck: bool,
    played: GameOptions,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let (game, mut showdowns) = (played.game()?, vec![None; lines.len()]);
    fill(python, threads, &mut showdowns, |rows, places| {
        rows.zip(places).try_for_each(|(row, place)| {
            let deal = Deal::parse(&*lines[row], game, multi_deck).map_err(|cause| Fault::new(row, cause))?;
            *place = Some(deal.showdown());
            let advice =
                "this is one seat; part seats with |, or give a list of them with board=, which may be \"\"";
            if deal.seats().len() == 1 { Err(Fault::new(row, advice)) } else { Ok(()) }
        })
    })?;
    report(python, &showdowns)
}

/// Evaluates showdowns given as rows of ids, and returns whether the game is hi-lo. `sizes` holds the number
/// of seats, the cards per seat and the cards on the board. `scores` receives the high and the low scores.
/// The low scores are left unchanged unless the game is hi-lo.
#[pyfunction]
pub fn showdown_ids(
    python: Python<'_>,
    ids: PyReadonlyArray1<'_, u8>,
    sizes: [usize; 3],
    played: GameOptions,
    threads: Option<i64>,
    mut scores: [PyReadwriteArray1<'_, u32>; 2],
    mut shares: PyReadwriteArray1<'_, f64>,
) -> PyResult<bool> {
    let (game, [seats, hole, board]) = (played.game()?, sizes);
    let seating = game.with_cards(hole).and_then(|game| game.seating(seats, Some(board))).map_err(invalid)?;
    let [highs, lows] =
        scores.each_mut().map(|scores| scores.as_slice_mut().map(|scores| scores.chunks_mut(PART * seats)));
    let results = highs?.zip(lows?).zip(shares.as_slice_mut()?.chunks_mut(PART * seats));
    let parts = ids.as_slice()?.chunks(PART * seating.cards()).zip(results);
    each_part(python, threads, parts, |first, (ids, ((highs, lows), shares))| {
        let [highs, lows] = [highs, lows].map(bytemuck::cast_slice_mut);
        seating.showdown_all(ids, highs, lows, shares).map_err(|error| Fault::in_batch(first, error))
    })?;
    Ok(game.is_hi_lo())
}
