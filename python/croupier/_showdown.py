"""Any number of seats."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from croupier import _native
from croupier._arrays import as_array, each_row, is_missing, is_text, naming_rows, narrowed, string
from croupier._games import Game, Played, played
from croupier._native import Column
from croupier._rows import Many, OnBadRow, Settings, arrow_column, ids_of, lines_of, settings_of
from croupier._tables import Table


def showdown(
    seats: str | Many,
    board: str | Many | None = None,
    rules: str | None = None,
    *,
    game: Game | None = None,
    cards: int | None = None,
    multi_deck: bool = False,
    on_error: OnBadRow = "stop",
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
    With ``on_error="mark"``, a bad line gives ``None``, and a bad row of ids scores of 0 and shares of NaN.

    >>> showdown(["AhKs", "AdKc", "QhQd"], board="As 9d 7c 4h 2s")["shares"]
    [0.5, 0.5, 0.0]
    """
    what, settings, column = played(game, rules, cards), settings_of(on_error, threads), arrow_column(seats)
    if column is not None and column.kind == "strings" and board is None:
        with naming_rows((len(column),)):
            return _native.showdown_lines(column, multi_deck, what, settings)
    if column is not None and column.kind == "ids" and (ids := ids_of(column, (len(column),), settings)).size:
        given = ids
    else:
        given = as_array(seats, settings.marks)
    if not is_text(given) and not (given.ndim == 1 and all(map(is_missing, given))):
        if multi_deck:
            raise ValueError("multi_deck is for strings; rows of ids come from one deck")
        if game is not None and board is None and given.ndim > 0:
            given, board = _seated(given, what)
        return _of_ids(given, board, what, settings)
    boards = as_array("" if board is None else board, settings.marks)
    shape = given.shape if board is None and given.ndim < 2 else given.shape[:-1]
    if given.ndim > 2 or boards.shape not in ((), shape):
        raise TypeError(
            "strings are lines, a list of seats and one board, or a table of seats and a board for each row"
        )
    with naming_rows(given.shape):
        lines = each_row(given, string, settings.marks)
    if board is not None or given.ndim == 2:
        with naming_rows(shape):
            shared = each_row(np.broadcast_to(boards, shape), string, settings.marks)
        count = given.shape[-1] if given.ndim else 1
        lines = [
            _line(lines[row * count : (row + 1) * count], common, given.ndim > 0, settings.marks)
            for row, common in enumerate(shared)
        ]
    with naming_rows(shape):
        records = _native.showdown_lines(Column.of_objects(lines), multi_deck, what, settings)
    return records if shape else records[0]


def _line(seats: list[str], board: str, are_seats: bool, marks: bool) -> str | None:
    """One deal as a line, or ``None`` for a row that is marked as bad."""
    if None in (board, *seats):
        return None
    if any("/" in seat or (are_seats and "|" in seat) for seat in seats):
        if marks:
            return None
        raise ValueError("with board=, each string is one seat's own cards, with no | or /")
    line = "|".join(f"[{seat}]" for seat in seats) if are_seats else seats[0]
    return f"{line}/{board}" if board.strip() else line


def _seated(rows: NDArray[Any], game: Played) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """Parts flat rows into seats and a board. Rows no wider than a seat are seats already."""
    (_, hole, board), width = _native.seating(Table(game, 1, [], None, "")), rows.shape[-1]
    if width <= hole:
        return rows, None
    if width < hole + board or (width - board) % hole:
        raise ValueError(
            f"in {game[0]} a row has {hole} cards for each seat and then {board} for the board, not {width} in all"
        )
    return rows[..., : width - board].reshape(*rows.shape[:-1], (width - board) // hole, hole), rows[
        ..., width - board :
    ]


def _board_ids(board: str | Many, settings: Settings) -> NDArray[Any]:
    if (column := arrow_column(board)) is not None:
        return ids_of(column, (len(column),), settings)
    array = as_array(board, settings.marks)
    return ids_of(lines_of(array), array.shape, settings) if is_text(array) else array


def _of_ids(
    seats: NDArray[Any], board: str | Many | None, game: Played, settings: Settings
) -> dict[str, NDArray[Any]]:
    if seats.ndim < 2:
        raise TypeError(
            "seats are strings or a list of them; ids need an axis of seats and one of cards, as in deals[:, :4].reshape(-1, 2, 2)"
        )
    deals, (count, hole) = seats.shape[:-2], seats.shape[-2:]
    shared = np.empty(0, np.uint8) if board is None else _board_ids(board, settings)
    if shared.ndim == 0 or shared.shape[:-1] not in ((), deals):
        raise ValueError(
            f"seats of shape {seats.shape} need one board, or one for each deal, not {shared.shape}"
        )
    shared = np.broadcast_to(shared, (*deals, shared.shape[-1]))
    scores, lows = (np.empty((*deals, count), np.uint32) for _ in range(2))
    shares = np.empty((*deals, count), np.float64)
    with naming_rows(deals):
        parts = [(seats, count * hole), (shared, shared.shape[-1])]
        ids = [
            narrowed(part, np.uint8, width, "card id", settings.marks).reshape(*deals, width)
            for part, width in parts
        ]
        sizes, rows = [count, hole, shared.shape[-1]], np.concatenate(ids, axis=-1).reshape(-1)
        halves = [scores.reshape(-1), lows.reshape(-1)]
        is_hi_lo = _native.showdown_ids(rows, sizes, game, settings, halves, shares.reshape(-1))
    return {"scores": scores, "shares": shares} | ({"low_scores": lows} if is_hi_lo else {})
