"""Hole cards, boards and dead cards, however the caller has them."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from croupier._arrays import Hands, Shape, as_array, is_row, is_text, refuse_mapping

Cards = str | Iterable[str] | Iterable[int] | None
NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_CAPITALS = {name.upper() for name in NAMES} | {"10" + suit for suit in "CDHS"}


def text_of(argument: str, cards: Cards) -> str:
    if cards is None or isinstance(cards, str):
        return cards or ""
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise TypeError(
            f'{argument} must be a string such as "Jh 9h 2c", or a list of cards or ids, not {type(cards).__name__}'
        )
    refuse_mapping(cards, argument)

    def name(card: object) -> str:
        if isinstance(card, str):
            return card
        if not isinstance(card, Integral) or isinstance(card, bool):
            raise TypeError(f"a card of {argument} is a string or an id, not {card!r:.40}")
        if not 0 <= int(card) < len(NAMES):
            raise ValueError(f"{argument}: {card} is not a card id from 0 to 51")
        return NAMES[int(card)]

    # An empty item is a street that is missing.
    return " ".join(name(card).strip() or "/ /" for card in cards)


def refuse_single_cards(seats: list[Any]) -> None:
    """A list of cards is one hand elsewhere, so it must not pass for a seat each."""
    seats = [seat for seat in seats if isinstance(seat, str) and seat.strip().upper() in _CAPITALS]
    if len(seats) > 1:
        raise ValueError(
            f'single cards could be one seat or several; write "{"".join(seats)}" for one, '
            f"or {[seat + '??' for seat in seats]} for several"
        )


def _rows(given: Any) -> Hands:
    # Boards of different streets make no array.
    is_list = isinstance(given, list | tuple) or (getattr(given, "dtype", None) == object and given.ndim == 1)
    if is_list and all(map(is_row, given)) and len(set(map(len, given))) > 1:
        given = [text_of("a row", row) for row in given]
    array = as_array(given)
    # Single cards on the last axis are one row, as ids are.
    if array.ndim and array.size and is_text(array) and str(array.flat[0]).strip().upper() in _CAPITALS:
        rows = array.reshape(-1, array.shape[-1]).tolist()
        array = np.array([text_of("a row", row) for row in rows]).reshape(array.shape[:-1])
    return Hands(array)


def paired_rows(holes: str | ArrayLike, boards: str | ArrayLike | None) -> tuple[Shape, list[Hands]]:
    """Holes and boards that have been broadcast together, and the shape of their rows."""
    parts = [_rows(holes), _rows([] if boards is None else boards)]
    if boards is None or parts[1].array.shape == (0,) != parts[0].shape:
        parts[1] = Hands(np.empty((*parts[0].shape, 0), np.uint8)) if parts[0].shape else Hands(np.array(""))
    shapes = [part.shape for part in parts]
    if shapes[0] == shapes[1]:
        return shapes[0], parts
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise ValueError(f"the holes have shape {shapes[0]}, but the boards {shapes[1]}") from None
    return shape, [
        Hands(np.broadcast_to(part.array, shape + part.array.shape[len(part.shape) :])) for part in parts
    ]
