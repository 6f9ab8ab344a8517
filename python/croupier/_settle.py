"""Hand histories."""

import os
import warnings
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from croupier import _native
from croupier._arrays import refuse_mapping
from croupier._files import REPORTED_BAD_LINES, Path, placed
from croupier._reports import Report

Wanted = Literal["hands", "differences", "summary", "players"]
# A file, its line if there is one, the words, and whether they are about a bad line.
Message = tuple[str, int | None, str, bool]


class Request(NamedTuple):
    wanted: Wanted
    player: str | None
    ev: bool
    acpc_game: Path | bytes | None
    on_error: str
    threads: int | None


def wanted(verify: bool, summary: bool, by: str | None, player: str | None) -> Wanted:
    if by not in (None, "player"):
        raise ValueError(f'by must be "player", not {by!r}')
    is_by_player = (by, player) != (None, None)
    if verify + summary + is_by_player > 1:
        raise ValueError("give only one of verify, summary, and by or player")
    return "differences" if verify else "summary" if summary else "players" if is_by_player else "hands"


def warn(messages: Iterable[Message]) -> None:
    bad_lines = 0
    for file, line, words, is_bad_line in messages:
        bad_lines += is_bad_line
        if not is_bad_line or bad_lines <= REPORTED_BAD_LINES:
            warnings.warn(placed(file, line, words), stacklevel=3)


def settle(
    paths: Path | Iterable[Path],
    *,
    ev: bool = False,
    verify: bool = False,
    summary: bool = False,
    by: Literal["player"] | None = None,
    player: str | None = None,
    acpc_game: Path | None = None,
    on_error: Literal["stop", "skip"] = "stop",
    threads: int | None = None,
) -> dict[str, Any]:
    """Replays the hands of some files and folders, and works out who is owed what.

    It gives columns, as ``pandas.DataFrame`` takes them, with a row for each hand: ``file``, ``line``, ``hand``,
    ``game``, ``players``, ``net``, ``logged``, ``fees``, ``status``, ``reason`` and ``currency``, and with ``ev``
    also ``expected``. Amounts are ``Decimal``, and those of a hand's players are lists in the same order.

    ``verify`` keeps only the hands that differ. ``by="player"`` gives a row for each player and currency instead,
    and ``player`` those of just one. ``summary`` gives only the count of each status, and holds no hand in memory.
    """
    refuse_mapping(paths, "paths")
    sources = [os.fsdecode(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    request = Request(wanted(verify, summary, by, player), player, ev, acpc_game, on_error, threads)
    found, messages = _native.settle(sources, request, False)
    warn(messages)
    report: Report = found or {}
    return _native.player_columns([report], ev) if request.wanted == "players" else report
