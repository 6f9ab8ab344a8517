"""From hands in any form to the rows that the engine reads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike, NDArray

from croupier import _native
from croupier._arrays import IdRows, Shape, as_array, is_missing, is_text, naming_rows, narrowed, plain_array
from croupier._native import Column

T = TypeVar("T")


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


#: Many hands or scores. A list may have ``None`` for a missing row.
Many = ArrayLike | ArrowArray | ArrowStream | Sequence[str | Sequence[str] | Sequence[int] | int | None]
OnBadRow = Literal["stop", "mark"]


class Settings(NamedTuple):
    #: Whether a bad row gets a mark as its result, instead of ending the call.
    marks: bool
    threads: int | None


def settings_of(on_error: OnBadRow, threads: int | None = None) -> Settings:
    if on_error not in ("stop", "mark"):
        raise ValueError(f'on_error is "stop" or "mark", since every row has a result, not {on_error!r}')
    return Settings(on_error == "mark", threads)


@dataclass(frozen=True)
class Hands:
    #: The shape of the result.
    shape: Shape
    #: A column, masks of that shape, or ids with one more axis.
    rows: Column | NDArray[Any]

    @property
    def kind(self) -> Literal["strings", "cards", "ids", "masks"]:
        if isinstance(self.rows, Column):
            return self.rows.kind
        return "masks" if self.rows.ndim == len(self.shape) else "ids"

    def broadcast_to(self, shape: Shape) -> "Hands":
        if shape == self.shape:
            return self
        if not isinstance(self.rows, Column):
            return Hands(shape, np.broadcast_to(self.rows, shape + self.rows.shape[len(self.shape) :]))
        places = np.arange(len(self.rows)).reshape(self.shape)
        places = places if len(self.rows) == 1 else np.broadcast_to(places, shape)
        return Hands(shape, self.rows.picked(places.ravel().tolist(), math.prod(shape)))

    def native(self, marks: bool) -> IdRows | NDArray[np.uint64] | Column:
        array = self.rows
        if isinstance(array, Column):
            return array
        if self.kind == "masks":
            return narrowed(array, np.uint64, 1, "mask", marks)
        width = array.shape[-1]
        if array.dtype != np.uint8 or array.size == 0 or min(array.strides) < 0:
            return narrowed(array, np.uint8, width, "card id", marks), width, width, 1
        # The engine gathers a slice's rows as it goes, which is much quicker than NumPy's copy.
        rows = array.reshape(-1, width)
        row_stride, card_stride = rows.strides
        length = (len(rows) - 1) * row_stride + (width - 1) * card_stride + 1
        return as_strided(rows, (length,), (1,), writeable=False), width, row_stride, card_stride


def _through_arrow(given: Any, read: Callable[[Any], T | None]) -> T | None:
    """What ``read`` makes of a column that Arrow holds, or ``None`` if ``given`` is no such thing."""
    kind = getattr(given, "dtype", None)
    # pandas would convert a column that NumPy holds, and polars would export bare pointers to objects.
    if isinstance(kind, np.dtype) or type(kind).__name__ == "Object" or len(getattr(given, "shape", ())) > 1:
        return None
    if not any(base.__module__.partition(".")[0] == "pandas" for base in type(given).__mro__):
        return read(given) if _offers_arrow(given) else None
    try:
        array = getattr(given, "array", given)
        source = array.__arrow_array__() if hasattr(array, "__arrow_array__") else given
        return read(source) if _offers_arrow(source) else None
    except (ImportError, NotImplementedError, TypeError, ValueError):
        # pandas exports through pyarrow, which may be absent or may refuse the values.
        return None


def _offers_arrow(given: object) -> bool:
    return hasattr(given, "__arrow_c_stream__") or hasattr(given, "__arrow_c_array__")


def arrow_column(given: object) -> Column | None:
    """The column that ``given`` is, read in place, if Arrow holds it and it has strings or lists of cards."""
    return _through_arrow(given, Column.of_arrow)


def hands_of(given: Any, marks: bool) -> Hands:
    hands = _hands_of(given, marks)
    # A mark in place of a whole column would be spread over its rows without a word.
    if marks and hands.shape == () and not isinstance(given, str | list | tuple | np.ndarray):
        raise TypeError("each row of this column is one card or one number, which is not a hand")
    return hands


def _with_whole_ids(array: NDArray[Any]) -> NDArray[Any]:
    """Undoes what pandas does to lists of ids if any id is null, which is to make every list an array of floats."""

    def is_floats(row: object) -> bool:
        return isinstance(row, np.ndarray) and row.dtype.kind == "f"

    first = (
        next((row for row in array.flat if not is_missing(row)), None) if array.dtype.kind == "O" else None
    )
    if not is_floats(first) or not any(is_floats(row) and np.isnan(row).any() for row in array.flat):
        return array
    rows = (
        [int(id) if id.is_integer() else id for id in row.tolist()] if is_floats(row) else row
        for row in array.flat
    )
    return np.fromiter(rows, object, array.size).reshape(array.shape)


def _hands_of(given: Any, marks: bool) -> Hands:
    if isinstance(given, str):
        return Hands((), Column.of_objects([given]))
    is_list = isinstance(given, list | tuple)
    column = Column.of_hands(list(given), marks) if is_list else arrow_column(given)
    if column is not None:
        return of_column(column, (len(column),))
    if marks and (masks := _through_arrow(given, _native.masks_with_nulls)) is not None:
        return Hands(masks.shape, masks)
    array = _with_whole_ids(plain_array(given, marks))
    # A column of nothing but nulls reaches NumPy as floats.
    are_nulls = array.dtype.kind == "f" and array.ndim == 1 and np.isnan(array).all()
    if (array.dtype.kind in "OUT" or are_nulls) and (hands := _of_objects(array, marks)):
        return hands
    # NumPy would take a bool among integers for 0 or 1.
    if is_list and array.dtype.kind in "iu":
        objects = np.array(given, object)
        array = objects if any(isinstance(item, bool | np.bool_) for item in objects.flat) else array
    return _of_array(as_array(array, marks))


def of_column(column: Column, shape: Shape) -> Hands:
    cards = column.single_cards() if len(shape) == 1 else None
    return Hands(shape, column) if cards is None else Hands((), Column.of_objects([cards]))


def _items(array: NDArray[Any]) -> list[Any] | NDArray[np.object_]:
    return array.ravel() if array.dtype.kind == "O" else array.ravel().tolist()


def _of_objects(array: NDArray[Any], marks: bool) -> Hands | None:
    """Single cards on the last axis are one row, as ids are. Otherwise each string or list is a row."""
    if array.ndim > 1 and array.size:
        column = Column.of_hands(array.reshape(-1, array.shape[-1]).tolist(), marks)
        if column is not None:
            return Hands(array.shape[:-1], column)
    column = Column.of_hands(_items(array), marks)
    return None if column is None else of_column(column, array.shape)


def _of_array(array: NDArray[Any]) -> Hands:
    if is_text(array):
        return Hands(array.shape, lines_of(array))
    if array.ndim == 0:
        raise TypeError(
            "hands are a string, ids with cards on the last axis, or a one-dimensional uint64 array of masks"
        )
    are_masks = array.ndim == 1 and (array.size == 0 or (array.dtype.kind, array.itemsize) == ("u", 8))
    return Hands(array.shape if are_masks else array.shape[:-1], array)


def paired_rows(holes: object, boards: object, marks: bool) -> tuple[Shape, list[Hands]]:
    """Holes and boards that have been broadcast together, and the shape of their rows."""
    first = hands_of(holes, marks)
    second = None if boards is None else hands_of(boards, marks)
    # An empty list is no board, unless there are no hands either.
    if second is None or (second.kind == "masks" and second.shape == (0,) != first.shape):
        second = Hands(first.shape, np.empty((*first.shape, 0), np.uint8))
    if first.shape == second.shape:
        return first.shape, [first, second]
    try:
        shape = np.broadcast_shapes(first.shape, second.shape)
    except ValueError:
        raise ValueError(f"the holes have shape {first.shape}, but the boards {second.shape}") from None
    return shape, [first.broadcast_to(shape), second.broadcast_to(shape)]


def lines_of(array: NDArray[Any]) -> Column:
    """Each item as a row of its own, even if it is a single card."""
    return Column.of_objects(_items(array))


def ids_of(column: Column, shape: Shape, settings: Settings, notation: str = "cards") -> NDArray[np.uint8]:
    """The ids of each row, on a last axis. Every row must have as many as the first."""
    with naming_rows(shape):
        ids, width = _native.parse_rows(column, notation, settings)
    return ids.reshape(*shape, width)
