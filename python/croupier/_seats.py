"""From the seats that ``equity`` is given to ranges that the engine takes."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from croupier._arrays import refuse_mapping
from croupier._cards import NAMES, refuse_single_cards, text_of

Seat = str | Mapping[str, float] | NDArray[Any]
Range = str | list[tuple[str, float]]

#: In the order of an array of weights, which is PioSolver's.
HANDS = [high + low for place, high in enumerate(NAMES) for low in NAMES[:place]]


def ranges_of(arguments: Sequence[Seat | Iterable[Seat]]) -> list[Range]:
    groups = [list(_seats(given)) for given in arguments]
    if len(groups) > 1 and any(len(group) != 1 for group in groups):
        raise TypeError(
            'a list beside other seats could be several seats or one range; write equity("QQ+", "AKs", "JJ") '
            'for three seats, or equity("QQ+,AKs", "JJ") for two'
        )
    seats = [seat for group in groups for seat in group]
    refuse_single_cards(seats)
    return [range_of(seat) for seat in seats]


def _is_seat(given: object) -> bool:
    return (
        isinstance(given, str | bytes)
        or _is_weights(given)
        or _is_array(given)
        or not isinstance(given, Iterable)
    )


def _seats(given: Any) -> Iterable[Any]:
    if _is_seat(given):
        return [given]
    if isinstance(given, set | frozenset):
        raise TypeError("a set has no order; give a list of seats, or one range as a string")
    refuse_mapping(given, "seats")
    return list(given)


def _is_weights(given: Any) -> bool:
    """A pandas Series is a mapping too, unless its values are themselves seats."""
    is_series = hasattr(given, "items") and getattr(given, "ndim", None) == 1
    return isinstance(given, Mapping) or (
        is_series and not any(isinstance(value, str | Mapping) for value in given)
    )


def _is_array(given: Any) -> bool:
    if isinstance(given, np.ndarray):
        return given.ndim == 1 and given.dtype.kind in "biuf"
    return isinstance(given, list | tuple) and len(given) == len(HANDS) and isinstance(given[0], Real)


def is_one_seat(given: Any) -> bool:
    """Whether ``given`` is one range, and not a hand or a range for each row."""
    is_weighed = _is_weights(given) and all(isinstance(hands, str) for hands, _ in given.items())
    return (
        isinstance(given, str | bytes | Mapping)
        or is_weighed
        or _is_array(given)
        or not isinstance(given, Iterable)
    )


def opponents_of(against: Any, times: int) -> tuple[list[list[Range]], NDArray[np.uint32]]:
    """Each different table of opponents, and each row's position among them. One table for all rows has no axis."""

    def seats(seat: Any) -> list[Range]:
        is_line = isinstance(seat, str) and not seat.startswith("@")
        return [
            range_of(each) for each in ([part.strip() for part in seat.split("|")] if is_line else [seat])
        ] * times

    if not 1 <= times <= 9:
        raise ValueError(f"there may be 1 to 9 opponents, not {times}")
    if is_one_seat(against):
        return [seats(against)], np.zeros((), np.uint32)
    listed = next(
        (getattr(against, name)() for name in ("to_pylist", "to_list", "tolist") if hasattr(against, name)),
        against,
    )
    places: dict[str, int] = {}
    # A missing cell is an empty range, which makes its row bad.
    texts = (text_of("against", row) if isinstance(row, Iterable) else "" for row in listed)
    chosen = np.fromiter((places.setdefault(text, len(places)) for text in texts), np.uint32)
    return [seats(text) for text in places], chosen


def range_of(seat: Any) -> Range:
    if isinstance(seat, str):
        return seat
    if _is_array(seat):
        if len(seat) != len(HANDS):
            raise TypeError(f"an array is one seat, of 1,326 weights, but this has {len(seat):,}")
        held = [(hand, float(weight)) for hand, weight in zip(HANDS, seat, strict=True) if weight != 0]
        if not held:
            raise ValueError("the range is empty: every weight is 0")
        return held
    if not _is_weights(seat):
        raise TypeError(
            f"a seat is a string, a mapping of hands to weights, or 1,326 weights, not {type(seat).__name__}"
        )
    for hands, weight in seat.items():
        if not isinstance(hands, str) or not isinstance(weight, Real) or isinstance(weight, bool):
            raise TypeError(
                f"a mapping is one seat, of hands and their weights, but it has {hands!r}: {weight!r}"
            )
    return [(hands, float(weight)) for hands, weight in seat.items()]
