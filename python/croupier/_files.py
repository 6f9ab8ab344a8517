"""Files of showdowns."""

import os
import re
import warnings
from dataclasses import dataclass, field
from typing import Literal

from croupier import _native
from croupier._reports import Report

OnError = Literal["stop", "mark", "skip"]
REPORTED_BAD_LINES = 10


@dataclass(frozen=True)
class Options:
    rules: str
    multi_deck: bool
    columns: str | None
    on_error: OnError
    threads: int | None


@dataclass(frozen=True)
class Part:
    """What came of some consecutive lines of a file. Lines are counted from the part's start."""

    counts: list[int]
    lines: int
    notes: list[tuple[int | None, str]]
    bad_lines: list[tuple[int, str]]
    fatal: tuple[int, str] | None


@dataclass
class Totals:
    """Parts added up in order."""

    rules: str
    counts: list[int] = field(default_factory=lambda: [0] * 4)
    unreported: int = REPORTED_BAD_LINES

    def add(self, part: Part, file: str, lines_before: int) -> None:
        """Warns of the part's notes and bad lines, and raises the error that ended it."""

        def placed(line: int | None, words: str) -> str:
            return f"{file}: {words}" if line is None else f"{file}:{lines_before + line}: {words}"

        bad_lines = part.bad_lines[: self.unreported]
        self.unreported -= len(bad_lines)
        for line, words in [*part.notes, *bad_lines]:
            warnings.warn(placed(line, words), stacklevel=3)
        if part.fatal is not None:
            raise ValueError(placed(*part.fatal))
        self.counts = [ours + theirs for ours, theirs in zip(self.counts, part.counts, strict=True)]

    def finish(self) -> Report:
        black, white, tie, errors = self.counts
        return {
            "rules": self.rules,
            "showdowns": black + white + tie,
            "black": black,
            "white": white,
            "tie": tie,
            "errors": errors,
        }


def judge_file(
    path: str | os.PathLike[str],
    rules: str = "standard",
    *,
    output: str | os.PathLike[str] | None = None,
    multi_deck: bool = False,
    columns: str | None = None,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> Report:
    """Judges a file as ``croupier judge`` does, though that defaults to ``ace-high`` rules.

    The report has ``rules``, ``showdowns``, ``black``, ``white``, ``tie`` and ``errors``. Verdicts go to
    ``output``, which appears whole or not at all. A bad line raises ``ValueError`` naming the file and
    the line; with ``on_error`` of ``"mark"`` or ``"skip"``, the first ten are warnings instead. Each
    heading that is passed over is a warning too.
    """
    if output is not None and re.search(r"\.npy(\.gz|\.zst)?$", os.fspath(output), re.IGNORECASE):
        raise ValueError(f"{os.fspath(output)}: verdicts are text; only rank and deal write .npy files")
    options, totals = Options(rules, multi_deck, columns, on_error, threads), Totals(rules)
    totals.add(Part(**_native.judge_path(path, options, output)), os.fspath(path), 0)
    return totals.finish()
