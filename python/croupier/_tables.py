"""The arguments that lay a table and say how much to deal."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from croupier import _native
from croupier._arrays import refuse_mapping
from croupier._cards import Cards, refuse_single_cards, text_of
from croupier._games import Game, Played

Hold = str | Iterable[str]
#: The file of an order of Omaha hands.
Order = str | os.PathLike[str] | None


class Table(NamedTuple):
    played: Played
    seats: int | None
    hold: list[str]
    board: int | str | None
    dead: str
    order: str | None = None


# A table, and the least hand to count.
Question = tuple[Table, str | None]
# The questions of ``ask``, its condition and its grouping.
QuestionTexts = tuple[list[str], str | None, str | None]


def whole(name: str, number: float, least: int = 0) -> int:
    """Lets a count be written ``1e6``."""
    if not (least <= number < 2**64 and number == int(number)):
        raise ValueError(f"{name} must be a whole number from {least} to 2**64 - 1, not {number}")
    return int(number)


def deals(n: float | None, precision: object) -> int:
    if n is not None and precision is not None:
        raise ValueError("give n or precision, not both")
    return whole("n", _native.SAMPLE_DEALS if n is None else n, 1)


def share(precision: float | str | None) -> float | None:
    """Lets a share be written ``"0.01%"``."""
    if isinstance(precision, str) and precision.strip().endswith("%"):
        return float(precision.strip().removesuffix("%")) / 100
    return None if precision is None else float(precision)


def path_of(order: Order) -> str | None:
    return None if order is None else os.fspath(order)


def table(
    game: Game | None,
    rules: str | None,
    cards: int | None,
    seats: int | None,
    hold: Hold,
    board: int | Cards,
    dead: Cards,
    usual_seats: int | None = 1,
    order: Order = None,
) -> Table:
    refuse_mapping(hold, "hold")
    holds = [hold] if isinstance(hold, str) else list(hold)
    for seat, held in enumerate(holds, 1):
        if not isinstance(held, str):
            raise TypeError(
                f'the hold of seat {seat} must be one string, such as "Jh 9h", not {type(held).__name__}'
            )
    refuse_single_cards(holds)
    known = text_of("board", board) if isinstance(board, Iterable) else board
    return Table(
        (game, rules, None if cards is None else whole("cards", cards)),
        whole("seats", seats) if seats is not None else usual_seats and max(usual_seats, len(holds)),
        holds,
        known if isinstance(known, str | None) else whole("board", known),
        text_of("dead", dead),
        path_of(order),
    )
