//! Many hands, in each form that they come in.

use croupier::{Game, Hand};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::columns::{Cell, Column};
use crate::invalid;
use crate::rows::{Cause, IdRows, cause};
use crate::text::TextReader;

#[derive(FromPyObject)]
pub enum Array<'py> {
    Column(Bound<'py, Column>),
    /// The fields of an [`IdRows`].
    Ids(PyReadonlyArray1<'py, u8>, usize, usize, usize),
    Masks(PyReadonlyArray1<'py, u64>),
}

#[derive(Clone, Copy)]
pub enum Hands<'a> {
    Ids(IdRows<'a>),
    Masks(&'a [u64]),
    Column(&'a Column),
}

impl Array<'_> {
    pub fn hands(&self, rows: usize) -> PyResult<Hands<'_>> {
        let hands = match *self {
            Array::Ids(ref span, width, row_stride, card_stride) => {
                Some(IdRows { span: span.as_slice()?, width, row_stride, card_stride })
                    .filter(|ids| ids.holds(rows))
                    .map(Hands::Ids)
            }
            Array::Masks(ref masks) => masks.as_slice()?.get(..rows).map(Hands::Masks),
            Array::Column(ref column) => {
                Some(column.get()).filter(|column| column.len() == rows).map(Hands::Column)
            }
        };
        hands.ok_or_else(|| invalid("the arrays do not have the same number of rows"))
    }
}

/// The cards of one row.
pub enum Row<'a> {
    /// Ids in their given order. They have not been checked.
    Ids(&'a [u8]),
    /// The hole cards and the board. The cards of a mask are all hole cards.
    Split([Hand; 2]),
}

/// Reads rows one at a time.
pub struct RowReader<'a> {
    pub hands: Hands<'a>,
    pub text: TextReader,
    ids: Vec<u8>,
}

impl<'a> RowReader<'a> {
    /// Strings are read as whole hands of `game` or, with no game, as plain sets of cards.
    pub fn new(hands: Hands<'a>, game: Option<Game>) -> RowReader<'a> {
        RowReader { hands, text: TextReader::new(game), ids: Vec::new() }
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> Result<Row<'_>, Cause> {
        Ok(match self.hands {
            Hands::Ids(all) => Row::Ids(all.row(row, &mut self.ids)),
            Hands::Masks(masks) => Row::Split([Hand::from_mask(masks[row]).map_err(cause)?, Hand::EMPTY]),
            Hands::Column(column) => match column.cell(row, &mut self.ids)? {
                Cell::Ids(ids) => Row::Ids(ids),
                Cell::Text(text) => Row::Split(self.text.read(text)?),
            },
        })
    }

    /// Returns the ids of a row of an array of ids, without checking them.
    #[inline(always)]
    pub fn ids(&mut self, row: usize) -> Option<&[u8]> {
        let Hands::Ids(all) = self.hands else { return None };
        Some(all.row(row, &mut self.ids))
    }

    /// Returns all the cards of a row, and its board: the cards written after a `/`. Any number will do.
    #[inline(always)]
    pub fn cards_and_board(&mut self, row: usize) -> Result<[Hand; 2], Cause> {
        match self.row(row)? {
            Row::Ids(ids) => Ok([Hand::from_ids(ids).map_err(cause)?, Hand::EMPTY]),
            Row::Split([hole, board]) => Ok([hole | board, board]),
        }
    }
}

/// Reads hole cards and boards that are given apart.
pub struct SpotReader<'a>(pub [RowReader<'a>; 2]);

impl<'a> SpotReader<'a> {
    pub fn new(both: [Hands<'a>; 2]) -> SpotReader<'a> {
        SpotReader(both.map(|hands| RowReader::new(hands, None)))
    }

    #[inline(always)]
    pub fn hole_and_board(&mut self, row: usize) -> Result<(Hand, Hand), Cause> {
        let [holes, boards] = &mut self.0;
        Ok((holes.cards_and_board(row)?[0], boards.cards_and_board(row)?[0]))
    }
}
