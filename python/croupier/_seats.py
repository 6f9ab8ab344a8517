"""From the seats that ``equity`` is given to ranges that the engine takes."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from croupier import _native
from croupier._arrays import MISSING, each_row, is_missing, is_row, naming_rows, refuse_mapping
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
    if _is_array(given):
        return len(given) == len(HANDS) or np.asarray(given).dtype.kind not in "iu"
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
        return True
    return (
        _is_weights(given)
        and all(
            isinstance(hands, str) and isinstance(weight, Real) for hands, weight in cast(Any, given).items()
        )
        and len(cast(Any, given)) > 0
        and getattr(given, "dtype", np.dtype(float)).kind in "biuf"
    )


def opponents_of(
    against: Any, times: int, fewest: int, marks: bool
) -> tuple[list[list[Range]], NDArray[np.uint32] | None]:
    """Each different table of opponents, and each row's position among them, or ``None`` if one table serves all rows.

    A list of cards or ids must have at least ``fewest``.
    """

    def seats(seat: Any) -> list[Range]:
        is_line = isinstance(seat, str) and not seat.startswith("@")
        return [
            range_of(each) for each in ([part.strip() for part in seat.split("|")] if is_line else [seat])
        ] * times

    def hand(cards: Any) -> str:
        text = text_of("against", cards)
        if len(cards) < fewest or not all(_native.is_card(card) for card in cards if isinstance(card, str)):
            raise ValueError(
                "against: a list is the cards of one whole hand; separate several opponents with |"
            )
        return text

    def text(row: Any) -> str:
        if isinstance(row, str) and "@" not in (part.strip()[:1] for part in row.split("|")):
            return row
        if is_row(row):
            return hand(row)
        raise TypeError(
            MISSING
            if is_missing(row)
            else f"against: a row is a range, or a list of cards or ids, not {row!r:.40}"
        )

    if isinstance(against, set | frozenset):
        raise TypeError("a set has no order; give a list with a row for each hand, or one range as a string")
    if not is_one_seat(against):
        source = (
            against.to_numpy()
            if getattr(against, "ndim", 1) > 1 and hasattr(against, "to_numpy")
            else against
        )
        rows = next(
            (getattr(source, name)() for name in ("to_pylist", "to_list", "tolist") if hasattr(source, name)),
            source,
        )
        rows = list(rows)
        if _is_array(rows):
            against = rows
        elif rows and all(
            isinstance(row, Integral) or (isinstance(row, str) and _native.is_card(row)) for row in rows
        ):
            against = hand(rows)
        else:
            with naming_rows((len(rows),)):
                texts = each_row(np.fromiter(rows, object, len(rows)), text, marks)
            # A bad cell becomes an empty range, which marks its row.
            places: dict[str, int] = {}
            chosen = np.fromiter((places.setdefault(text or "", len(places)) for text in texts), np.uint32)
            return [seats(text) for text in places], chosen
    if not 1 <= len(seats(against)) <= 9:
        raise ValueError(f"there may be 1 to 9 opponents, not {len(seats(against))}")
    return [seats(against)], None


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
