//! Seeded and tricky deals.

use croupier::{Dealer, Format, Seating};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::files::raise;
use crate::waiting::interruptible;
use crate::{Played, invalid, parsed};

/// A game, its seats, and perhaps the cards of its board.
#[derive(FromPyObject)]
pub struct Table(Played, usize, Option<usize>);

impl Table {
    fn seating(&self) -> PyResult<Seating> {
        self.0.game()?.seating(self.1, self.2).map_err(invalid)
    }

    fn dealer(&self, tricky: bool, seed: u64) -> PyResult<Dealer> {
        let seating = self.seating()?;
        match tricky {
            true => Dealer::tricky_for(seating, seed).map_err(invalid),
            false => Dealer::seeded(seating.game.rules(), seating.cards(), seed).map_err(invalid),
        }
    }
}

/// The cards of each seat, and of the board.
#[pyfunction]
pub fn seating(table: Table) -> PyResult<(usize, usize)> {
    table.seating().map(|seating| (seating.hole, seating.board))
}

#[pyfunction]
pub fn deal(
    python: Python<'_>,
    table: Table,
    tricky: bool,
    seed: u64,
    skip: u64,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    let (dealer, run, ids) = (table.dealer(tricky, seed)?, crate::run(threads)?, out.as_slice_mut()?);
    interruptible(python, &run, || dealer.run(&run).fill(skip, ids))?.map_err(invalid)
}

/// `numbers` are how many deals to skip, and how many to write.
#[pyfunction]
pub fn deal_lines(
    python: Python<'_>,
    table: Table,
    tricky: bool,
    seed: u64,
    numbers: (u64, u64),
    spelling: &str,
    threads: Option<i64>,
) -> PyResult<String> {
    let (seating, run, mut text) = (table.seating()?, crate::run(threads)?, Vec::new());
    let dealer = table.dealer(tricky, seed)?.spelling(parsed(Some(spelling))?).run(&run);
    interruptible(python, &run, || dealer.write(numbers.0, numbers.1, seating, Format::Text, &mut text))?
        .map_err(raise)?;
    String::from_utf8(text).map_err(invalid)
}
