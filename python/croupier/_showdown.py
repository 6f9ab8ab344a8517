"""Any number of seats."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from croupier import _native
from croupier._arrays import as_array, each_row, is_text, naming_rows, narrowed, string
from croupier._games import Game, Played, played
from croupier._hands import parse
from croupier._tables import Table


def showdown(
    seats: str | ArrayLike,
    board: str | ArrayLike | None = None,
    rules: str | None = None,
    *,
    game: Game | None = None,
    cards: int | None = None,
    multi_deck: bool = False,
    threads: int | None = None,
) -> Any:
    """Who wins, and each seat's share of the pot. Without ``game``, the numbers of cards say which it is.

    One deal is a line such as ``"AhKs|7d2c/Jc9s2h"``, or a list of strings and a ``board``, which may
    be ``""``. It gives a ``dict`` of ``winners`` (counted from 1), ``categories``, ``scores``, ``reason`` and
    ``shares``. Many lines give a list of those, as does a table with a column
    for each seat, beside one board or a column of them.

    Ids of shape ``(..., seats, cards)``, with any board of shape ``(..., cards)``, give a ``dict`` of two
    arrays of shape ``(..., seats)``: ``scores`` and ``shares``. With ``game`` and no ``board``, ids may be
    flat rows, as ``deal`` gives them.

    Hi-lo adds ``low_scores``, with ``None`` or in an array 0 for no low; and for lines, ``low_winners``.

    >>> showdown(["AhKs", "AdKc", "QhQd"], board="As 9d 7c 4h 2s")["shares"]
    [0.5, 0.5, 0.0]
    """
    given, what = as_array(seats), played(game, rules, cards)
    if not is_text(given) and given.shape != (0,):
        if multi_deck:
            raise ValueError("multi_deck is for strings; rows of ids come from one deck")
        if game is not None and board is None and given.ndim > 0:
            given, board = _seated(given, what)
        return _of_ids(given, board, what, threads)
    boards = as_array("" if board is None else board)
    shape = given.shape if board is None and given.ndim < 2 else given.shape[:-1]
    if given.ndim > 2 or boards.shape not in ((), shape):
        raise TypeError(
            "strings are lines, a list of seats and one board, or a table of seats and a board for each row"
        )
    with naming_rows(given.shape):
        lines = each_row(given, string)
    if board is not None or given.ndim == 2:
        with naming_rows(shape):
            shared = each_row(np.broadcast_to(boards, shape), string)
        count = given.shape[-1] if given.ndim else 1
        lines = [
            _line(lines[row * count : (row + 1) * count], common, given.ndim > 0)
            for row, common in enumerate(shared)
        ]
    with naming_rows(shape):
        records = _native.showdown_lines(lines, multi_deck, what, threads)
    return records if shape else records[0]


def _line(seats: list[str], board: str, are_seats: bool) -> str:
    if any("/" in seat or (are_seats and "|" in seat) for seat in seats):
        raise ValueError("with board=, each string is one seat's own cards, with no | or /")
    line = "|".join(f"[{seat}]" for seat in seats) if are_seats else seats[0]
    return f"{line}/{board}" if board.strip() else line


def _seated(rows: NDArray[Any], game: Played) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """Parts flat rows into seats and a board. Rows no wider than a seat are seats already."""
    (hole, board), width = _native.seating(Table(game, 1, [], None, "")), rows.shape[-1]
    if width <= hole:
        return rows, None
    if width < hole + board or (width - board) % hole:
        raise ValueError(
            f"in {game[0]} a row has {hole} cards for each seat and then {board} for the board, not {width} in all"
        )
    return rows[..., : width - board].reshape(*rows.shape[:-1], (width - board) // hole, hole), rows[
        ..., width - board :
    ]


def _of_ids(
    seats: NDArray[Any], board: ArrayLike | None, game: Played, threads: int | None
) -> dict[str, NDArray[Any]]:
    if seats.ndim < 2:
        raise TypeError(
            "seats are strings or a list of them; ids need an axis of seats and one of cards, as in deals[:, :4].reshape(-1, 2, 2)"
        )
    deals, (count, hole) = seats.shape[:-2], seats.shape[-2:]
    shared = np.empty(0, np.uint8) if board is None else as_array(board)
    shared = parse(shared) if is_text(shared) else shared
    if shared.ndim == 0 or shared.shape[:-1] not in ((), deals):
        raise ValueError(
            f"seats of shape {seats.shape} need one board, or one for each deal, not {shared.shape}"
        )
    shared = np.broadcast_to(shared, (*deals, shared.shape[-1]))
    scores, lows = (np.empty((*deals, count), np.uint32) for _ in range(2))
    shares = np.empty((*deals, count), np.float64)
    with naming_rows(deals):
        parts = [(seats, count * hole), (shared, shared.shape[-1])]
        ids = [narrowed(part, np.uint8, width, "card id").reshape(*deals, width) for part, width in parts]
        sizes, rows = [count, hole, shared.shape[-1]], np.concatenate(ids, axis=-1).reshape(-1)
        halves = [scores.reshape(-1), lows.reshape(-1)]
        is_hi_lo = _native.showdown_ids(rows, sizes, game, threads, halves, shares.reshape(-1))
    return {"scores": scores, "shares": shares} | ({"low_scores": lows} if is_hi_lo else {})
