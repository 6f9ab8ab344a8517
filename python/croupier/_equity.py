"""Equity: of one matchup, of many rows, and of every hand on every board."""

import io
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.lib import format as npy
from numpy.typing import ArrayLike, NDArray

from croupier import _native
from croupier._arrays import as_array, naming_rows, narrowed, unwrapped
from croupier._cards import Cards, text_of
from croupier._games import Game, played
from croupier._reports import Report, seed_or_chosen
from croupier._rows import Many, OnBadRow, paired_rows, settings_of
from croupier._seats import HANDS, Seat, is_one_seat, opponents_of, range_of, ranges_of
from croupier._tables import Order, path_of, whole

Street = Literal["preflop", "flop", "turn", "river"]


def equity(
    *seats: Seat | Iterable[Seat],
    board: Cards = "",
    dead: Cards = "",
    each: Literal["hand", "card"] | None = None,
    rules: str | None = None,
    game: Game | None = None,
    cards: int | None = None,
    exact: bool | None = None,
    n: float | None = None,
    seed: int | None = None,
    order: Order = None,
    threads: int | None = None,
) -> Report:
    """How often each of two to ten seats wins.

    A seat is a range of hold'em or Omaha; or in any game ``random``, or some or all of its cards, as in ``AsAh????``.
    Seats are given one by one or all in one list. A mapping such as ``{"QQ+": 1, "AKs": 0.5}`` is one seat,
    and so is an array from :func:`hand_range`. ``"@FILE"`` reads a range from a file.

    With neither ``exact`` nor ``n`` it is exact when that is quick, and samples otherwise. The report has
    ``rules``, ``method``, ``deals``, ``seed``, ``game`` and ``seats``: a list of ``seat``, ``equity``, ``win``, ``tie``,
    ``standard_error`` and ``categories``, and in hi-lo ``high``, ``low`` and ``scoop``.

    ``board`` and ``dead`` are a string, or a list of cards or of ids. ``each="hand"`` adds ``hands``: a list of ``hand``,
    ``weight``, ``equity``, ``win`` and ``tie`` for the first seat. ``each="card"`` adds ``cards``: a list of ``card``
    and ``equities`` for the next card of the board.

    >>> round(equity("AcAs", "KhKd")["seats"][0]["equity"], 6)
    0.812555
    """
    if exact and n is not None:
        raise ValueError("give exact or n, not both")
    ranges, known = ranges_of(seats), [text_of("board", board), text_of("dead", dead)]
    method = exact, None if n is None else whole("n", n), each, path_of(order)
    return _native.equity(ranges, known, played(game, rules, cards), method, seed_or_chosen(seed), threads)


def hand_range(text: Seat, *, dead: Cards = "") -> NDArray[np.float64]:
    """The weight of each of the 1,326 hold'em hands in a range, or in the file that ``"@FILE"`` names.

    The hand of ids ``high > low`` is at ``high * (high - 1) // 2 + low``, which is PioSolver's order.

    >>> float(hand_range("QQ+, AKs:0.5").sum())
    20.0
    """
    hands = _native.range_hands(range_of(text), text_of("dead", dead))
    weights = np.zeros(len(HANDS))
    for high, low, weight in hands:
        weights[high * (high - 1) // 2 + low] = weight
    return weights


def omaha_range(
    text: Seat,
    *,
    game: Literal["omaha", "omaha-hi-lo"] = "omaha",
    cards: int | None = None,
    rules: str | None = None,
    dead: Cards = "",
    order: Order = None,
) -> Report:
    """The report of ``croupier range`` on an Omaha range: its ``combinations``, ``share``, ``kinds`` and ``hands``.

    >>> omaha_range("AA!AAA")["combinations"]
    6768
    """
    return _native.omaha_range(
        range_of(text), played(game, rules, cards), text_of("dead", dead), path_of(order)
    )


def equities(
    holes: str | Many,
    boards: str | Many | None = None,
    against: Seat | Many = "random",
    *,
    opponents: int = 1,
    game: Game | None = None,
    cards: int | None = None,
    rules: str | None = None,
    n: float | None = None,
    seed: int = 0,
    order: Order = None,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """The equity of each hand against a range, on its board or before the flop.

    Holes and boards are strings, lists of cards, or ids with the cards on the last axis. They broadcast, so one board may serve
    every hand. Boards that are strings or lists may be of different streets. The result is a ``float64`` array, or one
    number for one hand. With ``on_error="mark"``, a bad row gives NaN.

    ``against`` is one seat for all rows, or a list, array or column with a hand or a range for each row. ``|`` in a
    string separates several opponents, and ``opponents`` seats each of them that many times.
    Without ``n``, hold'em against one range is exact, and so is any other row that is quick to count. The rest are
    sampled from ``seed``.

    >>> equities(["AhKh", "2c2d"], "Qh Jh Th").round(3).tolist()
    [1.0, 0.309]
    """
    settings = settings_of(on_error, threads)
    shape, rows = paired_rows(holes, boards, settings.marks)
    is_holdem = game in (None, "holdem")
    is_one_range = is_one_seat(against) and not (isinstance(against, str) and "|" in against)
    if is_holdem and is_one_range and (opponents, cards, n, order) == (1, None, None, None):
        out = np.empty(shape, np.float64)
        with naming_rows(shape):
            hands = [part.native(settings.marks) for part in rows]
            _native.equities(
                hands, range_of(against), "standard" if rules is None else rules, settings, out.reshape(-1)
            )
        return out[()]

    if n is not None and whole("n", n) < 2:
        raise ValueError("a sample needs at least 2 deals")
    fewest = (cards or 4) if game in ("omaha", "omaha-hi-lo") else 2
    tables, chosen = opponents_of(against, whole("opponents", opponents), fewest, settings.marks)
    if chosen is not None:
        try:
            shape = np.broadcast_shapes(shape, chosen.shape)
        except ValueError:
            raise ValueError(f"the holes have shape {shape}, but the opponents {chosen.shape}") from None
        chosen = np.ascontiguousarray(np.broadcast_to(chosen, shape)).reshape(-1)
    out, method = (
        np.empty(shape, np.float64),
        (None if n is None else whole("n", n), whole("seed", seed), path_of(order)),
    )
    with naming_rows(shape):
        hands = [part.broadcast_to(shape).native(settings.marks) for part in rows]
        _native.equities_by_row(
            hands, (tables, chosen), played(game or "holdem", rules, cards), method, settings, out.reshape(-1)
        )
    return out[()]


def index(
    holes: str | Many,
    boards: str | Many | None = None,
    *,
    on_error: OnBadRow = "stop",
    threads: int | None = None,
) -> Any:
    """Each hand's row in the :func:`strength` table of its street: an ``int`` for one hand, or else a ``uint32`` array.

    Hands share a row only if they differ by no more than the naming of suits. Arguments are as for :func:`equities`.
    With ``on_error="mark"``, a bad row gives ``2**32 - 1``, which is beyond every table.

    >>> index("AhKh", "Qh Jh 2c") == index("AsKs", "2d Js Qs")
    True
    """
    settings = settings_of(on_error, threads)
    shape, rows = paired_rows(holes, boards, settings.marks)
    out = np.empty(shape, np.uint32)
    with naming_rows(shape):
        _native.index([part.native(settings.marks) for part in rows], settings, out.reshape(-1))
    return unwrapped(out)


def unindex(
    numbers: ArrayLike, street: Street, *, threads: int | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The ids of one hand for each of these rows of a street's table: its hole cards, and its board.

    >>> [ids.tolist() for ids in unindex(0, "preflop")]
    [[4, 0], []]
    """
    given = as_array(numbers)
    with naming_rows(given.shape):
        ids, width = _native.unindex(narrowed(given, np.uint32, 1, "row number"), street, threads)
    rows = ids.reshape(*given.shape, width)
    return rows[..., :2], rows[..., 2:]


def strength(street: Street, bins: int | None = None, *, threads: int | None = None) -> NDArray[Any]:
    """The array that ``croupier strength`` writes: for each :func:`index` of a street, the equity against a random hand.

    With ``bins``, a row instead counts the run-outs whose equity on the river falls in each of that many equal bins.

    >>> round(float(strength("preflop")[index("AcAd")]), 4)
    0.852
    """
    file = _native.strength(street, None if bins is None else whole("bins", bins), threads)
    header = io.BytesIO(file[:4096].tobytes())
    npy.read_magic(header)
    shape, _, dtype = npy.read_array_header_1_0(header)
    return file[header.tell() :].view(dtype).reshape(shape)
