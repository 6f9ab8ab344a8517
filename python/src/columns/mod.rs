//! Columns in which each row is a string, or a list of cards or of ids. They come from Arrow or from Python objects.

mod arrow;
mod capsule;
mod integers;
mod objects;

use std::fmt::Display;
use std::ops::Range;

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::UInt64Type;
use arrow_schema::{DataType, Field};
use croupier::text::excerpt;
use croupier::{Card, CardError};
use numpy::PyArray1;
use pyo3::prelude::*;

use self::arrow::ArrowCells;
pub use self::objects::is_integer;
use self::objects::{Items, ObjectCells};
use crate::invalid;
use crate::rows::{Cause, cause};
use crate::text::{CARD_LETTERS, NO_CARD, Text};

const MISSING: Cause = Cause::Borrowed("a value is missing");

/// What one row holds.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(Text<'a>),
    /// The cards of a list. They may still be repeated, or above 51.
    Ids(&'a [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Strings,
    /// Lists of strings, each of which is one card.
    Cards,
    /// Lists of integers.
    Ids,
}

impl Kind {
    fn of(data: &DataType) -> Option<Kind> {
        match data {
            DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View => Some(Kind::Strings),
            DataType::Dictionary(_, entries) => Kind::of(entries),
            DataType::List(items) | DataType::LargeList(items) | DataType::FixedSizeList(items, _) => {
                match items.data_type() {
                    items if items.is_integer() => Some(Kind::Ids),
                    items => (Kind::of(items)? == Kind::Strings).then_some(Kind::Cards),
                }
            }
            _ => None,
        }
    }
}

pub enum Chunk {
    Arrow(ArrowCells),
    Objects(ObjectCells),
    /// The rows of another column at these places, over and over.
    Picked(Py<Column>, Vec<usize>),
}

impl Chunk {
    /// Returns what a row holds. The ids of a list may be put in `ids`.
    #[inline]
    pub fn cell<'a>(&'a self, row: usize, ids: &'a mut Vec<u8>) -> Result<Cell<'a>, Cause> {
        match self {
            Chunk::Arrow(cells) => cells.cell(row, ids),
            Chunk::Objects(cells) => cells.cell(row),
            Chunk::Picked(column, places) => column.get().cell(places[row % places.len()], ids),
        }
    }

    /// Fills `texts` with the strings of the rows from `first` on, with `None` for a row that is not a string.
    pub fn texts<'a>(&'a self, first: usize, texts: &mut [Option<Text<'a>>]) {
        match self {
            Chunk::Arrow(cells) => cells.texts(first, texts),
            Chunk::Objects(cells) => (first..).zip(texts).for_each(|(row, text)| *text = cells.text(row)),
            Chunk::Picked(column, places) => {
                for (row, text) in (first..).zip(texts.chunks_mut(1)) {
                    let place = places[row % places.len()];
                    column
                        .get()
                        .pieces(place..place + 1)
                        .for_each(|(chunk, rows)| chunk.texts(rows.start, text));
                }
            }
        }
    }

    /// Calls `visit` with the ids of each of `rows`, or with `None` for a row that is not a list. An item that is not a
    /// card may give an id above 51.
    #[inline]
    pub fn each_list(&self, rows: Range<usize>, ids: &mut Vec<u8>, mut visit: impl FnMut(Option<&[u8]>)) {
        if let Chunk::Arrow(cells) = self
            && cells.each_list(rows.clone(), ids, &mut visit)
        {
            return;
        }
        for row in rows {
            visit(if let Ok(Cell::Ids(ids)) = self.cell(row, ids) { Some(ids) } else { None });
        }
    }
}

#[pyclass(frozen, module = "croupier._native")]
pub struct Column {
    kind: Kind,
    /// Each chunk, and the rows of the column that it holds.
    chunks: Vec<(Range<usize>, Chunk)>,
}

#[pymethods]
impl Column {
    /// Reads an Arrow column in place. Returns `None` unless it holds strings, or lists of cards or of ids.
    #[staticmethod]
    fn of_arrow(source: &Bound<'_, PyAny>) -> PyResult<Option<Column>> {
        // An extension type, such as a tensor, gives its lists another meaning.
        let is_wanted =
            |field: &Field| Kind::of(field.data_type()).is_some() && field.extension_type_name().is_none();
        let Some(arrays) = capsule::chunks(source, is_wanted)? else { return Ok(None) };
        let kind = arrays.first().and_then(|array| Kind::of(array.data_type())).unwrap_or(Kind::Ids);
        let mut end = 0;
        let chunks = arrays.iter().map(|array| {
            end += array.len();
            Some((end - array.len()..end, Chunk::Arrow(ArrowCells::of(array)?)))
        });
        Ok(chunks.collect::<Option<_>>().map(|chunks| Column { kind, chunks }))
    }

    /// Takes each item for a row, whatever it is.
    #[staticmethod]
    fn of_objects(items: Items<'_>) -> PyResult<Column> {
        ObjectCells::of(items).map(Column::of_cells)
    }

    /// Takes each item for a row, if the items look like hands.
    #[staticmethod]
    fn of_hands(items: Items<'_>, marks: bool) -> PyResult<Option<Column>> {
        Ok(Some(ObjectCells::of(items)?).filter(|cells| cells.are_hands(marks)).map(Column::of_cells))
    }

    fn __len__(&self) -> usize {
        self.len()
    }

    #[getter]
    fn kind(&self) -> &'static str {
        match self.kind {
            Kind::Strings => "strings",
            Kind::Cards => "cards",
            Kind::Ids => "ids",
        }
    }

    /// Returns a column of `length` rows, which are this one's rows at `places`, over and over.
    fn picked(this: Py<Column>, places: Vec<usize>, length: usize) -> PyResult<Column> {
        if places.iter().any(|&place| place >= this.get().len()) || places.is_empty() && length > 0 {
            return Err(invalid("the column has no such rows"));
        }
        Ok(Column { kind: this.get().kind, chunks: vec![(0..length, Chunk::Picked(this, places))] })
    }

    /// Returns the rows if they are the single cards of one hand: several are cards, and none is longer than a card.
    fn single_cards(&self) -> Option<Vec<Option<String>>> {
        const DECK: usize = 52;
        const LONGEST_TYPO: usize = "10x".len();
        if self.kind != Kind::Strings || self.len() > DECK {
            return None;
        }
        let (mut cards, mut ids) = (0, Vec::new());
        let texts = (0..self.len()).map(|row| match self.cell(row, &mut ids) {
            Ok(Cell::Text(text)) => {
                let text = text.bytes();
                let is_card = CARD_LETTERS.id(text) != NO_CARD;
                cards += usize::from(is_card);
                (is_card || text.len() <= LONGEST_TYPO)
                    .then(|| Some(String::from_utf8_lossy(text).into_owned()))
            }
            other => (other.err() == Some(MISSING)).then_some(None),
        });
        texts.collect::<Option<_>>().filter(|_| cards > 1)
    }
}

impl Column {
    fn of_cells(cells: ObjectCells) -> Column {
        Column { kind: cells.kind(), chunks: vec![(0..cells.len(), Chunk::Objects(cells))] }
    }

    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |(rows, _)| rows.end)
    }

    /// Returns what a row holds. The ids of a list may be put in `ids`.
    pub fn cell<'a>(&'a self, row: usize, ids: &'a mut Vec<u8>) -> Result<Cell<'a>, Cause> {
        let (chunk, rows) = self.pieces(row..row + 1).next().ok_or(MISSING)?;
        chunk.cell(rows.start, ids)
    }

    /// Returns the string that a row holds.
    pub fn text<'a>(&'a self, row: usize, ids: &'a mut Vec<u8>) -> Result<&'a [u8], Cause> {
        match self.cell(row, ids)? {
            Cell::Text(text) => Ok(text.bytes()),
            Cell::Ids(_) => Err("expected cards in a string, found a list".into()),
        }
    }

    /// Returns the chunks that hold `rows`, each with the numbers that those rows have within it.
    pub fn pieces(&self, rows: Range<usize>) -> impl Iterator<Item = (&Chunk, Range<usize>)> {
        let first = self.chunks.partition_point(|(own, _)| own.end <= rows.start);
        let chunks = self.chunks[first..].iter().take_while(move |(own, _)| own.start < rows.end);
        chunks.map(move |(own, chunk)| {
            (chunk, rows.start.saturating_sub(own.start)..rows.end.min(own.end) - own.start)
        })
    }
}

/// Copies an Arrow column of `uint64`, with 0 for each null. Returns `None` for any other type, or if there is no null.
/// NumPy would make floats of such a column, which lose cards.
#[pyfunction]
pub fn masks_with_nulls<'py>(source: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyArray1<u64>>>> {
    let arrays = capsule::chunks(source, |field| *field.data_type() == DataType::UInt64)?;
    let arrays = arrays.filter(|arrays| arrays.iter().any(|array| array.null_count() > 0));
    Ok(arrays.map(|arrays| {
        let masks = arrays.iter().filter_map(|array| array.as_primitive_opt::<UInt64Type>()).flatten();
        PyArray1::from_iter(source.py(), masks.map(Option::unwrap_or_default))
    }))
}

/// Appends the ids of a list's cards. `None` is an empty string, which may stand for a street that is yet to come.
fn listed_cards(
    cards: impl Iterator<Item = Result<Option<u8>, Cause>>,
    ids: &mut Vec<u8>,
) -> Result<(), Cause> {
    let mut has_ended = false;
    for card in cards {
        match card? {
            None => has_ended = true,
            Some(_) if has_ended => return Err(cause(CardError::MissingStreet)),
            Some(id) => ids.push(Card::from_id(id).map_err(cause)?.id()),
        }
    }
    Ok(())
}

fn not_an_id(number: impl Display) -> Cause {
    cause(format_args!("{number} is not a card id"))
}

/// Returns the id of a string in a list, or `None` if the string is empty.
fn listed_card(text: &[u8]) -> Result<Option<u8>, Cause> {
    match CARD_LETTERS.id(text) {
        NO_CARD if text.is_empty() => Ok(None),
        NO_CARD => Err(cause(format_args!("expected one card, found \"{}\"", excerpt(text)))),
        id => Ok(Some(id)),
    }
}
