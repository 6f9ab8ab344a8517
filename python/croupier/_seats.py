"""From the seats that ``equity`` is given to ranges that the engine takes."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from croupier._arrays import refuse_mapping

Seat = str | Mapping[str, float]
Range = str | list[tuple[str, float]]


def ranges_of(arguments: Sequence[Seat | Iterable[Seat]]) -> list[Range]:
    if sum(not _is_seat(given) for given in arguments) > 1:
        raise TypeError(
            'several lists could be seats or ranges; give one list of seats, or a range as "AA,KK"'
        )
    return [_range_of(seat) for given in arguments for seat in _seats(given)]


def _is_seat(given: object) -> bool:
    return isinstance(given, str | bytes) or _is_weights(given) or not isinstance(given, Iterable)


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


def _range_of(seat: Any) -> Range:
    if isinstance(seat, str):
        return seat
    if not _is_weights(seat):
        raise TypeError(f"a seat is a string, or a mapping of hands to weights, not {type(seat).__name__}")
    for hands, weight in seat.items():
        if not isinstance(hands, str) or not isinstance(weight, Real) or isinstance(weight, bool):
            raise TypeError(
                f"a mapping is one seat, of hands and their weights, but it has {hands!r}: {weight!r}"
            )
    return [(hands, float(weight)) for hands, weight in seat.items()]
