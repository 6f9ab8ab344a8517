"""Hand histories."""

import io
import os
import warnings
from collections.abc import Iterable
from typing import IO, Any, Literal, NamedTuple, cast

from croupier import _native
from croupier._arrays import refuse_mapping
from croupier._files import Path, placed
from croupier._reports import Report
from croupier._tables import whole

Rows = Literal["hand", "player", "action"]
By = Literal["player", "position", "stakes", "day", "tournament"]
Wanted = Literal[Rows, "differences", "summary", "results", "phh"]
# A path, the text of some hands, or an open file.
History = Path | bytes | IO[str] | IO[bytes]
# A file, its line if there is one, the words, and whether they are about a bad line.
Message = tuple[str, int | None, str, bool]


class Request(NamedTuple):
    wanted: Wanted
    by: list[str]
    player: str | None
    top: int | None
    exact: bool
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


class Borrowed(io.RawIOBase):
    """Reads bytes from the caller's text or binary file, and leaves it open."""

    def __init__(self, file: IO[str] | IO[bytes]) -> None:
        self._file, self._pending = file, b""

    def readinto(self, buffer: Any) -> int:
        if not self._pending:
            piece = self._file.read(len(buffer))
            self._pending = piece.encode(errors="surrogateescape") if isinstance(piece, str) else piece
        count = min(len(buffer), len(self._pending))
        memoryview(buffer)[:count], self._pending = self._pending[:count], self._pending[count:]
        return count


def _source(history: History) -> str | tuple[str, io.RawIOBase, bool]:
    if not isinstance(history, str | bytes | os.PathLike):
        return str(getattr(history, "name", "<file>")), Borrowed(history), False
    text = os.fsdecode(history)
    is_one_line_log = text.lstrip().startswith(("STATE:", "{")) and not os.path.exists(text)
    if isinstance(history, os.PathLike) or not ("\n" in text or "\r" in text or is_one_line_log):
        return text
    return (
        "<text>",
        Borrowed(io.StringIO(history) if isinstance(history, str) else io.BytesIO(history)),
        False,
    )


def _sources(histories: History | Iterable[History]) -> list[str | tuple[str, io.RawIOBase, bool]]:
    refuse_mapping(histories, "paths")
    is_one = isinstance(histories, str | bytes | os.PathLike) or hasattr(histories, "read")
    return [_source(history) for history in cast("Iterable[History]", [histories] if is_one else histories)]


def wanted(
    verify: bool,
    allow_unchecked: bool,
    summary: bool,
    rows: Rows,
    by: By | Iterable[By] | None,
    player: str | None,
    top: int | None,
    exact: bool,
) -> tuple[Wanted, list[str], str | None, int | None, bool]:
    """Checks that the arguments go together, and returns the first fields of a `Request`."""
    if allow_unchecked and not verify:
        raise ValueError("allow_unchecked changes only what verify=True passes")
    if rows not in ("hand", "player", "action"):
        raise ValueError(f'rows must be "hand", "player" or "action", not {rows!r}')
    groups: list[str] = [] if by is None else [*by.split(",")] if isinstance(by, str) else [*by]
    is_grouped = bool(groups) or (player is not None and rows == "hand")
    if verify + summary + is_grouped + (rows != "hand") > 1:
        raise ValueError("give only one of verify, summary, rows, and by or player")
    if top is not None and not is_grouped:
        raise ValueError("top keeps some of the results of by")
    what: Wanted = "differences" if verify else "summary" if summary else "results" if is_grouped else rows
    return what, groups, player, None if top is None else whole("top", top), exact


def result(parts: list[Part], request: Request, allow_unchecked: bool) -> Report:
    """Joins the parts, and gives their messages as warnings."""
    bad_lines = 0
    for file, line, words, is_bad_line in (message for part in parts for message in part.messages):
        bad_lines += is_bad_line
        if not is_bad_line or bad_lines <= _native.REPORTED_BAD_LINES:
            warnings.warn(placed(file, line, words), stacklevel=3)
    accounts = [part.accounts for part in parts]
    if request.wanted == "results":
        results, anonymous = _native.player_columns(accounts, request)
        if anonymous:
            warnings.warn(
                f'{anonymous:,} seats left out, whose players have no names; by="position" counts them',
                stacklevel=3,
            )
        return results
    if request.wanted == "summary":
        return _native.settled_totals(accounts, None)
    columns = {name: [cell for part in parts for cell in part.columns[name]] for name in parts[0].columns}
    if request.wanted == "differences":
        return _native.settled_totals(accounts, allow_unchecked) | columns
    return columns


def settle(
    paths: History | Iterable[History],
    *,
    ev: bool = False,
    verify: bool = False,
    allow_unchecked: bool = False,
    summary: bool = False,
    rows: Rows = "hand",
    by: By | Iterable[By] | None = None,
    player: str | None = None,
    top: int | None = None,
    exact: bool = False,
    max_fee: float | None = None,
    keep_copies: bool = False,
    acpc_game: Path | None = None,
    on_error: Literal["stop", "skip"] = "stop",
    threads: int | None = None,
) -> dict[str, Any]:
    """Replays hand histories, and works out who is owed what.

    ``paths`` are files, folders, open files or the text of some hands. It gives columns, as ``pandas.DataFrame`` and
    ``polars.DataFrame`` take them, with the fields of the command's records and a row for each hand. Amounts are
    ``Decimal``. Those of a hand's players are lists in the same order, with ``None`` for one that is not known.

    ``rows="player"`` and ``rows="action"`` give flat rows, of ``player`` alone if one is named. Their amounts are
    floats, or ``Decimal`` with ``exact``.

    ``verify`` keeps only the hands that differ. Beside their columns it gives the totals, ``outcome``, and
    ``passed``, which is true only if every hand was checked and agrees, or with ``allow_unchecked`` some were.
    ``summary`` gives only the totals, in which ``fees`` are by currency, and holds no hand in memory.
    ``by`` adds up the results for each ``"player"``, ``"position"``, ``"stakes"``, ``"day"`` or ``"tournament"``, or
    for a list of those. ``player`` keeps one player's results, and ``top`` those with the most hands.

    A hand whose site and number have come before is left out, unless ``keep_copies``. ``max_fee`` is the largest
    fee that agrees, as a share of its pot: 0.15 by default.
    """
    what = wanted(verify, allow_unchecked, summary, rows, by, player, top, exact)
    request = Request(*what, ev, max_fee, keep_copies, acpc_game, on_error, threads)
    return result([Part(*_native.settle(_sources(paths), request, None))], request, allow_unchecked)


def to_phh(
    paths: History | Iterable[History],
    *,
    keep_copies: bool = False,
    acpc_game: Path | None = None,
    on_error: Literal["stop", "skip"] = "stop",
    threads: int | None = None,
) -> str:
    """Returns the hands that :func:`settle` reads as the text of a ``.phhs`` file.

    A hand that PHH cannot hold, such as one with a cash-out, is left out and counted in a warning.
    """
    request = Request("phh", [], None, None, False, False, None, keep_copies, acpc_game, on_error, threads)
    converted = result([Part(*_native.settle(_sources(paths), request, None))], request, False)
    for note in converted["notes"]:
        warnings.warn(note, stacklevel=2)
    return str(converted["text"][0])
