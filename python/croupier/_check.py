"""Checking another program."""

from collections.abc import Iterable
from typing import Literal

from croupier import _native
from croupier._games import Game, played
from croupier._reports import Report
from croupier._tables import whole

Verdicts = str | Iterable[str | int]


def joined(verdicts: Verdicts | None) -> str | None:
    return verdicts if isinstance(verdicts, str | None) else ",".join(map(str, verdicts))


def check(
    command: str,
    as_: Literal["judge", "showdown", "rank"] | None = None,
    *,
    game: Game | None = None,
    rules: str | None = None,
    cards: int | None = None,
    seats: int | None = None,
    spelling: str | None = None,
    verdicts: Verdicts | None = None,
    timeout: float = _native.CHECK_TIMEOUT,
    seed: int = 0,
) -> Report:
    """Finds where a shell command is wrong, or times it if it is right, as ``croupier check`` does.

    Its defaults are that command's, so a judge is held to ``ace-high`` rules. A command that fails raises
    nothing: the report has ``passed``, ``failure``, ``message``, ``cases``, ``differences``, ``explained_by``,
    ``lines_per_second``, ``croupier_lines_per_second`` and ``kinds``: a list of ``kind``, ``count`` and ``example``.

    >>> check("sed 's/.*/1/'", "showdown", game="omaha")["failure"]
    'wrong'
    """
    if not isinstance(command, str):
        raise TypeError('the command is one string for the shell, such as "python3 judge.py"')
    if not timeout > 0:
        raise ValueError(f"timeout must be a number of seconds above 0, not {timeout}")
    settings = {
        "role": as_,
        "seats": None if seats is None else whole("seats", seats),
        "spelling": spelling,
        "verdicts": joined(verdicts),
        "timeout": timeout,
        "seed": whole("seed", seed),
    }
    return _native.check(command, played(game, rules, cards), settings)
