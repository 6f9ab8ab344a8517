//! Reads the arguments of a call for one hand. Each function returns `None` for anything that is not plainly valid.

use std::cell::RefCell;

use croupier::{Game, Hand, Rules};
use numpy::{PyArray1, PyArrayMethods, PyUntypedArray};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::columns::is_integer;
use crate::text::{CARD_LETTERS, MOST_CARDS, NO_CARD, TextReader};

pub type Object<'py> = Bound<'py, PyAny>;
/// An optional argument. It is `None` if the caller left it out or gave `None`.
pub type Given<'a, 'py> = Option<&'a Object<'py>>;

#[inline]
pub fn text<'a>(given: &'a Object<'_>) -> Option<&'a str> {
    given.cast::<PyString>().ok()?.to_str().ok()
}

#[inline]
pub fn whole<T: TryFrom<i64>>(given: &Object<'_>) -> Option<T> {
    let is_whole = given.is_exact_instance_of::<PyInt>() || is_integer(given);
    is_whole.then(|| given.extract::<i64>().ok()?.try_into().ok())?
}

#[inline]
pub fn rules_of(name: Given<'_, '_>) -> Option<Rules> {
    name.map_or(Some(Rules::Standard), |name| text(name)?.parse().ok())
}

/// Returns `Some` if these arguments are valid. They make no difference to one good hand.
#[inline]
pub fn check_settings(on_error: Given<'_, '_>, threads: Given<'_, '_>) -> Option<()> {
    let are_valid = on_error.is_none_or(|word| matches!(text(word), Some("stop" | "mark")))
        && threads.is_none_or(|count| whole(count).is_some_and(|count| crate::run(Some(count)).is_ok()));
    are_valid.then_some(())
}

/// Python's own objects for the integers that are card ids. CPython has one object for each small integer and keeps them
/// in a row, so an id can be guessed from its address, which is faster than asking Python.
struct IdObjects {
    objects: [Py<PyAny>; 52],
    /// The base-2 logarithm of the distance between two of them.
    spacing: u32,
}

impl IdObjects {
    #[inline]
    fn get(python: Python<'_>) -> &IdObjects {
        static OBJECTS: PyOnceLock<IdObjects> = PyOnceLock::new();
        OBJECTS.get_or_init(python, || {
            let objects: [_; _] = std::array::from_fn(|id| PyInt::new(python, id).into_any().unbind());
            let distance = objects[1].as_ptr().addr().wrapping_sub(objects[0].as_ptr().addr());
            IdObjects { objects, spacing: distance.trailing_zeros() }
        })
    }

    /// Returns the id that is at this address. A guess counts only if it leads back to the very same object.
    #[inline(always)]
    fn id(&self, card: *mut ffi::PyObject) -> Option<u8> {
        let guess = card.addr().wrapping_sub(self.objects[0].as_ptr().addr()) >> self.spacing;
        (self.objects.get(guess)?.as_ptr() == card).then_some(guess as u8)
    }

    /// Reads `count` cards from their addresses, if every one of them is Python's own object for an id.
    #[inline(always)]
    fn read(
        &self,
        count: usize,
        address: impl Fn(usize) -> *mut ffi::PyObject,
        ids: &mut [u8],
    ) -> Option<usize> {
        for (place, slot) in ids.get_mut(..count)?.iter_mut().enumerate() {
            *slot = self.id(address(place))?;
        }
        Some(count)
    }
}

/// Reads a list, a tuple or a `uint8` array of cards into `ids`. An id may still be repeated, or above 51.
#[inline(always)]
#[expect(unsafe_code)]
pub fn listed<'a>(cards: &Object<'_>, ids: &'a mut [u8; MOST_CARDS]) -> Option<&'a [u8]> {
    let id_objects = IdObjects::get(cards.py());
    let count = if let Ok(list) = cards.cast_exact::<PyList>() {
        // The safe call takes and drops a reference to each item, which would slow `score` by a quarter.
        // SAFETY: `list` is a live list, and the call checks the index. The address is compared but never followed.
        let address = |place| unsafe { ffi::PyList_GetItem(list.as_ptr(), place as ffi::Py_ssize_t) };
        id_objects.read(list.len(), address, ids).or_else(|| read_items(list.iter(), ids))
    } else if let Ok(tuple) = cards.cast_exact::<PyTuple>() {
        let address =
            |place| tuple.get_borrowed_item(place).map_or(std::ptr::null_mut(), |card| card.as_ptr());
        id_objects.read(tuple.len(), address, ids).or_else(|| read_items(tuple.iter(), ids))
    } else {
        read_array(cards, ids)
    };
    Some(&ids[..count?])
}

/// Reads items that are all cards or all integers, and returns their number.
#[inline(never)]
fn read_items<'py>(cards: impl Iterator<Item = Object<'py>>, ids: &mut [u8; MOST_CARDS]) -> Option<usize> {
    let (letters, mut strings, mut count) = (&*CARD_LETTERS, 0, 0);
    for card in cards {
        *ids.get_mut(count)? = match card.cast_exact::<PyString>() {
            Ok(name) => {
                strings += 1;
                Some(letters.id(name.to_str().ok()?.as_bytes())).filter(|&id| id != NO_CARD)?
            }
            Err(_) => whole(&card)?,
        };
        count += 1;
    }
    (strings == 0 || strings == count).then_some(count)
}

#[inline(never)]
fn read_array(cards: &Object<'_>, ids: &mut [u8; MOST_CARDS]) -> Option<usize> {
    // A subclass, such as a masked array, may mean something else by its memory.
    cards.get_type().is(cards.py().get_type::<PyUntypedArray>()).then_some(())?;
    let array = cards.cast::<PyArray1<u8>>().ok()?.try_readonly().ok()?;
    let ids = ids.get_mut(..array.as_array().len())?;
    ids.iter_mut().zip(array.as_array()).for_each(|(slot, &id)| *slot = id);
    Some(ids.len())
}

/// Reads a string as a whole hand of `game` or, with no game, as a plain set of cards.
pub fn read(text: &str, game: Option<Game>) -> Option<[Hand; 2]> {
    thread_local! {
        /// A reader of sets and a reader of hands, which remember the kinds of string that they have seen.
        static READERS: RefCell<[TextReader; 2]> = RefCell::new([None; 2].map(TextReader::new));
    }
    READERS.with_borrow_mut(|readers| {
        let reader = &mut readers[usize::from(game.is_some())];
        if reader.game != game {
            *reader = TextReader::new(game);
        }
        reader.read(text.into()).ok()
    })
}
