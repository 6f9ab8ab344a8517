"""From the seats that ``equity`` is given to ranges in the engine's notation."""

import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from croupier import _native
from croupier._arrays import refuse_mapping

Seat = str | Mapping[str, float]


def ranges_of(given: Seat | Iterable[Seat]) -> list[str]:
    if isinstance(given, str | bytes) or _is_weights(given) or not isinstance(given, Iterable):
        return [_range_of(given)]
    if isinstance(given, set | frozenset):
        raise TypeError("a set has no order; give a list of seats, or one range as a string")
    refuse_mapping(given, "seats")
    return [_range_of(seat) for seat in given]


def _is_weights(given: Any) -> bool:
    """A pandas Series is a mapping too, unless its values are themselves seats."""
    is_series = hasattr(given, "items") and getattr(given, "ndim", None) == 1
    return isinstance(given, Mapping) or (
        is_series and not any(isinstance(value, str | Mapping) for value in given)
    )


def _range_of(seat: Any) -> str:
    if isinstance(seat, str):
        return seat
    if not _is_weights(seat):
        raise TypeError(f"a seat is a string, or a mapping of hands to weights, not {type(seat).__name__}")
    words = []
    for hands, weight in seat.items():
        if not isinstance(hands, str) or not isinstance(weight, Real) or isinstance(weight, bool):
            raise TypeError(
                f"a mapping is one seat, of hands and their weights, but it has {hands!r}: {weight!r}"
            )
        words += [f"{word}:{float(weight)}" for part in hands.split(",") for word in _words(part)]
    return ", ".join(words)


def _words(hands: str) -> list[str]:
    """A weight belongs to one word, so ``QQ+ AKs`` is taken apart and ``Ah Kh`` is put together."""
    words = re.split(r"\s+", hands.strip())
    return ["".join(words)] if all(map(_is_card, words)) else words


def _is_card(word: str) -> bool:
    try:
        return len(_native.parse(word)) == 1
    except ValueError:
        return False
