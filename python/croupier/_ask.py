"""Questions about deals: of a table, of a file, or of each row of an array."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from croupier import _native
from croupier._arrays import as_array, is_text, naming_rows, narrowed
from croupier._cards import Cards
from croupier._files import Format, OnError, Options, Path, read
from croupier._games import Game, Notation, Played, played
from croupier._hands import NAMES_BY_CODE
from croupier._native import Column
from croupier._reports import Report, seed_or_chosen
from croupier._rows import Many, Settings, arrow_column, ids_of, lines_of
from croupier._tables import Hold, Order, QuestionTexts, Table, share, table, whole


def texts(questions: Sequence[str], given: str | None = None, by: str | None = None) -> QuestionTexts:
    if not all(isinstance(question, str) for question in questions):
        raise TypeError("each question is a string, and an argument of its own; write *questions for a list")
    return list(questions), given, by


def effort(n: float | None, exact: bool | None, precision: object) -> tuple[bool | None, int | None]:
    if bool(exact) + (n is not None) + (precision is not None) > 1:
        raise ValueError("give only one of n, exact and precision")
    return exact, None if n is None else whole("n", n, 1)


def ask(
    *questions: str,
    given: str | None = None,
    by: str | None = None,
    game: Game | None = None,
    rules: str | None = None,
    cards: int | None = None,
    seats: int | None = None,
    hold: Hold = (),
    board: int | Cards = None,
    dead: Cards = "",
    order: Order = None,
    n: float | None = None,
    exact: bool | None = None,
    precision: float | str | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Report:
    """Answers questions about a table: the JSON report of ``croupier ask``, whose help has the language.

    The table is laid as in :func:`stats`, but the game is hold'em by default, and there are as many seats as are held
    or named. ``given`` keeps the deals in which it holds, and ``by`` answers for each of its values.
    Without ``n``, ``exact`` or ``precision``, the count is exact if that is quick.

    >>> ask('holds(p2, "AA")', hold="KK")["answers"][0]["mean"] == 6 / 1225
    True
    """
    request = table(game, rules, cards, seats, hold, board, dead, None, order), texts(questions, given, by)
    return _native.ask(request, effort(n, exact, precision), share(precision), seed_or_chosen(seed), threads)


def ask_file(
    path: Path,
    *questions: str,
    given: str | None = None,
    by: str | None = None,
    game: Game | None = None,
    rules: str | None = None,
    cards: int | None = None,
    output: Path | None = None,
    format: Format | None = None,
    notation: Notation = "cards",
    columns: str | None = None,
    delimiter: str | None = None,
    skip_lines: int | None = None,
    acpc_game: Path | None = None,
    keep_copies: bool = False,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> Report:
    """As :func:`ask`, about the deals of a file. ``output`` gets a record for each line, as in :func:`judge_file`."""
    reading = False, columns, on_error, threads, notation, format
    asked = texts(questions, given, by)
    options = Options(
        played(game, rules, cards),
        *reading,
        delimiter=delimiter,
        skip_lines=skip_lines,
        acpc_game=acpc_game,
        keep_copies=keep_copies,
        questions=asked,
    )
    return read("ask", path, options, output)


def features(
    deals: str | Many,
    *questions: str,
    game: Game | None = None,
    rules: str | None = None,
    cards: int | None = None,
    seats: int | None = None,
    codes: bool = False,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """An array for each question, with its answer for each deal.

    A deal is a line such as ``"AhKs|7d2c/Jc9s2h"``, or a flat row of ids or cards: the seats in order, and then the
    board as it was dealt. A flat row is hold'em unless ``game`` says otherwise. Without ``seats``, it has the longest
    board that leaves room for the seats that are named, so seven cards are one seat and a river unless ``p2`` is named.

    A yes or no is ``bool``, a whole number ``int32``, another number ``float64``, and a hand its ``uint32`` score.
    A category is its name, or with ``codes`` its number, as in :func:`category`.

    >>> features(["AhKh/Qh7h2c", "9c8d/7s6h2c"], "flush_outs(p1)", "straight_outs(p1)")
    {'flush_outs(p1)': array([9, 0], dtype=int32), 'straight_outs(p1)': array([0, 8], dtype=int32)}
    """
    if len(questions) > 1 and not isinstance(questions[0], str):
        raise TypeError('the deals are one argument; join columns of text as in holes + "/" + boards')
    asked, column = texts(questions), arrow_column(deals)
    named, array = _native.seats_named(asked), as_array(deals if column is None else [])
    shape = array.shape if column is None else (len(column),)
    column = lines_of(array) if is_text(array) else column
    if column is not None and _native.has_marks(column):
        found = _of_lines(column, shape, asked, played(game, rules, cards), seats, threads)
    else:
        rows = array if column is None else ids_of(column, shape, Settings(False, threads))
        # Single cards on the last axis make one deal, as ids do.
        rows = rows[..., 0] if column is not None and rows.shape[-1] == 1 else rows
        found = _of_rows(rows, asked, (game or "holdem", rules, cards), seats, named, threads)
    return {
        question: NAMES_BY_CODE[values] if values.dtype == np.int8 and not codes else values
        for question, values in zip(questions, found, strict=True)
    }


def _of_rows(
    rows: NDArray[Any], asked: QuestionTexts, game: Played, seats: int | None, named: int, threads: int | None
) -> list[NDArray[Any]]:
    _, hole, longest_board = _native.seating(Table(game, 1, [], None, ""))
    if rows.shape in ((0,), (0, 0)):
        rows = np.empty((0, (seats or named) * hole + min(longest_board, 3)), np.uint8)
    if rows.ndim == 0:
        raise TypeError("deals are strings, or ids with the cards on the last axis")
    shape, width = rows.shape[:-1], rows.shape[-1]
    count = whole("seats", seats, 1) if seats is not None else max(named, -((longest_board - width) // hole))
    if width < count * hole:
        raise ValueError(f"a row has {width} cards, but {count} seats of {game[0]} need {count * hole}")
    with naming_rows(shape):
        ids, sizes = narrowed(rows, np.uint8, width, "card id"), [count, hole, width - count * hole]
        return [values.reshape(shape) for values in _native.features(asked, ids, sizes, game, threads)]


def _of_lines(
    lines: Column,
    shape: tuple[int, ...],
    asked: QuestionTexts,
    game: Played,
    seats: int | None,
    threads: int | None,
) -> list[NDArray[Any]]:
    found: list[NDArray[Any]] = []
    with naming_rows(shape):
        for sizes, rows, ids in _native.lines_by_shape(lines, game):
            if seats not in (None, sizes[0]):
                raise _native.RowError(rows[0], f"it has {sizes[0]} seats, not {seats}")
            try:
                parts = _native.features(asked, ids, sizes, game, threads)
            except _native.RowError as error:
                raise _native.RowError(rows[error.args[0]], error.args[1]) from None
            except ValueError as error:
                raise _native.RowError(rows[0], str(error)) from None
            found = found or [np.empty(len(lines), part.dtype) for part in parts]
            for values, part in zip(found, parts, strict=True):
                values[rows] = part
    return [values.reshape(shape) for values in found]
