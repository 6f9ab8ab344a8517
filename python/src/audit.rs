//! Audits of deals in memory.

use croupier::{AuditError, Auditor, Corpus, FileError, Game, Input, Seating};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::columns::Column;
use crate::files::raise;
use crate::rows::{Fault, PART, RowError};
use crate::waiting::interruptible;
use crate::{GameOptions, invalid, keyword, report};

/// Finds the seating whose rows have `width` cards. An incomplete board is considered only if `seats` is given.
fn seating(game: Game, width: usize, seats: Option<usize>) -> PyResult<Seating> {
    let (counts, boards): (_, &[_]) = match seats {
        Some(seats) => (seats..=seats, &[None, Some(5), Some(4), Some(3), Some(1)]),
        None => (1..=width, &[None]),
    };
    let mut tables =
        counts.flat_map(|seats| boards.iter().flat_map(move |&board| game.seating(seats, board)));
    tables.find(|table| table.cards() == width).ok_or_else(|| match seats {
        Some(seats) => {
            invalid(format_args!("a row of {width} cards does not fit seats={seats} in {game}, with a board"))
        }
        None => invalid(format_args!(
            "a row of {width} cards is not seats of {game} and their whole board; \
             give cards= for seats of another size, or seats= for a shorter board"
        )),
    })
}

#[pyfunction]
pub fn audit(
    python: Python<'_>,
    ids: PyReadonlyArray1<'_, u8>,
    width: usize,
    played: GameOptions,
    seats: Option<usize>,
) -> PyResult<Py<PyAny>> {
    let mut auditor = match played.game()? {
        game if game.is_guessed() && seats.is_none() => Auditor::new(game.rules(), width),
        game => Auditor::seated(seating(game, width, seats)?),
    };
    for part in ids.as_slice()?.chunks(PART * width.max(1)) {
        python.check_signals()?;
        python.detach(|| auditor.add(part)).map_err(|error| match error {
            AuditError::Deal { deal, cause } => RowError::new_err((deal, cause.to_string())),
            other => invalid(other),
        })?;
    }
    report(python, &python.detach(|| auditor.report()).map_err(invalid)?)
}

/// Audits lines of text. They are parsed like a file's lines, because their separators and spaces show the seats.
#[pyfunction]
pub fn audit_lines(
    python: Python<'_>,
    column: &Column,
    played: GameOptions,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let (run, mut lines, mut ids) = (crate::run(threads)?, Vec::new(), Vec::new());
    for row in 0..column.len() {
        let line = column.text(row, &mut ids).map_err(|cause| Fault::new(row, cause))?;
        // A line break inside a row would make two deals of it.
        lines.extend(line.iter().map(|&byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte }));
        lines.push(b'\n');
    }
    let corpus = Corpus::new(played.game()?, [Input::Typed(lines)]).spell_settings(keyword).run(&run);
    let audit = interruptible(python, &run, || corpus.audit())?.map_err(|error| match error {
        FileError::Line(bad) => RowError::new_err((bad.line() - 1, bad.cause())),
        other => raise(other),
    })?;
    report(python, &audit)
}

/// Returns whether any row has a `|` or a `/`, which show the seats and the board.
#[pyfunction]
pub fn has_marks(column: &Column) -> bool {
    let mut ids = Vec::new();
    (0..column.len())
        .any(|row| column.text(row, &mut ids).is_ok_and(|line| line.iter().any(|byte| b"|/".contains(byte))))
}
