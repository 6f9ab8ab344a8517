"""Corpora too large for one machine."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, Any

from distributed import Client, get_client

from croupier import _native
from croupier._files import Messages, OnError, Options, Part, placed
from croupier._reports import Report
from croupier._tables import whole
from croupier.distributed._storage import File, Path, matching
from croupier.distributed._tasks import tasks


@dataclass(frozen=True)
class Piece:
    """The lines of a file that start in a range of bytes; or without a range, all of it."""

    file: File
    span: tuple[int, int] | None = None
    # A file's first piece has the headings and the first record, and finds the delimiter itself.
    delimiter: int | None = None

    @property
    def is_first(self) -> bool:
        return self.delimiter is None


def judge(
    paths: Path | Iterable[Path],
    rules: str = "standard",
    *,
    output: Path | None = None,
    multi_deck: bool = False,
    columns: str | None = None,
    skip_lines: int | None = None,
    on_error: OnError = "stop",
    bytes_per_task: float = 256 << 20,
    storage_options: dict[str, Any] | None = None,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.judge_file`, over paths, globs or fsspec URLs that every worker can open.

    Plain files are split at line ends. Compressed, UTF-16 and ``.npy`` files are each one task, as are
    those that cannot seek or have no known size. With ``output``, verdicts go to numbered files in that
    folder, which the report lists in order as ``parts``. A run that fails or is interrupted leaves none.
    """
    options, size = (
        Options((None, rules, None), multi_deck, columns, on_error, 1, skip_lines=skip_lines),
        whole("bytes_per_task", bytes_per_task, 1),
    )
    if output is not None and isinstance(paths, set | frozenset):
        raise TypeError("a set has no order for the verdicts to follow; give a list of paths")
    files = matching(paths, storage_options or {}, "judge")
    client = client or get_client()
    with tasks(client, _split, files, options=options, size=size) as plans:
        pieces = [piece for plan in plans for piece in plan]
    parts = [] if output is None else _name_parts(File.at(output, storage_options or {}), len(pieces))

    outputs: Sequence[File | None] = parts or [None] * len(pieces)
    messages, lines, empty_row = Messages(stacklevel=3), 0, 0
    totals = dict.fromkeys(["showdowns", "black", "white", "tie", "errors"], 0)
    try:
        # A task that is running would write its part after the others were removed, so it is waited for.
        with tasks(client, _judge_piece, pieces, outputs, wait=bool(parts), options=options) as results:
            for piece, judged in zip(pieces, results, strict=True):
                lines, empty_row = (0, 0) if piece.is_first else (lines, empty_row)
                if empty_row and (judged.fatal or judged.report["showdowns"]):
                    raise ValueError(placed(piece.file.name, empty_row, "this row is empty"))
                empty_row = empty_row or (lines + judged.empty_row if judged.empty_row else 0)
                report = messages.deliver(judged, piece.file.name, lines)
                totals = {name: count + report[name] for name, count in totals.items()}
                lines += judged.lines
    except BaseException:
        for part in parts:
            part.remove()
        raise
    return {"rules": rules} | totals | ({} if output is None else {"parts": [part.name for part in parts]})


def _name_parts(folder: File, count: int) -> list[File]:
    folder.system.makedirs(folder.path, exist_ok=True)
    with suppress(FileNotFoundError):
        if any(
            path.rpartition("/")[2].startswith("part-")
            for path in folder.system.ls(folder.path, detail=False)
        ):
            raise FileExistsError(f"{folder.name} already holds parts")
    return [folder.child(f"part-{number:0{max(6, len(str(count)))}}.txt") for number in range(count)]


def _split(file: File, options: Options, size: int) -> list[Piece]:
    # A pipe has no size, and is not opened here because it can be read only once.
    if not (end := file.system.size(file.path)):
        return [Piece(file)]
    with file.open() as stream:
        preamble = _native.survey(stream, options) if _can_seek(stream, end) else None
    if preamble is None:
        return [Piece(file)]
    first_record, delimiter = preamble
    cuts = [0, *range(first_record + size, end, size), end]
    return [Piece(file, span, delimiter if span[0] else None) for span in pairwise(cuts)]


def _can_seek(stream: IO[bytes], end: int) -> bool:
    """Tries the last byte, since fsspec's streams call themselves seekable even when they are not."""
    try:
        stream.seek(end - 1)
        ends_there = len(stream.read(2)) == 1
        stream.seek(0)
    except (OSError, ValueError):
        return False
    return ends_there


def _judge_piece(piece: Piece, part: File | None, options: Options) -> Part:
    with piece.file.open() as stream, part.written_whole() if part else nullcontext() as out:
        try:
            if piece.span is None:
                return Part(**_native.judge_stream(stream, options, out))
            return _judge_span(piece, piece.span, stream, options, out)
        except OSError as error:
            raise OSError(f"{piece.file.name}: {error}") from error


def _judge_span(
    piece: Piece, span: tuple[int, int], stream: IO[bytes], options: Options, out: IO[bytes] | None
) -> Part:
    start, end = (_line_start(stream, at) for at in span)
    stream.seek(start)
    source = (piece.file.path, start) if piece.file.is_local else stream
    judged = Part(**_native.judge_part(source, end - start, piece.delimiter, options, out))
    reached = os.path.getsize(piece.file.path) if piece.file.is_local else stream.tell()
    if judged.fatal is None and reached < max(end, span[1]):
        raise OSError("the file shrank while it was being read")
    return judged


def _line_start(stream: IO[bytes], at: int) -> int:
    """The first place from ``at`` on where a line starts, or past the longest line there may be."""
    if at == 0:
        return 0
    stream.seek(at - 1)
    ahead = stream.read(_native.LONGEST_LINE + 3)
    line_end = re.search(rb"\r\n|\r|\n", ahead)
    return at - 1 + (line_end.end() if line_end else len(ahead))
