"""From whatever the caller has to the flat arrays that the engine takes."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, TypeVar, cast

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, NDArray

from croupier import _native

T = TypeVar("T")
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


def each_row(array: NDArray[Any], convert: Callable[[Any], T]) -> list[T]:
    converted: list[T] = []
    try:
        for item in array.ravel().tolist():
            converted.append(convert(item))
    except (TypeError, ValueError) as error:
        raise _native.RowError(len(converted), str(error)) from None
    return converted


def as_array(values: ArrayLike) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError("the array has masked values")
    try:
        array = np.asarray(values)
    except ValueError:  # rows of different lengths, or with nulls among them
        array = np.fromiter(cast(Iterable[Any], values), object)
    if array.dtype.kind not in "Of" or all(type(item) is str for item in array.flat):
        return array
    if array.ndim == 1:
        for row, item in enumerate(array):
            if _is_missing(item):
                raise RowError((row,), MISSING)
    return _unnested(array) if array.dtype.kind == "O" and any(map(is_row, array.flat)) else array


def is_row(item: object) -> bool:
    return isinstance(item, list | tuple | np.ndarray)


def _is_missing(item: object) -> bool:
    """Knows the nulls of pandas without importing it."""
    is_nan = isinstance(item, float | np.floating) and math.isnan(item)
    return item is None or is_nan or type(item).__name__ in ("NAType", "NaTType")


def _refuse(item: object, wanted: str) -> NoReturn:
    raise TypeError(MISSING if _is_missing(item) else f"expected {wanted}, found {item!r:.40}")


def _unnested(array: NDArray[Any]) -> NDArray[Any]:
    """From a list in each cell, as in a column of pandas: cards become one string, and ids a row."""
    first = next(filter(is_row, array.flat))
    are_cards = any(isinstance(card, str) for card in first)

    def row(item: Any) -> Any:
        if not is_row(item):
            return string(item) if are_cards else _refuse(item, "a list of ids")
        if are_cards:
            return " ".join(
                card if len(_native.parse(string(card), "cards")) == 1 else _refuse(card, "one card")
                for card in item
            )
        if any(isinstance(number, bool) for number in item):
            raise TypeError("a card id is an integer, not a bool")
        if len(item) != len(first):
            raise ValueError(f"it has {len(item)} cards, but the first has {len(first)}")
        return item

    with naming_rows(array.shape):
        rows = np.array(each_row(array, row))
    return rows.reshape(array.shape + rows.shape[1:])


def unwrapped(result: NDArray[Any]) -> Any:
    return result.item() if result.ndim == 0 else result


def refuse_mapping(given: object, what: str) -> None:
    """Iterating a mapping or a DataFrame gives its keys, and drops its values."""
    if isinstance(given, Mapping) or getattr(given, "ndim", 1) > 1:
        raise TypeError(f"{what} must be a flat list, not a {type(given).__name__}")


def string(item: object) -> str:
    if not isinstance(item, str):
        raise TypeError(
            MISSING if _is_missing(item) else f"expected cards in a string, found {type(item).__name__}"
        )
    return item


def is_text(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "UT" or (
        array.dtype.kind == "O" and any(isinstance(item, str) for item in array.flat)
    )


def narrowed(
    array: NDArray[Any], dtype: type[np.unsignedinteger[Any]], per_row: int, what: str
) -> NDArray[Any]:
    """Flat and of this type, with no copy if it is so already. A value that does not fit never wraps."""
    is_python_integers = array.dtype.kind == "O" and all(
        isinstance(item, int | np.integer) and not isinstance(item, bool) for item in array.flat
    )
    if array.size and array.dtype.kind not in "iu" and not is_python_integers:
        nulls = np.isnan(array) if array.dtype.kind == "f" else np.vectorize(_is_missing)(array)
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


@dataclass(frozen=True)
class Hands:
    array: NDArray[Any]

    @cached_property
    def are_strings(self) -> bool:
        return is_text(self.array)

    @property
    def are_masks(self) -> bool:
        kind = self.array.dtype
        return self.array.ndim == 1 and (self.array.size == 0 or (kind.kind, kind.itemsize) == ("u", 8))

    @property
    def shape(self) -> Shape:
        """That of the result."""
        if self.are_strings:
            return self.array.shape
        if self.array.ndim == 0:
            raise TypeError(
                "hands are a string, ids with cards on the last axis, or a one-dimensional uint64 array of masks"
            )
        return self.array.shape if self.are_masks else self.array.shape[:-1]

    def native(self) -> IdRows | NDArray[np.uint64] | list[str]:
        if self.are_strings:
            return each_row(self.array, string)
        if self.are_masks:
            return narrowed(self.array, np.uint64, 1, "mask")
        width = self.array.shape[-1]
        if self.array.dtype != np.uint8 or self.array.size == 0 or min(self.array.strides) < 0:
            return narrowed(self.array, np.uint8, width, "card id"), width, width, 1
        # The engine gathers a slice's rows as it goes, which is much quicker than NumPy's copy.
        rows = self.array.reshape(-1, width)
        row_stride, card_stride = rows.strides
        length = (len(rows) - 1) * row_stride + (width - 1) * card_stride + 1
        return as_strided(rows, (length,), (1,), writeable=False), width, row_stride, card_stride
