"""From whatever the caller has to the flat arrays that the engine takes."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, NoReturn, cast

import numpy as np
from numpy.typing import NDArray

from croupier import _native

Shape = tuple[int, ...]
IdRows = tuple[NDArray[np.uint8], int, int, int]
MISSING = "a value is missing"


class RowError(ValueError):
    """A bad row of an array. Its arguments are the row's index and the cause."""

    def __str__(self) -> str:
        index, cause = self.args
        return f"row {index[0] if len(index) == 1 else index}: {cause}" if index else str(cause)


@contextmanager
def naming_rows(shape: Shape) -> Iterator[None]:
    """Turns the engine's flat row numbers into indices of the caller's array."""
    try:
        yield
    except _native.RowError as error:
        row, cause = error.args
        raise RowError(tuple(int(index) for index in np.unravel_index(row, shape)), cause) from None


def each_row(array: NDArray[Any], convert: Callable[[Any], Any], marks: bool = False) -> list[Any]:
    """Each item, converted. One that cannot be is ``None`` if bad rows are being marked."""
    converted = []
    for row, item in enumerate(array.ravel().tolist()):
        try:
            converted.append(convert(item))
        except (TypeError, ValueError) as error:
            if not marks:
                raise _native.RowError(row, str(error)) from None
            converted.append(None)
    return converted


def plain_array(values: object, marks: bool = False) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        if not marks:
            raise ValueError("the array has masked values")
        is_unsigned = values.dtype.kind == "u"
        # The greatest unsigned value is no id, mask or score, and it keeps the array's type.
        return values.filled(np.iinfo(values.dtype).max) if is_unsigned else np.array(values.tolist(), object)
    try:
        return np.asarray(values)
    except ValueError:  # rows of different lengths, or with nulls among them
        return np.fromiter(cast(Iterable[Any], values), object)


def as_array(values: object, marks: bool = False) -> NDArray[Any]:
    """As ``plain_array``, but with no lists in its cells. A missing row is an error unless rows are being marked."""
    array = plain_array(values, marks)
    if array.dtype.kind not in "Of" or all(type(item) is str for item in array.flat):
        return array
    if array.ndim == 1 and not marks:
        for row, item in enumerate(array):
            if is_missing(item):
                raise RowError((row,), MISSING)
    while array.dtype.kind == "O" and any(map(is_row, array.flat)):
        array = _unnested(array, marks)
    return array


def is_row(item: object) -> bool:
    return isinstance(item, list | tuple | np.ndarray)


def is_missing(item: object) -> bool:
    """Knows the nulls of pandas without importing it."""
    is_nan = isinstance(item, float | np.floating) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def _refuse(item: object, wanted: str) -> NoReturn:
    raise TypeError(MISSING if is_missing(item) else f"expected {wanted}, found {item!r:.40}")


def _unnested(array: NDArray[Any], marks: bool) -> NDArray[Any]:
    """From a list in each cell, as in a column of pandas: cards become one string, and ids a row."""
    listed = list(islice(filter(is_row, array.flat), 500 if marks else 1))
    # A bad first row must not set the width that the good rows are held to.
    width = Counter(map(len, listed)).most_common(1)[0][0]
    first = next(row for row in listed if len(row) == width)
    are_cards = any(isinstance(card, str) for card in first)

    def row(item: Any) -> Any:
        if not is_row(item):
            return string(item) if are_cards else _refuse(item, "a list of ids")
        if are_cards:
            return " ".join(
                card if _native.is_card(string(card)) else _refuse(card, "one card") for card in item
            )
        if any(isinstance(number, bool) for number in item):
            raise TypeError("a card id is an integer, not a bool")
        if len(item) != len(first):
            raise ValueError(f"it has {len(item)} cards, but the first has {len(first)}")
        return item

    with naming_rows(array.shape):
        rows = each_row(array, row, marks)
    if are_cards:
        return np.array(rows, object).reshape(array.shape)
    items = plain_array([item for ids in rows for item in ([None] * len(first) if ids is None else ids)])
    return items.reshape(*array.shape, len(first), *items.shape[1:])


def unwrapped(result: NDArray[Any]) -> Any:
    return result.item() if result.ndim == 0 else result


def refuse_mapping(given: object, what: str) -> None:
    """Iterating a mapping or a DataFrame gives its keys, and drops its values."""
    if isinstance(given, Mapping) or getattr(given, "ndim", 1) > 1:
        raise TypeError(f"{what} must be a flat list, not a {type(given).__name__}")


def string(item: object) -> str:
    if not isinstance(item, str):
        raise TypeError(
            MISSING if is_missing(item) else f"expected cards in a string, found {type(item).__name__}"
        )
    return item


def is_text(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "UT" or (
        array.dtype.kind == "O" and any(isinstance(item, str) for item in array.flat)
    )


def _is_integer(item: object) -> bool:
    return isinstance(item, int | np.integer) and not isinstance(item, bool)


def _with_bad_values_marked(array: NDArray[Any], dtype: type[np.unsignedinteger[Any]]) -> NDArray[Any]:
    """Replaces each value that does not fit with the greatest of the type, which is no id, mask or score."""
    most = np.iinfo(dtype).max
    if array.dtype.kind == "O":
        values = (item if _is_integer(item) and 0 <= int(item) < most else most for item in array.flat)
        return np.fromiter(values, dtype, array.size).reshape(array.shape)
    # Integers with nulls among them reach NumPy as floats with NaN. Other floats are refused.
    nulls = np.isnan(array) if array.dtype.kind == "f" else np.False_
    has_nulls = nulls.any() and (most < 2 ** np.finfo(array.dtype).nmant or nulls.all())
    if not has_nulls and (array.dtype.kind not in "iu" or np.can_cast(array.dtype, dtype)):
        return array
    with np.errstate(invalid="ignore"):
        converted = array.astype(dtype)
    return np.where(converted == array, converted, dtype(most))


def narrowed(
    array: NDArray[Any], dtype: type[np.unsignedinteger[Any]], per_row: int, what: str, marks: bool = False
) -> NDArray[Any]:
    """Flat and of this type, with no copy if it is so already. A value that does not fit never wraps."""
    if marks:
        array = _with_bad_values_marked(array, dtype)
    is_python_integers = array.dtype.kind == "O" and all(map(_is_integer, array.flat))
    if array.size and array.dtype.kind not in "iu" and not is_python_integers:
        nulls = np.isnan(array) if array.dtype.kind == "f" else np.vectorize(is_missing)(array)
        if nulls.any():
            raise _native.RowError(int(nulls.argmax()) // per_row, MISSING)
        raise TypeError(f"a {what} is an integer, but the array holds {array.dtype}")
    most = np.iinfo(dtype).max
    if (
        array.size
        and not np.can_cast(array.dtype, dtype)
        and not 0 <= int(array.min()) <= int(array.max()) <= most
    ):
        at = int(np.argmax((array < 0) | (array > min(most, array.max()))))
        raise _native.RowError(at // per_row, f"{array.flat[at]} is not a {what}")
    return np.require(array, dtype, ["C", "A"]).reshape(-1)
