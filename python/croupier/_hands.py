"""Hands and scores.

``croupier.score``, ``category``, ``hand_class`` and ``describe`` are native functions that answer for one hand
themselves. They pass every other call to the functions here.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from croupier import _native
from croupier._arrays import as_array, each_row, naming_rows, narrowed, plain_array, string, unwrapped
from croupier._games import Game, Notation, Played, played
from croupier._rows import (
    Hands,
    Many,
    OnBadRow,
    Settings,
    arrow_column,
    hands_of,
    ids_of,
    lines_of,
    of_column,
    paired_rows,
    settings_of,
)

NAMES_BY_CODE = np.array([None, *_native.category_names()], dtype=object)
OneScore = int | np.integer[Any] | str


def parse(cards: str | Many, notation: Notation = "cards") -> NDArray[np.uint8]:
    """The ids of the cards in a string, in the order written; or a row of them for each of many strings.

    Ids keep no ``/`` or ``|``. Give Omaha to ``score`` and ``judge`` as strings, or to ``score`` with ``hole``.

    >>> parse("As 10d 2c").tolist()
    [51, 33, 0]
    >>> parse("SA D10", notation="suit-first").tolist()
    [51, 33]
    """
    if (column := arrow_column(cards)) is not None:
        return ids_of(column, (len(column),), settings_of("stop"), notation)
    lines = as_array(cards)
    return ids_of(lines_of(lines), lines.shape, settings_of("stop"), notation)


@overload
def score(  # type: ignore[overload-overlap]
    hands: str | Sequence[int],
    boards: str | Sequence[int] | None = ...,
    rules: str | None = ...,
    *,
    hole: int | None = ...,
    game: Game | None = ...,
    cards: int | None = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> int: ...
@overload
def score(
    # Only the values show whether a list of strings is one hand or many.
    hands: Sequence[str],
    boards: str | Many | None = ...,
    rules: str | None = ...,
    *,
    hole: int | None = ...,
    game: Game | None = ...,
    cards: int | None = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> Any: ...
@overload
def score(
    hands: Many,
    boards: str | Many | None = ...,
    rules: str | None = ...,
    *,
    hole: int | None = ...,
    game: Game | None = ...,
    cards: int | None = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> NDArray[np.uint32]: ...
def score(
    hands: str | Many,
    boards: str | Many | None = None,
    rules: str | None = None,
    *,
    hole: int | None = None,
    game: Game | None = None,
    cards: int | None = None,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """The score of each hand's best five cards: an ``int`` for one hand, or else a ``uint32`` array.

    A hand is a string such as ``"As Ks Qs Js Ts"`` or ``"HOLE / BOARD"``, or a list of five to seven cards or ids.
    Many hands are a list or column of those, an array with the cards on its last axis, or a one-dimensional
    ``uint64`` array of masks.
    With ``hole``, lists and rows are Omaha: that many hole cards, and then the board.
    With ``game``, they are the seat's own cards and then the board.
    With ``boards``, the hands are hole cards, and both are as for :func:`equities`. The name of a rule set may
    stand in its place.

    Arrow columns, arrays of ``uint8`` and contiguous arrays of ``uint64`` are not copied.
    A bad or missing row raises ``ValueError`` naming it, or with ``on_error="mark"`` scores 0.

    >>> score("As Ks Qs Js Ts") > score(["9h", "9d", "9c", "9s", "Ah"])
    True
    """
    settings = settings_of(on_error, threads)
    if isinstance(boards, str) and rules is None and not _is_board(boards):
        boards, rules = None, boards
    if boards is not None:
        if hole is not None:
            raise ValueError("hole is for rows that hold the board too")
        return _score_on_boards(hands, boards, played(game, rules, cards), settings)
    if hole is not None and game is not None:
        raise ValueError("with game=, the size of a seat is cards=, not hole=")
    return unwrapped(
        _score(hands_of(hands, settings.marks), hole, played(game, rules, cards), False, settings)
    )


def _is_board(text: str) -> bool:
    """A word in lower case that is no cards is taken for the name of rules, even if it is mistyped."""
    return not re.fullmatch(r"[a-z0-9-]+", text) or bool(re.fullmatch(r"((10|[2-9tjqka])[cdhs])+", text))


def _score_on_boards(holes: str | Many, boards: str | Many, game: Played, settings: Settings) -> Any:
    shape, rows = paired_rows(holes, boards, settings.marks)
    out = np.empty(shape, np.uint32)
    with naming_rows(shape):
        _native.score_on_boards(
            [part.native(settings.marks) for part in rows], game, settings, out.reshape(-1)
        )
    return unwrapped(out)


def low_score(
    hands: str | Many,
    game: Game,
    *,
    cards: int | None = None,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """As ``score``, for the low half of ``omaha-hi-lo`` or ``stud-hi-lo``. It is 0 where there is no low.

    >>> describe(low_score("Ac 2d Kh Kd / Ah 3s 5c 8d Ks", "omaha-hi-lo"))
    'Eight-five low'
    """
    settings = settings_of(on_error, threads)
    return unwrapped(_score(hands_of(hands, settings.marks), None, (game, None, cards), True, settings))


def _score(
    hands: Hands, hole: int | None, game: Played, is_low: bool, settings: Settings
) -> NDArray[np.uint32]:
    if hole is not None and 0 not in hands.shape and hands.kind in ("strings", "masks"):
        raise ValueError('hole is for rows of ids; write an Omaha string as "HOLE / BOARD"')
    out = np.empty(hands.shape, np.uint32)
    with naming_rows(out.shape):
        _native.score_rows(hands.native(settings.marks), hole, game, is_low, settings, out.reshape(-1))
    return out


@overload
def judge(  # type: ignore[overload-overlap]
    black: str | Sequence[int],
    white: str | Sequence[int],
    rules: str = ...,
    *,
    multi_deck: bool = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> int: ...
@overload
def judge(
    black: Many,
    white: Many,
    rules: str = ...,
    *,
    multi_deck: bool = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> NDArray[np.int8]: ...
def judge(
    black: str | Many,
    white: str | Many,
    rules: str = "standard",
    *,
    multi_deck: bool = False,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """1 where Black wins, -1 where White wins and 0 for a tie: an ``int``, or an ``int8`` array.

    Each side is read as ``score`` reads it. The same board after ``/`` on both sides is shared. Any other card in
    both hands of a row is an error unless ``multi_deck`` is set. With ``on_error="mark"``, a bad row gives -128.
    The command's default rules are ``ace-high``.

    >>> judge("2H 3D 5S 9C KD", "2C 3H 4S 8C AH")
    -1
    """
    settings = settings_of(on_error, threads)
    sides = [hands_of(side, settings.marks) for side in (black, white)]
    if sides[0].shape != sides[1].shape:
        raise ValueError(f"Black's hands have shape {sides[0].shape}, but White's {sides[1].shape}")
    out = np.empty(sides[0].shape, np.int8)
    with naming_rows(out.shape):
        rows = [side.native(settings.marks) for side in sides]
        _native.judge(rows, multi_deck, rules, settings, out.reshape(-1))
    return unwrapped(out)


def _scores(given: int | str | Many, rules: str, settings: Settings) -> NDArray[np.uint32]:
    """Integers are scores already, and text is hands."""
    column, game = arrow_column(given), (None, rules, None)
    if column is not None and (column.kind != "ids" or len(column) == 0):
        return _score(of_column(column, (len(column),)), None, game, False, settings)
    array = plain_array(given, settings.marks)
    if _has_text(array):
        return _score(hands_of(array, settings.marks), None, game, False, settings)
    array = as_array(array, settings.marks)
    with naming_rows(array.shape):
        return narrowed(array, np.uint32, 1, "score", settings.marks).reshape(array.shape)


def _has_text(item: object) -> bool:
    if isinstance(item, np.ndarray):
        return item.dtype.kind in "UT" or (item.dtype.kind == "O" and any(map(_has_text, item.flat)))
    return isinstance(item, str) or (isinstance(item, list | tuple) and any(map(_has_text, item)))


def _category_codes(scores: NDArray[np.uint32], settings: Settings) -> NDArray[np.int8]:
    out = np.empty(scores.shape, np.int8)
    with naming_rows(out.shape):
        _native.category_codes(scores.reshape(-1), settings, out.reshape(-1))
    return out


@overload
def category(  # type: ignore[overload-overlap]
    scores: OneScore,
    rules: str = ...,
    *,
    codes: Literal[False] = ...,
    on_error: Literal["stop"] = ...,
    threads: int | None = ...,
) -> str: ...
@overload
def category(  # type: ignore[overload-overlap]
    scores: OneScore,
    rules: str = ...,
    *,
    codes: Literal[False] = ...,
    on_error: OnBadRow,
    threads: int | None = ...,
) -> str | None: ...
@overload
def category(  # type: ignore[overload-overlap]
    scores: OneScore,
    rules: str = ...,
    *,
    codes: Literal[True],
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> int: ...
@overload
def category(
    scores: Many,
    rules: str = ...,
    *,
    codes: Literal[False] = ...,
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> NDArray[np.object_]: ...
@overload
def category(
    scores: Many,
    rules: str = ...,
    *,
    codes: Literal[True],
    on_error: OnBadRow = ...,
    threads: int | None = ...,
) -> NDArray[np.int8]: ...
def category(
    scores: int | str | Many,
    rules: str = "standard",
    *,
    codes: bool = False,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """The name of each score's category. Hands as text are first scored under ``rules``.

    With ``codes`` it is a number instead, or an ``int8`` array: from 1 for ``high_card`` to 9 for
    ``straight_flush``, in the order of ``CATEGORIES``. With ``on_error="mark"``, a bad row gives ``None`` or 0.

    >>> category(score("Kc Kd 9h 9s 5c")), category("Kc Kd 9h 9s 5c", codes=True)
    ('two_pairs', 3)
    """
    settings = settings_of(on_error, threads)
    found = _category_codes(_scores(scores, rules, settings), settings)
    return unwrapped(found) if codes else NAMES_BY_CODE[found]


@overload
def hand_class(  # type: ignore[overload-overlap]
    scores: OneScore, rules: str = ..., *, on_error: OnBadRow = ..., threads: int | None = ...
) -> int: ...
@overload
def hand_class(
    scores: Many, rules: str = ..., *, on_error: OnBadRow = ..., threads: int | None = ...
) -> NDArray[np.uint16]: ...
def hand_class(
    scores: int | str | Many,
    rules: str = "standard",
    *,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """Each score's place among the distinct five-card values of its rule set, from 1 for the best.

    Under ``standard`` this is the usual numbering, 1 to 7462. Hands as text are scored first.
    With ``on_error="mark"``, a bad row gives 0.

    >>> hand_class("7c 5d 4h 3s 2c")
    7462
    """
    settings = settings_of(on_error, threads)
    values = _scores(scores, rules, settings)
    out = np.empty(values.shape, np.uint16)
    with naming_rows(out.shape):
        _native.classes(values.reshape(-1), rules, settings, out.reshape(-1))
    return unwrapped(out)


@overload
def describe(scores: OneScore, rules: str = ..., *, on_error: Literal["stop"] = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def describe(scores: OneScore, rules: str = ..., *, on_error: OnBadRow) -> str | None: ...  # type: ignore[overload-overlap]
@overload
def describe(scores: Many, rules: str = ..., *, on_error: OnBadRow = ...) -> NDArray[np.object_]: ...
def describe(scores: int | str | Many, rules: str = "standard", *, on_error: OnBadRow = "stop") -> Any:
    """Each score in a player's words. Hands as text are first scored under ``rules``.

    With ``on_error="mark"``, a bad row gives ``None``.

    >>> describe("Kc Kd 9h 9s 5c")
    'Two pairs, kings and nines'
    """
    settings = settings_of(on_error)
    values = _scores(scores, rules, settings)
    values = np.where(_category_codes(values, settings), values, 0)
    distinct, places = np.unique(values, return_inverse=True)
    words = np.array(
        [_native.describe(value) if value else None for value in distinct.tolist()], dtype=object
    )
    return words[places.reshape(values.shape)]


def classify(
    cards: str | Iterable[str], rules: str = "standard", *, full_house: Literal["ranks", "suits"] = "ranks"
) -> list[str]:
    """What ``croupier classify`` says to these cards, taken one at a time: a name after each fifth.

    The command's default rules are ``ace-high``.

    >>> classify("2s 5s 5s 4s 3s 6s")
    ['Duplicate card; ignored.', 'Straight flush']
    """
    given = as_array(cards.replace(",", " ").split() if isinstance(cards, str) else list(cards))
    with naming_rows(given.shape):
        lines = each_row(given, lambda card: " ".join(string(card).split()))
    return _native.classify("\n".join(lines), rules, full_house).splitlines()
