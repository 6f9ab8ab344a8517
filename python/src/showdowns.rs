//! Any number of seats.

use croupier::{Deal, Game, Seating};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::rows::{Fault, PART, each_part, fill};
use crate::{invalid, report};

#[pyfunction]
pub fn showdown_lines(
    python: Python<'_>,
    lines: Vec<PyBackedStr>,
    multi_deck: bool,
    rules: &str,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let (rules, mut showdowns) = (crate::rules(rules)?, vec![None; lines.len()]);
    fill(python, threads, &mut showdowns, |rows, places| {
        rows.zip(places).try_for_each(|(row, place)| {
            let deal =
                Deal::parse(&*lines[row], rules, multi_deck).map_err(|cause| Fault::new(row, cause))?;
            *place = Some(deal.showdown());
            let advice =
                "this is one seat; part seats with |, or give a list of them with board=, which may be \"\"";
            if deal.seats().len() == 1 { Err(Fault::new(row, advice)) } else { Ok(()) }
        })
    })?;
    report(python, &showdowns)
}

/// `sizes` are the number of seats, the cards of each, and those of the board.
#[pyfunction]
pub fn showdown_ids(
    python: Python<'_>,
    ids: PyReadonlyArray1<'_, u8>,
    sizes: [usize; 3],
    rules: &str,
    threads: Option<i64>,
    mut scores: PyReadwriteArray1<'_, u32>,
    mut shares: PyReadwriteArray1<'_, f64>,
) -> PyResult<()> {
    let [seats, hole, board] = sizes;
    let seating = Seating::new(seats, hole, board).map_err(invalid)?;
    let game = Game::guess(hole, board).map_err(invalid)?.under(crate::rules(rules)?);
    let results =
        scores.as_slice_mut()?.chunks_mut(PART * seats).zip(shares.as_slice_mut()?.chunks_mut(PART * seats));
    each_part(
        python,
        threads,
        ids.as_slice()?.chunks(PART * seating.cards()).zip(results),
        |first, (ids, (scores, shares))| {
            game.showdown_all(ids, seating, bytemuck::cast_slice_mut(scores), shares)
                .map_err(|error| Fault::in_batch(first, error))
        },
    )
}
