"""Corpora too large for one machine."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

import fsspec
from distributed import Client, get_client, wait
from fsspec.implementations.local import LocalFileSystem

from croupier import _native
from croupier._files import OnError, Options, Part, Totals
from croupier._reports import Report, whole

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class File:
    """Something that fsspec can open on any worker."""

    name: str
    system: Any
    path: str

    @staticmethod
    def at(url: Path, storage_options: dict[str, Any]) -> "File":
        return File(os.fspath(url), *fsspec.core.url_to_fs(os.fspath(url), **storage_options))

    def matches(self) -> list["File"]:
        if not glob.has_magic(self.path) or self.system.exists(self.path):
            return [self]
        if paths := sorted(self.system.glob(self.path)):
            return [File(path, self.system, path) for path in paths]
        raise FileNotFoundError(f"no file matches {self.name}")

    def child(self, name: str) -> "File":
        return File(f"{self.name.rstrip('/')}/{name}", self.system, f"{self.path.rstrip('/')}/{name}")


@dataclass(frozen=True)
class Piece:
    """The lines of a file that start in a range of bytes; or without a range, all of it."""

    file: File
    span: tuple[int, int] | None = None
    delimiter: int = 0
    # For a file's first piece, the lines passed over before it.
    lines_before: int | None = 0


def judge(
    paths: Path | Iterable[Path],
    rules: str = "standard",
    *,
    output: Path | None = None,
    multi_deck: bool = False,
    columns: str | None = None,
    on_error: OnError = "stop",
    bytes_per_task: float = 256 << 20,
    storage_options: dict[str, Any] | None = None,
    client: Client | None = None,
) -> Report:
    """As :func:`croupier.judge_file`, over paths, globs or fsspec URLs that every worker can open.

    Plain files are split at line ends. Compressed, UTF-16 and ``.npy`` files are each one task. With
    ``output``, verdicts go to numbered files in that folder, which the report lists in order as ``parts``.
    """
    options, size = (
        Options(rules, multi_deck, columns, on_error, 1),
        whole("bytes_per_task", bytes_per_task, 1),
    )
    urls = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = [file for url in urls for file in File.at(url, storage_options or {}).matches()]
    client = client or get_client()
    plans = client.gather(client.map(_split, files, options=options, size=size, pure=False))
    pieces = [piece for plan in plans for piece in plan]
    parts = [] if output is None else _name_parts(File.at(output, storage_options or {}), len(pieces))

    futures = client.map(_judge_piece, pieces, parts or [None] * len(pieces), options=options, pure=False)
    totals, lines = Totals(rules), 0
    try:
        for piece, future in zip(pieces, futures, strict=True):
            part, lines = future.result(), lines if piece.lines_before is None else piece.lines_before
            totals.add(part, piece.file.name, lines)
            lines += part.lines
    except Exception:
        if parts:
            # A task cannot be stopped once it runs, and would write its part after the others were removed.
            wait(futures)
            _remove(parts)
        raise
    finally:
        client.cancel(futures)
    return totals.finish() | ({} if output is None else {"parts": [part.name for part in parts]})


def _name_parts(folder: File, count: int) -> list[File]:
    folder.system.makedirs(folder.path, exist_ok=True)
    with suppress(FileNotFoundError):
        if any(
            path.rpartition("/")[2].startswith("part-")
            for path in folder.system.ls(folder.path, detail=False)
        ):
            raise FileExistsError(f"{folder.name} already holds parts")
    return [folder.child(f"part-{number:0{max(6, len(str(count)))}}.txt") for number in range(count)]


def _remove(parts: list[File]) -> None:
    for part in parts:
        for path in (part.path, f"{part.path}.partial"):
            with suppress(FileNotFoundError):
                part.system.rm_file(path)


def _split(file: File, options: Options, size: int) -> list[Piece]:
    # A file with a bad opening is judged whole, so that the error comes in its turn.
    with file.system.open(file.path, "rb") as stream, suppress(_native.LineError):
        if (preamble := _native.survey(stream, options)) is not None:
            (start, lines, delimiter), end = preamble, file.system.size(file.path)
            return [
                Piece(file, (at, min(at + size, end)), delimiter, lines if at == start else None)
                for at in range(start, end, size)
            ]
    return [Piece(file)]


def _judge_piece(piece: Piece, part: File | None, options: Options) -> Part:
    with piece.file.system.open(piece.file.path, "rb") as stream, _written_whole(part) as out:
        try:
            if piece.span is None:
                return Part.of(lambda: _native.judge_stream(stream, options, out))
            return _judge_span(piece, piece.span, stream, options, out)
        except OSError as error:
            raise OSError(f"{piece.file.name}: {error}") from error


def _judge_span(
    piece: Piece, span: tuple[int, int], stream: IO[bytes], options: Options, out: IO[bytes] | None
) -> Part:
    start, end = (_line_start(stream, at) for at in span)
    stream.seek(start)
    is_local = isinstance(piece.file.system, LocalFileSystem)
    source = (piece.file.path, start) if is_local else stream
    judged = Part.of(lambda: _native.judge_part(source, end - start, piece.delimiter, options, out))
    reached = os.path.getsize(piece.file.path) if is_local else stream.tell()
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


@contextmanager
def _written_whole(part: File | None) -> Iterator[IO[bytes] | None]:
    if part is None:
        yield None
        return
    # The name is fixed, so a task that runs again replaces what a dead worker left.
    with part.system.open(f"{part.path}.partial", "wb") as out:
        yield out
    part.system.mv(f"{part.path}.partial", part.path)
