"""Dealing and statistics. Each report is the command line's JSON."""

import logging
import secrets
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from croupier import _native
from croupier._cards import Cards
from croupier._games import Game
from croupier._tables import Hold, Order, deals, share, table, whole

Report = dict[str, Any]


def seed_or_chosen(seed: int | None) -> int:
    return secrets.randbits(48) if seed is None else whole("seed", seed)


@overload
def deal(
    n: float,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    tricky: bool = False,
    spelling: None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]: ...
@overload
def deal(
    n: float,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    tricky: bool = False,
    spelling: str,
    threads: int | None = None,
) -> list[str]: ...
def deal(
    n: float,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    tricky: bool = False,
    spelling: str | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8] | list[str]:
    """``n`` deals as ids of shape ``(n, cards)``, each from a fresh deck, from deal number ``skip`` on.

    They are those of ``croupier deal`` with as many cards in all. Without a seed, the one chosen is logged.
    A deal has five cards by default. With ``tricky`` it has ten: two hands that catch faulty judges.

    With ``game``, ``seats`` (two by default) or ``board``, a row is the seats in order and then the board, and
    ``cards`` is the size of a seat. A row has no marks, so ``showdown`` needs the same ``game`` and ``cards``,
    and an unfinished board apart from the seats. With a ``spelling``, such as ``"Th"``, the deals are lines of text.
    ``hold``, ``board`` and ``dead`` fix cards as in :func:`stats`.

    >>> deal(2, cards=3, seed=7).tolist()
    [[37, 16, 29], [8, 9, 38]]
    >>> deal(1, seed=7, game="holdem", spelling="Th")[0][:7]
    'Jd6c|9d'
    """
    if (game, seats, board) != (None, None, None):
        usual_seats = 2
    elif tricky and cards not in (None, 10):
        raise ValueError(
            "a tricky deal is two hands of five, so it has 10 cards; for others, give game= or seats="
        )
    else:
        usual_seats, cards = (2, 5) if tricky else (1, cards)
    laid = table(game, rules, cards, seats, hold, board, dead, usual_seats, order)
    n, skip, chosen = whole("n", n), whole("skip", skip), seed_or_chosen(seed)
    dealt: NDArray[np.uint8] | list[str]
    if spelling is None:
        seats, hole, shared = _native.seating(laid)
        dealt = np.empty((n, seats * hole + shared), np.uint8)
        _native.deal(laid, tricky, chosen, skip, threads, dealt.reshape(-1))
    else:
        dealt = _native.deal_lines(laid, tricky, chosen, (skip, n), spelling, threads).splitlines()
    if seed is None:
        logging.getLogger("croupier").warning("dealt with seed=%d", chosen)
    return dealt


def stats(
    n: float | None = None,
    cards: int | None = None,
    seed: int | None = None,
    skip: float = 0,
    rules: str | None = None,
    *,
    game: Game | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    at_least: str | None = None,
    exact: bool = False,
    precision: float | str | None = None,
    threads: int | None = None,
) -> Report:
    """Deals ``n`` times (ten million by default) to a table and counts what happens: the JSON report of ``croupier stats``.

    ``hold`` is the first seat's range or some or all of its cards, or a list with a string for each seat. There is one seat, or
    one for each of those, unless ``seats`` says otherwise. ``board`` is a number of cards, or those that are known:
    ``"QhJh2c"`` is dealt out to five, and ``"QhJh2c??"`` stops at the turn. ``dead`` cards leave the deck.
    ``at_least`` counts the seats that hold that or better: a category, ``"royal_flush"``, five cards, or ranks such as ``"JJ"``.

    In place of ``n``, ``exact`` counts every deal once, and ``precision``, such as ``0.0001`` or ``"0.01%"``, deals
    until every interval is within that of its share.

    >>> stats(exact=True)["categories"][0]["count"]
    40
    >>> report = stats(hold="AhKh", board=3, exact=True)
    >>> report["royal_flushes"], report["deals"]
    (1, 19600)
    """
    if exact and precision is not None:
        raise ValueError("give exact or precision, not both")
    question = table(game, rules, cards, seats, hold, board, dead, order=order), at_least
    numbers = whole("skip", skip), deals(n, precision)
    return _native.stats(
        question, None if exact else seed_or_chosen(seed), numbers, share(precision), threads
    )
