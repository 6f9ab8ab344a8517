//! Turns a column into rows of ids, in the order written.

use croupier::{Card, Deal, Notation};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::columns::{Cell, Column};
use crate::rows::{Cause, PART, Settings, cause, each_part};
use crate::text::{CARD_LETTERS, NO_CARD, Scan};
use crate::{invalid, one_of};

/// Returns the ids of every row, and the number in each. A row that is marked as bad has no valid id.
#[pyfunction]
pub fn parse_rows<'py>(
    python: Python<'py>,
    column: &Column,
    notation: &str,
    settings: Settings,
) -> PyResult<(Bound<'py, PyArray1<u8>>, usize)> {
    let notation = match one_of("notation", notation)? {
        Notation::Uci => return Err(invalid("notation=\"uci\" is for files")),
        notation => notation,
    };
    let mut parser = RowParser::new(column, notation);
    let widths = (0..column.len()).filter_map(|row| match parser.parse(row, <[u8]>::len) {
        Ok(0) | Err(_) if settings.marks => None,
        width => Some(width.unwrap_or(0)),
    });
    // When bad rows are marked, a bad first row must not set the width that the good rows are held to.
    let widths: Vec<_> = widths.take(if settings.marks { 500 } else { 1 }).collect();
    let rows_of = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let width = widths.iter().copied().rev().max_by_key(rows_of).unwrap_or(0);
    let array = PyArray1::from_vec(python, vec![NO_CARD; column.len() * width]);
    let mut ids = array.try_readwrite()?;
    let mut chunks = ids.as_slice_mut()?.chunks_mut(PART * width.max(1));
    // Rows of no cards have no chunks, but they must still be read.
    let parts = (0..column.len().div_ceil(PART)).map(|_| chunks.next().unwrap_or_default());
    each_part(python, settings.threads, parts, |first, ids| {
        let mut parser = RowParser::new(column, notation);
        (first..column.len().min(first + PART)).try_for_each(|row| {
            let copied = parser.parse(row, |own| {
                if own.len() != width {
                    return Err(cause(format_args!("it has {} cards, but the first has {width}", own.len())));
                }
                ids[(row - first) * width..][..width].copy_from_slice(own);
                Ok(())
            });
            settings.settle(row, copied.flatten(), ())
        })
    })?;
    Ok((array, width))
}

#[pyfunction]
pub fn is_card(text: &str) -> bool {
    CARD_LETTERS.id(text.as_bytes()) != NO_CARD
}

struct RowParser<'a> {
    column: &'a Column,
    notation: Notation,
    ids: Vec<u8>,
}

impl<'a> RowParser<'a> {
    fn new(column: &'a Column, notation: Notation) -> RowParser<'a> {
        RowParser { column, notation, ids: Vec::new() }
    }

    fn parse<T>(&mut self, row: usize, take: impl FnOnce(&[u8]) -> T) -> Result<T, Cause> {
        let cards = match (self.column.cell(row, &mut self.ids)?, self.notation) {
            (Cell::Ids(ids), _) => {
                ids.iter().try_for_each(|&id| Card::from_id(id).map(drop)).map_err(cause)?;
                return Ok(take(ids));
            }
            (Cell::Text(text), Notation::Cards) if let Some(scan) = Scan::of(text.bytes()) => {
                return Ok(take(scan.ids()));
            }
            (Cell::Text(text), Notation::Cards) => {
                Card::parse_all(&String::from_utf8_lossy(text.bytes()).replace(['|', '/'], " "))
                    .map_err(cause)?
            }
            (Cell::Text(text), notation) => Deal::parse_cards(text.bytes(), notation).map_err(cause)?,
        };
        Ok(take(&cards.into_iter().map(Card::id).collect::<Vec<_>>()))
    }
}
