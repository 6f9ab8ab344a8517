//! Showdowns between any number of seats.

use croupier::{Deal, Score, Seating};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::columns::Column;
use crate::rows::{CAUTIOUS_BATCH, Fault, PART, Settings, cause, each_part, fill};
use crate::scoring::refused_row;
use crate::{GameOptions, invalid, report};

#[pyfunction]
pub fn showdown_lines(
    python: Python<'_>,
    lines: &Column,
    multi_deck: bool,
    played: GameOptions,
    settings: Settings,
) -> PyResult<Py<PyAny>> {
    const ONE_SEAT: &str =
        "this is one seat; part seats with |, or give a list of them with board=, which may be \"\"";
    let (game, mut showdowns) = (played.game()?, vec![None; lines.len()]);
    fill(python, settings.threads, &mut showdowns, |rows, places| {
        let mut ids = Vec::new();
        rows.zip(places).try_for_each(|(row, place)| {
            let deal =
                lines.text(row, &mut ids).and_then(|line| Deal::parse(line, game, multi_deck).map_err(cause));
            let showdown = deal.and_then(|deal| match deal.seats() {
                [_] => Err(ONE_SEAT.into()),
                _ => Ok(Some(deal.showdown())),
            });
            settings.settle(row, showdown, None).map(|showdown| *place = showdown)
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
    settings: Settings,
    mut scores: [PyReadwriteArray1<'_, u32>; 2],
    mut shares: PyReadwriteArray1<'_, f64>,
) -> PyResult<bool> {
    let (game, [seats, hole, board]) = (played.game()?, sizes);
    let seating = game.with_cards(hole).and_then(|game| game.seating(seats, Some(board))).map_err(invalid)?;
    let [highs, lows] =
        scores.each_mut().map(|scores| scores.as_slice_mut().map(|scores| scores.chunks_mut(PART * seats)));
    let results = highs?.zip(lows?).zip(shares.as_slice_mut()?.chunks_mut(PART * seats));
    let parts = ids.as_slice()?.chunks(PART * seating.cards()).zip(results);
    each_part(python, settings.threads, parts, |first, (ids, ((highs, lows), shares))| {
        let [highs, lows] = [highs, lows].map(bytemuck::cast_slice_mut);
        if settings.marks {
            show_down_or_mark(seating, ids, [highs, lows], shares);
            return Ok(());
        }
        seating.showdown_all(ids, highs, lows, shares).map_err(|error| Fault::in_batch(first, error))
    })?;
    Ok(game.is_hi_lo())
}

/// Does [`Seating::showdown_all`], but gives the seats of a bad deal no score and a share of NaN.
fn show_down_or_mark(seating: Seating, ids: &[u8], [highs, lows]: [&mut [Score]; 2], shares: &mut [f64]) {
    let (deals, mut done, mut size) = (shares.len() / seating.seats, 0, PART);
    while done < deals {
        let end = deals.min(done + size);
        let (ids, seats) =
            (&ids[done * seating.cards()..end * seating.cards()], done * seating.seats..end * seating.seats);
        let (highs, lows, shares) = (&mut highs[seats.clone()], &mut lows[seats.clone()], &mut shares[seats]);
        (done, size) = match seating.showdown_all(ids, highs, lows, shares).map_err(refused_row) {
            Ok(()) => (end, CAUTIOUS_BATCH.max(2 * size)),
            Err(0) => {
                [highs, lows].into_iter().for_each(|scores| scores[..seating.seats].fill(Score::default()));
                shares[..seating.seats].fill(f64::NAN);
                (done + 1, CAUTIOUS_BATCH)
            }
            // The deals before a bad one have no shares yet, so they are played again without it.
            Err(good_deals) => (done, good_deals),
        };
    }
}
