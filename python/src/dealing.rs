//! Generates seeded deals, and tricky deals that test evaluators.

use croupier::{Dealer, Format, HandRange, Seating};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::equity::hand_order;
use crate::files::raise;
use crate::waiting::interruptible;
use crate::{GameOptions, invalid, parsed};

/// The fields of `Table` in `_tables.py`.
#[derive(FromPyObject)]
pub struct Table {
    played: GameOptions,
    seats: Option<usize>,
    hold: Vec<String>,
    board: Option<Board>,
    dead: String,
    order: Option<std::path::PathBuf>,
}

#[derive(FromPyObject)]
enum Board {
    Size(usize),
    Cards(String),
}

impl Table {
    pub fn laid(&self) -> PyResult<croupier::Table> {
        let named = |argument| move |error| invalid(format_args!("{argument}: {error}"));
        let (game, order) = (self.played.game()?, hand_order(self.order.as_ref())?);
        let mut table = self.seats.into_iter().fold(croupier::Table::new(game), croupier::Table::seats);
        for text in &self.hold {
            table = match text.strip_prefix('@') {
                Some(path) => {
                    table.range(HandRange::read_for(game, path).map_err(raise)?.order(order.clone()))
                }
                None => table
                    .hold_text(text, order.clone())
                    .map_err(|error| invalid(format_args!("hold: {error}")))?,
            };
        }
        let table = match &self.board {
            None => table,
            Some(Board::Size(cards)) => table.board_size(*cards),
            Some(Board::Cards(cards)) => table.board(cards.parse().map_err(named("board"))?),
        };
        Ok(table.dead(self.dead.parse().map_err(named("dead"))?))
    }

    fn seating(&self) -> PyResult<Seating> {
        self.laid()?.seating().map_err(invalid)
    }

    fn dealer(&self, tricky: bool, seed: u64) -> PyResult<Dealer> {
        let table = self.laid()?;
        if tricky { table.tricky(seed) } else { table.seeded(seed) }.map_err(invalid)
    }
}

/// Returns the number of seats, and of cards in each seat and on the board.
#[pyfunction]
pub fn seating(table: Table) -> PyResult<(usize, usize, usize)> {
    table.seating().map(|seating| (seating.seats, seating.hole, seating.board))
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

/// Returns deals as lines of text. `numbers` holds how many deals to skip and how many to write.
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
