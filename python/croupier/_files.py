"""Files of showdowns."""

import os
import warnings
from collections.abc import Callable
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
    bad_lines: list[tuple[int, str]]
    fatal: tuple[int, str] | None = None

    @staticmethod
    def of(judge: Callable[[], tuple[list[int], int, list[tuple[int, str]]]]) -> "Part":
        try:
            return Part(*judge())
        except _native.LineError as error:
            line, cause = error.args
            return Part([0] * 4, line, [], (line, cause))


@dataclass
class Totals:
    """Parts added up in order."""

    rules: str
    counts: list[int] = field(default_factory=lambda: [0] * 4)
    bad_lines: list[str] = field(default_factory=list)

    def add(self, part: Part, file: str, lines_before: int) -> None:
        if part.fatal is not None:
            raise ValueError(f"{file}:{lines_before + part.fatal[0]}: {part.fatal[1]}")
        self.counts = [ours + theirs for ours, theirs in zip(self.counts, part.counts, strict=True)]
        self.bad_lines += [f"{file}:{lines_before + line}: {cause}" for line, cause in part.bad_lines]
        del self.bad_lines[REPORTED_BAD_LINES:]

    def finish(self) -> Report:
        for message in self.bad_lines:
            warnings.warn(message, stacklevel=3)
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
    the line; with ``on_error`` of ``"mark"`` or ``"skip"``, the first ten are warnings instead.
    """
    options, totals = Options(rules, multi_deck, columns, on_error, threads), Totals(rules)
    totals.add(Part.of(lambda: _native.judge_path(path, options, output)), os.fspath(path), 0)
    return totals.finish()
