"""Hole cards, boards and dead cards, however the caller has them."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from croupier._arrays import refuse_mapping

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
