"""Hand histories."""

import os
import warnings
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from croupier import _native
from croupier._arrays import refuse_mapping
from croupier._files import Path, placed
from croupier._reports import Report

Wanted = Literal["hands", "differences", "summary", "players"]
# A file, its line if there is one, the words, and whether they are about a bad line.
Message = tuple[str, int | None, str, bool]


class Request(NamedTuple):
    wanted: Wanted
    player: str | None
    ev: bool
    max_fee: float | None
    keep_copies: bool
    acpc_game: Path | bytes | None
    on_error: str
    threads: int | None


class Part(NamedTuple):
    """What came of some files."""

    columns: Report
    accounts: Report
    messages: list[Message]
    # The site and number of each hand, for finding the copies that other parts hold.
    seen: bytes


def wanted(verify: bool, allow_unchecked: bool, summary: bool, by: str | None, player: str | None) -> Wanted:
    if allow_unchecked and not verify:
        raise ValueError("allow_unchecked changes only what verify=True passes")
    if by not in (None, "player"):
        raise ValueError(f'by must be "player", not {by!r}')
    is_by_player = (by, player) != (None, None)
    if verify + summary + is_by_player > 1:
        raise ValueError("give only one of verify, summary, and by or player")
    return "differences" if verify else "summary" if summary else "players" if is_by_player else "hands"


def result(parts: list[Part], request: Request, allow_unchecked: bool) -> Report:
    """Joins the parts, and gives their messages as warnings."""
    bad_lines = 0
    for file, line, words, is_bad_line in (message for part in parts for message in part.messages):
        bad_lines += is_bad_line
        if not is_bad_line or bad_lines <= _native.REPORTED_BAD_LINES:
            warnings.warn(placed(file, line, words), stacklevel=3)
    accounts = [part.accounts for part in parts]
    if request.wanted == "players":
        return _native.player_columns(accounts, request.ev)
    if request.wanted == "summary":
        return _native.settled_totals(accounts, None)
    columns = {name: [cell for part in parts for cell in part.columns[name]] for name in parts[0].columns}
    if request.wanted == "differences":
        return _native.settled_totals(accounts, allow_unchecked) | columns
    return columns


def settle(
    paths: Path | Iterable[Path],
    *,
    ev: bool = False,
    verify: bool = False,
    allow_unchecked: bool = False,
    summary: bool = False,
    by: Literal["player"] | None = None,
    player: str | None = None,
    max_fee: float | None = None,
    keep_copies: bool = False,
    acpc_game: Path | None = None,
    on_error: Literal["stop", "skip"] = "stop",
    threads: int | None = None,
) -> dict[str, Any]:
    """Replays the hands of some files and folders, and works out who is owed what.

    It gives columns, as ``pandas.DataFrame`` takes them, with a row for each hand: ``file``, ``line``, ``hand``,
    ``game``, ``players``, ``net``, ``logged``, ``fees``, ``status``, ``reason`` and ``currency``, and with ``ev``
    also ``expected``. Amounts are ``Decimal``, and those of a hand's players are lists in the same order,
    with ``None`` for an amount that is not known.

    ``verify`` keeps only the hands that differ. Beside their columns it gives the totals, ``outcome``, and
    ``passed``, which is true only if every hand was checked and agrees, or with ``allow_unchecked`` some were.
    ``summary`` gives only the totals, in which ``fees`` are by currency, and holds no hand in memory.
    ``by="player"`` gives a row for each player and currency instead, and ``player`` those of just one.

    A hand whose site and number have come before is left out, unless ``keep_copies``. ``max_fee`` is the largest
    fee that agrees, as a share of its pot: 0.15 by default.
    """
    refuse_mapping(paths, "paths")
    sources = [os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    what = wanted(verify, allow_unchecked, summary, by, player)
    request = Request(what, player, ev, max_fee, keep_copies, acpc_game, on_error, threads)
    return result([Part(*_native.settle(sources, request, None))], request, allow_unchecked)
