"""Jobs on files."""

import os
import string
import warnings
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from croupier import _native
from croupier._arrays import as_array, is_text, naming_rows, narrowed
from croupier._check import Verdicts, joined
from croupier._games import Game, Notation, Played, played
from croupier._reports import Report
from croupier._rows import Many, arrow_column, ids_of, lines_of, settings_of
from croupier._tables import QuestionTexts, whole

Path = str | os.PathLike[str]
OnError = Literal["stop", "mark", "skip"]
Format = Literal["text", "csv", "json"]


@dataclass(frozen=True)
class Options:
    played: Played
    multi_deck: bool
    columns: str | None
    on_error: OnError
    threads: int | None
    notation: Notation = "cards"
    format: Format | None = None
    explain: bool = False
    delimiter: str | None = None
    verdicts: str | None = None
    acpc_game: Path | None = None
    keep_copies: bool = False
    skip_lines: int | None = None
    questions: QuestionTexts | None = None


@dataclass(frozen=True)
class Part:
    """What came of some consecutive lines of a file. Lines are counted from the part's start."""

    report: Report
    lines: int
    notes: list[tuple[int | None, str]]
    bad_lines: list[tuple[int, str]]
    fatal: tuple[int, str] | None
    # The first of any empty rows that the part ends with.
    empty_row: int | None


def placed(file: str, line: int | None, words: str, lines_before: int = 0) -> str:
    return f"{file}: {words}" if line is None else f"{file}:{lines_before + line}: {words}"


@dataclass
class Messages:
    """Turns what the parts of a run had to say into warnings and errors, in order."""

    stacklevel: int
    unreported: int = _native.REPORTED_BAD_LINES

    def deliver(self, part: Part, file: str, lines_before: int) -> Report:
        """Gives the part's report, unless an error ended it."""
        bad_lines = part.bad_lines[: self.unreported]
        self.unreported -= len(bad_lines)
        for line, words in [*part.notes, *bad_lines]:
            warnings.warn(placed(file, line, words, lines_before), stacklevel=self.stacklevel)
        if part.fatal is not None:
            raise ValueError(placed(file, *part.fatal, lines_before))
        return part.report


def read(
    job: str, path: Path, options: Options, output: Path | None = None, theirs: Path | None = None
) -> Report:
    if output is not None and theirs is not None:
        raise ValueError("a check gives its differences in its report, so it takes no output")
    if options.verdicts is not None and theirs is None:
        raise ValueError("verdicts are another program's words, so they need expect=")
    if options.delimiter not in (None, " ", "\t", *string.punctuation.replace('"', "")):
        raise ValueError(f'delimiter is one mark of ASCII, such as ";", not {options.delimiter!r}')
    if not isinstance(options.columns, str | None):
        raise TypeError('columns is a string of fields counted from 1, such as "2,3" or "2-11"')
    if options.skip_lines is not None:
        whole("skip_lines", options.skip_lines)
    part = Part(**_native.read_path(job, path, theirs, options, output))
    return Messages(stacklevel=4).deliver(part, os.fspath(path), 0)


def judge_file(
    path: Path,
    rules: str = "standard",
    *,
    output: Path | None = None,
    format: Format | None = None,
    explain: bool = False,
    expect: Path | None = None,
    verdicts: Verdicts | None = None,
    notation: Notation = "cards",
    multi_deck: bool = False,
    columns: str | None = None,
    delimiter: str | None = None,
    skip_lines: int | None = None,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> Report:
    """Judges a file as ``croupier judge`` does, though that defaults to ``ace-high`` rules.

    The report has ``rules``, ``showdowns``, ``black``, ``white``, ``tie`` and ``errors``. Verdicts go to
    ``output``, which appears whole or not at all, in the ``format`` that its name ends with by default. A bad line raises ``ValueError`` naming the file and
    the line; with ``on_error`` of ``"mark"`` or ``"skip"``, the first ten are warnings instead. Each
    header that is skipped is a warning too; ``skip_lines`` skips a number of lines instead of guessing.

    ``expect`` names a file of another program's verdicts. The report is then that of ``judge --expect``,
    with ``passed``, ``differences``, ``first_differences`` and ``kinds``. ``verdicts`` names its own words
    for Black, White and a tie, as in ``(1, 2, 0)``.
    """
    reading = multi_deck, columns, on_error, threads, notation
    options = Options(
        (None, rules, None), *reading, format, explain, delimiter, joined(verdicts), skip_lines=skip_lines
    )
    return read("judge", path, options, output, expect)


def rank_file(
    path: Path,
    rules: str | None = None,
    *,
    game: Game | None = None,
    cards: int | None = None,
    expect: Path | None = None,
    output: Path | None = None,
    format: Format | None = None,
    notation: Notation = "cards",
    columns: str | None = None,
    delimiter: str | None = None,
    skip_lines: int | None = None,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> Report:
    """Ranks a file as ``croupier rank`` does. The rest is as in :func:`judge_file`.

    The report has ``rules``, ``hands``, ``errors`` and ``categories``: a list of ``category`` and ``count``.
    An ``output`` that ends in ``.npy`` gets an array of scores. ``expect`` names a file of another program's
    categories or numbers, and the report is then that of ``rank --expect``.
    """
    options = Options(
        played(game, rules, cards),
        False,
        columns,
        on_error,
        threads,
        notation,
        format,
        delimiter=delimiter,
        skip_lines=skip_lines,
    )
    return read("rank", path, options, output, expect)


def showdown_file(
    path: Path,
    rules: str | None = None,
    *,
    game: Game | None = None,
    cards: int | None = None,
    expect: Path | None = None,
    output: Path | None = None,
    format: Format | None = None,
    explain: bool = False,
    acpc_game: Path | None = None,
    verdicts: Verdicts | None = None,
    notation: Notation = "cards",
    multi_deck: bool = False,
    columns: str | None = None,
    delimiter: str | None = None,
    skip_lines: int | None = None,
    on_error: OnError = "stop",
    threads: int | None = None,
) -> Report:
    """Shows down a file as ``croupier showdown`` does. The rest is as in :func:`judge_file`.

    The report has ``rules``, ``deals``, ``wins``, ``splits`` and ``errors``. ``acpc_game`` defines
    the game of an ACPC log. ``expect`` names a file of another program's winning seats, and the report is
    then that of ``showdown --expect``.
    """
    reading = multi_deck, columns, on_error, threads, notation
    options = Options(
        played(game, rules, cards),
        *reading,
        format,
        explain,
        delimiter,
        joined(verdicts),
        acpc_game,
        skip_lines=skip_lines,
    )
    return read("showdown", path, options, output, expect)


def audit(
    deals: Path | Many,
    rules: str | None = None,
    *,
    game: Game | None = None,
    cards: int | None = None,
    seats: int | None = None,
    notation: Notation = "cards",
    columns: str | None = None,
    delimiter: str | None = None,
    skip_lines: int | None = None,
    on_error: OnError = "stop",
    acpc_game: Path | None = None,
    keep_copies: bool = False,
    threads: int | None = None,
) -> Report:
    """Tests whether deals were fair: a file, a folder of hand histories, many strings, or ids with a row for each deal.

    Cards must be in the order dealt, and ids are not shared among threads. It also tests what a rigged table
    would change, where lines such as ``"AhKs|7d2c/Jc9s2h5dQh"`` show seats, or ``game`` says how a row falls:
    to the seats in order, and then the whole board. With ``seats``, the board is whatever they leave.

    The report has ``rules``, ``cards``, ``deals``, ``passed``, ``outcome``, ``errors``, ``p_value``, ``game``, ``examined``,
    ``untested``, ``deals_needed``, the ``finding`` that best explains a failure, and ``tests``: a list of
    ``name``, ``p_value``, ``failed`` and ``finding``.

    >>> audit(deal(10_000, game="holdem", seats=6, seed=1), game="holdem")["passed"]
    True
    """
    what = played(game, rules, cards)
    if isinstance(deals, str | os.PathLike):
        if seats is not None:
            raise ValueError("seats is for rows in memory; a file's lines or game= say how many it has")
        options = Options(what, False, columns, on_error, threads, notation, delimiter=delimiter)
        return read(
            "audit",
            deals,
            replace(options, acpc_game=acpc_game, keep_copies=keep_copies, skip_lines=skip_lines),
        )
    if (notation, on_error) != ("cards", "stop") or [columns, delimiter, skip_lines, acpc_game] != [None] * 4:
        raise ValueError("notation, columns, delimiter, skip_lines, on_error and acpc_game are for files")
    column = arrow_column(deals)
    if column is not None:
        ids = ids_of(column, (len(column),), settings_of("stop", threads))
    elif is_text(ids := as_array(deals)):
        column = lines_of(ids)
        ids = ids_of(column, ids.shape, settings_of("stop", threads))
    if ids.ndim != 2:
        raise TypeError("deals are a path, many strings, or ids with a row for each deal")
    with naming_rows(ids.shape[:-1]):
        if column is not None and column.kind == "strings":
            if ids.size and seats is None:
                return _native.audit_lines(column, what, threads)
            if _native.has_marks(column):
                raise ValueError("seats is for rows without marks; | and / already say how these fall")
        width, seats = ids.shape[-1], None if seats is None else whole("seats", seats, 1)
        return _native.audit(narrowed(ids, np.uint8, width, "card id"), width, what, seats)
