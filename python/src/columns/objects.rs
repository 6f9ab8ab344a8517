//! Reads rows that are Python objects: a string, or a list of cards or of ids.

use std::ops::Range;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};

use super::{Cell, Kind, MISSING, listed_card, listed_cards, not_an_id};
use crate::rows::{Cause, cause};
use crate::text::Text;

#[derive(FromPyObject)]
pub enum Items<'py> {
    List(Bound<'py, PyList>),
    Array(PyReadonlyArray1<'py, Py<PyAny>>),
}

#[derive(Default)]
pub struct ObjectCells {
    rows: Vec<Row>,
    /// All the strings, end to end. Copying one is faster than coming back to it where Python keeps it.
    bytes: Vec<u8>,
    /// The cards of all the lists.
    ids: Vec<u8>,
    has_strings: bool,
    has_listed_cards: bool,
    /// Whether some row is a list with several cards in it.
    has_hand: bool,
    /// Whether some row, or an item of one, has a type that no hand has.
    has_other_types: bool,
    /// The number of rows that are missing, or are empty lists.
    blanks: usize,
}

enum Row {
    Text(Range<usize>),
    Ids(Range<usize>),
    Bad(Box<Cause>),
}

/// Returns whether `item` is an integer of Python or of NumPy, and not a bool.
pub fn is_integer(item: &Bound<'_, PyAny>) -> bool {
    static NUMPY_INTEGER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if item.is_instance_of::<PyInt>() {
        return !item.is_instance_of::<PyBool>();
    }
    let kind = NUMPY_INTEGER.import(item.py(), "numpy", "integer");
    kind.and_then(|kind| item.is_instance(kind)).unwrap_or(false)
}

/// Knows the nulls of pandas without importing it.
fn is_missing(item: &Bound<'_, PyAny>) -> bool {
    item.is_none()
        || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
        || item.get_type().name().is_ok_and(|name| name == "NAType" || name == "NaTType")
}

impl ObjectCells {
    pub fn of(items: Items<'_>) -> PyResult<ObjectCells> {
        Ok(match items {
            Items::List(list) => ObjectCells::of_each(list.iter()),
            Items::Array(array) => {
                let python = array.py();
                ObjectCells::of_each(array.as_slice()?.iter().map(|item| item.bind(python).clone()))
            }
        })
    }

    fn of_each<'py>(items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>) -> ObjectCells {
        let mut cells = ObjectCells { rows: Vec::with_capacity(items.len()), ..ObjectCells::default() };
        for item in items {
            let row = cells.row(item).unwrap_or_else(|cause| Row::Bad(cause.into()));
            cells.rows.push(row);
        }
        cells
    }

    fn row(&mut self, item: Bound<'_, PyAny>) -> Result<Row, Cause> {
        if let Ok(text) = item.cast::<PyString>() {
            self.has_strings = true;
            let start = self.bytes.len();
            self.bytes.extend_from_slice(text.to_str().map_err(cause)?.as_bytes());
            return Ok(Row::Text(start..self.bytes.len()));
        }
        if let Ok(list) = item.cast::<PyList>() {
            return self.list(list.iter());
        }
        if let Ok(tuple) = item.cast::<PyTuple>() {
            return self.list(tuple.iter());
        }
        let is_plain = item.is_none() || item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>();
        if !is_plain
            && let Ok(Ok(list)) =
                item.call_method0(pyo3::intern!(item.py(), "tolist")).map(Bound::cast_into::<PyList>)
        {
            return self.list(list.iter());
        }
        self.blanks += usize::from(is_missing(&item));
        Err(self.refuse(&item, "cards in a string"))
    }

    fn list<'py>(&mut self, items: impl ExactSizeIterator<Item = Bound<'py, PyAny>>) -> Result<Row, Cause> {
        self.blanks += usize::from(items.len() == 0);
        let mut ids = std::mem::take(&mut self.ids);
        let (start, mut good_cards) = (ids.len(), 0);
        let mut cards =
            items.map(|item| self.card(&item).inspect(|id| good_cards += usize::from(id.is_some())));
        let read = listed_cards(cards.by_ref(), &mut ids);
        // The items after a bad one still show whether these lists are hands.
        cards.for_each(drop);
        self.has_hand |= good_cards > 1;
        self.ids = ids;
        read.map(|()| Row::Ids(start..self.ids.len()))
    }

    /// Returns the id of an item of a list, or `None` for an empty string.
    fn card(&mut self, item: &Bound<'_, PyAny>) -> Result<Option<u8>, Cause> {
        if let Ok(text) = item.cast::<PyString>() {
            self.has_listed_cards = true;
            return listed_card(text.to_str().map_err(cause)?.as_bytes());
        }
        match is_integer(item) {
            true => item.extract().map(Some).map_err(|_| not_an_id(item)),
            false => Err(self.refuse(item, "a card or an id")),
        }
    }

    fn refuse(&mut self, item: &Bound<'_, PyAny>, wanted: &str) -> Cause {
        if is_missing(item) {
            return MISSING;
        }
        self.has_other_types = true;
        let name = item.get_type().name();
        cause(format_args!(
            "expected {wanted}, found {}",
            name.map(|name| name.to_string()).unwrap_or_default()
        ))
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Returns whether the rows look like hands, rather than the numbers of an array. Among lists of cards, a value of
    /// another type is just a bad row if those are being marked.
    pub fn are_hands(&self, marks: bool) -> bool {
        self.has_strings
            || self.has_hand && (marks || !self.has_other_types)
            || self.blanks == self.len().max(1)
    }

    pub fn kind(&self) -> Kind {
        match (self.has_strings, self.has_listed_cards) {
            (true, _) => Kind::Strings,
            (false, true) => Kind::Cards,
            (false, false) => Kind::Ids,
        }
    }

    #[inline]
    pub fn text(&self, row: usize) -> Option<Text<'_>> {
        let Row::Text(places) = &self.rows[row] else { return None };
        Text::within(&self.bytes[places.start..], places.len())
    }

    #[inline]
    pub fn cell(&self, row: usize) -> Result<Cell<'_>, Cause> {
        match &self.rows[row] {
            Row::Text(_) => self.text(row).map(Cell::Text).ok_or(MISSING),
            Row::Ids(places) => Ok(Cell::Ids(&self.ids[places.clone()])),
            Row::Bad(cause) => Err(Cause::clone(cause)),
        }
    }
}
