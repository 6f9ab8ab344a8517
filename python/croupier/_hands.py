"""Hands and scores."""

import re
from collections.abc import Iterable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from croupier import _native
from croupier._arrays import Hands, as_array, each_row, is_text, naming_rows, narrowed, string, unwrapped
from croupier._cards import paired_rows
from croupier._games import Game, Notation, Played, played

_CATEGORIES = np.array(_native.category_names(), dtype=object)


def parse(cards: str | ArrayLike, notation: Notation = "cards") -> NDArray[np.uint8]:
    """The ids of the cards in a string, in the order written; or a row of them for each of many strings.

    Ids keep no ``/`` or ``|``. Give Omaha to ``score`` and ``judge`` as strings, or to ``score`` with ``hole``.

    >>> parse("As 10d 2c").tolist()
    [51, 33, 0]
    >>> parse("SA D10", notation="suit-first").tolist()
    [51, 33]
    """
    lines = as_array(cards)
    with naming_rows(lines.shape):
        rows = each_row(lines, lambda line: _native.parse(string(line), notation))
        width = len(rows[0]) if rows else 0
        for row, ids in enumerate(rows):
            if len(ids) != width:
                raise _native.RowError(row, f"it has {len(ids)} cards, but the first has {width}")
    return np.frombuffer(bytearray().join(rows), np.uint8).reshape(*lines.shape, width)


@overload
def score(  # type: ignore[overload-overlap]
    hands: str,
    boards: str | None = ...,
    rules: str | None = ...,
    *,
    game: Game | None = ...,
    cards: int | None = ...,
    threads: int | None = ...,
) -> int: ...
@overload
def score(
    hands: ArrayLike,
    boards: str | ArrayLike | None = ...,
    rules: str | None = ...,
    *,
    hole: int | None = ...,
    game: Game | None = ...,
    cards: int | None = ...,
    threads: int | None = ...,
) -> NDArray[np.uint32]: ...
def score(
    hands: str | ArrayLike,
    boards: str | ArrayLike | None = None,
    rules: str | None = None,
    *,
    hole: int | None = None,
    game: Game | None = None,
    cards: int | None = None,
    threads: int | None = None,
) -> Any:
    """The score of each hand's best five cards: an ``int`` for one hand, or else a ``uint32`` array.

    ``hands`` is a string such as ``"As Ks Qs Js Ts"`` or ``"HOLE / BOARD"``, many such strings, integer
    ids with five to seven cards on the last axis, or a one-dimensional ``uint64`` array of masks.
    With ``hole``, rows of ids are Omaha: that many hole cards, and then the board.
    With ``game``, they are the seat's own cards and then the board.
    With ``boards``, the hands are hole cards, and both are as for :func:`equities`. The name of a rule set may
    stand in its place.

    Arrays of ``uint8``, and contiguous ones of ``uint64``, are not copied.
    A bad row raises ``ValueError`` naming it.

    >>> score("As Ks Qs Js Ts") > score("9h 9d 9c 9s Ah")
    True
    """
    if isinstance(boards, str) and rules is None and not _is_board(boards):
        boards, rules = None, boards
    if boards is not None:
        if hole is not None:
            raise ValueError("hole is for rows that hold the board too")
        return _score_on_boards(hands, boards, played(game, rules, cards), threads)
    if isinstance(hands, str) and hole is None and game is None and cards is None:
        return _native.score_text(hands, "standard" if rules is None else rules)
    if hole is not None and game is not None:
        raise ValueError("with game=, the size of a seat is cards=, not hole=")
    return _score(hands, hole, played(game, rules, cards), False, threads)


def _is_board(text: str) -> bool:
    """A word in lower case that is no cards is taken for the name of rules, even if it is mistyped."""
    return not re.fullmatch(r"[a-z0-9-]+", text) or bool(re.fullmatch(r"((10|[2-9tjqka])[cdhs])+", text))


def _score_on_boards(
    holes: str | ArrayLike, boards: str | ArrayLike, game: Played, threads: int | None
) -> Any:
    shape, rows = paired_rows(holes, boards)
    if all(part.array.dtype == np.uint8 for part in rows) and game[0] is None:
        hole, board = (part.array.shape[-1] for part in rows)
        if hole in (2, 4, 5, 6) and board in (3, 4, 5):
            ids = np.concatenate([part.array for part in rows], axis=-1)
            return _score(ids, None if hole == 2 else hole, game, False, threads)
    out = np.empty(shape, np.uint32)
    with naming_rows(shape):
        _native.score_on_boards([part.native() for part in rows], game, threads, out.reshape(-1))
    return unwrapped(out)


def low_score(
    hands: str | ArrayLike, game: Game, *, cards: int | None = None, threads: int | None = None
) -> Any:
    """As ``score``, for the low half of ``omaha-hi-lo`` or ``stud-hi-lo``. It is 0 where there is no low.

    >>> describe(low_score("Ac 2d Kh Kd / Ah 3s 5c 8d Ks", "omaha-hi-lo"))
    'Eight-five low'
    """
    return _score(hands, None, (game, None, cards), True, threads)


def _score(hands: str | ArrayLike, hole: int | None, game: Played, is_low: bool, threads: int | None) -> Any:
    rows = Hands(as_array(hands))
    if hole is not None and rows.array.size and (rows.are_strings or rows.are_masks):
        raise ValueError('hole is for rows of ids; write an Omaha string as "HOLE / BOARD"')
    out = np.empty(rows.shape, np.uint32)
    with naming_rows(out.shape):
        _native.score(rows.native(), hole, game, is_low, threads, out.reshape(-1))
    return unwrapped(out)


@overload
def judge(  # type: ignore[overload-overlap]
    black: str, white: str, rules: str = ..., *, multi_deck: bool = ..., threads: int | None = ...
) -> int: ...
@overload
def judge(
    black: ArrayLike, white: ArrayLike, rules: str = ..., *, multi_deck: bool = ..., threads: int | None = ...
) -> NDArray[np.int8]: ...
def judge(
    black: str | ArrayLike,
    white: str | ArrayLike,
    rules: str = "standard",
    *,
    multi_deck: bool = False,
    threads: int | None = None,
) -> Any:
    """1 where Black wins, -1 where White wins and 0 for a tie: an ``int``, or an ``int8`` array.

    Each side is strings, ids or masks, read as ``score`` reads them. The same board after ``/`` on both
    sides is shared. Any other card in both hands of a row is an error unless ``multi_deck`` is set.
    The command's default rules are ``ace-high``.

    >>> judge("2H 3D 5S 9C KD", "2C 3H 4S 8C AH")
    -1
    """
    sides = [Hands(as_array(side)) for side in (black, white)]
    if sides[0].shape != sides[1].shape:
        raise ValueError(f"Black's hands have shape {sides[0].shape}, but White's {sides[1].shape}")
    out = np.empty(sides[0].shape, np.int8)
    with naming_rows(out.shape):
        _native.judge([side.native() for side in sides], multi_deck, rules, threads, out.reshape(-1))
    return unwrapped(out)


def _scores(scores: int | str | ArrayLike, rules: str, threads: int | None = None) -> NDArray[np.uint32]:
    array = as_array(scores)
    if is_text(array):
        return np.asarray(score(array, rules, threads=threads), np.uint32)
    with naming_rows(array.shape):
        return narrowed(array, np.uint32, 1, "score").reshape(array.shape)


@overload
def category(scores: int | np.integer[Any] | str, rules: str = ..., *, threads: int | None = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def category(scores: ArrayLike, rules: str = ..., *, threads: int | None = ...) -> NDArray[np.object_]: ...
def category(scores: int | str | ArrayLike, rules: str = "standard", *, threads: int | None = None) -> Any:
    """The name of each score's category. Hands as strings are first scored under ``rules``.

    >>> category(score("Kc Kd 9h 9s 5c"))
    'two_pairs'
    """
    values = _scores(scores, rules, threads)
    out = np.empty(values.shape, np.uint8)
    with naming_rows(out.shape):
        _native.categories(values.reshape(-1), threads, out.reshape(-1))
    return _CATEGORIES[out]


@overload
def hand_class(  # type: ignore[overload-overlap]
    scores: int | np.integer[Any] | str, rules: str = ..., *, threads: int | None = ...
) -> int: ...
@overload
def hand_class(scores: ArrayLike, rules: str = ..., *, threads: int | None = ...) -> NDArray[np.uint16]: ...
def hand_class(scores: int | str | ArrayLike, rules: str = "standard", *, threads: int | None = None) -> Any:
    """Each score's place among the distinct five-card values of its rule set, from 1 for the best.

    Under ``standard`` this is the usual numbering, 1 to 7462. Hands as strings are scored first.

    >>> hand_class("7c 5d 4h 3s 2c")
    7462
    """
    values = _scores(scores, rules, threads)
    out = np.empty(values.shape, np.uint16)
    with naming_rows(out.shape):
        _native.classes(values.reshape(-1), rules, threads, out.reshape(-1))
    return unwrapped(out)


@overload
def describe(scores: int | np.integer[Any] | str, rules: str = ...) -> str: ...  # type: ignore[overload-overlap]
@overload
def describe(scores: ArrayLike, rules: str = ...) -> NDArray[np.object_]: ...
def describe(scores: int | str | ArrayLike, rules: str = "standard") -> Any:
    """Each score in a player's words. Hands as strings are first scored under ``rules``.

    >>> describe("Kc Kd 9h 9s 5c")
    'Two pairs, kings and nines'
    """
    values = _scores(scores, rules)
    category(values)  # names the row of anything that is no score
    distinct, places = np.unique(values, return_inverse=True)
    words = np.array([_native.describe(value) for value in distinct.tolist()], dtype=object)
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
