"""Hand histories too many for one machine."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal, NamedTuple, cast

from distributed import Client, get_client

from croupier import _native
from croupier._settle import By, Part, Request, Rows, result, wanted
from croupier._tables import whole
from croupier.distributed._storage import File, Path, matching
from croupier.distributed._tasks import tasks


class Listed(NamedTuple):
    file: File
    was_found: bool
    size: int


class Unopened(io.RawIOBase):
    """A file that is open only while it is read, since a task may have thousands."""

    def __init__(self, file: File) -> None:
        self._file, self._stream = file, cast("IO[bytes] | None", None)

    def readinto(self, buffer: Any) -> int:
        self._stream = self._stream or self._file.open()
        return int(cast(Any, self._stream).readinto(buffer))

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close()


def settle(
    paths: Path | Iterable[Path],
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
    bytes_per_task: float = 16 << 20,
    storage_options: dict[str, Any] | None = None,
    client: Client | None = None,
) -> dict[str, Any]:
    """As :func:`croupier.settle`, over files, folders, globs or fsspec URLs that every worker can open.

    A task takes whole files, until they come to ``bytes_per_task``. ``acpc_game`` need only open here.
    """
    what = wanted(verify, allow_unchecked, summary, rows, by, player, top, exact)
    request = Request(*what, ev, max_fee, keep_copies, acpc_game, on_error, 1)
    # Reading nothing checks the request before any task is sent, and gives each column.
    empty = Part(*_native.settle([], request, None))
    if acpc_game is not None:
        with open(acpc_game, "rb") as definition:
            request = request._replace(acpc_game=definition.read())
    files = [found for file in matching(paths, storage_options or {}, "settle") for found in _listed(file)]
    batches, client = (
        list(_batches(files, whole("bytes_per_task", bytes_per_task, 1))),
        client or get_client(),
    )
    with tasks(client, _settle_files, batches, [b""] * len(batches), request=request) as results:
        parts = list(results)
    # A task that counted hands of an earlier one is run again, and told which they are.
    shared = {
        task: hands for task, hands in enumerate(_native.shared_hands([part.seen for part in parts])) if hands
    }
    with tasks(
        client, _settle_files, [batches[task] for task in shared], [*shared.values()], request=request
    ) as results:
        for task, part in zip(shared, results, strict=True):
            parts[task] = part
    return result([empty, *parts], request, allow_unchecked)


def _listed(file: File) -> list[Listed]:
    """Itself, or if it is a folder, every file in it and below it in order of name."""
    if not file.system.isdir(file.path):
        return [Listed(file, False, file.system.size(file.path) or 0)]
    return list(_found(file, ()))


def _found(folder: File, above: tuple[str, ...]) -> Iterator[Listed]:
    """``above`` are the local folders whose links led here. A link back to one leads to nothing new."""
    found = folder.system.find(folder.path, detail=True)
    for path in sorted(found, key=lambda path: os.fsencode(path).split(b"/")):
        file = folder.child(path.removeprefix(folder.path.rstrip("/") + "/"))
        if not (file.is_local and os.path.isdir(path)):
            yield Listed(file, True, found[path]["size"] or 0)
            continue
        parents = (*above, os.path.realpath(os.path.dirname(path)))
        if not any(f"{parent}/".startswith(f"{os.path.realpath(path)}/") for parent in parents):
            yield from _found(file, parents)


def _batches(files: list[Listed], size: int) -> Iterator[list[Listed]]:
    start, held = 0, 0
    for end, listed in enumerate(files, 1):
        held += listed.size
        if held >= size or end == len(files):
            yield files[start:end]
            start, held = end, 0


def _settle_files(files: list[Listed], earlier: bytes, request: Request) -> Part:
    # The engine holds the only reference to each file, which closes when the engine is done with it.
    # A local zip archive goes by its path, because one that is read as a stream must fit in memory.
    sources = (
        file.path
        if file.is_local and file.name.lower().endswith(".zip")
        else (file.name, Unopened(file), was_found)
        for file, was_found, _ in files
    )
    return Part(*_native.settle(sources, request, earlier))
